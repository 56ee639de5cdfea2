"""When PostgreSQL and each node were last heard of, and what follows from that."""

from collections.abc import Callable, Collection
from math import inf

from gamelobby.store.postgres import leases

BEAT_SECONDS, RENEWAL_SECONDS = 0.2, 0.5
_LATE_BEAT, _LATE_RENEWAL = 0.25, 0.75
"""Play time stops when the latest beat, or the latest renewal of the lease, is this old."""
_OUTAGE_SECONDS = 0.25
"""Once play time has stood still this long, the silence is an outage and no mere delay."""
_LAG_SECONDS, _AUDIBLE_SECONDS, _WORRYING_SECONDS = 0.05, 0.5, 2


class Pulse:
    def __init__(self, monotonic: Callable[[], float]) -> None:
        self._now = monotonic
        self._counted_at = self._renewed_at = self._echoed_at = self._listening_since = monotonic()
        self._played = self._owed = 0.0
        self._beats: dict[int, float] = {}
        """When each other member was last heard, if it has been heard at all."""
        self._met_at: dict[int, float] = {}
        self._behind: set[int] = set()
        """The other members whose latest beat said that they keep players waiting."""
        self._waits: dict[object, tuple[float, float]] = {}
        """For whatever keeps players waiting here: when play time stops, and how much ran first."""
        self._expect_news()

    def play_time(self) -> float:
        """Seconds that stand still while a move might not get through.

        The time that was counted before an outage was noticed is given back, by standing still for
        as long after the outage. Play time never runs backwards, which deadlines' timers rely on.
        """
        now = self._now()
        passed = max(0, min(now, self._stops_at) - self._counted_at)
        self._played += max(0, passed - self._owed)
        self._owed = max(0, self._owed - passed)
        if self._counted_at <= self._stops_at + _OUTAGE_SECONDS < now:
            self._owed += self._unnoticed
        self._counted_at = now
        return self._played

    def renewed(self, others: Collection[int]) -> None:
        self.play_time()
        self._renewed_at = now = self._now()
        self._met_at = {node: self._met_at.get(node, now) for node in others}
        self._beats = {node: at for node, at in self._beats.items() if node in others}
        self._behind.intersection_update(others)
        self._expect_news()

    def heard(self, node: int, is_behind: bool) -> None:
        self.play_time()
        self._beats[node] = self._now()
        (self._behind.add if is_behind else self._behind.discard)(node)
        self._expect_news()

    def echoed(self) -> None:
        """This node has heard its own beat."""
        self.play_time()
        if self.is_bus_silent(2 * _AUDIBLE_SECONDS):
            self._listening_since = self._now()
        self._echoed_at = self._now()
        self._expect_news()

    def begin_wait(self, cause: object, patience: float = 0) -> None:
        """Play time stops after `patience`, until `end_wait`. A wait that has begun goes on."""
        self.play_time()
        self._waits.setdefault(cause, (self._now() + patience, patience))
        self._expect_news()

    def end_wait(self, cause: object) -> None:
        if cause in self._waits:
            self.play_time()
            del self._waits[cause]
            self._expect_news()

    def end_all_waits(self) -> None:
        for cause in list(self._waits):
            self.end_wait(cause)

    def is_behind(self) -> bool:
        """Whether players wait here so long that the other nodes' clocks must stop too."""
        return any(self._now() - stops_at > _LAG_SECONDS for stops_at, _ in self._waits.values())

    def is_audible(self, node: int) -> bool:
        return node in self._beats and self._now() - self._beats[node] < _AUDIBLE_SECONDS

    def is_bus_silent(self, seconds: float = _WORRYING_SECONDS) -> bool:
        return self._now() - self._echoed_at > seconds

    def is_store_silent(self) -> bool:
        return self._now() - self._renewed_at > _WORRYING_SECONDS

    def unheard(self) -> list[int]:
        """The members that have been silent for a lease's length, while the bus worked here."""
        return [
            node
            for node, at in self._silent_since().items()
            if self._echoed_at - max(at, self._listening_since) > leases.SECONDS
        ]

    def _silent_since(self) -> dict[int, float]:
        return self._met_at | self._beats

    def _expect_news(self) -> None:
        """A node that misses its own beat cannot reach the others. One that is alone need not."""
        waits = [(self._renewed_at + _LATE_RENEWAL, _LATE_RENEWAL), *self._waits.values()]
        if self._behind:
            waits.append((-inf, 0))
        if others := self._silent_since().values():
            waits.append((min(self._echoed_at, *others) + _LATE_BEAT, _LATE_BEAT))
        self._stops_at, self._unnoticed = min(waits)
