"""Refereeing the matches of the tables that the host has given to this node."""

import time
from collections.abc import Iterator
from functools import partial

from msgspec import Raw
from msgspec.structs import replace
from twisted.internet.defer import Deferred

from gamelobby.events import TableInfo
from gamelobby.lobby.commands.calls import MatchCall
from gamelobby.lobby.commands.dispatch import run_in_room
from gamelobby.lobby.journal import HOUSE, VerdictRecord
from gamelobby.lobby.outbox import Later
from gamelobby.lobby.referee.hosted_room import HostedRoom, Progress, Tickets, Viewer
from gamelobby.lobby.referee.plain_moves import PlainMoves
from gamelobby.lobby.referee.referee import Referee
from gamelobby.lobby.runtime import refusal_in
from gamelobby.match.announcements import presence_event
from gamelobby.match.faults import RulesStuck
from gamelobby.match.match import Match
from gamelobby.match.records import PlyRecord, StoredMatch
from gamelobby.match.terms import Terms
from gamelobby.replies import Ending
from gamelobby.store.postgres.journal import Sequel

from . import messages
from .messages import node_of
from .packing import pack
from .role import Equipment, Role, Wiring

_RECAP_PLIES = 64
_LOGS_AT_A_TIME = 500
_RUN_SECONDS = 0.002


class Owner(Role):
    def __init__(self, kit: Equipment, wiring: Wiring) -> None:
        super().__init__(kit, wiring)
        self.referee = Referee(
            self.runtime, kit.menu, kit.limits, self._report_verdict, self._report_turn
        )
        self._plain_moves = PlainMoves(self.referee, self._tell_both)
        self._stored: dict[int, Sequel] = {}
        """By match, for the adoptions in the inbox."""
        self._is_played = False
        """Whether the order under way has been answered by a Played, which needs no Done."""

    def _is_ready(self) -> bool:
        message = self._inbox[0][1] if self._inbox else None
        return type(message) is not messages.Adopt or not self._lacks_log(message)

    def _lacks_log(self, adoption: messages.Adopt) -> bool:
        return not adoption.is_new and adoption.match.id not in self._stored

    async def _get_ready(self) -> None:
        adoptions = (each for _, each in self._inbox if type(each) is messages.Adopt)
        wanted = [each.match.id for each in adoptions if self._lacks_log(each)]
        self._stored |= await self._ask(lambda journal: journal.sequels(wanted[:_LOGS_AT_A_TIME]))

    def _act_on(self, sender: int, message: messages.ForOwner) -> Iterator[None] | None:
        referee = self.referee
        match message:
            case messages.Order():
                self._obey_in_a_row(message)
            case messages.Adopt():
                return self._adopt(message)
            case messages.Attend():
                return self._attend(referee.rooms[message.table], message)
            case messages.Propose(stuck=(match, where)):
                referee.drawing_got_stuck(match, RulesStuck(where))
            case messages.Propose():
                hosted = referee.rooms[message.table]
                referee.carry_out(hosted, hosted.room.end(message.ending))
            case messages.Finish():
                referee.rooms[message.table].dismiss_audience()
            case messages.Release():
                referee.close(message.table)
            case messages.Barrier():
                self._say_done(message.session)
        return None

    def _obey_in_a_row(self, first: messages.Order) -> None:
        """Orders come in long runs, and need nothing from the store."""
        inbox, until = self._inbox, time.monotonic() + _RUN_SECONDS
        self._obey(first)
        while inbox and type(inbox[0][1]) is messages.Order and time.monotonic() < until:
            self._obey(inbox.popleft()[1])

    def _obey(self, order: messages.Order) -> None:
        session, hosted = order.viewer.session, self.referee.rooms.get(order.table)
        if hosted is None or hosted.room.match.id != order.match:
            self.post(node_of(session), messages.Bounce(session))
            return
        later, self._is_played = None, False
        try:
            if not self._plain_moves.take(order.table, session, order.line):
                otherwise = refusal_in(order.otherwise) if order.otherwise else None
                describe = partial(_table_of, order, hosted.room.match)
                call = MatchCall(self.referee, hosted, order.viewer, describe, otherwise)
                later = self.runtime.answer(session, partial(run_in_room, call, order.line))
        finally:
            if later:
                Deferred.fromCoroutine(self._finish(session, later))
            elif not self._is_played:
                self._say_done(session)

    async def _finish(self, session: int, later: Later) -> None:
        await self.finish_command(session, later, lambda: True)
        self._say_done(session)
        self.runtime.settle()

    def _say_done(self, session: int) -> None:
        self.post(node_of(session), messages.Done(session))

    def _adopt(self, given: messages.Adopt) -> Iterator[None]:
        referee = self.referee
        log, offers, verdict = (
            Sequel(given.opening, None, None) if given.is_new else self._stored.pop(given.match.id)
        )
        stored, table = StoredMatch(given.match, log, offers), given.table
        terms = Terms(table.game, table.options)
        hosted = referee.open(
            stored, terms, table.tournament, given.seats, given.time_left, is_new=given.is_new
        )
        if given.is_new:
            referee.start(hosted, given.viewers, given.tickets)
            for session, snapshot in given.snapshots:
                self.post(node_of(session), messages.Remember(session, snapshot))
        elif hosted.room.match.live:
            for viewer in given.viewers:
                yield from hosted.work_before_joining(viewer.player) or ()
                hosted.add_viewers([viewer])
                self._recap(hosted, viewer, given.tickets)
            if verdict:
                referee.carry_out(hosted, hosted.room.end(verdict))
            elif given.viewers:
                referee.carry_out(hosted, hosted.room.begin())
            else:
                for player, attendance in zip(given.match.players, given.seats, strict=True):
                    if not attendance.is_excused:  # A house bot, or someone whose time must run.
                        referee.begin_unattended(hosted, player)

    def _attend(self, hosted: HostedRoom, given: messages.Attend) -> Iterator[None]:
        referee = self.referee
        newcomers = [viewer for viewer in given.viewers if viewer.session in given.newcomers]
        if newcomers:
            yield from hosted.work_before_joining(given.player) or ()
        referee.attend(hosted, given.player, given.viewers, given.seats)
        if not newcomers:
            return
        if hosted.room.match.live and not given.are_rejoining:
            referee.catch_up(hosted, newcomers)
            return
        for viewer in newcomers:
            self._recap(hosted, viewer)
        referee.ask_again(hosted, newcomers)

    def _recap(self, hosted: HostedRoom, viewer: Viewer, tickets: Tickets = (None, None)) -> None:
        """Send a `start`, the latest plies and who is here. The gateway passes on what is news."""
        seat = hosted.seat_of(viewer.player)
        told = [pack(hosted.start_event(seat, tickets))]
        for ply in hosted.room.match.log[-_RECAP_PLIES:]:
            told += (pack(event) for _, event in hosted.news_of(ply, [(seat, viewer)]))
        self.post(node_of(viewer.session), messages.Recap(viewer.session, told))
        for other in (0, 1):
            if other != seat and hosted.room.match.live:
                self.runtime.send(viewer.session, presence_event(hosted.room, other))

    def _tell_both(self, own: int, other: int, ply: PlyRecord, moved: bytes, turn: bytes) -> None:
        news, node, opponents_node = Raw(moved), node_of(own), node_of(other)
        if node != opponents_node:
            self.post(node, messages.Played(ply.match, ply.ply, news, own))
        here = own if node == opponents_node else None
        self.post(opponents_node, messages.Played(ply.match, ply.ply, news, here, other, Raw(turn)))
        self._is_played = True

    def _report_verdict(self, match: int, ending: Ending, ended_ms: int) -> None:
        """The verdict is stored too, in case this node or the host dies before the result is."""
        self.runtime.store(VerdictRecord(match, False, ending))
        self.post(self.bus.host, messages.Verdict(match, ending))

    def _report_turn(self, progress: Progress) -> None:
        self.post(self.bus.host, messages.SlowTurn(progress))


def _table_of(order: messages.Order, match: Match) -> TableInfo:
    """The table as the host described it, or as it will be if the match has ended since."""
    assert order.info is not None  # Only a move comes without it, and no move asks for it.
    if match.live or order.info.match is None:
        return order.info
    first, second = match.record.players
    return replace(order.info, match=None, ready=(first == HOUSE, second == HOUSE))
