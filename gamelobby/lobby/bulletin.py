"""Telling those who follow the tables, at a cost that does not grow with the number of tables.

If everyone heard of every change, that would be the square of the players. Past a rate, tables
wait their turn instead, and each is then told once, as it is by then.
"""

from collections import OrderedDict
from typing import TYPE_CHECKING

from gamelobby.events import TableChanged, TableClosed

from .limits import Allowance
from .outbox import Timer
from .tables import Table

if TYPE_CHECKING:
    from .hall import Hall

_LINES_A_SECOND = 5000
_FEWEST_TABLES_A_SECOND = 10


class Bulletin:
    def __init__(self, hall: "Hall") -> None:
        self.followers: dict[int, None] = {}
        self._hall = hall
        self._waiting: OrderedDict[Table, None] = OrderedDict()
        self._allowance = Allowance()
        self._timer: Timer | None = None

    def post(self, table: Table) -> None:
        if not self.followers or (table.is_news and table.id not in self._hall.tables):
            table.is_news = False
            self._waiting.pop(table, None)
            return
        self._waiting[table] = None
        if self._timer is None:
            self._tell_some()

    def _tell_some(self) -> None:
        rate = max(_FEWEST_TABLES_A_SECOND, _LINES_A_SECOND // max(1, len(self.followers)))
        now = self._hall.host.play_time()
        while self._waiting and self._allowance.spend(now, rate, rate):
            self._tell(self._waiting.popitem(last=False)[0])
        self._timer = self._hall.later(1, self._tell_some) if self._waiting else None

    def _tell(self, table: Table) -> None:
        hall, table.is_news = self._hall, False
        told = self.followers.keys() & table.invited if table.terms.private else self.followers
        if table.id in hall.tables:
            hall.tell_all(told, TableChanged(table.id, hall.describe(table)))
        else:  # Its watchers were told at once.
            hall.tell_all((p for p in told if p not in table.watchers), TableClosed(table.id))
