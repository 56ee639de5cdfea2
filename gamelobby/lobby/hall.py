"""The state that the lobby's parts share, and how they speak, store and wait."""

from collections.abc import Callable, Iterable
from itertools import count

from attrs import frozen

from gamelobby.events import Event, TableChanged, TableClosed, TableInfo

from .journal import HOUSE, Record, TableGone
from .limits import Limits
from .outbox import Host, Outbox, Timer
from .players import Player, Roster, Session
from .tables import Table
from .terms import Menu, Terms


@frozen
class Ticket:
    """A place in the quick-match queue."""

    id: int
    player: int


class Hall:
    def __init__(self, host: Host, menu: Menu, limits: Limits, join_password: str | None) -> None:
        self.host = host
        self.menu = menu
        self.limits = limits
        self.join_password = join_password
        self.outbox = Outbox()
        self.sessions: dict[int, Session] = {}
        self.players = Roster()
        self.tables: dict[int, Table] = {}
        self.table_of_match: dict[int, Table] = {}
        """For each table's latest match, live or not."""
        self.bot_matches: set[int] = set()
        self.queue: dict[Terms, Ticket] = {}
        self.followers: dict[int, None] = {}
        self.player_ids = count(1)
        self.table_ids = count(1)
        self.match_ids = count(1)
        self.ticket_ids = count(1)
        self._changed: dict[Table, bool] = {}

    def session_of(self, player: int) -> Session | None:
        session = None if player == HOUSE else self.players[player].session
        return None if session is None else self.sessions[session]

    def send(self, session: Session, event: Event) -> None:
        self.outbox.output.append((session.id, event))

    def tell(self, player: int, event: Event) -> None:
        if session := self.session_of(player):
            self.send(session, event)

    def tell_all(self, players: Iterable[int], event: Event, but: int | None = None) -> None:
        for player in players:
            if player != but:
                self.tell(player, event)

    def store(self, record: Record) -> None:
        self.outbox.records.append(record)

    def changed(self, table: Table, *, stored: bool = True) -> None:
        """Note a change to a table: one that a restart must keep, unless `stored` is false."""
        self._changed[table] = stored or self._changed.get(table, False)

    def later(self, seconds: float, action: Callable[[], object]) -> Timer:
        def run() -> None:
            try:
                action()
            finally:
                self.settle()

        return self.host.call_later(seconds, run)

    def settle(self) -> None:
        """End a command: store and publish each table once, however often it changed."""
        if self._changed:
            changed, self._changed = self._changed, {}
            for table, stored in changed.items():
                self._publish(table, stored)
        self.host.outbox_filled()

    def now_ms(self) -> int:
        return round(self.host.now() * 1000)

    def name_at(self, table: Table, seat: int) -> str:
        player = table.occupant(seat).player
        return f"house:{table.terms.bot}" if player == HOUSE else self.players[player].name

    def seated_at(self, player: Player) -> list[Table]:
        tables = (self.tables[table] for table in player.tables)
        return [table for table in tables if player.id not in table.watchers]

    def spell(self, terms: Terms) -> str:
        return self.menu.spell(terms.game, terms.options)

    def describe(self, table: Table) -> TableInfo:
        first, second = table.seats
        match = table.live_match
        return TableInfo(
            table.id,
            table.terms.game,
            table.terms.options,
            (self.name_at(table, 0) if first else None, self.name_at(table, 1) if second else None),
            (bool(first and first.ready), bool(second and second.ready)),
            match.id if match else None,
            len(table.watchers),
        )

    def _publish(self, table: Table, stored: bool) -> None:
        is_open = table.id in self.tables
        if stored:
            self.store(table.record() if is_open else TableGone(table.id))
        followers = [player for player in self.followers if table.is_visible_to(player)]
        if not is_open:
            self.tell_all({**dict.fromkeys(followers), **table.watchers}, TableClosed(table.id))
        elif followers:
            self.tell_all(followers, TableChanged(table.id, self.describe(table)))
