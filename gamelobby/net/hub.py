"""The lobby, joined to the reactor, the store, the house bots and the connections."""

import os
from collections.abc import Callable, Mapping
from typing import Any, Protocol, TypeVar

from msgspec.json import Encoder
from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorTime
from twisted.logger import Logger
from twisted.python.failure import Failure

from gamelobby.events import Bye, Event
from gamelobby.lobby.journal import Archive, Record
from gamelobby.lobby.limits import Limits
from gamelobby.lobby.lobby import Lobby
from gamelobby.lobby.outbox import Later, Outbox, Puzzle, Timer
from gamelobby.rules import Game

from .gate import Gate

_T = TypeVar("_T")
_log = Logger("gamelobby")


class Storage(Protocol):
    def commit(self, records: list[Record]) -> Deferred[None]: ...

    def query(self, ask: Callable[[Archive], _T]) -> Deferred[_T]: ...


class Connection(Protocol):
    def deliver(self, event: Event) -> None:
        """Take an event or a reply, to send at the next flush."""

    def flush(self) -> None: ...


class Hub:
    def __init__(
        self,
        clock: IReactorTime,
        storage: Storage,
        think: Callable[[Puzzle], None],
        games: Mapping[str, Game[Any]],
        limits: Limits,
        join_password: str | None = None,
    ) -> None:
        self.clock = clock
        self.limits = limits
        self.lobby = Lobby(self, games, limits, join_password)
        self.gate = Gate(clock, self.lobby.take_outbox, storage.commit, self._release)
        self.connections: dict[int, Connection] = {}
        self._storage, self._think = storage, think
        self._encode = Encoder().encode
        self._latest: tuple[Event | None, bytes] = (None, b"")
        self._on_empty: list[Deferred[None]] = []

    def attach(self, connection: Connection) -> int:
        session = self.lobby.connect()
        self.connections[session] = connection
        return session

    def detach(self, session: int) -> None:
        del self.connections[session]
        self.lobby.disconnect(session)
        while self._on_empty and not self.connections:
            self._on_empty.pop().callback(None)

    def json_line(self, event: Event) -> bytes:
        """An event goes to its recipients in a row, so remembering one encodes each once."""
        if self._latest[0] is not event:
            self._latest = (event, self._encode(event) + b"\r\n")
        return self._latest[1]

    def stored(self) -> Deferred[None]:
        """Fires once all that has happened so far is on disk and told."""
        done: Deferred[None] = Deferred()
        self.lobby.when_stored(lambda: done.callback(None))
        return done

    async def finish(self, session: int, later: Later[Any]) -> None:
        await self.stored()
        answer: Callable[[], Any]
        try:
            found = await self._storage.query(later.ask)
            answer = lambda: found  # noqa: E731
        except Exception:
            answer = Failure().raiseException
        self.lobby.finish(session, later, answer)

    def dismiss_all(self, bye: Bye) -> Deferred[None]:
        """Close every connection, past the gate. Fires when the last is gone."""
        gone: Deferred[None] = Deferred()
        if not self.connections:
            gone.callback(None)
            return gone
        self._on_empty.append(gone)
        for connection in list(self.connections.values()):
            connection.deliver(bye)
            connection.flush()
        return gone

    def _release(self, outbox: Outbox) -> None:
        touched: dict[Connection, None] = {}
        for session, event in outbox.output:
            if connection := self.connections.get(session):
                touched[connection] = None
                try:
                    connection.deliver(event)
                except Exception:
                    _log.failure("A {kind} event could not be sent", kind=event.type)
        for connection in touched:
            connection.flush()
        for puzzle in outbox.puzzles:
            self._think(puzzle)
        for callback in outbox.callbacks:
            callback()

    # What the lobby asks of its host.

    def now(self) -> float:
        return self.clock.seconds()

    def call_later(self, seconds: float, action: Callable[[], object]) -> Timer:
        return self.clock.callLater(seconds, action)

    def random_bytes(self, count: int) -> bytes:
        return os.urandom(count)

    def outbox_filled(self) -> None:
        self.gate.kick()

    def report(self, what: str, error: BaseException) -> None:
        _log.failure("{what}", Failure(error), what=what)
