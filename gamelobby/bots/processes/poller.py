"""The one place where a referee waits.

Whatever must wait for a process is written as `Steps`, and yields until its pipes have news. So
one thread runs any number of matches, and knows how much of its time it spent waiting.
"""

import select
from collections.abc import Callable
from contextlib import closing
from time import monotonic
from typing import TypeVar

from gamelobby.common.steps import Steps

from .child_processes import need_posix

_T = TypeVar("_T")
GLANCE_SECONDS = 0.02
"""The longest wait, and so the most that one pause of the machine can add to `waited`."""


class Poller:
    def __init__(self) -> None:
        need_posix()
        self._poll = select.poll()
        self._handlers: dict[int, Callable[[], None]] = {}
        self._seconds = GLANCE_SECONDS
        self.waited = 0.0
        """In seconds. It stands still while the referee works, is suspended or sleeps."""

    def watch(self, descriptor: int, handler: Callable[[], None], *, writing: bool = False) -> None:
        self._handlers[descriptor] = handler
        self._poll.register(descriptor, select.POLLOUT if writing else select.POLLIN)

    def forget(self, descriptor: int) -> None:
        if self._handlers.pop(descriptor, None):
            self._poll.unregister(descriptor)

    def hurry(self) -> None:
        """Cut the next wait short, for something that no pipe will announce."""
        self._seconds = 0.001

    def wait(self) -> None:
        """Until some bytes have moved, or for a glance."""
        seconds, self._seconds, began = self._seconds, GLANCE_SECONDS, monotonic()
        ready = self._poll.poll(1000 * seconds)
        self.waited += min(monotonic() - began, seconds)
        for descriptor, _ in ready:
            self._handlers[descriptor]()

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
