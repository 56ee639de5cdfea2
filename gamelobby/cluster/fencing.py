"""The store as a role sees it: a write needs the leases of its node and of its host."""

from collections.abc import Callable
from typing import TypeVar

from attrs import frozen
from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorTime
from twisted.internet.task import deferLater

from gamelobby.lobby.journal import Archive
from gamelobby.match.records import Record
from gamelobby.net.driver import Storage
from gamelobby.store.files import Fenced

from .pulse import Pulse

_T = TypeVar("_T")
_RETRY_SECONDS = 0.2
_SLOW_SECONDS = 0.1
"""A commit that takes longer, with its retries, stops play time."""


@frozen(eq=False)
class PatientStorage:
    """Storage that waits out a fenced write, which is one refused for want of a lease.

    That is no fault of the database, and this node may well still have its own lease: the host
    may have just stopped, or not yet be back from an outage. So the write is tried again until it
    lands, or until the node has heard of the change and has retired the role.
    """

    storage: Storage
    clock: IReactorTime
    pulse: Pulse
    is_current: Callable[[], bool]
    """Whether the node still believes in both leases."""
    on_doubt: Callable[[], object]

    def commit(self, records: list[Record]) -> Deferred[None]:
        return Deferred.fromCoroutine(self._commit(records))

    def query(self, ask: Callable[[Archive], _T]) -> Deferred[_T]:
        return self.storage.query(ask)

    async def _commit(self, records: list[Record]) -> None:
        self.pulse.begin_wait(self, _SLOW_SECONDS)
        while self.is_current():
            try:
                await self.storage.commit(records)
            except Fenced:
                self.on_doubt()
                await deferLater(self.clock, _RETRY_SECONDS)
            else:
                self.pulse.end_wait(self)
                return
        raise Fenced
