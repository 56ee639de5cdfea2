"""Telling a crowd without holding up play.

A write to a socket costs as much as a move, so a large audience is told a few hundred at a time.
What is posted during one round goes out together in the next, in one write to each listener.
An audience that fits into one group is told at once.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence

from gamelobby.common.parts import in_parts
from gamelobby.common.timers import Timer

_GROUP = 250
_REST_SECONDS = 0.025
_MOST_WAITING = 64

Message = Callable[[Sequence[int]], object]
"""Tells itself to those of some players who should hear it. Any of them may have left."""


class Broadcast:
    def __init__(
        self,
        audience: Iterable[int],
        later: Callable[[float, Callable[[], object]], Timer],
    ) -> None:
        """`audience` is read afresh for each round."""
        self._audience, self._later = audience, later
        self._waiting: list[Message] = []
        self._is_resting = False

    @property
    def is_full(self) -> bool:
        return len(self._waiting) >= _MOST_WAITING

    def post(self, message: Message) -> None:
        self._waiting.append(message)
        if not self._is_resting:
            self._go_on(self._tell_all_that_waits())

    def _go_on(self, rounds: Iterator[bool]) -> None:
        self._is_resting = False
        if next(rounds, False):
            self._is_resting = True
            self._later(_REST_SECONDS, lambda: self._go_on(rounds))

    def _tell_all_that_waits(self) -> Iterator[bool]:
        """Yields True for each rest."""
        while self._waiting:
            messages, self._waiting = self._waiting, []
            listeners = list(self._audience)
            for group in in_parts(listeners, _GROUP):
                for message in messages:
                    message(group)
                if len(listeners) > _GROUP:
                    yield True
