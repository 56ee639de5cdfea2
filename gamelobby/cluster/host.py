"""Holding the lobby: all of it but the positions of its matches."""

from collections.abc import Callable
from typing import Any

from msgspec import Raw
from twisted.internet.defer import Deferred

from gamelobby.events import Bye
from gamelobby.lobby import referee
from gamelobby.lobby.identity import presence
from gamelobby.lobby.identity.players import Session
from gamelobby.lobby.outbox import Later
from gamelobby.match.match import Match
from gamelobby.match.records import MatchRecord
from gamelobby.net.front import crowded
from gamelobby.web import routes

from . import messages
from .messages import node_of
from .packing import pack
from .placing import Placing
from .role import Role
from .session_snapshot import rejoin, snapshot_of


class Host(Role):
    def __init__(self, able: Callable[[str, int], list[int]], *arguments: Any) -> None:
        super().__init__(*arguments)
        self.hall.afar = self._placing = Placing(self, able)
        self._is_restored = False
        self._past: dict[int, MatchRecord | None] = {}
        self._addresses: dict[int, str] = {}

    def _is_ready(self) -> bool:
        return self._is_restored and not (self._inbox and self._unknown(self._inbox[0][1]))

    def _unknown(self, message: messages.ForHost) -> list[int]:
        """The matches that a connection was hearing of, whose tables have gone on or closed."""
        matches = message.matches if isinstance(message, messages.Open) else ()
        return [m for m in matches if m not in self.hall.table_of_match and m not in self._past]

    async def _get_ready(self) -> None:
        if self._is_restored:
            wanted = [match for _, message in self._inbox for match in self._unknown(message)]
            found = await self._ask(lambda journal: journal.records(wanted))
            self._past |= dict.fromkeys(wanted) | {record.id: record for record in found}
            return
        snapshot = await self._ask(lambda journal: journal.snapshot(with_logs=False))
        self._is_restored = True
        self.lobby.restore(snapshot)
        self._placing.place_orphans()

    def lose(self, node: int) -> None:
        """Its tables go to others, and its players' seats wait as after a restart."""
        self._placing.forget(node)
        for session in [each for each in self.hall.sessions.values() if node_of(each.id) == node]:
            presence.disconnect(self.hall, session, excused=True)
        for session_id in [each for each in self._addresses if node_of(each) == node]:
            self.headcount.leave(self._addresses.pop(session_id))
        self._placing.place_orphans()
        self.hall.settle()

    def hang_up(self, session: int, bye: Bye) -> None:
        self.bus.post(node_of(session), messages.Tell([session], pack(bye)))

    def _act_on(self, sender: int, message: messages.ForHost) -> None:
        if self.bus.is_gone(sender):
            return
        lobby = self.lobby
        self._placing.told.clear()
        match message:
            case messages.Line():
                self._take(message)
            case messages.Lost() if self._placing.knows(message.node):
                self.lose(message.node)
            case messages.Misread():
                lobby.refuse(message.session, message.code, message.message)
                self._conclude(message.session)
            case messages.Open():
                self._open(message)
            case messages.Locate():
                self._locate(message.session, message.address)
            case messages.Close():
                lobby.disconnect(message.session)
                if address := self._addresses.pop(message.session, None):
                    self.headcount.leave(address)
            case messages.Verdict():
                self._conclude_match(message)
            case messages.Inquiry():
                Deferred.fromCoroutine(self._answer(sender, message))

    def _take(self, line: messages.Line) -> None:
        hall, placing = self.hall, self._placing
        if (session := hall.sessions.get(line.session)) is None:
            return
        settings, later = (session.text, session.views), None
        if line.text is not None:
            later = self.lobby.handle(session.id, line.text)
        elif session.player is not None:
            placing.told |= placing.owners_for(session.player)
        if settings != (session.text, session.views) and session.player is not None:
            for table in hall.players[session.player].tables:
                placing.attend(hall.tables[table], session.player)
        if later:
            Deferred.fromCoroutine(self._finish_later(session, later))
        elif placing.is_redirected:
            placing.is_redirected = False
        else:
            self._conclude(session.id)

    async def _finish_later(self, session: Session, later: Later) -> None:
        await self.finish(session.id, session.address, later)
        self._conclude(session.id)
        self.hall.settle()

    def _conclude(self, session_id: int) -> None:
        """The gateway holds the next command until the owners too have done their part."""
        if session := self.hall.sessions.get(session_id):
            gateway, awaited = node_of(session_id), list(self._placing.told)
            self.post(gateway, messages.Remember(session_id, snapshot_of(self.hall, session)))
            self.post(gateway, messages.Done(session_id, awaited))
            for owner in awaited:
                self.post(owner, messages.Barrier(session_id))

    def _open(self, given: messages.Open) -> None:
        hall = self.hall
        session = hall.sessions[self.lobby.connect(given.fleeting, given.session)]
        for match_id in given.matches:
            table = hall.table_of_match.get(match_id)
            record = table.match.record if table and table.match else self._past[match_id]
            if record and record.result:
                match = Match(record, hall.menu.rules_of(record.game, record.version))
                hall.send(session, referee.over_event(table, match, record.result))
        self._placing.is_rejoining = True
        try:
            rejoin(hall, session, given.token, given.snapshot)
        finally:
            self._placing.is_rejoining = False

    def _conclude_match(self, verdict: messages.Verdict) -> None:
        if (table := self.hall.table_of_match.get(verdict.match)) and (match := table.live_match):
            referee.conclude(self.hall, table, match, verdict.ending)
            self._placing.finish(table)
            presence.free_given_up_seats(self.hall, table)

    def _locate(self, session: int, address: str) -> None:
        bye, self._addresses[session] = self.lobby.locate(session, address), address
        if not self.headcount.enter(address):
            bye = bye or crowded(self.limits.max_address_connections)
        if bye:
            self.hall.counts["dropped", bye.reason] += 1
            self.lobby.disconnect(session)
            self.bus.post(node_of(session), messages.TurnAway(session, pack(bye)))

    async def _answer(self, sender: int, inquiry: messages.Inquiry) -> None:
        status, body = await routes.answer(self, inquiry.question)
        if not isinstance(body, bytes):
            pieces: list[bytes] = []
            await self.slices.coiterate(map(pieces.append, body))
            body = b"".join(pieces)
        self.post(sender, messages.Answer(inquiry.number, status, Raw(body)))
        self.hall.settle()
