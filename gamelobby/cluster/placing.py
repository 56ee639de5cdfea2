"""Which node owns each table, and what the host tells it."""

from collections.abc import Callable

from gamelobby.lobby.afar import Tickets
from gamelobby.lobby.identity.players import Session
from gamelobby.lobby.journal import VerdictRecord
from gamelobby.lobby.tables.table import Table
from gamelobby.replies import Ending

from . import messages
from .messages import Seat, Viewer, node_of
from .role import Role
from .session_snapshot import snapshot_of


class Placing:
    """It is the lobby's `Afar`."""

    def __init__(self, host: Role, able: Callable[[str, int], list[int]]) -> None:
        """`able` gives the nodes that could referee a version of a game."""
        self._host, self._hall, self._able = host, host.hall, able
        self._owners: dict[int, int] = {}
        self._tickets: dict[int, Tickets] = {}
        self._lost: set[int] = set()
        self.told: set[int] = set()
        """The owners that the command under way has given something to do."""
        self.is_redirected = self.is_rejoining = False

    def begin(self, table: Table, tickets: Tickets) -> None:
        self._tickets[table.id] = tickets
        self._give(table, is_new=True)

    def attend(self, table: Table, player: int, *, catch_up: bool = False) -> None:
        if table.live_match and table.id in self._owners:
            is_there = player in table.watchers or table.seat_of(player) is not None
            session = self._hall.present.get(player) if is_there else None
            tell = ("recap" if self.is_rejoining else "start") if catch_up else ""
            viewer = _viewer(session) if session else None
            self._tell(table, messages.Attend(table.id, player, viewer, _seats(table), tell))

    def propose(self, table: Table, ending: Ending) -> None:
        """It is stored too, for whichever node owns the table next."""
        assert table.match is not None
        self._hall.store(VerdictRecord(table.match.id, True, ending))
        if table.id in self._owners:
            self._tell(table, messages.Propose(table.id, ending))

    def finish(self, table: Table) -> None:
        self._tickets.pop(table.id, None)
        if owner := self._owners.get(table.id):
            self._host.post(owner, messages.Finish(table.id))

    def close(self, table: Table) -> None:
        if owner := self._owners.pop(table.id, None):
            self._host.post(owner, messages.Release(table.id))

    def redirect(self, session: Session, table: Table) -> None:
        assert table.match is not None
        if table.id not in self._owners:
            self._give(table)
        self.is_redirected = True
        owner, info = self._owners[table.id], self._hall.describe(table)
        redirect = messages.Redirect(owner, table.id, table.match.id, _viewer(session), info)
        self._host.post(node_of(session.id), redirect)

    def owners_for(self, player: int) -> set[int]:
        tables = self._hall.players[player].tables
        return {self._owners[table] for table in tables if table in self._owners}

    def knows(self, node: int) -> bool:
        return node not in self._lost

    def forget(self, node: int) -> None:
        self._lost.add(node)
        self._owners = {table: owner for table, owner in self._owners.items() if owner != node}

    def place_orphans(self) -> None:
        for table in self._hall.tables.values():
            if table.live_match and table.id not in self._owners:
                self._give(table)

    def _give(self, table: Table, *, is_new: bool = False) -> None:
        """To a node that one of its players is at, if it can be."""
        assert table.match is not None
        record, present = table.match.record, self._hall.present
        able = [n for n in self._able(record.game, record.version) if n not in self._lost]
        near = [node_of(present[player].id) for player in table.people if player in present]
        choice = [node for node in near if node in able] or able or [self._host.bus.node]
        self.close(table)
        self._owners[table.id] = choice[table.id % len(choice)]
        audience = table.audience if table.match.live else []
        viewers = [_viewer(present[player]) for player in audience if player in present]
        seats = _seats(table) if table.match.live else []
        seated = filter(None, map(present.get, table.people)) if is_new else ()
        snapshots = [(session.id, snapshot_of(self._hall, session)) for session in seated]
        tickets = self._tickets.get(table.id, (None, None))
        self._tell(
            table,
            messages.Adopt(table.record(), record, seats, viewers, tickets, is_new, snapshots),
        )

    def _tell(self, table: Table, message: messages.ForOwner) -> None:
        self.told.add(self._owners[table.id])
        self._host.post(self._owners[table.id], message)


def _viewer(session: Session) -> Viewer:
    assert session.player is not None
    return Viewer(session.id, session.player, session.text, session.views)


def _seats(table: Table) -> list[Seat]:
    occupants = table.occupant(0), table.occupant(1)
    return [Seat(each.absence is not None, each.excused, each.overdue) for each in occupants]
