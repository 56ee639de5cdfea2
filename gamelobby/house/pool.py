"""The thinking processes, started when first needed, and the puzzles that wait for one."""

import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from msgspec.json import decode, encode
from twisted.internet.defer import Deferred, gatherResults
from twisted.internet.error import ProcessExitedAlready
from twisted.internet.protocol import ProcessProtocol
from twisted.internet.task import deferLater
from twisted.python.failure import Failure

from gamelobby import _logs
from gamelobby.lobby.outbox import Puzzle
from gamelobby.rules._values import LEVELS

PATIENCE_SECONDS = 60
"""A bot keeps to its own budget. This is for one that hangs."""
RETRY_SECONDS = 3
_SIZE = min(8, max(2, (os.cpu_count() or 1) - 1))


class BotFailed(Exception):
    pass


class _WorkerLost(BotFailed):
    pass


class Pool:
    def __init__(
        self,
        reactor: Any,
        rule_files: Sequence[str],
        is_wanted: Callable[[Puzzle], bool],
        on_answer: Callable[[Puzzle, str | Exception], None],
        size: int = _SIZE,
    ) -> None:
        self._reactor, self._is_wanted, self._on_answer = reactor, is_wanted, on_answer
        # -P keeps files in the working folder from standing in for real modules.
        self._command = [sys.executable, "-P", "-m", "gamelobby.house.worker", *rule_files]
        self._free_places = size
        # The levels take turns, so that a quick easy move never queues behind many hard ones.
        self._queues: dict[str, dict[int, Puzzle]] = {level: {} for level in LEVELS}
        self._workers: set[_Worker] = set()
        self._stopped = False

    def think(self, puzzle: Puzzle) -> None:
        self._queues[puzzle.level][puzzle.match] = puzzle  # It replaces any that was taken back.
        if self._free_places:
            self._free_places -= 1
            Deferred.fromCoroutine(self._work())

    def stop(self) -> Deferred[Any]:
        self._stopped = True
        return gatherResults([worker.kill() for worker in list(self._workers)])

    async def _work(self) -> None:
        try:
            while not self._stopped and (puzzle := self._next()):
                answer = await self._solve(puzzle)
                if isinstance(answer, _WorkerLost) and not self._stopped:
                    answer = await self._solve(puzzle)  # The system may have killed it.
                if isinstance(answer, OSError):
                    # No process could be started, which is no fault of the match.
                    self._queues[puzzle.level].setdefault(puzzle.match, puzzle)
                    _logs.error("bot_waits", "A house bot cannot start: {cause}", cause=str(answer))
                    await deferLater(self._reactor, RETRY_SECONDS)
                elif not self._stopped:
                    self._on_answer(puzzle, answer)
        finally:
            self._free_places += 1

    def _next(self) -> Puzzle | None:
        for level in list(self._queues):
            queue = self._queues[level] = self._queues.pop(level)
            while queue:
                if self._is_wanted(puzzle := queue.pop(next(iter(queue)))):
                    return puzzle
        return None

    async def _solve(self, puzzle: Puzzle) -> str | Exception:
        try:
            worker = next((w for w in self._workers if w.is_idle), None) or self._spawn()
            return await worker.solve(puzzle)
        except (BotFailed, OSError) as error:
            return error

    def _spawn(self) -> "_Worker":
        worker = _Worker(self._reactor, self._workers.discard)
        self._reactor.spawnProcess(worker, sys.executable, self._command, env=dict(os.environ))
        self._workers.add(worker)
        return worker


class _Worker(ProcessProtocol):
    transport: Any

    def __init__(self, clock: Any, on_exit: Callable[["_Worker"], None]) -> None:
        self._clock, self._on_exit = clock, on_exit
        self._received = b""
        self._answer: Deferred[str] | None = None
        self._exit: Deferred[None] = Deferred()

    @property
    def is_idle(self) -> bool:
        return self._answer is None

    def solve(self, puzzle: Puzzle) -> Deferred[str]:
        self._answer = Deferred()
        self._watchdog = self._clock.callLater(PATIENCE_SECONDS, self._give_up)
        self.transport.write(encode(puzzle) + b"\n")
        return self._answer

    def kill(self) -> Deferred[None]:
        self._on_exit(self)
        with suppress(ProcessExitedAlready):
            self.transport.signalProcess("KILL")
        return self._exit

    def outReceived(self, data: bytes) -> None:
        self._received += data
        if self._received.endswith(b"\n"):
            reply, self._received = decode(self._received), b""
            self._settle(reply["move"] if "move" in reply else BotFailed(reply["error"]))

    def errReceived(self, data: bytes) -> None:
        _logs.info(
            "bot_output",
            "A house bot printed: {text!r}",
            text=data.decode(errors="replace").rstrip(),
        )

    def processEnded(self, reason: Failure) -> None:
        self._on_exit(self)
        self._settle(_WorkerLost(f"its process ended: {reason.getErrorMessage()}"))
        self._exit.callback(None)

    def _give_up(self) -> None:
        self.kill()
        self._settle(BotFailed(f"it thought for more than {PATIENCE_SECONDS} seconds"))

    def _settle(self, result: str | BotFailed) -> None:
        answer, self._answer = self._answer, None
        if answer is None:
            return
        if self._watchdog.active():
            self._watchdog.cancel()
        if isinstance(result, str):
            answer.callback(result)
        else:
            answer.errback(result)
