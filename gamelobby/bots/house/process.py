"""The daemon's end of one worker."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.json import decode, encode
from twisted.internet.defer import Deferred
from twisted.internet.protocol import ProcessProtocol
from twisted.python.failure import Failure

from gamelobby.catalog.discovery import Code
from gamelobby.common import logs
from gamelobby.match.bot_request import BotRequest

from ..python.wire import COMMAND, PATIENCE_SECONDS, Answer, Choose, Load
from .schedule import GameVersion

LOGGED_BYTES = 64_000
"""How much is logged of what a bot prints for one move."""
Spawn = Callable[[ProcessProtocol, Sequence[str]], None]


class HouseBotFailed(Exception):
    """It aborts the match, where the failure of any other bot would lose it."""


class WorkerLost(HouseBotFailed):
    pass


class Worker(ProcessProtocol):
    """It thinks for one version of one game, so that nothing it does can touch another."""

    transport: Any

    def __init__(
        self,
        clock: Any,
        spawn: Spawn,
        code: Code,
        game: GameVersion,
        on_exit: Callable[["Worker"], None],
    ) -> None:
        """Raises OSError if no process can be started."""
        self.game = game
        self._clock, self._on_exit = clock, on_exit
        self._received, self._printed = b"", 0
        self._answer: Deferred[Answer] | None = None
        self._exit: Deferred[None] = Deferred()
        spawn(self, COMMAND)
        self.transport.write(encode(Load(code, *game, is_for_daemon=True)) + b"\n")

    def solve(self, request: BotRequest) -> Deferred[Answer]:
        """Fails with HouseBotFailed, and then the process is ended."""
        self._answer, self._printed, self._seconds = Deferred(), 0, 0
        self._watchdog = self._clock.callLater(1, self._count_second)
        self.transport.write(encode(Choose.of(request)) + b"\n")
        return self._answer

    def kill(self) -> Deferred[None]:
        self._on_exit(self)
        self.transport.signalProcess("KILL")
        return self._exit

    def outReceived(self, data: bytes) -> None:
        *lines, self._received = (self._received + data).split(b"\n")
        for answer in (decode(line, type=Answer) for line in lines):
            if answer.failure:
                self._fail(f"it {answer.message}\n{answer.detail}")
            elif answer.move is not None:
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
        self._settle(HouseBotFailed(cause))

    def _settle(self, result: Answer | HouseBotFailed) -> None:
        answer, self._answer = self._answer, None
        if answer is None:
            return
        if self._watchdog.active():
            self._watchdog.cancel()
        if isinstance(result, Answer):
            answer.callback(result)
        else:
            answer.errback(result)
