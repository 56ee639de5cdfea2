"""A lobby in one process."""

import atexit
import os
from typing import Any, Protocol

from twisted.internet.defer import Deferred
from twisted.internet.task import LoopingCall

from gamelobby.bots.house.pool import Pool
from gamelobby.catalog.discovery import Shelf
from gamelobby.common import logs
from gamelobby.lobby.course_records import RunnerKey
from gamelobby.lobby.journal import Heartbeat
from gamelobby.lobby.referee.referee import Referee
from gamelobby.match.records import Record
from gamelobby.net.driver import Courier
from gamelobby.net.hub import Hub
from gamelobby.net.lone_hub import LoneHub
from gamelobby.net.running_time import RunningTime
from gamelobby.net.throttle import InThread
from gamelobby.store import files
from gamelobby.store.names import is_postgres
from gamelobby.store.opening import open_store
from gamelobby.web.api import Forward

from .settings import Settings
from .threads import Thread, ThreadedStore


class Backend(Protocol):
    """What is behind a daemon's ports. Making one checks all that can fail, and starts nothing."""

    @property
    def hub(self) -> Hub: ...

    @property
    def forward(self) -> Forward | None: ...

    @property
    def referee(self) -> Referee | None:
        """Whom the house bots answer to."""

    def start(self) -> None:
        """Raises StoreError."""

    def admit_runners(self, key: RunnerKey) -> None:
        """Once started."""

    def stored(self) -> Deferred[Any]: ...

    def halt(self) -> None:
        """Store nothing more, so that nobody loses time or a seat to the stop."""

    def close(self) -> None: ...


class Alone:
    forward = None

    def __init__(
        self,
        reactor: Any,
        db: str,
        settings: Settings,
        games: Shelf,
        in_thread: InThread,
        pool: Pool,
        courier: Courier,
    ) -> None:
        if is_postgres(db):
            open_store(db).close()
        else:
            files.check(db)
        self._reactor, self._db, self._thread = reactor, db, Thread(reactor, "store")
        self._storage = _Guarded(self._thread, self._give_way)
        self._running_time = RunningTime(reactor)
        allowed = settings.limits, settings.policy
        self.hub = LoneHub(
            reactor, self._storage, in_thread, pool.think, games, *allowed, self._running_time
        )
        self.hub.courier, self.referee = courier, self.hub.referee
        self._heart = LoopingCall(self._beat)

    def start(self) -> None:
        self._storage.store = store = open_store(self._db)
        self.hub.lobby.restore(store.snapshot())
        self._thread.start()
        self._running_time.start()
        if is_postgres(self._db):
            self._heart.start(1)

    def admit_runners(self, key: RunnerKey) -> None:
        self.hub.runtime.store(key)
        self.hub.runtime.settle()

    def stored(self) -> Deferred[None]:
        return self.hub.stored()

    def halt(self) -> None:
        self.hub.gate.close()
        self._running_time.stop()
        if self._heart.running:
            self._heart.stop()

    def close(self) -> None:
        self._thread.stop(self._storage.store.close)

    def _beat(self) -> None:
        """A commit renews the lease, and finds out whether PostgreSQL is there."""
        if not self.hub.gate.shut_for():
            self.hub.runtime.store(Heartbeat())
            self.hub.runtime.settle()

    def _give_way(self) -> None:
        logs.error("fenced", "Another gamelobby has taken over the database, so this one stops")
        self.halt()
        atexit.register(os._exit, 1)  # twistd has no other way to a status that is not 0.
        self._reactor.stop()


class _Guarded(ThreadedStore):
    def __init__(self, thread: Thread, on_fenced: Any) -> None:
        super().__init__(thread)
        self._on_fenced = on_fenced

    def commit(self, records: list[Record]) -> Deferred[None]:
        return super().commit(records).addErrback(self._check)

    def _check(self, failure: Any) -> Any:
        if failure.check(files.Fenced):
            self._on_fenced()
        return failure
