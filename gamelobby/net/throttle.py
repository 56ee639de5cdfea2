"""Password work, one piece at a time for each address, and slower after wrong guesses.

A guesser is delayed and never refused, and only their own address feels it, so nobody can lock
a player out by guessing at their name.
"""

from collections.abc import Callable
from typing import Any

from twisted.internet.defer import Deferred, DeferredLock
from twisted.internet.interfaces import IReactorTime

from gamelobby.lobby.limits import Allowances

FREE_GUESSES = 10
PAUSE_SECONDS = 1.0

InThread = Callable[[Callable[[], Any]], Deferred[Any]]


class Throttle:
    def __init__(self, clock: IReactorTime, in_thread: InThread) -> None:
        self._clock, self._in_thread = clock, in_thread
        self._lanes: dict[str | None, DeferredLock] = {}
        self._wrong = Allowances(FREE_GUESSES, per_second=1 / 60)

    async def run(
        self, address: str | None, work: Callable[[], Any], is_wanted: Callable[[], bool]
    ) -> Any:
        lane = self._lanes.setdefault(address, DeferredLock())
        await lane.acquire()
        pause = 0.0
        try:
            if not is_wanted():
                return None
            result = await self._in_thread(work)
            if not result and not self._wrong.spend(address, self._clock.seconds()):
                pause = PAUSE_SECONDS
            return result
        finally:
            # The next guess waits, not this one's answer: a guesser need not stay for that.
            self._clock.callLater(pause, self._release, address)

    def _release(self, address: str | None) -> None:
        lane = self._lanes[address]
        if not lane.waiting:
            del self._lanes[address]
        lane.release()
