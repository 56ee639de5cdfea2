"""Letting work gather while a node is busy.

A packet or a commit costs as much as several moves, however little it holds, and the more nodes
share a load, the smaller each batch would be. So a busy node rests after a large batch, and lets
the next one fill. After a small batch there is no rest, so a quiet node adds no delay.
"""

from collections.abc import Callable

from twisted.internet.interfaces import IReactorTime

LONGEST_REST = 0.015
_FEW, _SECONDS_EACH = 8, 0.0004
"""How many messages of a batch earn no rest, and the rest that each further one earns."""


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
        left = self._rested_at - self._clock.seconds()  # It can be huge, if the clock was set back.
        self._clock.callLater(min(max(0, left), self._longest_rest), self._go)

    def _go(self) -> None:
        rest = min((self._count() - _FEW) * _SECONDS_EACH, self._longest_rest)
        self._rested_at = self._clock.seconds() + rest
        self._act()
