"""Letting work gather while a node is busy.

A packet or a commit costs several moves, whatever it holds. The more nodes share a load, the less
each would hold. So a large one is followed by a rest, and a small one is not.
"""

from collections.abc import Callable

from twisted.internet.interfaces import IReactorTime

LONGEST_REST = 0.015
_FEW, _SECONDS_EACH = 8, 0.0004
"""Messages that earn no rest, and what each further one earns."""


class Pacer:
    def __init__(
        self,
        clock: IReactorTime,
        longest_rest: float,
        count: Callable[[], int],
        act: Callable[[], object],
    ) -> None:
        """`count` gives the messages that `act` is about to take."""
        self._clock, self._longest_rest, self._count, self._act = clock, longest_rest, count, act
        self._rested_at = 0.0

    def act_soon(self) -> None:
        left = self._rested_at - self._clock.seconds()
        self._clock.callLater(min(max(0, left), self._longest_rest), self._go)  # Clocks get set.

    def _go(self) -> None:
        rest = min((self._count() - _FEW) * _SECONDS_EACH, self._longest_rest)
        self._rested_at = self._clock.seconds() + rest
        self._act()
