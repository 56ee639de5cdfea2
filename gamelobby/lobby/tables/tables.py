"""The open tables: finding one, describing it, and storing and publishing its changes."""

from itertools import count

from gamelobby.events import TableClosed, TableInfo
from gamelobby.match import seeds
from gamelobby.match.terms import Menu

from ..identity.players import Player, Roster
from ..identity.sessions import Sessions
from ..journal import HOUSE, TableGone
from ..runtime import Runtime
from .bulletin import Bulletin
from .slow_matches import SlowMatches
from .table import Table, TableMatch


class Tables(dict[int, Table]):
    """By id."""

    def __init__(
        self, runtime: Runtime, menu: Menu, players: Roster, sessions: Sessions, slow: SlowMatches
    ) -> None:
        self.slow = slow
        self.awake_slow: set[int] = set()
        """The tables here whose match is live and slow. They count towards no limit on tables."""
        self._runtime, self._menu, self._players, self._sessions = runtime, menu, players, sessions
        self.ids, self.match_ids = count(1), count(1)
        self.private: set[Table] = set()
        self.of_match: dict[int, Table] = {}
        """The tables by the id of their latest match, live or not."""
        self.bot_matches: set[int] = set()
        """The live matches against house bots."""
        self.bulletin = Bulletin(runtime, sessions, self, self.describe)
        self._changed: dict[Table, bool] = {}

    def add(self, table: Table) -> None:
        self[table.id] = table
        if table.terms.private:
            self.private.add(table)

    def remove(self, table: Table) -> None:
        del self[table.id]
        self.private.discard(table)
        if table.match:
            del self.of_match[table.match.id]
            self.match_left(table, table.match)

    def match_left(self, table: Table, match: TableMatch) -> None:
        """The match has ended, or has gone to sleep."""
        self.bot_matches.discard(match.id)
        self.awake_slow.discard(table.id)

    def set_match(self, table: Table, match: TableMatch) -> None:
        if table.match:
            del self.of_match[table.match.id]
        table.match, self.of_match[match.id] = match, table
        table.live_match = match if match.live else None
        if table.terms.bot and match.live:
            self.bot_matches.add(match.id)
        if table.is_slow:
            self.awake_slow.add(table.id)
            self.slow.add(match.record)
            for occupant in filter(None, table.seats):
                occupant.is_on_holiday = bool(self.slow.clock.holiday_left_ms(occupant.player))

    def fresh_seed(self) -> str:
        return self._runtime.environment.random_bytes(seeds.SEED_BYTES).hex()

    def seal(self, table: Table) -> None:
        """Choose the seed of a table's next match, so that its hash can be told beforehand."""
        game = self._menu.games.get(table.terms.game)
        table.seed = table.terms.seed or (self.fresh_seed() if game and game.has_dice else None)

    def live_matches(self) -> int:
        """Slow matches are left out, since they never wait for the server to be free."""
        return sum(table.live_match is not None for table in self.values()) - len(self.awake_slow)

    def seated_at(self, player: Player) -> list[Table]:
        joined = (self[table] for table in player.tables)
        return [table for table in joined if player.id not in table.watchers]

    def default_of(self, player: Player) -> Table | None:
        """Where a player's commands go."""
        if player.pinned_match is not None:
            table = self.of_match.get(player.pinned_match)
            if table and table.live_match:
                return table
        return self[player.tables[-1]] if player.tables else None

    def playing_of(self, player: Player) -> Table | None:
        """The default table, but one at which the player has not played yields to their live match.

        One at which a match just ended does not, or a late move would land in another match.
        """
        if (table := self.default_of(player)) is None:
            return None
        has_played = table.match and player.id in table.match.record.players
        if has_played and player.id not in table.watchers:
            return table
        return next((each for each in reversed(self.seated_at(player)) if each.live_match), table)

    def finished_quick_of(self, player: Player) -> list[Table]:
        """The tables that the player leaves by taking another seat."""
        return [
            table
            for table in self.seated_at(player)
            if table.quick
            and (match := table.match)
            and not match.live
            and player.id in match.record.players
        ]

    def is_result_untold(self, table: Table) -> bool:
        """Whether what happens now would be stored before the table's `over` is sent."""
        return table.match is not None and table.match.told_in == self._runtime.outboxes_taken

    def name_at(self, table: Table, seat: int) -> str:
        player = table.occupant(seat).player
        return f"house:{table.terms.bot}" if player == HOUSE else self._players[player].name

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

    def changed(self, table: Table, *, stored: bool = True) -> None:
        """Note a change to a table: one that a restart must keep, unless `stored` is false.

        Each table is stored and published once, however often a command changes it.
        """
        self._changed[table] = stored or self._changed.get(table, False)
        self._runtime.before_settling = self._publish_changes

    def _publish_changes(self) -> None:
        changed, self._changed = self._changed, {}
        for table, stored in changed.items():
            is_open = table.id in self
            if stored:
                self._runtime.store(table.record() if is_open else TableGone(table.id))
            if not is_open:
                self._sessions.tell_all(table.watchers, TableClosed(table.id))
            self.bulletin.post(table)
