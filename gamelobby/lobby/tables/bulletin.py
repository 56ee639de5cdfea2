"""Telling those who follow the tables, at a cost that does not grow with the number of tables.

If everyone heard of every change, that would be the square of the players. Past a rate, tables
wait their turn instead, and each is then told once, as it is by then.
"""

from collections import OrderedDict
from collections.abc import Callable, Container, Iterable, Sequence
from functools import partial

from gamelobby.common.timers import Timer
from gamelobby.events import TableChanged, TableClosed, TableInfo

from ..broadcast import Broadcast
from ..identity.sessions import Sessions
from ..limits import Allowance
from ..runtime import Runtime
from .table import Table

_LINES_A_SECOND = 5000
_FEWEST_TABLES_A_SECOND = 10


class Bulletin:
    def __init__(
        self,
        runtime: Runtime,
        sessions: Sessions,
        open_tables: Container[int],
        describe: Callable[[Table], TableInfo],
    ) -> None:
        self._runtime, self._sessions = runtime, sessions
        self._open_tables, self._describe = open_tables, describe
        self.followers: dict[int, None] = {}
        self._waiting: OrderedDict[Table, None] = OrderedDict()
        self._allowance = Allowance()
        self._timer: Timer | None = None
        self._to_followers = Broadcast(self.followers, runtime.later)

    def post(self, table: Table) -> None:
        if not self.followers or (table.is_news and table.id not in self._open_tables):
            table.is_news = False
            self._waiting.pop(table, None)
            return
        self._waiting[table] = None
        if self._timer is None:
            self._tell_some()

    def _tell_some(self) -> None:
        rate = max(_FEWEST_TABLES_A_SECOND, _LINES_A_SECOND // max(1, len(self.followers)))
        now = self._runtime.play_time()
        while self._waiting and not self._to_followers.is_full:
            if not self._allowance.spend(now, rate, rate):
                break
            table, _ = self._waiting.popitem(last=False)
            table.is_news = False
            tell = self._tell_change if table.id in self._open_tables else self._tell_closing
            self._to_followers.post(partial(tell, table))
        self._timer = self._runtime.later(1, self._tell_some) if self._waiting else None

    def _tell_change(self, table: Table, players: Sequence[int]) -> None:
        if table.id in self._open_tables:  # Otherwise news of the closing follows.
            changed = TableChanged(table.id, self._describe(table))
            self._sessions.tell_all(self._concerned(table, players), changed)

    def _tell_closing(self, table: Table, players: Sequence[int]) -> None:
        """The table's watchers were told at once, so they are left out here."""
        untold = (each for each in self._concerned(table, players) if each not in table.watchers)
        self._sessions.tell_all(untold, TableClosed(table.id))

    def _concerned(self, table: Table, players: Sequence[int]) -> Iterable[int]:
        following = filter(self.followers.__contains__, players)
        return filter(table.is_visible_to, following) if table.terms.private else following
