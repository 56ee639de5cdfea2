"""The work that would stall the reactor, each kind on a thread of its own: disk and passwords."""

from collections.abc import Callable
from typing import Any, TypeVar

from twisted.internet.defer import Deferred
from twisted.python.failure import Failure
from twisted.python.threadpool import ThreadPool

from gamelobby.lobby.journal import Archive, Record, Snapshot
from gamelobby.store.sqlite import SQLiteStore

_T = TypeVar("_T")


class Thread:
    """Runs work in order. Start it after any fork, which no thread survives."""

    def __init__(self, reactor: Any, name: str) -> None:
        self._reactor, self._pool = reactor, ThreadPool(1, 1, name)
        self._stopping = False

    def start(self) -> None:
        self._pool.start()

    def stop(self) -> None:
        """Wait for the work under way, and drop what has not begun."""
        self._stopping = True
        self._pool.stop()

    def run(self, work: Callable[[], _T]) -> Deferred[_T]:
        done: Deferred[_T] = Deferred()

        def unless_stopping() -> None:
            if self._stopping:
                return
            try:
                self._reactor.callFromThread(done.callback, work())
            except Exception:
                self._reactor.callFromThread(done.errback, Failure())

        self._pool.callInThread(unless_stopping)
        return done


class ThreadedStore:
    def __init__(self, reactor: Any, path: str) -> None:
        self._path, self._thread = path, Thread(reactor, "store")

    def open(self) -> Snapshot:
        self._store = SQLiteStore(self._path)
        snapshot = self._store.snapshot()
        self._thread.start()
        return snapshot

    def close(self) -> None:
        self._thread.stop()
        self._store.close()

    def commit(self, records: list[Record]) -> Deferred[None]:
        return self._thread.run(lambda: self._store.commit(records))

    def query(self, ask: Callable[[Archive], _T]) -> Deferred[_T]:
        return self._thread.run(lambda: ask(self._store))
