"""A tournament's long jobs, such as scheduling 90,000 matches, done in order and in slices.

While there is one, the fixtures are half changed. So the director waits, as does any command that
reads them. A job must leave the store fit for a restart wherever it yields.
"""

from collections import deque
from collections.abc import Callable, Iterator
from itertools import islice

from gamelobby.common.steps import Steps

from ..runtime import Runtime

_STEPS_AT_ONCE = 12
"""Most jobs are no longer than this, and so end within the command that began them."""


class Backlog:
    def __init__(
        self, runtime: Runtime, on_done: Callable[[], None], *, at_leisure: bool = False
    ) -> None:
        self._runtime, self._on_done, self._at_leisure = runtime, on_done, at_leisure
        self._jobs: deque[Iterator[None]] = deque()

    def __bool__(self) -> bool:
        return bool(self._jobs)

    def add(self, job: Iterator[None]) -> None:
        """A step of a job should take no more than a millisecond or two."""
        self._jobs.append(job)
        if len(self._jobs) == 1:
            deque(islice(self.work_off(), 0 if self._at_leisure else _STEPS_AT_ONCE), maxlen=0)
            if self._jobs:
                self._runtime.in_slices(self.work_off(), at_leisure=self._at_leisure)

    def work_off(self) -> Steps[None]:
        """Whoever waits for the jobs takes their steps too, so that waiting delays nothing."""
        while self._jobs:
            try:
                next(self._jobs[0])
            except StopIteration:
                self._jobs.popleft()
                self._on_done()
            except Exception as error:
                self._jobs.popleft()
                self._runtime.environment.report("A tournament's work failed", error)
            self._runtime.settle()
            if self._jobs:
                yield
