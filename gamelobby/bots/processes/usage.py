"""What the system knows of a process and its descendants: their CPU time, and their waits."""

import os
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

import psutil


class Hindrance(NamedTuple):
    """Seconds spent waiting for a core, since the last time that this was asked."""

    of_bot: float = 0
    of_referee: float = 0
    is_runnable: bool = False
    """A thread of the bot has a core or wants one. A wait is counted only once it has ended."""


class Usage:
    def __init__(self, pid: int, older_pids: Iterable[int], adopter: int | None = None) -> None:
        """`older_pids` were there before it started, so none of them is its descendant.

        In a sandbox, `adopter` is the process that becomes the parent of its orphans.
        """
        self.adopter = adopter
        self._known = {pid, *older_pids}
        self._cpu = {pid: 0.0}
        """Seconds by process, of those that lived when they were last read."""
        self._cpu_of_the_ended = 0.0
        self._delays: dict[str, int] = {}
        """Nanoseconds by thread."""

    def find_descendants(self) -> bool:
        """Whether there are new ones."""
        pids, parents = set(psutil.pids()), {}
        for pid in pids - self._known:
            with suppress(psutil.Error):
                parents[pid] = psutil.Process(pid).ppid()
        self._known, before = pids, len(self._cpu)
        while children := [p for p, up in parents.items() if up in self._cpu or up == self.adopter]:
            for child in children:
                self._cpu[child] = 0.0
                del parents[child]
        return len(self._cpu) > before

    def thread_ids(self) -> list[int]:
        """Only Linux tells them."""
        self.find_descendants()
        return [int(thread.rpartition("/")[2]) for thread in self._threads()]

    def cpu_seconds(self) -> float:
        total, cpu = self._cpu_of_the_ended, self._cpu
        for pid, before in cpu.items():
            try:
                cpu[pid] = seconds = _cpu_seconds(pid)
            except (OSError, psutil.Error):
                self._cpu_of_the_ended += before
                del cpu[pid]
                return self.cpu_seconds()
            total += seconds
        return total

    def hindrance(self) -> Hindrance:
        """Only Linux tells it."""
        before, delays, is_runnable = self._delays, dict[str, int](), False
        own = 0
        with suppress(FileNotFoundError):
            delays["referee"] = _delay_of("/proc/thread-self")
            own = delays["referee"] - before.get("referee", delays["referee"])
        of_bot = 0
        for thread in self._threads():
            with suppress(FileNotFoundError, ProcessLookupError):
                is_runnable |= _read(f"{thread}/stat").rpartition(b") ")[2].startswith(b"R")
                delays[thread] = _delay_of(thread)
                of_bot += delays[thread] - before.get(thread, 0)
        self._delays = delays
        return Hindrance(of_bot / 1e9, own / 1e9, is_runnable)

    def _threads(self) -> list[str]:
        threads = []
        for pid in self._cpu:
            with suppress(FileNotFoundError, ProcessLookupError):
                folder = f"/proc/{pid}/task"
                threads += [f"{folder}/{tid}" for tid in os.listdir(folder)]  # noqa: PTH208
        return threads


def _cpu_seconds(pid: int) -> float:
    if sys.platform == "linux":
        # The clock that clock_getcpuclockid(3) gives. psutil counts only in steps of 10 ms.
        return time.clock_gettime(~pid << 3 | 2)
    return float(sum(psutil.Process(pid).cpu_times()[:2]))


def _delay_of(thread: str) -> int:
    return int(_read(f"{thread}/schedstat").split()[1])


def _read(path: str) -> bytes:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        return os.read(descriptor, 1024)
    finally:
        os.close(descriptor)
