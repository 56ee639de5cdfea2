"""The daemon's end of one thinking process."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from msgspec.json import decode, encode
from twisted.internet.defer import Deferred
from twisted.internet.error import ProcessExitedAlready
from twisted.internet.protocol import ProcessProtocol
from twisted.python.failure import Failure

from gamelobby.common import logs
from gamelobby.match.bot_request import BotRequest

from .schedule import GameVersion
from .worker import PATIENCE_SECONDS, Answer

LOGGED_BYTES = 64_000
"""How much is logged of what a bot prints for one move."""
# -P keeps files in the working folder from standing in for real modules.
_COMMAND = [sys.executable, "-P", "-m", "gamelobby.house.worker"]


class BotFailed(Exception):
    pass


class WorkerLost(BotFailed):
    pass


class Worker(ProcessProtocol):
    """It thinks for one version of one game, so that nothing it does can touch another."""

    transport: Any

    def __init__(
        self, reactor: Any, code: bytes, game: GameVersion, on_exit: Callable[["Worker"], None]
    ) -> None:
        """Raises OSError if no process can be started."""
        self.game = game
        self._clock, self._on_exit = reactor, on_exit
        self._received, self._printed = b"", 0
        self._answer: Deferred[Answer] | None = None
        self._exit: Deferred[None] = Deferred()
        reactor.spawnProcess(self, sys.executable, _COMMAND, env=dict(os.environ))
        self.transport.write(code + b"\n")

    def solve(self, request: BotRequest) -> Deferred[Answer]:
        """Fails with BotFailed, and then the process is ended."""
        self._answer, self._printed, self._seconds = Deferred(), 0, 0
        self._watchdog = self._clock.callLater(1, self._count_second)
        self.transport.write(encode(request) + b"\n")
        return self._answer

    def kill(self) -> Deferred[None]:
        self._on_exit(self)
        with suppress(ProcessExitedAlready):
            self.transport.signalProcess("KILL")
        return self._exit

    def outReceived(self, data: bytes) -> None:
        self._received += data
        if self._received.endswith(b"\n"):
            answer, self._received = decode(self._received, type=Answer), b""
            if answer.error:
                self._fail(answer.error)
            else:
                # A bot's own clock runs on while it is suspended along with the daemon.
                self._settle(Answer(answer.move, min(answer.seconds, self._seconds + 1)))

    def errReceived(self, data: bytes) -> None:
        if logged := data[: LOGGED_BYTES - self._printed]:
            self._printed += len(logged)
            text = logged.decode(errors="replace").rstrip()
            logs.info("bot_output", "A house bot printed: {text!r}", text=text)

    def processEnded(self, reason: Failure) -> None:
        self._on_exit(self)
        self._settle(WorkerLost(f"its process ended: {reason.getErrorMessage()}"))
        self._exit.callback(None)

    def _count_second(self) -> None:
        """A stall of the daemon, however long, counts as one second."""
        self._seconds += 1
        if self._seconds < PATIENCE_SECONDS:
            self._watchdog = self._clock.callLater(1, self._count_second)
        else:
            self._fail(f"it thought for more than {PATIENCE_SECONDS} seconds")

    def _fail(self, cause: str) -> None:
        self.kill()  # Whatever the bot has spoilt or hoarded must not meet the next match.
        self._settle(BotFailed(cause))

    def _settle(self, result: Answer | BotFailed) -> None:
        answer, self._answer = self._answer, None
        if answer is None:
            return
        if self._watchdog.active():
            self._watchdog.cancel()
        if isinstance(result, Answer):
            answer.callback(result)
        else:
            answer.errback(result)
