"""Measuring a sandbox from outside, through its own /proc, which lists only its processes."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from gamelobby.common.files import MIB
from gamelobby.contest.bot_limits import Breach

from .namespaces import IDLE_PROCESSES, SHARED_MEMORY, TMP
from .wire import Order

assert sys.platform == "linux"

FILE_BYTES = 1024
"""What a file counts for besides its contents, which is about what the kernel spends on it."""
_SOCKET_BYTES = MIB // 2
"""The most that the kernel holds for a socket, at its usual settings."""
_FIELD = re.compile(rb"\n(PPid|Threads|Vm(?:Size|PTE|Swap)|Rss(?:Anon|File)):\s+(\d+)")
_SHARE = re.compile(rb"\n(?:Pss_Anon|SwapPss):\s+(\d+)")
_GONE = (FileNotFoundError, ProcessLookupError)


class _Process(NamedTuple):
    folder: str
    pid: int
    parent: int
    threads: int
    own: int
    """Bytes, with those that it still shares with a fork."""
    tables: int
    likeness: tuple[int, int]
    """Two figures in which a real fork soon differs from its parent."""


class Meter:
    """It must be made before the bot starts. It holds the sandbox's files open until we exit."""

    def __init__(self, order: Order, first: int) -> None:
        def opened(path: str) -> int:
            return os.open(f"/proc/{first}/root{path}", os.O_RDONLY | os.O_DIRECTORY)

        self._limits, self._proc = order.limits, opened("/proc")
        self._sockets = os.open(f"/proc/{first}/net/sockstat", os.O_RDONLY)
        disks = [TMP, *([os.fsdecode(order.folder)] if order.is_build else [])]
        self._disks, self._shared = (
            [_Tmpfs(opened(d)) for d in disks],
            _Tmpfs(opened(SHARED_MEMORY)),
        )

    def breach(self) -> Breach | None:
        limits = self._limits
        pids = [name for name in os.listdir(self._proc) if name.isdecimal()]  # noqa: PTH208
        if len(pids) - IDLE_PROCESSES > limits.processes:
            return "processes"
        processes = list(self._processes(pids))
        if sum(process.threads for process in processes) > limits.processes:
            return "processes"
        files = [disk.growth() for disk in self._disks]
        if max(files) > limits.disk_mib * MIB:
            return "disk"
        sockets = int(os.pread(self._sockets, 64, 0).split()[2])
        room = limits.memory_mib * MIB - sum(files) - self._shared.growth()
        room -= sockets * _SOCKET_BYTES + sum(process.tables for process in processes)
        if sum(process.own for process in processes) <= room:
            return None
        return "memory" if self._without_double_counting(processes) > room else None

    def _processes(self, pids: list[str]) -> Iterator[_Process]:
        for pid in pids:
            if int(pid) > IDLE_PROCESSES:
                with suppress(*_GONE):
                    yield self._process(pid)

    def _process(self, pid: str) -> _Process:
        folder, status = pid, self._status(pid)
        if b"RssAnon" not in status:  # Its first thread has ended, but others may go on.
            tasks = os.open(f"{pid}/task", os.O_RDONLY, dir_fd=self._proc)
            try:
                folder = f"{pid}/task/{[pid, *os.listdir(tasks)][-1]}"  # noqa: PTH208
            finally:
                os.close(tasks)
            status = self._status(folder)
        size, file, anonymous, swapped, tables = (
            1024 * int(status.get(name, 0))
            for name in (b"VmSize", b"RssFile", b"RssAnon", b"VmSwap", b"VmPTE")
        )
        parent, threads = int(status[b"PPid"]), int(status[b"Threads"])
        own = anonymous + swapped
        return _Process(folder, int(pid), parent, threads, own, tables, (size, file))

    def _without_double_counting(self, processes: list[_Process]) -> int:
        """This takes a walk over every page, so it is only for when the plain sum is too much."""
        # Between vfork and exec, a child shows the whole of its parent's memory as its own.
        likeness = {process.pid: process.likeness for process in processes}
        twin = next((p for p in processes if p.likeness == likeness.get(p.parent)), None)
        if len(processes := [p for p in processes if p is not twin]) == 1:
            return processes[0].own
        return sum(map(self._share_of, processes))

    def _share_of(self, process: _Process) -> int:
        try:
            shares = _SHARE.findall(self._read(f"{process.folder}/smaps_rollup"))
        except _GONE:
            return 0
        except PermissionError:
            return process.own
        return 1024 * sum(map(int, shares))

    def _status(self, folder: str) -> dict[bytes, bytes]:
        return dict(_FIELD.findall(self._read(f"{folder}/status")))

    def _read(self, path: str) -> bytes:
        file = os.open(path, os.O_RDONLY, dir_fd=self._proc)
        try:
            return os.read(file, 8192)
        finally:
            os.close(file)


class _Tmpfs:
    def __init__(self, folder: int) -> None:
        self._folder, self._at_first = folder, 0
        self._at_first = self.growth()

    def growth(self) -> int:
        now = os.fstatvfs(self._folder)
        contents, files = (now.f_blocks - now.f_bfree) * now.f_frsize, now.f_files - now.f_ffree
        return contents + files * FILE_BYTES - self._at_first
