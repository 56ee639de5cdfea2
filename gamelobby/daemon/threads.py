"""The work that would stall the reactor, each kind on a thread of its own: disk and passwords."""

import threading
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any, TypeVar

from twisted.internet.defer import Deferred
from twisted.python.failure import Failure

from gamelobby.lobby.journal import Archive
from gamelobby.match.records import Record
from gamelobby.store.opening import Store

_T = TypeVar("_T")
_PATIENCE_SECONDS = 1


class Thread:
    """Runs work in order. Start it after any fork, which no thread survives.

    Twisted's pool would do, but each commit would pay for its bookkeeping.
    """

    def __init__(self, reactor: Any, name: str) -> None:
        self._reactor, self._thread = (
            reactor,
            threading.Thread(target=self._work, name=name, daemon=True),
        )
        self._jobs: SimpleQueue[tuple[Callable[[], Any], Deferred[Any]] | None] = SimpleQueue()
        self._stopping = False

    def start(self) -> None:
        self._thread.start()

    def stop(self, last: Callable[[], object] = object) -> None:
        """Drop what has not begun, and do `last` after what has. A server may never answer that,
        so the wait is short, and the thread may then end with the process, as in a kill.
        """
        self._last, self._stopping = last, True
        self._jobs.put(None)
        if self._thread.is_alive():
            self._thread.join(_PATIENCE_SECONDS)

    def run(self, work: Callable[[], _T]) -> Deferred[_T]:
        done: Deferred[_T] = Deferred()
        self._jobs.put((work, done))
        return done

    def _work(self) -> None:
        while (job := self._jobs.get()) and not self._stopping:
            work, done = job
            try:
                self._reactor.callFromThread(done.callback, work())
            except Exception:
                self._reactor.callFromThread(done.errback, Failure())
        self._last()


class ThreadedStore:
    store: Store
    """Set once it is open, which must be after any fork."""

    def __init__(self, thread: Thread) -> None:
        self._thread = thread

    def commit(self, records: list[Record]) -> Deferred[None]:
        return self._thread.run(lambda: self.store.commit(records))

    def query(self, ask: Callable[[Archive], _T]) -> Deferred[_T]:
        return self._thread.run(lambda: ask(self.store))
