"""The rooms of a cluster: which node owns each table, and what the host tells that node."""

from collections.abc import Callable, Sequence

from gamelobby.common.refusals import Refused
from gamelobby.lobby.identity.sessions import Session, Sessions
from gamelobby.lobby.journal import VerdictRecord
from gamelobby.lobby.referee.hosted_room import Tickets
from gamelobby.lobby.runtime import error_for
from gamelobby.lobby.tables.rooms import viewer_of, viewers_at, viewers_for
from gamelobby.lobby.tables.table import Table
from gamelobby.lobby.tables.tables import Tables
from gamelobby.match.records import PlyRecord, StoredMatch
from gamelobby.replies import Ending

from . import messages
from .messages import SessionSnapshot, node_of
from .role import Role


class RemoteRooms:
    """The lobby's `Rooms` on a host. That protocol describes most of these methods."""

    def __init__(
        self,
        host: Role,
        able: Callable[[str, int], list[int]],
        snapshot_of: Callable[[Session], SessionSnapshot],
        sessions: Sessions,
        tables: Tables,
    ) -> None:
        """`able` gives the nodes that could referee a version of a game."""
        self._host, self._able, self._snapshot_of = host, able, snapshot_of
        self._sessions, self._tables = sessions, tables
        self._owners: dict[int, int] = {}
        self._tickets: dict[int, Tickets] = {}
        self._lost: set[int] = set()
        self.told: set[int] = set()
        """The owners that the command under way has given something to do."""
        self.is_redirected = False
        """Whether the command under way was sent on to an owner, which will answer it."""
        self.is_rejoining = False
        """Whether the session being opened has outlived a host, and so needs only a recap."""

    def open(self, table: Table, tickets: Tickets, opening: list[PlyRecord]) -> None:
        self._tickets[table.id] = tickets
        self._give(table, is_new=True, opening=opening)
        for player in table.people:
            for session in self._sessions.of(player):
                if route := self.foreseen_route(session):
                    self._host.post(node_of(session.id), messages.Foresee(route))

    def restore(self, table: Table, stored: StoredMatch) -> None:
        """The owner reads the log. A finished match gets an owner only when it is needed."""
        if table.live_match:
            self._give(table)

    def work_before_joining(self, table: Table, player: int) -> None:
        """The owner does that work."""

    def attend(self, table: Table, player: int, newcomers: Sequence[int] = ()) -> None:
        if table.live_match and table.id in self._owners:
            viewers = viewers_for(player, table, self._sessions)
            attending = viewers, table.attendance, list(newcomers), self.is_rejoining
            self._tell(table, messages.Attend(table.id, player, *attending))

    def run(self, table: Table, session: Session, line: str, otherwise: Refused | None) -> None:
        """The gateway still has the line, and sends it on to the owner."""
        assert table.match is not None
        if table.id not in self._owners:
            self._give(table)
        self.is_redirected = True
        route = self._route(table, session)
        route.info = self._tables.describe(table)
        route.otherwise = error_for(otherwise) if otherwise else None
        self._host.post(node_of(session.id), route)

    def take_plain_move(self, table: int, session: int, line: str) -> bool:
        """A gateway sends plain moves straight to the owner, once it has been shown the way."""
        return False

    def foreseen_route(self, session: Session) -> messages.Redirect | None:
        """Where the session's next plain move would be sent, if that is known."""
        if session.playing_at not in self._owners:
            return None
        table = self._tables[session.playing_at]
        is_playing = table.live_match and session.player in table.people
        return self._route(table, session) if is_playing else None

    def _route(self, table: Table, session: Session) -> messages.Redirect:
        assert table.match is not None
        owner = self._owners[table.id]
        return messages.Redirect(owner, table.id, table.match.id, viewer_of(session))

    def end(self, table: Table, ending: Ending) -> None:
        """The ending is stored too, for whichever node owns the table next."""
        assert table.match is not None
        self._host.runtime.store(VerdictRecord(table.match.id, True, ending))
        if table.id in self._owners:
            self._tell(table, messages.Propose(table.id, ending))

    def dismiss_audience(self, table: Table) -> None:
        self._tickets.pop(table.id, None)
        if owner := self._owners.get(table.id):
            self._host.post(owner, messages.Finish(table.id))

    def close(self, table: Table) -> None:
        if owner := self._owners.pop(table.id, None):
            self._host.post(owner, messages.Release(table.id))

    def at_hand(self, table: Table) -> None:
        """The host never has a room, even if its node owns the table."""

    def owners_of(self, tables: list[int]) -> set[int]:
        return {self._owners[table] for table in tables if table in self._owners}

    def knows(self, node: int) -> bool:
        return node not in self._lost

    def forget(self, node: int) -> None:
        self._lost.add(node)
        self._owners = {table: owner for table, owner in self._owners.items() if owner != node}

    def place_orphans(self) -> None:
        for table in self._tables.values():
            if table.live_match and table.id not in self._owners:
                self._give(table)

    def _give(
        self, table: Table, *, is_new: bool = False, opening: Sequence[PlyRecord] = ()
    ) -> None:
        """Choose an owner for the table: if possible, a node that one of its players is at."""
        assert table.match is not None
        record = table.match.record
        seated = [session for player in table.people for session in self._sessions.of(player)]
        able = [n for n in self._able(record.game, record.version) if n not in self._lost]
        near = [node_of(session.id) for session in seated if node_of(session.id) in able]
        choice = near or able or [self._host.bus.node]
        self.close(table)
        self._owners[table.id] = choice[table.id % len(choice)]
        adoption = messages.Adopt(
            table.record(),
            record,
            table.attendance,
            viewers_at(table, self._sessions) if table.match.live else [],
            self._tickets.get(table.id, (None, None)),
            is_new,
            [(session.id, self._snapshot_of(session)) for session in seated if is_new],
            self._tables.slow.time_left(record.id),
            list(opening),
        )
        self._tell(table, adoption)

    def _tell(self, table: Table, message: messages.ForOwner) -> None:
        self.told.add(self._owners[table.id])
        self._host.post(self._owners[table.id], message)
