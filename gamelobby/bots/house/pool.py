"""The thinking processes, started when first needed, and given requests as the schedule says."""

import os
from collections.abc import Callable
from typing import Any

from twisted.internet.defer import Deferred, gatherResults

from gamelobby.catalog.discovery import Code
from gamelobby.common import logs
from gamelobby.match.bot_request import BotRequest

from ..python.wire import Answer
from .process import HouseBotFailed, Spawn, Worker, WorkerLost
from .schedule import Job, Schedule

RETRY_SECONDS = 3
MOST_IDLE = 16
"""Beyond so many idle processes, the one that has rested longest is ended."""
_SIZE = min(8, max(2, (os.cpu_count() or 1) - 1))


class Pool:
    def __init__(
        self,
        clock: Any,
        spawn: Spawn,
        code: Code,
        is_wanted: Callable[[BotRequest], bool],
        on_answer: Callable[[BotRequest, str | Exception], None],
        size: int = _SIZE,
    ) -> None:
        self._clock, self._spawn, self._code, self._on_answer = clock, spawn, code, on_answer
        self._schedule = Schedule(size, is_wanted)
        self._workers: set[Worker] = set()
        self._idle: list[Worker] = []
        self._stopped = False

    def think(self, request: BotRequest) -> None:
        self._schedule.add(request)
        self._fill_places()

    def stop(self) -> Deferred[Any]:
        self._stopped = True
        return gatherResults([worker.kill() for worker in list(self._workers)])

    def _fill_places(self) -> None:
        while not self._stopped and (job := self._schedule.begin()):
            Deferred.fromCoroutine(self._work(job))

    async def _work(self, job: Job) -> None:
        overdue = self._clock.callLater(job.overdue_after, self._set_aside, job)
        answer = await self._solve(job.request)
        if isinstance(answer, WorkerLost) and not self._stopped:
            answer = await self._solve(job.request)  # The system may have killed it.
        if overdue.active():
            overdue.cancel()
        if isinstance(answer, OSError):  # No process could be started: no fault of the match.
            logs.error("bot_waits", "A house bot cannot start: {cause}", cause=str(answer))
            self._clock.callLater(RETRY_SECONDS, self._retry, job)
        elif not self._stopped:
            self._schedule.end(job, answer.seconds if isinstance(answer, Answer) else None)
            self._fill_places()
            self._on_answer(
                job.request, (answer.move or "") if isinstance(answer, Answer) else answer
            )

    def _set_aside(self, job: Job) -> None:
        job.is_overdue = True
        self._fill_places()

    def _retry(self, job: Job) -> None:
        self._schedule.put_back(job)
        self._fill_places()

    async def _solve(self, request: BotRequest) -> Answer | Exception:
        try:
            worker = self._worker_for(request)
            answer = await worker.solve(request)
        except (HouseBotFailed, OSError) as error:
            return error
        self._idle.append(worker)
        if len(self._idle) > MOST_IDLE:
            self._idle[0].kill()
        return answer

    def _worker_for(self, request: BotRequest) -> Worker:
        game = request.game, request.version
        if worker := next((each for each in reversed(self._idle) if each.game == game), None):
            self._idle.remove(worker)
            return worker
        self._workers.add(
            worker := Worker(self._clock, self._spawn, self._code, game, self._forget)
        )
        return worker

    def _forget(self, worker: Worker) -> None:
        self._workers.discard(worker)
        if worker in self._idle:
            self._idle.remove(worker)
