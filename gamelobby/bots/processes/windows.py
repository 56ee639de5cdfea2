"""Child processes on Windows. `system` says what these names are for.

A process and its descendants are in a *job*, to which only this process has a handle. Windows
kills them when that handle closes, however this process ends.
"""

import ctypes
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from ctypes import wintypes
from pathlib import Path
from typing import Any

import psutil

from gamelobby.common.shell import program_path

assert sys.platform == "win32"

DO_NOTHING = (sys.executable, "-I", "-S", "-c", "")
KILLED: tuple[int, ...] = ()
"""Windows kills no process for want of memory."""

_CRASHES = {
    0xC0000005: "an access violation",
    0xC0000094: "a division by zero",
    0xC00000FD: "a stack overflow",
    0xC0000135: "a missing DLL",
    0xC0000409: "an abort",
}
_CREATE_SUSPENDED = 0x4
_KILL_ON_CLOSE, _NO_CRASH_DIALOG = 0x2000, 0x400
_ACCOUNTING, _EXTENDED_LIMITS = 1, 9
_DYING_SECONDS = 2
_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = wintypes.HANDLE


def ending_of(status: int) -> str:
    if status < 0xC0000000:
        return f"exited with status {status}"
    return f"was ended by {_CRASHES.get(status, 'an error')} (0x{status:X})"


@contextmanager
def process_tree(
    command: Sequence[str], creationflags: int = 0, **options: Any
) -> Iterator["subprocess.Popen[bytes]"]:
    # Windows would look for the program from our folder, and not from the one that it runs in.
    program = program_path(command[0], options.get("cwd")) or command[0]
    # In a group of its own, it does not get our Ctrl-C.
    flags = creationflags | _CREATE_SUSPENDED | subprocess.CREATE_NEW_PROCESS_GROUP
    words = [program, *command[1:]]
    with (
        closing(_Job()) as job,
        subprocess.Popen(words, bufsize=0, creationflags=flags, **options) as process,
    ):
        try:
            job.add(process)  # It is suspended until then, so that no child of its own escapes.
            psutil.Process(process.pid).resume()
            yield process
        finally:
            job.kill()
            process.kill()


def removal_on_kill(folder: Path) -> AbstractContextManager[object]:
    """Nothing of ours runs after a kill, so the folder is left for the next run to remove."""
    return nullcontext()


class _BasicLimits(ctypes.Structure):
    """JOBOBJECT_BASIC_LIMIT_INFORMATION."""

    _fields_ = (
        ("times", ctypes.c_int64 * 2),
        ("flags", wintypes.DWORD),
        ("working_set", ctypes.c_size_t * 2),
        ("processes", wintypes.DWORD),
        ("affinity", ctypes.c_size_t),
        ("classes", wintypes.DWORD * 2),
    )


class _Limits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION."""

    _fields_ = (
        ("basic", _BasicLimits),
        ("io", ctypes.c_uint64 * 6),
        ("memory", ctypes.c_size_t * 4),
    )


class _Accounts(ctypes.Structure):
    """JOBOBJECT_BASIC_ACCOUNTING_INFORMATION."""

    _fields_ = (
        ("times", ctypes.c_int64 * 4),
        ("page_faults", wintypes.DWORD),
        ("started", wintypes.DWORD),
        ("living", wintypes.DWORD),
        ("terminated", wintypes.DWORD),
    )


class _Job:
    def __init__(self) -> None:
        self._handle = wintypes.HANDLE(_checked(_kernel.CreateJobObjectW(None, None)))
        limits = _Limits(_BasicLimits(flags=_KILL_ON_CLOSE | _NO_CRASH_DIALOG))
        place = ctypes.byref(limits), ctypes.sizeof(limits)
        _checked(_kernel.SetInformationJobObject(self._handle, _EXTENDED_LIMITS, *place))

    def add(self, process: Any) -> None:
        _checked(_kernel.AssignProcessToJobObject(self._handle, wintypes.HANDLE(process._handle)))

    def kill(self) -> None:
        """Return once they are gone, since a folder cannot be removed while a process is in it."""
        _kernel.TerminateJobObject(self._handle, 1)
        deadline = time.monotonic() + _DYING_SECONDS
        while self._living() and time.monotonic() < deadline:
            time.sleep(0.001)

    def close(self) -> None:
        _kernel.CloseHandle(self._handle)

    def _living(self) -> int:
        accounts = _Accounts()
        place = ctypes.byref(accounts), ctypes.sizeof(accounts)
        _kernel.QueryInformationJobObject(self._handle, _ACCOUNTING, *place, None)
        return int(accounts.living)


def _checked(result: int | None) -> int:
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())
    return result
