"""When PostgreSQL and each node were last heard of, and what follows from that."""

from collections.abc import Callable, Collection

from gamelobby.store.postgres import leases

BEAT_SECONDS, RENEWAL_SECONDS = 0.2, 0.5
_LATE_BEAT, _LATE_RENEWAL = 0.5, 1.0
_WORRYING_SECONDS = 2


class Pulse:
    def __init__(self, monotonic: Callable[[], float]) -> None:
        self._now = monotonic
        self._counted_at = self._renewed_at = self._echoed_at = self._listening_since = monotonic()
        self._played = 0.0
        self._beats: dict[int, float] = {}
        """Of the other members that have been heard at all."""
        self._met_at: dict[int, float] = {}

    def play_time(self) -> float:
        """Seconds that stand still while a move might not get through."""
        now = self._now()
        late = min(
            self._renewed_at + _LATE_RENEWAL, min(self._beats.values(), default=now) + _LATE_BEAT
        )
        self._played += max(0, min(now, late) - self._counted_at)
        self._counted_at = now
        return self._played

    def renewed(self, others: Collection[int]) -> None:
        self.play_time()
        self._renewed_at = now = self._now()
        self._met_at = {node: self._met_at.get(node, now) for node in others}
        self._beats = {node: at for node, at in self._beats.items() if node in others}

    def heard(self, node: int) -> None:
        self.play_time()
        self._beats[node] = self._now()

    def echoed(self) -> None:
        """This node has heard its own beat."""
        if self.is_bus_silent(2 * _LATE_BEAT):
            self._listening_since = self._now()
        self._echoed_at = self._now()

    def is_audible(self, node: int) -> bool:
        return node in self._beats and self._now() - self._beats[node] < _LATE_BEAT

    def is_bus_silent(self, seconds: float = _WORRYING_SECONDS) -> bool:
        return self._now() - self._echoed_at > seconds

    def is_store_silent(self) -> bool:
        return self._now() - self._renewed_at > _WORRYING_SECONDS

    def unheard(self) -> list[int]:
        """Those that keep a lease, but have been silent for as long while the bus worked here."""
        since = {node: self._beats.get(node, at) for node, at in self._met_at.items()}
        return [
            node
            for node, at in since.items()
            if self._echoed_at - max(at, self._listening_since) > leases.SECONDS
        ]
