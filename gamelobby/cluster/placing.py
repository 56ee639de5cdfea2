"""Which node owns each table, and what the host tells it."""

from collections.abc import Callable

from gamelobby.lobby.afar import Tickets
from gamelobby.lobby.players import Session
from gamelobby.lobby.tables import Table

from . import messages
from .memos import memo_of
from .messages import Seat, Viewer, node_of
from .role import Role


class Placing:
    """It is the lobby's `Afar`."""

    def __init__(self, host: Role, able: Callable[[str, int], list[int]]) -> None:
        """`able` gives the nodes that could referee a version of a game."""
        self._host, self._hall, self._able = host, host.hall, able
        self._owners: dict[int, int] = {}
        self._lost: set[int] = set()
        self.told: set[int] = set()
        """The owners that the command under way has given something to do."""
        self.is_redirected = self.is_rejoining = False

    def begin(self, table: Table, tickets: Tickets) -> None:
        self._give(table, tickets)
        for session in filter(None, map(self._hall.present.get, table.people)):
            remember = messages.Remember(session.id, memo_of(self._hall, session))
            self._host.post(node_of(session.id), remember)

    def attend(self, table: Table, player: int, *, catch_up: bool = False) -> None:
        if table.live_match and table.id in self._owners:
            is_there = player in table.watchers or table.seat_of(player) is not None
            session = self._hall.present.get(player) if is_there else None
            tell = ("recap" if self.is_rejoining else "start") if catch_up else ""
            viewer = _viewer(session) if session else None
            self._tell(table, messages.Attend(table.id, player, viewer, _seats(table), tell))

    def end(self, table: Table) -> None:
        if table.id in self._owners and table.match and table.match.record.result:
            finish = messages.Finish(table.id, table.match.record.result)
            self._host.post(self._owners[table.id], finish)

    def close(self, table: Table) -> None:
        if owner := self._owners.pop(table.id, None):
            self._host.post(owner, messages.Release(table.id))

    def redirect(self, session: Session, table: Table) -> None:
        assert table.match is not None
        if table.id not in self._owners:
            self._give(table, None)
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
                self._give(table, None)

    def _give(self, table: Table, tickets: Tickets | None) -> None:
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
        self._tell(table, messages.Adopt(table.record(), record, seats, viewers, tickets))

    def _tell(self, table: Table, message: messages.ForOwner) -> None:
        self.told.add(self._owners[table.id])
        self._host.post(self._owners[table.id], message)


def _viewer(session: Session) -> Viewer:
    assert session.player is not None
    return Viewer(session.id, session.player, session.text, session.views)


def _seats(table: Table) -> list[Seat]:
    occupants = table.occupant(0), table.occupant(1)
    return [Seat(each.absence is not None, each.excused, each.overdue) for each in occupants]
