"""Holding the lobby: all of it but the positions of its matches."""

from collections.abc import Callable
from functools import partial

from msgspec import Raw
from twisted.internet.defer import Deferred

from gamelobby.events import Bye
from gamelobby.lobby.identity.sessions import Session, Sessions
from gamelobby.lobby.lobby import Lobby
from gamelobby.lobby.outbox import Later
from gamelobby.lobby.runtime import refusal_in
from gamelobby.lobby.tables.results import over_event
from gamelobby.lobby.tables.table import TableMatch
from gamelobby.lobby.tables.tables import Tables
from gamelobby.match.records import MatchRecord
from gamelobby.net.addresses import Headcount
from gamelobby.net.front import crowded
from gamelobby.web import routes

from . import messages
from .messages import SessionSnapshot, node_of
from .packing import pack
from .remote_rooms import RemoteRooms
from .role import Equipment, Role, Wiring
from .session_snapshot import rejoin, snapshot_of


class Host(Role):
    def __init__(
        self, kit: Equipment, wiring: Wiring, able: Callable[[str, int], list[int]]
    ) -> None:
        """`able` gives the nodes that could referee a version of a game."""
        super().__init__(kit, wiring)

        def make_rooms(sessions: Sessions, tables: Tables) -> RemoteRooms:
            self._rooms = RemoteRooms(self, able, self._snapshot_of, sessions, tables)
            return self._rooms

        self.courier = kit.courier
        self.lobby = Lobby(self.runtime, kit.menu, kit.limits, kit.policy, make_rooms)
        self._state, self._limits = self.lobby.state, kit.limits
        self._headcount = Headcount(kit.limits.max_address_connections)
        self._is_restored, self._last_waiting = False, 0
        self._past: dict[int, MatchRecord | None] = {}
        """The stored records of the matches that `_unknown` has named."""
        self._addresses: dict[int, str] = {}

    def _is_ready(self) -> bool:
        return self._is_restored and not (self._inbox and self._unknown(self._inbox[0][1]))

    def _unknown(self, message: messages.ForHost) -> list[int]:
        """The matches that a connection was hearing of, whose tables have gone on or closed."""
        matches = message.matches if isinstance(message, messages.Open) else ()
        return [m for m in matches if m not in self._state.tables.of_match and m not in self._past]

    async def _get_ready(self) -> None:
        if self._is_restored:
            wanted = [match for _, message in self._inbox for match in self._unknown(message)]
            found = await self._ask(lambda journal: journal.records(wanted))
            self._past |= dict.fromkeys(wanted) | {record.id: record for record in found}
            return
        snapshot = await self._ask(lambda journal: journal.snapshot(with_logs=False))
        self._is_restored, self._last_waiting = True, snapshot.last_waiting
        self.lobby.restore(snapshot)

    def lose(self, node: int) -> None:
        """Give a lost node's tables to others. Its players' seats wait, as after a restart."""
        self._rooms.forget(node)
        for session in [each for each in self._state.sessions.values() if node_of(each.id) == node]:
            self._state.presence.disconnect(session, excused=True)
        for session_id in [each for each in self._addresses if node_of(each) == node]:
            self._headcount.leave(self._addresses.pop(session_id))
        self._rooms.place_orphans()
        self.runtime.settle()

    def hang_up(self, session: int, bye: Bye) -> None:
        self.bus.post(node_of(session), messages.Tell([session], pack(bye)))

    def _act_on(self, sender: int, message: messages.ForHost) -> None:
        if self.bus.is_gone(sender):
            return
        lobby = self.lobby
        self._rooms.told.clear()
        match message:
            case messages.Line():
                self._take(message)
            case messages.Lost() if self._rooms.knows(message.node):
                self.lose(message.node)
            case messages.Misread():
                lobby.refuse(message.session, refusal_in(message.error))
                self._conclude(message.session)
            case messages.Open():
                self._open(message)
            case messages.Locate():
                self._locate(message.session, message.address)
            case messages.Close():
                lobby.disconnect(message.session)
                if address := self._addresses.pop(message.session, None):
                    self._headcount.leave(address)
            case messages.Verdict():
                self._state.results.take_verdict(
                    message.match, message.ending, self.runtime.now_ms()
                )
            case messages.SlowTurn():
                self._state.slow_matches.take_progress(message.progress)
            case messages.Inquiry():
                Deferred.fromCoroutine(self._answer(sender, message))

    def _take(self, line: messages.Line) -> None:
        rooms, later = self._rooms, None
        if (session := self._state.sessions.get(line.session)) is None:
            return
        if line.text is not None:
            later = self.lobby.handle(session.id, line.text)
        elif session.player is not None:
            rooms.told |= rooms.owners_of(self._state.players[session.player].tables)
        if later:
            Deferred.fromCoroutine(self._finish_later(session, later))
        else:
            self._conclude(session.id)

    async def _finish_later(self, session: Session, later: Later) -> None:
        is_wanted = partial(self.lobby.has_session, session.id)
        await self.finish_command(session.id, later, is_wanted, session.address)
        self._conclude(session.id)
        self.runtime.settle()

    def _conclude(self, session_id: int) -> None:
        """The gateway holds the next command until the owners too have done their part."""
        if self._rooms.is_redirected:
            self._rooms.is_redirected = False
        elif session := self._state.sessions.get(session_id):
            gateway, awaited = node_of(session_id), tuple(self._rooms.told)
            snapshot, route = self._snapshot_of(session), self._rooms.foreseen_route(session)
            self.post(gateway, messages.Done(session_id, awaited, snapshot, route))
            for owner in awaited:
                self.post(owner, messages.Barrier(session_id))

    def _snapshot_of(self, session: Session) -> SessionSnapshot:
        return snapshot_of(session, self._state.players, self._state.tables)

    def _open(self, given: messages.Open) -> None:
        """Begin a session. If it has outlived a host, first tell it the results that it missed."""
        state = self._state
        session = state.sessions[self.lobby.connect(given.fleeting, given.session)]
        for match_id in given.matches:
            table = state.tables.of_match.get(match_id)
            record = table.match.record if table and table.match else self._past[match_id]
            if record and record.result:
                self.runtime.send(session.id, over_event(TableMatch.of(record, state.menu), table))
        session.knows_up_to = self._last_waiting if given.token else 0
        self._rooms.is_rejoining = True
        try:
            rejoin(state, session, given.token, given.snapshot)
        finally:
            self._rooms.is_rejoining, session.knows_up_to = False, 0

    def _locate(self, session: int, address: str) -> None:
        bye, self._addresses[session] = self.lobby.locate(session, address), address
        if not self._headcount.enter(address):
            bye = bye or crowded(self._limits.max_address_connections)
        if bye:
            self.runtime.counts["dropped", bye.reason] += 1
            self.lobby.disconnect(session)
            self.bus.post(node_of(session), messages.TurnAway(session, pack(bye)))

    async def _answer(self, sender: int, inquiry: messages.Inquiry) -> None:
        status, body = await routes.answer(self, self._state, inquiry.question)
        if not isinstance(body, bytes):
            pieces: list[bytes] = []
            await self.slices.coiterate(map(pieces.append, body))
            body = b"".join(pieces)
        self.post(sender, messages.Answer(inquiry.number, status, Raw(body)))
        self.runtime.settle()
