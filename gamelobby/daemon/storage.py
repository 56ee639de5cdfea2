"""The store, on a thread of its own so that the disk never stalls the reactor."""

from collections.abc import Callable
from typing import Any, TypeVar

from twisted.internet.defer import Deferred
from twisted.internet.threads import deferToThreadPool
from twisted.python.threadpool import ThreadPool

from gamelobby.lobby.journal import Archive, Record, Snapshot
from gamelobby.store.sqlite import SQLiteStore

_T = TypeVar("_T")


class ThreadedStore:
    def __init__(self, reactor: Any, path: str) -> None:
        self._reactor, self._path = reactor, path
        self._thread = ThreadPool(1, 1, "store")

    def open(self) -> Snapshot:
        """Call it after any fork, which neither a thread nor a SQLite connection survives."""
        self._store = SQLiteStore(self._path)
        snapshot = self._store.snapshot()
        self._thread.start()
        return snapshot

    def close(self) -> None:
        self._thread.stop()
        self._store.close()

    def commit(self, records: list[Record]) -> Deferred[None]:
        return deferToThreadPool(self._reactor, self._thread, self._store.commit, records)

    def query(self, ask: Callable[[Archive], _T]) -> Deferred[_T]:
        return deferToThreadPool(self._reactor, self._thread, ask, self._store)
