"""What runs a lobby or a referee: the reactor's time, the store behind the gate, and slow work."""

import os
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, Protocol, TypeVar

from attrs import evolve
from twisted.internet.defer import CancelledError, Deferred, DeferredLock
from twisted.internet.interfaces import IDelayedCall, IReactorTime
from twisted.internet.task import Cooperator
from twisted.python.failure import Failure

from gamelobby.common import logs
from gamelobby.common.refusals import Refused
from gamelobby.common.steps import Steps
from gamelobby.common.timers import Timer
from gamelobby.events import Bye, Event
from gamelobby.lobby.journal import Archive
from gamelobby.lobby.outbox import Dispatch, Later, Outbox, Query, Think, Work
from gamelobby.lobby.runtime import Runtime
from gamelobby.match.bot_request import BotRequest
from gamelobby.match.records import Record

from .gate import Gate
from .throttle import InThread, Throttle

_T = TypeVar("_T")
_STUCK_SECONDS = 5
_SLICE_SECONDS = 0.005
_LEISURELY_SLICE_SECONDS, _PAUSE_SECONDS = 0.0002, 0.002
_MOST_WAITING_FOR_ADVICE = 4


Courier = Callable[[Dispatch], Deferred[bool]]
"""Its result says whether a dispatch is settled, or is to be tried again."""


class Storage(Protocol):
    def commit(self, records: list[Record]) -> Deferred[None]: ...

    def query(self, ask: Callable[[Archive], _T]) -> Deferred[_T]: ...


class _Timer:
    __slots__ = ("_call",)

    def __init__(self, call: IDelayedCall) -> None:
        self._call = call

    def cancel(self) -> None:
        if self._call.active():
            self._call.cancel()


def _slices(clock: IReactorTime, seconds: float, pause: float) -> Cooperator:
    def time_a_slice() -> Callable[[], bool]:
        began = clock.seconds()
        return lambda: abs(clock.seconds() - began) >= seconds

    return Cooperator(time_a_slice, lambda work: clock.callLater(pause, work))


class Driver:
    """It is its runtime's `Environment`. A subclass says where the gate's output goes."""

    def __init__(
        self,
        clock: IReactorTime,
        storage: Storage,
        in_thread: InThread,
        think: Callable[[BotRequest], None],
        monotonic: Callable[[], float],
    ) -> None:
        self.clock, self._monotonic = clock, monotonic
        self.slices = _slices(clock, _SLICE_SECONDS, pause=0)
        """All long work shares one slice of each turn of the reactor."""
        self._leisure = _slices(clock, _LEISURELY_SLICE_SECONDS, _PAUSE_SECONDS)
        """A move takes several turns of the reactor, and would wait for a slice in each."""
        self.runtime = Runtime(self)
        self.gate = Gate(clock, monotonic, self.runtime.take_outbox, storage.commit, self._release)
        self._throttle = Throttle(clock, in_thread)
        self._storage, self._think = storage, think
        self._adviser = DeferredLock()
        self.courier: Courier | None = None

    @property
    def counts(self) -> dict[tuple[str, str], int]:
        return self.runtime.counts

    def stored(self) -> Deferred[None]:
        """Fires once all that has happened so far is on disk and told."""
        done: Deferred[None] = Deferred()
        self.runtime.when_stored(lambda: done.callback(None))
        return done

    def trouble(self) -> str | None:
        """Why this server cannot be played on just now."""
        if self.gate.fault is not None:
            return f"The database cannot be written: {self.gate.fault}"
        if self.gate.shut_for() > _STUCK_SECONDS:
            return f"The database has not answered for {self.gate.shut_for():.0f} seconds."
        return None

    async def result_of(
        self, later: Later, is_wanted: Callable[[], bool], address: str | None = None
    ) -> Any:
        """Do slow work. It may be given up, with an exception, once it is no longer wanted."""
        if isinstance(later, Query):
            await self.stored()
            return await self._storage.query(later.ask)
        if isinstance(later, Work):
            return await self._compute(later.steps, is_wanted)
        if isinstance(later, Think):
            return await self._advice(later.request, is_wanted)
        return await self._throttle.run(address, later.work, is_wanted)

    async def finish_command(
        self, session: int, later: Later, is_wanted: Callable[[], bool], address: str | None = None
    ) -> None:
        """Do each slow part of a command, and then its rest."""
        rest: Later | None = later
        while rest:
            act: Callable[[], Any]
            try:
                act = partial(rest.then, await self.result_of(rest, is_wanted, address))
            except Exception:
                act = Failure().raiseException
            if self.runtime.is_retired or not is_wanted():
                return
            rest = self.runtime.answer(session, act)

    async def _compute(self, steps: Steps[_T], is_wanted: Callable[[], bool]) -> _T:
        results: list[_T] = []

        def while_wanted() -> Iterator[None]:
            try:
                while is_wanted() and not self.runtime.is_retired:
                    yield next(steps)
            except StopIteration as end:
                results.append(end.value)

        await self.slices.coiterate(while_wanted())
        if not results:
            raise CancelledError
        return results[0]

    async def _advice(self, request: BotRequest, is_wanted: Callable[[], bool]) -> str | Exception:
        """One question at a time, so that the other places to think are left to live matches."""
        if len(self._adviser.waiting) >= _MOST_WAITING_FOR_ADVICE:
            cause = f"No more than {_MOST_WAITING_FOR_ADVICE} questions can wait for the house bot."
            raise Refused("slow_down", cause, advice="Wait a moment.")
        async with self._adviser:
            if not is_wanted():
                raise CancelledError
            answer: Deferred[str | Exception] = Deferred()
            self._think(evolve(request, on_advice=answer.callback))
            return await answer

    def _release(self, outbox: Outbox) -> None:
        self._tell(outbox.output)
        for request in outbox.bot_requests:
            self._think(request)
        for callback in outbox.callbacks:
            callback()

    def _tell(self, outputs: Sequence[tuple[int, Event | bytes]]) -> None:
        raise NotImplementedError

    # What a runtime asks of its environment.

    def now(self) -> float:
        return self.clock.seconds()

    def play_time(self) -> float:
        # Not the reactor's time, which jumps when the system's is set or a laptop wakes.
        return self._monotonic() - self.gate.stalled()

    def call_later(self, seconds: float, action: Callable[[], object]) -> Timer:
        return _Timer(self.clock.callLater(seconds, action))

    def in_slices(self, steps: Iterator[None]) -> None:
        self.slices.cooperate(steps)

    def at_leisure(self, steps: Iterator[None]) -> None:
        self._leisure.cooperate(steps)

    def in_background(
        self, query: Query[Any], on_failure: Callable[[], object] = lambda: None
    ) -> None:
        async def run() -> None:
            try:
                found = await self.result_of(query, lambda: True)
                if not self.runtime.is_retired:
                    query.then(found)
            except Exception as error:
                self.report("Work in the background failed", error)
                on_failure()
            self.runtime.settle()

        Deferred.fromCoroutine(run())

    def send_out(self, dispatch: Dispatch, then: Callable[[bool], object]) -> None:
        if self.courier:
            self.courier(dispatch).addCallback(lambda done: self.runtime.is_retired or then(done))

    def random_bytes(self, count: int) -> bytes:
        return os.urandom(count)

    def outbox_filled(self) -> None:
        self.gate.kick()

    def hang_up(self, session: int, bye: Bye) -> None:
        raise NotImplementedError

    def log(self, event: str, template: str, **fields: object) -> None:
        logs.info(event, template, **fields)

    def report(self, what: str, error: BaseException) -> None:
        logs.failure("{what}", Failure(error), what=what)
