"""Refereeing the matches of the tables that the host has given to this node.

It runs the same referee and commands as a lone server, in a hall that has only those tables.
"""

from functools import partial
from typing import Any

from msgspec import Raw

from gamelobby.common.steps import run_at_once
from gamelobby.events import Event, TableInfo
from gamelobby.lobby import deadlines, express, referee
from gamelobby.lobby.afar import Tickets
from gamelobby.lobby.hall import Hall
from gamelobby.lobby.identity import presence
from gamelobby.lobby.identity.players import Player, Session
from gamelobby.lobby.journal import HOUSE, VerdictRecord
from gamelobby.lobby.lobby import Lobby
from gamelobby.lobby.outbox import Outbox, Work
from gamelobby.lobby.recovery import restored_match
from gamelobby.lobby.tables.table import Occupant, Table
from gamelobby.match.match import Match
from gamelobby.match.records import PlyRecord
from gamelobby.match.terms import Terms
from gamelobby.replies import Ending

from . import messages
from .messages import Seat, Viewer, node_of
from .packing import pack
from .role import Role

_RECAP_PLIES = 64
_LOGS_AT_A_TIME = 500


class _OwnersHall(Hall):
    info: TableInfo
    """What the host said of the table that a command is for."""

    def describe(self, table: Table) -> TableInfo:
        return self.info


class _OwnersLobby(Lobby):
    hall_type = _OwnersHall


class _Away:
    """In place of the timer that the host has."""

    def cancel(self) -> None:
        pass


class Owner(Role):
    lobby_type = _OwnersLobby
    hall: _OwnersHall

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.hall.on_verdict, self.hall.on_terse_move = self._report, self._tell_move
        self._stored: dict[int, tuple[list[PlyRecord], Ending | None]] = {}
        """By match, for the adoptions in the inbox."""
        self._attended: dict[int, set[int]] = {}
        """By player, the tables for which they are present."""

    def _is_ready(self) -> bool:
        return not (self._inbox and self._lacks_log(self._inbox[0][1]))

    def _lacks_log(self, message: messages.ForOwner) -> bool:
        if not isinstance(message, messages.Adopt):
            return False
        return not message.is_new and message.match.id not in self._stored

    async def _get_ready(self) -> None:
        wanted = [each.match.id for _, each in self._inbox if self._lacks_log(each)]
        logs, endings = await self._ask(lambda journal: journal.sequels(wanted[:_LOGS_AT_A_TIME]))
        self._stored |= {match: (log, endings.get(match)) for match, log in logs.items()}

    def _act_on(self, sender: int, message: messages.ForOwner) -> None:
        match message:
            case messages.Order():
                self._obey(message)
            case messages.Adopt():
                self._adopt(message)
            case messages.Attend():
                self._attend(message)
            case messages.Propose() if match := (
                table := self.hall.tables[message.table]
            ).live_match:
                referee.end(self.hall, table, match, message.ending)
            case messages.Finish():
                for player in (table := self.hall.tables[message.table]).audience:
                    self._note_viewer(table, player, None)
            case messages.Release():
                self._release_table(message.table)
            case messages.Barrier():
                self.post(node_of(message.session), messages.Done(message.session))

    def _obey(self, order: messages.Order) -> None:
        hall, viewer, table = self.hall, order.viewer, self.hall.tables.get(order.table)
        if table is None or table.match is None or table.match.id != order.match:
            self.post(node_of(viewer.session), messages.Bounce(viewer.session))
            return
        session, record = _session(viewer), table.match.record
        seat = record.seat_of(viewer.player)
        try:
            if seat is None or not express.play(
                hall, session, (table, table.match, seat, record.players[1 - seat]), order.line
            ):
                self._run(order, session, table)
        finally:
            self.post(node_of(viewer.session), messages.Done(viewer.session))

    def _run(self, order: messages.Order, session: Session, table: Table) -> None:
        """For its one command, the sender is a player who has only this table."""
        hall, player = self.hall, Player(order.viewer.player, "player", "", tables=[table.id])
        if order.info:
            hall.info = order.info
        table.invited, hall.sessions[session.id] = {player.id}, session
        hall.players.add(player)
        try:
            is_named = order.line.lstrip().startswith("#")
            line = order.line if is_named else f"#{table.id} {order.line}"
            later = self.lobby.handle(session.id, line)
            while isinstance(later, Work):
                later = self.lobby.finish(session.id, later, partial(run_at_once, later.steps))
        finally:
            hall.players.remove(player)
            del hall.sessions[session.id]

    def _adopt(self, given: messages.Adopt) -> None:
        hall, record = self.hall, given.table
        self._release_table(record.id)
        log, verdict = self._stored.pop(given.match.id, ([], None))
        match = restored_match(hall, given.match, log)
        if given.is_new:
            match.restored_ply = None
        table = hall.tables[record.id] = Table(
            record.id,
            Terms(record.game, record.options),
            record.quick,
            [Occupant(player) for player in given.match.players],
            tournament=record.tournament,
        )
        referee.install(hall, table, match)
        _note_seats(table, given.seats)
        for viewer in given.viewers:
            self._note_viewer(table, viewer.player, viewer)
        if given.is_new:
            referee.start(hall, table, match, given.tickets)
            for session, snapshot in given.snapshots:
                self.post(node_of(session), messages.Remember(session, snapshot))
        elif match.live:
            for viewer in given.viewers:
                self._recap(table, match, viewer.player, given.tickets)
            if verdict:
                referee.end(hall, table, match, verdict)
            elif given.viewers or (HOUSE in given.match.players and match.has_its_rules):
                referee.go_on(hall, table, match)

    def _attend(self, given: messages.Attend) -> None:
        hall, table = self.hall, self.hall.tables[given.table]
        match = table.match
        assert match is not None
        self._change_seats(table, given.seats)
        self._note_viewer(table, given.player, given.viewer)
        if given.tell == "recap" or (given.tell and not match.live):
            self._recap(table, match, given.player)
            referee.tell_absences(hall, table, match, given.player)
        elif given.tell:
            referee.catch_up(hall, table, given.player)
        if not match.live:
            return
        if (seat := match.record.seat_of(given.player)) is None:
            pass
        elif table.occupant(seat).excused:
            deadlines.stop(match)
            if match.clock:
                match.clock.stop(seat, self.play_time())
            referee.start_deadlines(hall, table, match)
        elif given.tell == "recap":
            referee.prompt(hall, table, match, seat)
            referee.start_deadlines(hall, table, match)
        else:
            referee.start_clock(hall, table, match, seat)
            referee.start_deadlines(hall, table, match)
        referee.abort_if_broken(hall, table, match)

    def _change_seats(self, table: Table, seats: list[Seat]) -> None:
        """The host has told of it too, but that may have overtaken older word from here."""
        before = [table.occupant(seat).presence for seat in (0, 1)]
        _note_seats(table, seats)
        for seat in (0, 1):
            if table.occupant(seat).presence != before[seat]:
                presence.announce(self.hall, table, seat)

    def _recap(
        self, table: Table, match: Match, player: int, tickets: Tickets = (None, None)
    ) -> None:
        """What the referee would tell this one connection of the latest plies."""
        hall, session = self.hall, self.hall.present[player]
        seat = match.record.seat_of(player)
        ticket = None if seat is None else tickets[seat]
        start = referee.start_event(hall, table, match, seat, ticket)
        real = hall.outbox, hall.present
        hall.outbox, hall.present = (aside := Outbox()), {player: session}
        try:
            for ply in match.log[-_RECAP_PLIES:]:
                referee.announce(hall, table, match, ply)
        finally:
            hall.outbox, hall.present = real
        told = [start, *(event for _, event in aside.output if isinstance(event, Event))]
        self.post(node_of(session.id), messages.Recap(session.id, list(map(pack, told))))

    def _note_viewer(self, table: Table, player: int, viewer: Viewer | None) -> None:
        tables = self._attended.setdefault(player, set())
        if viewer:
            tables.add(table.id)
            self.hall.present[player] = _session(viewer)
            if table.seat_of(player) is None:
                table.watchers[player] = None
            return
        tables.discard(table.id)
        table.watchers.pop(player, None)
        if not tables:
            del self._attended[player]
            self.hall.present.pop(player, None)

    def _tell_move(
        self, mover: Session, opponent: Session, ply: PlyRecord, moved: bytes, turn: bytes
    ) -> None:
        shared = ply.match, ply.ply, Raw(moved)
        self.post(node_of(mover.id), messages.Played(mover.id, *shared, is_mover=True))
        self.post(node_of(opponent.id), messages.Played(opponent.id, *shared, Raw(turn)))

    def _report(self, table: Table, ending: Ending) -> None:
        assert table.match is not None
        self.hall.store(VerdictRecord(table.match.id, False, ending))
        self.post(self.bus.host, messages.Verdict(table.match.id, ending))

    def _release_table(self, table_id: int) -> None:
        if (table := self.hall.tables.pop(table_id, None)) and table.match:
            del self.hall.table_of_match[table.match.id]


def _session(viewer: Viewer) -> Session:
    session = Session(viewer.session, player=viewer.player)
    session.choose(text=viewer.text, views=viewer.views)
    return session


def _note_seats(table: Table, seats: list[Seat]) -> None:
    for number, seat in enumerate(seats):
        occupant = table.occupant(number)
        occupant.absence = _Away() if seat.is_away else None
        occupant.excused, occupant.overdue = seat.is_excused, seat.is_overdue
