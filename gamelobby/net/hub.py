"""The lobby, joined to the reactor, the store, the house bots and the connections."""

import os
import time
from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Protocol, TypeVar

from msgspec.json import Encoder
from twisted.internet.defer import CancelledError, Deferred
from twisted.internet.interfaces import IDelayedCall, IReactorTime
from twisted.internet.task import Cooperator
from twisted.python.failure import Failure

from gamelobby.common import logs
from gamelobby.common.steps import Steps
from gamelobby.common.timers import Timer
from gamelobby.events import Bye, Event, TurnDue
from gamelobby.lobby.hall import Hall
from gamelobby.lobby.journal import Archive
from gamelobby.lobby.limits import Limits, Policy
from gamelobby.lobby.lobby import Lobby
from gamelobby.lobby.outbox import Later, Outbox, Query, Work
from gamelobby.match.bot_request import BotRequest
from gamelobby.match.records import Record
from gamelobby.replies import Error, Ok
from gamelobby.rules import Game

from .addresses import Headcount
from .gate import Gate
from .throttle import InThread, Throttle

_T = TypeVar("_T")
_BACKLOG = 50_000
"""Records and lines behind the gate at which no connection is read from."""
_STUCK_SECONDS = 5
_SLICE_SECONDS = 0.005
_MOST_WRITES_AT_ONCE = 500
_AWAITED = (Ok, Error, TurnDue)
"""What is sent at once even among a crowd's lines: a clock may start as soon as it is told."""


class Storage(Protocol):
    def commit(self, records: list[Record]) -> Deferred[None]: ...

    def query(self, ask: Callable[[Archive], _T]) -> Deferred[_T]: ...


class Connection(Protocol):
    def deliver(self, event: Event) -> None:
        """Take an event or a reply, to send at the next flush. A Bye is sent now, and closes."""

    def deliver_lines(self, lines: bytes) -> None:
        """Send lines of JSON, after whatever it has taken."""

    def flush(self) -> None: ...


class _Timer:
    __slots__ = ("_call",)

    def __init__(self, call: IDelayedCall) -> None:
        self._call = call

    def cancel(self) -> None:
        if self._call.active():
            self._call.cancel()


class Hub:
    lobby_type: type[Lobby] = Lobby

    def __init__(
        self,
        clock: IReactorTime,
        storage: Storage,
        in_thread: InThread,
        think: Callable[[BotRequest], None],
        games: Mapping[str, Game[Any]],
        limits: Limits,
        policy: Policy,
        monotonic: Callable[[], float] = time.monotonic,
    ) -> None:
        self.clock = clock
        self.limits = limits
        self._monotonic = monotonic
        self.slices = Cooperator(self._time_a_slice, lambda work: clock.callLater(0, work))
        """All long work shares one slice of each turn of the reactor."""
        self.lobby = self.lobby_type(self, games, limits, policy)
        self.gate = Gate(clock, monotonic, self.lobby.take_outbox, storage.commit, self._release)
        self.connections: dict[int, Connection] = {}
        self.headcount = Headcount(limits.max_address_connections)
        self._throttle = Throttle(clock, in_thread)
        self._storage, self._think = storage, think
        self._encode = Encoder().encode
        self.told: dict[object, bytes] = {}
        """The lines and texts of the outbox being released, so that each is made once."""
        self._unflushed: OrderedDict[int, None] = OrderedDict()
        self._on_empty: list[Deferred[None]] = []

    @property
    def counts(self) -> dict[tuple[str, str], int]:
        return self.lobby.hall.counts

    def attach(self, connection: Connection, fleeting: bool) -> int:
        session = self.lobby.connect(fleeting)
        self.connections[session] = connection
        return session

    def detach(self, session: int) -> None:
        del self.connections[session]
        self.lobby.disconnect(session)
        while self._on_empty and not self.connections:
            self._on_empty.pop().callback(None)

    def json_line(self, event: Event) -> bytes:
        if type(event) is Bye:  # It may be from no outbox, and so leave its id to another.
            return self._encode(event) + b"\r\n"
        if (line := self.told.get(key := id(event))) is None:
            line = self.told[key] = self._encode(event) + b"\r\n"
        return line

    def is_backed_up(self) -> bool:
        outbox = self.lobby.hall.outbox
        return len(outbox.records) + len(outbox.output) > _BACKLOG

    def stored(self) -> Deferred[None]:
        """Fires once all that has happened so far is on disk and told."""
        done: Deferred[None] = Deferred()
        self.lobby.when_stored(lambda: done.callback(None))
        return done

    def answered(self, session: int) -> Deferred[None]:
        """Fires once all that a connection has asked for is done and told."""
        return self.stored()

    def trouble(self) -> str | None:
        """Why this server cannot be played on just now."""
        if self.gate.fault is not None:
            return f"The database cannot be written: {self.gate.fault}"
        if self.gate.shut_for() > _STUCK_SECONDS:
            return f"The database has not answered for {self.gate.shut_for():.0f} seconds."
        return None

    def measured(self) -> Hall:
        """The hall that the metrics describe."""
        return self.lobby.hall

    async def result_of(
        self, later: Later, is_wanted: Callable[[], bool], address: str | None = None
    ) -> Any:
        """Do slow work. It may be given up, with an exception, once it is no longer wanted."""
        if isinstance(later, Query):
            await self.stored()
            return await self._storage.query(later.ask)
        if isinstance(later, Work):
            return await self.compute(later.steps, is_wanted)
        return await self._throttle.run(address, later.work, is_wanted)

    async def compute(self, steps: Steps[_T], is_wanted: Callable[[], bool] = lambda: True) -> _T:
        """The result of `steps`, which are taken in slices."""
        results: list[_T] = []

        def while_wanted() -> Iterator[None]:
            try:
                while is_wanted() and not self.lobby.hall.is_retired:
                    yield next(steps)
            except StopIteration as end:
                results.append(end.value)

        await self.slices.coiterate(while_wanted())
        if not results:
            raise CancelledError
        return results[0]

    async def finish(self, session: int, address: str | None, later: Later) -> None:
        """Do the slow parts of a command, and then its rest."""
        hall = self.lobby.hall
        answer = await self._outcome_of(later, lambda: session in hall.sessions, address)
        if not hall.is_retired and (more := self.lobby.finish(session, later, answer)):
            await self.finish(session, address, more)

    async def _outcome_of(
        self, later: Later, is_wanted: Callable[[], bool], address: str | None
    ) -> Callable[[], Any]:
        try:
            found = await self.result_of(later, is_wanted, address)
        except Exception:
            return Failure().raiseException
        return lambda: found

    def dismiss_all(self, bye: Bye) -> Deferred[None]:
        """Close every connection, past the gate. Fires when the last is gone."""
        gone: Deferred[None] = Deferred()
        if not self.connections:
            gone.callback(None)
            return gone
        self._on_empty.append(gone)
        for session in list(self.connections):
            self.hang_up(session, bye)
        return gone

    def _time_a_slice(self) -> Callable[[], bool]:
        began = self.clock.seconds()
        return lambda: abs(self.clock.seconds() - began) >= _SLICE_SECONDS

    def _release(self, outbox: Outbox) -> None:
        self._tell(outbox.output)
        for request in outbox.bot_requests:
            self._think(request)
        for callback in outbox.callbacks:
            callback()

    def _tell(self, outputs: Iterable[tuple[int, Event | bytes]]) -> None:
        touched: dict[int, None] = {}
        awaiting: dict[int, None] = {}
        connections = self.connections
        for session, output in outputs:
            try:
                if (connection := connections.get(session)) is None:
                    continue
                if type(output) is bytes:
                    connection.deliver_lines(output)
                    continue
                touched[session] = None
                if isinstance(output, _AWAITED):
                    awaiting[session] = None
                connection.deliver(output)  # type: ignore[arg-type]
            except Exception:
                logs.failure("A {kind} could not be sent", kind=type(output).__name__)
        self.told.clear()
        if len(touched) > _MOST_WRITES_AT_ONCE:
            if not self._unflushed:
                self.in_slices(self._flush_onlookers())
            self._unflushed.update(touched)
            touched = awaiting
        for session in touched:
            self._flush(session)

    def _flush_onlookers(self) -> Iterator[None]:
        """Whatever a connection takes meanwhile goes out in the same write, so order is kept."""
        while self._unflushed:
            self._flush(self._unflushed.popitem(last=False)[0])
            yield

    def _flush(self, session: int) -> None:
        if connection := self.connections.get(session):
            connection.flush()

    # What the lobby asks of its host.

    def now(self) -> float:
        return self.clock.seconds()

    def play_time(self) -> float:
        # Not the reactor's time, which jumps when the system's is set or a laptop wakes.
        return self._monotonic() - self.gate.stalled()

    def call_later(self, seconds: float, action: Callable[[], object]) -> Timer:
        return _Timer(self.clock.callLater(seconds, action))

    def in_slices(self, steps: Iterator[None]) -> None:
        self.slices.cooperate(steps)

    def random_bytes(self, count: int) -> bytes:
        return os.urandom(count)

    def outbox_filled(self) -> None:
        self.gate.kick()

    def hang_up(self, session: int, bye: Bye) -> None:
        if connection := self.connections.get(session):
            connection.deliver(bye)

    def log(self, event: str, template: str, **fields: object) -> None:
        logs.info(event, template, **fields)

    def report(self, what: str, error: BaseException) -> None:
        logs.failure("{what}", Failure(error), what=what)
