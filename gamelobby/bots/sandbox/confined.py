"""The referee's end of one bot in bubblewrap."""

import os
import signal
import socket
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress

from msgspec.json import Decoder, encode

from gamelobby.contest.bot_limits import BotLimits

from ..failures import BotFailed, RunStopped, breach_of
from ..processes.confinement import Confined
from ..processes.cores import Core
from .wire import LONGEST_PACKET, Ended, NotStarted, Order, Report, Started

assert sys.platform == "linux"

CANNOT = "bubblewrap cannot run a bot here"
_decode = Decoder(Report).decode


class Guarded(Confined):
    def __init__(self, line: socket.socket, limits: BotLimits, core: Core | None) -> None:
        self._line, self.limits = line, limits
        self._is_sharing = core is not None and not limits.ponder
        self._claim = ExitStack()
        self.core = self._claim.enter_context((core if core and self._is_sharing else Core()).use())
        self._ended: Ended | None = None
        self._is_frozen = False

    def start(self, order: Order) -> None:
        """Raises OSError if its command cannot be run, and RunStopped."""
        with suppress(ConnectionError):
            self._line.send(encode(order))
        report = self._hear()
        if not isinstance(report, Started):
            raise RunStopped(f"{CANNOT}: the process that starts it has ended")
        self.pid, self.adopter = report.pid, report.adopter

    def poll(self) -> int | None:
        if self._ended is None:
            with suppress(BlockingIOError):
                self._hear_the_end(socket.MSG_DONTWAIT)
        return None if self._ended is None else self._ended.status

    def freeze(self) -> None:
        if not self._is_frozen and not self.limits.ponder:
            self._is_frozen = True
            self._signal(signal.SIGSTOP)

    def thaw(self) -> None:
        if self._is_frozen:
            self._is_frozen = False
            self._signal(signal.SIGCONT)

    def leave_shared_core(self, threads: Callable[[], Sequence[int]]) -> None:
        if self._is_sharing:
            self._is_sharing = False
            with self._claim:  # Until it has another core, this one must still look taken.
                claim = ExitStack()
                self.core = claim.enter_context(Core().use())
            self._claim = claim
            for thread in threads():
                with suppress(ProcessLookupError):
                    os.sched_setaffinity(thread, [self.core])

    def end(self) -> BotFailed | None:
        if self._ended is None:
            self._line.shutdown(socket.SHUT_WR)
            self._hear_the_end()
        assert self._ended is not None
        return breach_of(self._ended.breach, self.limits) if self._ended.breach else None

    def close(self) -> None:
        """The guard kills the bot when its line closes."""
        self._claim.close()
        self._line.close()

    def _signal(self, number: int) -> None:
        try:  # noqa: SIM105  `suppress` would cost more than the signal.
            os.killpg(self.pid, number)
        except ProcessLookupError:
            pass

    def _hear_the_end(self, flags: int = 0) -> None:
        """If its guard has been killed, so has the bot."""
        report = self._hear(flags)
        self._ended = report if isinstance(report, Ended) else Ended(-signal.SIGKILL, None)

    def _hear(self, flags: int = 0) -> Report | None:
        try:
            packet = self._line.recv(LONGEST_PACKET, flags)
        except ConnectionError:
            return None
        report: Report | None = _decode(packet) if packet else None
        if not isinstance(report, NotStarted):
            return report
        if report.errno:
            raise OSError(report.errno, report.cause)
        raise RunStopped(f"{CANNOT}: {report.cause}")
