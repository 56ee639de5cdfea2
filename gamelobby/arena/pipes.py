"""Talking to a process that may flood its output, never read its input, hang or die."""

import os
import re
import select
import signal
import time
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from subprocess import PIPE, TimeoutExpired
from threading import Event

from .orphans import spawned

_KEPT_BYTES = 2000
"""Of the beginning of what is printed at one go, and as many of its end."""
_LONGEST_LINE = 1 << 17
_GLANCE_SECONDS = 0.1


class Exited(Exception):
    """The process has ended. The message completes "it ..."."""


class Cancelled(Exception):
    """Another thread has called the whole run off."""


class Printout:
    """What a process has printed, without the middle if that is long."""

    def __init__(self) -> None:
        self._kept, self._dropped = bytearray(), 0

    def add(self, data: bytes) -> None:
        self._kept += data
        self._dropped += max(0, len(self._kept) - 2 * _KEPT_BYTES)
        del self._kept[_KEPT_BYTES:-_KEPT_BYTES]

    def take(self) -> str:
        text = str(self)
        self._kept, self._dropped = bytearray(), 0
        return text

    def __str__(self) -> str:
        gap = f"\n[{self._dropped:,} bytes left out]\n".encode() if self._dropped else b""
        return (self._kept[:_KEPT_BYTES] + gap + self._kept[_KEPT_BYTES:]).decode(errors="replace")


class Pipes:
    """Whatever the process writes that is not an expected answer goes to `printout`."""

    def __init__(
        self, command: Sequence[str], folder: Path | None, printout: Printout, cancelled: Event
    ) -> None:
        self._printout, self._cancelled = printout, cancelled
        self._life = ExitStack()
        self._process = process = self._life.enter_context(
            spawned(command, cwd=folder, stdin=PIPE, stdout=PIPE, stderr=PIPE)
        )
        self._stdin, self._stdout, self._stderr = (
            pipe.fileno() for pipe in (process.stdin, process.stdout, process.stderr) if pipe
        )
        os.set_blocking(self._stdin, False)
        self._open = {self._stdout, self._stderr}
        self._unsent = self._unread = b""

    def send(self, lines: Iterable[str], ending: str = "\n") -> None:
        """Nothing that was written before a question can be its answer."""
        self._pump(0)
        self._pass_over(len(self._unread))
        self._unsent += "".join(line + ending for line in lines).encode(errors="replace")

    def expect(self, answer: re.Pattern[bytes], seconds: float) -> list[str]:
        """The groups of the first answer, which ends with its line. Raises TimeoutError, Exited."""
        deadline = time.monotonic() + seconds
        while not (found := answer.search(self._unread)):
            self._pass_over(max(self._unread.rfind(b"\n") + 1, len(self._unread) - _LONGEST_LINE))
            if self._cancelled.is_set():
                raise Cancelled
            if (left := deadline - time.monotonic()) < 0:
                raise TimeoutError
            has_exited = self._process.poll() is not None
            glance = 0 if has_exited else _GLANCE_SECONDS if self._open else 0.001
            if not self._pump(min(left, glance)) and has_exited:
                raise Exited(_manner_of_exit(self._process.returncode))
        self._pass_over(found.start())
        self._unread = self._unread[len(found[0]) :]
        self._pump(0)  # What it printed to standard error before this answer belongs with it.
        return [(group or b"").decode(errors="replace").strip() for group in found.groups()]

    def finish(self, seconds: float) -> int:
        """The exit status of a process that needs no input. Raises TimeoutError."""
        self._end_input()
        with suppress(Exited):
            self.expect(re.compile(b"(?!)"), seconds)
        return self._process.returncode

    def close(self, patience: float = 0) -> None:
        """End the input, wait so long for the process to end by itself, and kill its group."""
        with self._life:
            self._pump(0)
            self._pass_over(len(self._unread))
            self._end_input()
            with suppress(TimeoutExpired):
                self._process.wait(patience)

    def _end_input(self) -> None:
        assert self._process.stdin is not None
        self._process.stdin.close()
        self._unsent = b""

    def _pass_over(self, length: int) -> None:
        self._printout.add(self._unread[:length])
        self._unread = self._unread[length:]

    def _pump(self, seconds: float) -> bool:
        """Move whatever bytes can move within that time. False if none did."""
        poll = select.poll()
        for pipe in self._open:
            poll.register(pipe, select.POLLIN)
        if self._unsent:
            poll.register(self._stdin, select.POLLOUT)
        ready = [pipe for pipe, _ in poll.poll(seconds * 1000)]
        for pipe in ready:
            if pipe == self._stdin:
                self._write()
            elif not (data := os.read(pipe, 1 << 16)):
                self._open.remove(pipe)
            elif pipe == self._stderr:
                self._printout.add(data)
            else:
                self._unread += data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        return bool(ready)

    def _write(self) -> None:
        try:
            self._unsent = self._unsent[os.write(self._stdin, self._unsent) :]
        except BlockingIOError:
            pass
        except BrokenPipeError:
            self._unsent = b""


def _manner_of_exit(status: int) -> str:
    if status >= 0:
        return f"exited with status {status}"
    return f"was ended by signal {-status} ({signal.strsignal(-status)})"
