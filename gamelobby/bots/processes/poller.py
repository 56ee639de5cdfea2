"""The one place where a referee waits.

Whatever must wait for a process is written as `Steps`, and yields until its pipes have news. So
one thread runs any number of matches, and knows how much of its time it spent waiting.
"""

from collections.abc import Callable
from contextlib import closing
from time import perf_counter
from typing import TypeVar

from gamelobby.common.steps import Steps

from .system import READABLE, WRITABLE, PipeEnd, new_poll

_T = TypeVar("_T")
GLANCE_SECONDS = 0.02
"""The longest wait, and so the most that one pause of the machine can add to `waited`."""


class Poller:
    def __init__(self) -> None:
        self._poll = new_poll()
        self._handlers: dict[PipeEnd, Callable[[], None]] = {}
        self._seconds = GLANCE_SECONDS
        self.waited = 0.0
        """In seconds. It stands still while the referee works, is suspended or sleeps."""

    def watch(
        self, descriptor: PipeEnd, handler: Callable[[], None], *, writing: bool = False
    ) -> None:
        self._handlers[descriptor] = handler
        self._poll.register(descriptor, WRITABLE if writing else READABLE)

    def forget(self, descriptor: PipeEnd) -> None:
        if self._handlers.pop(descriptor, None):
            self._poll.unregister(descriptor)

    def hurry(self, seconds: float = 0.001) -> None:
        """Cut the next wait short, for something that no pipe will announce."""
        self._seconds = min(self._seconds, seconds)

    def wait(self) -> None:
        """Until some bytes have moved, or for a glance."""
        seconds, self._seconds, began = self._seconds, GLANCE_SECONDS, perf_counter()
        ready = self._poll.poll(1000 * seconds)
        self.waited += min(perf_counter() - began, seconds)
        for descriptor, _ in ready:
            try:  # noqa: SIM105  `suppress` would cost more than the read.
                self._handlers[descriptor]()
            except BlockingIOError:  # On Windows, a pipe may count as ready with nothing in it.
                pass

    def run(self, steps: Steps[_T]) -> _T:
        """The result of `steps`, for a caller that waits for nothing else."""
        with closing(steps):
            try:
                while True:
                    next(steps)
                    self.wait()
            except StopIteration as end:
                result: _T = end.value
                return result
