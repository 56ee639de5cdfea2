"""Talking to a process that may flood its output, never read its input, hang or die."""

import os
import re
from contextlib import ExitStack, suppress
from math import inf
from time import monotonic

import psutil

from gamelobby.common.steps import Steps

from ..failures import BotFailed, breach_of
from .confinement import Confined, Launch
from .poller import GLANCE_SECONDS, Poller
from .stopwatch import Stopwatch
from .system import KILLED, PipeEnd, close, ending_of, new_pipe, read, write
from .usage import Usage

_KEPT_BYTES = 2000
"""Of the beginning of what is printed at one go, and as many of its end."""
_LONGEST_LINE = 1 << 17
_PIPE_BYTES = 1 << 16
_NO_ANSWER = re.compile(b"(?!)")


class Exited(Exception):
    """The process has ended. The message completes "it ..."."""

    def __init__(self, status: int) -> None:
        self.status = status
        super().__init__(ending_of(status))

    @property
    def was_killed(self) -> bool:
        return self.status in KILLED


class Printout:
    """What a process has printed, without the middle if that is long."""

    def __init__(self) -> None:
        self._kept, self._dropped = bytearray(), 0

    def add(self, data: bytes) -> None:
        self._kept += data
        self._dropped += max(0, len(self._kept) - 2 * _KEPT_BYTES)
        del self._kept[_KEPT_BYTES:-_KEPT_BYTES]

    def take(self) -> str:
        if not self._kept:
            return ""
        text = str(self)
        self._kept, self._dropped = bytearray(), 0
        return text

    def __str__(self) -> str:
        gap = f"\n[{self._dropped:,} bytes left out]\n".encode() if self._dropped else b""
        kept = self._kept[:_KEPT_BYTES] + gap + self._kept[_KEPT_BYTES:]
        return kept.decode(errors="replace").replace("\r\n", "\n")


class Pipes:
    """Whatever the process writes that is not an expected answer goes to `printout`."""

    def __init__(self, launch: Launch, poller: Poller, printout: Printout) -> None:
        self._poller, self._printout = poller, printout
        self._unsent = self._unread = b""
        self._open: set[PipeEnd] = set()
        self._look_at = monotonic() + GLANCE_SECONDS
        """When to see whether it lives. A child of its own may keep its pipes open."""
        with ExitStack() as life, ExitStack() as its_ends:
            life.callback(self._close_pipes)
            self._stdin, stdin = self._new_pipe(its_ends, is_input=True)
            self._stdout, stdout = self._new_pipe(its_ends, is_input=False)
            self._stderr, stderr = self._new_pipe(its_ends, is_input=False)
            older_pids = psutil.pids()
            self._process = life.enter_context(launch(stdin=stdin, stdout=stdout, stderr=stderr))
            self.confined = self._process if isinstance(self._process, Confined) else None
            adopter = self.confined.adopter if self.confined else None
            self.stopwatch = Stopwatch(poller, Usage(self._process.pid, older_pids, adopter))
            self._life = life.pop_all()
        self._output_left = 0.0
        self.renew_output()
        # In this order, a poll that finds an answer also finds what was printed before it.
        poller.watch(self._stdout, self._read_output)
        poller.watch(self._stderr, self._read_errors)

    def send(self, data: bytes) -> None:
        """Nothing that was heard before a question can be its answer."""
        if self._unread:
            self._pass_over(len(self._unread))
        self._unsent += data
        self._write()
        if self._unsent:
            self._poller.watch(self._stdin, self._write_on, writing=True)

    def answer(self, pattern: re.Pattern[bytes]) -> re.Match[bytes] | None:
        """The first answer that has come, which ends with its line. Raises Exited."""
        found = self._take(pattern) if self._unread else None
        if self._output_left < 0:
            raise Exited(KILLED[0])
        if found:
            return found
        if self._stdout not in self._open:
            self._poller.hurry()
        elif monotonic() < self._look_at:
            return None
        self._look_at = monotonic() + GLANCE_SECONDS
        if (status := self._process.poll()) is None:
            return None
        self.catch_up()
        if found := self._take(pattern):
            return found
        raise Exited(status)

    def expect(self, pattern: re.Pattern[bytes], seconds: float) -> Steps[re.Match[bytes]]:
        """Wait for an answer, by the stopwatch. Raises TimeoutError and Exited."""
        self.stopwatch.start()
        while not (found := self.answer(pattern)):
            if self.stopwatch.charged > seconds:
                raise TimeoutError
            yield
            self.stopwatch.lap()
        return found

    def catch_up(self) -> None:
        """Read what is there, without waiting."""
        for descriptor, take_in in (
            (self._stdout, self._read_output),
            (self._stderr, self._read_errors),
        ):
            if descriptor in self._open:
                with suppress(BlockingIOError):
                    take_in()

    def renew_output(self) -> None:
        """For a new match, unless it has printed too much already."""
        if self._output_left >= 0:
            self._output_left = 1024 * self.confined.limits.output_kib if self.confined else inf

    def breach(self) -> BotFailed | None:
        """Kill it if it has limits, and tell of one that it had passed."""
        if not self.confined:
            return None
        breach = self.confined.end()
        return breach_of("output", self.confined.limits) if self._output_left < 0 else breach

    def end_input(self) -> None:
        self._close(self._stdin)

    def finish(self, seconds: float) -> Steps[int]:
        """End the input, and wait for the exit status. Raises TimeoutError."""
        self.end_input()
        try:
            while True:
                yield from self.expect(_NO_ANSWER, seconds)
        except Exited as end:
            return end.status

    def close(self) -> None:
        """Kill the process with its whole group, and keep its last words."""
        with self._life:
            self.catch_up()
            self._pass_over(len(self._unread))

    def _new_pipe(self, its_ends: ExitStack, *, is_input: bool) -> tuple[PipeEnd, int]:
        """Our end, and the end of the process."""
        ours, theirs = new_pipe(is_input=is_input)
        self._open.add(ours)
        its_ends.callback(os.close, theirs)
        return ours, theirs

    def _take(self, pattern: re.Pattern[bytes]) -> re.Match[bytes] | None:
        unread = self._unread
        if not (found := pattern.search(unread)):
            self._pass_over(max(unread.rfind(b"\n") + 1, len(unread) - _LONGEST_LINE))
            return None
        self._unread = unread[found.end() :]
        if found.start():
            self._keep(unread[: found.start()])
            self.catch_up()  # The poll found these prints, so it may have come before others.
        return found

    def _keep(self, printed: bytes) -> None:
        self._printout.add(printed)
        self._output_left -= len(printed)
        if self._output_left < 0 and self.confined:
            self.confined.end()  # At once, since it may be pondering.

    def _pass_over(self, length: int) -> None:
        self._keep(self._unread[:length])
        self._unread = self._unread[length:]
        if self._stdout in self._open:
            self._poller.watch(self._stdout, self._read_output)

    def _read_output(self) -> None:
        if not (data := read(self._stdout, _PIPE_BYTES)):
            self._close(self._stdout)
        elif len(self._unread) > 2 * _LONGEST_LINE:  # It floods while nobody listens, so it waits.
            self._poller.forget(self._stdout)
        self._unread += data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")

    def _read_errors(self) -> None:
        if data := read(self._stderr, _PIPE_BYTES):
            self._keep(data)
        else:
            self._close(self._stderr)

    def _write(self) -> None:
        try:
            self._unsent = self._unsent[write(self._stdin, self._unsent) :]
        except BlockingIOError:
            pass
        except BrokenPipeError:
            self._unsent = b""

    def _write_on(self) -> None:
        self._write()
        if not self._unsent:
            self._poller.forget(self._stdin)

    def _close(self, descriptor: PipeEnd) -> None:
        if descriptor in self._open:
            self._open.remove(descriptor)
            self._poller.forget(descriptor)
            close(descriptor)

    def _close_pipes(self) -> None:
        for descriptor in tuple(self._open):
            self._close(descriptor)
