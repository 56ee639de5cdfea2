"""The gate: nobody hears of what is not on disk.

It takes the lobby's outbox, commits its records, and only then lets its output through. One
commit is in flight at a time, and whatever happens meanwhile forms the next, so order is kept
and a busy server shares each disk write among many moves.
"""

from collections.abc import Callable

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorTime
from twisted.python.failure import Failure

from gamelobby.common import logs
from gamelobby.lobby.outbox import Outbox
from gamelobby.match.records import Record

_FIRST_RETRY, _LONGEST_RETRY = 0.1, 2.0
_SLOW_SECONDS = 0.1
"""A commit that takes longer stops the players' clocks."""


class Gate:
    def __init__(
        self,
        clock: IReactorTime,
        monotonic: Callable[[], float],
        take: Callable[[], Outbox],
        commit: Callable[[list[Record]], Deferred[None]],
        release: Callable[[Outbox], None],
    ) -> None:
        self._clock, self._take, self._commit, self._release = clock, take, commit, release
        self._monotonic = monotonic
        self._busy = self._wanted = self._closed = False
        self.fault: str | None = None
        """Why the gate is shut, while the store fails."""
        self.on_commit: Callable[[float], None] = lambda seconds: None
        self._shut_at: float | None = None
        self._stalled = 0.0

    def shut_for(self) -> float:
        """The seconds for which the commit under way has taken, retries included."""
        return 0 if self._shut_at is None else self._monotonic() - self._shut_at

    def stalled(self) -> float:
        """All the seconds for which slow commits have held everyone up."""
        return self._stalled + max(0, self.shut_for() - _SLOW_SECONDS)

    def kick(self) -> None:
        """Say that the outbox has something in it."""
        self._wanted = True
        if not self._busy:
            self._busy = True
            self._clock.callLater(0, self._next)

    def close(self) -> None:
        """Commit nothing more."""
        self._closed = True

    def _next(self) -> None:
        self._wanted = False
        self._try(self._take(), _FIRST_RETRY)

    def _try(self, outbox: Outbox, wait: float) -> None:
        if self._closed:
            return
        if outbox.records:
            if self._shut_at is None:
                self._shut_at = self._monotonic()
            self._commit(outbox.records).addCallbacks(
                lambda _: self._open(outbox), lambda failure: self._retry(failure, outbox, wait)
            )
        else:
            self._open(outbox)

    def _retry(self, failure: Failure, outbox: Outbox, wait: float) -> None:
        if self._closed:
            return
        if (cause := failure.getErrorMessage()) != self.fault:
            template = "Play is paused, since the database cannot be written: {cause}"
            logs.error("store_failed", template, cause=cause)
        self.fault = cause
        self._clock.callLater(wait, self._try, outbox, min(2 * wait, _LONGEST_RETRY))

    def _open(self, outbox: Outbox) -> None:
        if self._shut_at is not None:
            self.on_commit(self.shut_for())
            self._stalled, self._shut_at = self.stalled(), None
        if self.fault is not None:
            logs.info("store_back", "The database can be written again, and play goes on.")
            self.fault = None
        try:
            self._release(outbox)
        finally:
            self._busy = False
            if self._wanted:
                self.kick()
