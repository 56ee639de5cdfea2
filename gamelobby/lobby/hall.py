"""The state that the lobby's parts share, and how they speak, store and wait."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import count

from attrs import frozen

from gamelobby.common.refusals import Refused
from gamelobby.common.timers import Timer
from gamelobby.events import Event, TableClosed, TableInfo
from gamelobby.match import seeds
from gamelobby.match.records import PlyRecord, Record
from gamelobby.match.terms import Menu, Terms
from gamelobby.replies import Ending, Error

from .afar import Afar
from .broadcast import Broadcast
from .identity.accounts import Accounts
from .identity.players import Player, Roster, Session
from .identity.ratings import Ratings
from .identity.sanctions import Sanctions
from .journal import HOUSE, TableGone
from .limits import Allowances, Limits, Policy
from .outbox import Host, Outbox
from .tables.bulletin import Bulletin
from .tables.table import Table
from .tournaments.state import Tournament

_DONE = object()


@frozen(order=True)
class Ticket:
    """A place in the quick-match queue."""

    id: int
    player: int
    since: float


class _PlayTimer:
    __slots__ = ("_action", "_due", "_hall", "_timer")

    def __init__(self, hall: "Hall", due: float, action: Callable[[], object]) -> None:
        self._hall, self._due, self._action = hall, due, action
        self._timer: Timer | None = hall.later(max(0, due - hall.host.play_time()), self._check)

    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _check(self) -> None:
        left = self._due - self._hall.host.play_time()
        self._timer = self._hall.later(left, self._check) if left > 0.01 else None
        if self._timer is None:
            self._action()


class Hall:
    def __init__(self, host: Host, menu: Menu, limits: Limits, policy: Policy) -> None:
        self.host = host
        self.menu = menu
        self.limits = limits
        self.policy = policy
        self.afar: Afar | None = None
        """Set if this hall holds a cluster's lobby."""
        self.on_verdict: Callable[[Table, Ending], None] | None = None
        """Set if it only referees. It takes the place of storing a result and telling it."""
        self.on_terse_move: Callable[[Session, Session, PlyRecord, bytes, bytes], None] | None = (
            None
        )
        """Likewise. It tells the mover and their opponent, given `moved` and `turn` as JSON."""
        self.is_retired = False
        """Another hall has taken over, so its timers do nothing."""
        self.doors_closed = False
        self.outbox = Outbox()
        self.sessions: dict[int, Session] = {}
        self.present: dict[int, Session] = {}
        """By player: the connection that speaks for them."""
        self.players = Roster()
        self.accounts = Accounts()
        self.registrations = Allowances(limits.max_address_connections, per_second=1 / 60)
        """By address. A whole class may register at once."""
        self.chatter = Allowances(10 * limits.chat_burst, 10 * limits.chat_per_second)
        """By address, so that logging in again does not renew a burst."""
        self.sanctions = Sanctions()
        self.tables: dict[int, Table] = {}
        self.private_tables: set[Table] = set()
        self.table_of_match: dict[int, Table] = {}
        """For each table's latest match, live or not."""
        self.bot_matches: set[int] = set()
        self.queue: dict[Terms, dict[int, Ticket]] = {}
        """By player, the earliest first. Only rated terms ever have several."""
        self.queue_timer: Timer | None = None
        self.ratings = Ratings()
        self.tournaments: dict[int, Tournament] = {}
        self.open_tournaments: dict[int, Tournament] = {}
        """Those that are not over."""
        self.bulletin = Bulletin(self)
        self.to_everyone = Broadcast(self.present, self.later)
        self.player_ids = count(1)
        self.table_ids = count(1)
        self.match_ids = count(1)
        self.ticket_ids = count(1)
        self.counts: dict[tuple[str, str], int] = defaultdict(int)
        """For the metrics: what happened, and its kind."""
        self._changed: dict[Table, bool] = {}

    def send(self, session: Session, event: Event) -> None:
        self.outbox.output.append((session.id, event))

    def tell(self, player: int, event: Event) -> None:
        if session := self.present.get(player):
            self.outbox.output.append((session.id, event))

    def tell_all(self, players: Iterable[int], event: Event, but: int | None = None) -> None:
        output, present = self.outbox.output, self.present
        for player in players:
            if player != but and (session := present.get(player)):
                output.append((session.id, event))

    def refusal(self, refused: Refused) -> Error:
        self.counts["refusals", refused.code] += 1
        return Error(refused.code, refused.message, refused.reason)

    def add_table(self, table: Table) -> None:
        self.tables[table.id] = table
        if table.terms.private:
            self.private_tables.add(table)

    def store(self, record: Record) -> None:
        # A copy, since the lobby may change an account while the store's thread writes it.
        self.outbox.records.append(record.__copy__())  # type: ignore[attr-defined]

    def save(self, player: Player) -> None:
        self.store(player.record())

    def log(self, event: str, template: str, session: Session, **fields: object) -> None:
        """Log what a session did. The template may also use its `name` and `address`."""
        name = None if session.player is None else self.players[session.player].name
        self.host.log(event, template, name=name, address=session.address or "local", **fields)

    def changed(self, table: Table, *, stored: bool = True) -> None:
        """Note a change to a table: one that a restart must keep, unless `stored` is false."""
        self._changed[table] = stored or self._changed.get(table, False)

    def later(self, seconds: float, action: Callable[[], object]) -> Timer:
        def run() -> None:
            if self.is_retired:
                return
            try:
                action()
            finally:
                self.settle()

        return self.host.call_later(seconds, run)

    def after_play_time(self, seconds: float, action: Callable[[], object]) -> Timer:
        """As `later`, for a player's time, which no stall of the server uses up."""
        return _PlayTimer(self, self.host.play_time() + seconds, action)

    def in_slices(self, steps: Iterator[None]) -> None:
        """Do long work between requests. Anything may change wherever it yields."""

        def run() -> Iterator[None]:
            try:
                while not self.is_retired and next(steps, _DONE) is not _DONE:
                    self.settle()
                    yield
            except Exception as error:
                self.host.report("Work in the background failed", error)
            self.settle()

        self.host.in_slices(run())

    def settle(self) -> None:
        """End a command: store and publish each table once, however often it changed."""
        if self._changed:
            changed, self._changed = self._changed, {}
            for table, stored in changed.items():
                self._publish(table, stored)
        if not self.outbox.is_announced:
            self.outbox.is_announced = True
            self.host.outbox_filled()

    def tournaments_of(self, player: int) -> list[Tournament]:
        return [each for each in self.open_tournaments.values() if each.has(player)]

    def wake_tournaments(self, player: int) -> None:
        for tournament in self.tournaments_of(player):
            tournament.wake()

    def has_a_place(self, player: Player) -> bool:
        """Whether a name is in use: connected, seated, or in the draw of a tournament."""
        if player.id in self.present or player.tables:
            return True
        entered = () if player.account else self.tournaments_of(player.id)
        return any(each.is_under_way and not each.is_ladder for each in entered)

    def fresh_seed(self) -> str:
        return self.host.random_bytes(seeds.SEED_BYTES).hex()

    def seal(self, table: Table) -> None:
        """Choose the seed of a table's next match, so that its hash can be told beforehand."""
        game = self.menu.games.get(table.terms.game)
        table.seed = table.terms.seed or (self.fresh_seed() if game and game.has_dice else None)

    def live_matches(self) -> int:
        return sum(table.live_match is not None for table in self.tables.values())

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
            table.commitment,
            table.tournament,
        )

    def _publish(self, table: Table, stored: bool) -> None:
        is_open = table.id in self.tables
        if stored:
            self.store(table.record() if is_open else TableGone(table.id))
        if not is_open:
            self.tell_all(table.watchers, TableClosed(table.id))
        self.bulletin.post(table)
