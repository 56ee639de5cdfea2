"""A clock that stands still while the reactor is held up, whatever holds it up."""

import time
from collections.abc import Callable

from twisted.internet.interfaces import IReactorTime
from twisted.internet.task import LoopingCall

_TICK_SECONDS = 0.02
_LONGEST_GAP = 0.03
"""The most that passes on this clock between two ticks, and so the most that one stall costs."""


class RunningTime:
    """Call it for the seconds, as `time.monotonic`. It must be started."""

    def __init__(
        self, reactor: IReactorTime, monotonic: Callable[[], float] = time.monotonic
    ) -> None:
        self._monotonic = monotonic
        self._stops_at = monotonic() + _LONGEST_GAP
        self._stalled = 0.0
        self._ticker = LoopingCall(self._tick)
        self._ticker.clock = reactor

    def __call__(self) -> float:
        return min(self._monotonic(), self._stops_at) - self._stalled

    def start(self) -> None:
        self._ticker.start(_TICK_SECONDS)

    def stop(self) -> None:
        if self._ticker.running:
            self._ticker.stop()

    def _tick(self) -> None:
        now = self._monotonic()
        self._stalled += max(0, now - self._stops_at)
        self._stops_at = now + _LONGEST_GAP
