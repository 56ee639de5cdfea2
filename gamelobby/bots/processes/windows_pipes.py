"""Pipes that never block, and a poll for them, on Windows. `system` says what these names are for.

Windows does not say when a pipe is ready. It says when a transfer is done. So a pipe that we read
always has a read under way, and counts as ready once that is done. asyncio rests on the same calls.
"""

import _overlapped  # type: ignore[import-not-found]
import _winapi
import msvcrt
import os
import sys
from asyncio import windows_utils
from contextlib import suppress
from math import ceil
from weakref import finalize

assert sys.platform == "win32"

READABLE, WRITABLE = 1, 2
_PIPE_BYTES = 1 << 16
"""As on Linux, a process can print this much before it must wait for us."""


class PipeEnd:
    def __init__(self, handle: int) -> None:
        self.handle = handle
        self.has_port = False
        self._transfer: _overlapped.Overlapped | None = None
        self._has_ended = False

    @property
    def is_ready(self) -> bool:
        return self._transfer is None or not self._transfer.pending

    def read(self, size: int) -> bytes:
        """Nothing at the end. Raises BlockingIOError. It may give more than `size`."""
        data = b""
        try:
            while not self._has_ended and self.is_ready and len(data) < size:
                if self._transfer:
                    data += self._transfer.getresult()
                self._transfer = _overlapped.Overlapped(_winapi.NULL)
                self._transfer.ReadFile(self.handle, _PIPE_BYTES)
        except OSError:
            self._transfer, self._has_ended = None, True
        if data or self._has_ended:
            return data
        raise BlockingIOError

    def write(self, data: bytes) -> int:
        """Raises BlockingIOError and BrokenPipeError."""
        if not self.is_ready:
            raise BlockingIOError
        self._transfer = _overlapped.Overlapped(_winapi.NULL)
        try:
            self._transfer.WriteFile(self.handle, data)
        except OSError as error:
            self._transfer = None
            raise BrokenPipeError from error
        return len(data)

    def close(self) -> None:
        if self._transfer and self._transfer.pending:
            with suppress(OSError):
                self._transfer.cancel()
                self._transfer.getresult(True)  # Until then, Windows may use its buffer.
        _winapi.CloseHandle(self.handle)


read, write, close = PipeEnd.read, PipeEnd.write, PipeEnd.close


def new_pipe(*, is_input: bool) -> tuple[PipeEnd, int]:
    """Our end, and the descriptor for the process."""
    # Some programs ask about their input in ways that only a duplex pipe allows.
    ours, theirs = windows_utils.pipe(duplex=True, overlapped=(True, False), bufsize=_PIPE_BYTES)
    return PipeEnd(ours), msvcrt.open_osfhandle(theirs, os.O_RDONLY if is_input else os.O_WRONLY)


class _Poll:
    """A completion port wakes it. Unlike Windows' other waits, that takes any number of pipes."""

    def __init__(self) -> None:
        nothing = _overlapped.INVALID_HANDLE_VALUE
        self._port = _overlapped.CreateIoCompletionPort(nothing, _winapi.NULL, 0, 0)
        finalize(self, _winapi.CloseHandle, self._port)
        self._watched: dict[PipeEnd, int] = {}

    def register(self, end: PipeEnd, event: int) -> None:
        if not end.has_port:
            _overlapped.CreateIoCompletionPort(end.handle, self._port, 0, 0)
            end.has_port = True
        self._watched[end] = event

    def unregister(self, end: PipeEnd) -> None:
        del self._watched[end]

    def poll(self, milliseconds: float) -> list[tuple[PipeEnd, int]]:
        while _overlapped.GetQueuedCompletionStatus(self._port, 0):
            pass  # The pipes themselves say what is done.
        if not self._ready():
            _overlapped.GetQueuedCompletionStatus(self._port, ceil(milliseconds))
        return self._ready()

    def _ready(self) -> list[tuple[PipeEnd, int]]:
        return [(end, event) for end, event in self._watched.items() if end.is_ready]


new_poll = _Poll
