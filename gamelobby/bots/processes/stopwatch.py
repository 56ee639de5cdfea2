"""Timing a bot by what is its own doing.

A bot is charged for the time in which it computes, and for the time in which it sleeps by its own
choice. It is not charged while it waits for a core, while its answer waits for the referee, or
while the run is paused. On an idle machine that comes to the time on the wall.
"""

from time import perf_counter  # On Windows, `monotonic` ticks only 64 times a second.

from .poller import GLANCE_SECONDS, Poller
from .usage import Usage

_NEGLIGIBLE_SECONDS = 0.0005
"""Clocks count whole milliseconds, so a quicker answer needs no looking into."""
_LONGEST_LAP = 3 * GLANCE_SECONDS
"""A lap that took longer had a pause in it."""


class Stopwatch:
    __slots__ = (
        "_asleep",
        "_began",
        "_cpu_before",
        "_lap_began",
        "_poller",
        "_unpaused",
        "_waited_before",
        "charged",
        "cpu",
        "usage",
    )

    def __init__(self, poller: Poller, usage: Usage) -> None:
        self._poller, self.usage = poller, usage
        self.start()

    def start(self) -> None:
        self.charged = self.cpu = self._asleep = self._unpaused = 0.0
        self._cpu_before, self._waited_before = self.usage.cpu_seconds(), self._poller.waited
        self._began = self._lap_began = perf_counter()

    @property
    def wall(self) -> float:
        return perf_counter() - self._began

    def lap(self, *, is_last: bool = False) -> bool:
        """Bring `charged` and `cpu` up to date. False if it was too soon for that."""
        now = perf_counter()
        wall = now - self._lap_began
        if wall < (_NEGLIGIBLE_SECONDS if is_last else GLANCE_SECONDS):
            return False
        cpu, waited = self.usage.cpu_seconds() - self._cpu_before, self._poller.waited
        unexplained = (waited - self._waited_before) - (cpu - self.cpu)
        if unexplained > 2 * _NEGLIGIBLE_SECONDS:
            self._asleep += self._spent_asleep(unexplained, is_last)
        self._unpaused += min(wall, _LONGEST_LAP)
        self._lap_began, self._waited_before, self.cpu = now, waited, cpu
        # Threads that compute side by side use more CPU time than passes.
        self.charged = min(cpu + self._asleep, self._unpaused)
        return True

    def _spent_asleep(self, unexplained: float, is_last: bool) -> float:
        # It may be waiting for a new process of its own.
        has_new_process = not is_last and self.usage.find_descendants()
        hindrance = self.usage.hindrance()
        if has_new_process and self.usage.adopter:
            # On its one core, it may be waiting for processes of its own that end unseen.
            return unexplained
        if hindrance.is_runnable:
            return 0
        return max(0, unexplained - hindrance.of_bot - is_last * hindrance.of_referee)
