"""A runner's connection. It is never resumed, since its leases and uploads end with it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from threading import Event, Lock, Thread

from msgspec.json import encode

from gamelobby.client import LobbyError, connect
from gamelobby.contest.course_replies import Delivery, Job

_RENEWALS_IN_A_LEASE = 4


class Link:
    """Each method raises LobbyError."""

    def __init__(self, address: str, token: str) -> None:
        self.address = address
        self._lobby = connect(address, token=token, reconnect=0)
        self._lock = Lock()

    def close(self) -> None:
        self._lobby._hang_up()

    def lease(self, declined: Iterable[int | str]) -> Job | None:
        with self._lock:
            return self._lobby.lease(*declined)

    def fetch(self, version: int) -> bytes:
        with self._lock:
            return self._lobby.fetch(version)

    def deliver(self, job: Job, delivery: Delivery) -> None:
        with self._lock:
            self._lobby.upload(encode(delivery))
            self._lobby.deliver(job.lease)

    def give_up(self, job: Job, cause: str) -> None:
        with self._lock:
            self._lobby.giveup(job.lease, cause[:500])

    @contextmanager
    def holding(self, job: Job) -> Iterator[None]:
        """Renew its lease during the block. If that fails, the delivery will say so."""
        is_done = Event()

        def renew() -> None:
            with suppress(LobbyError):
                while not is_done.wait(job.seconds / _RENEWALS_IN_A_LEASE):
                    with self._lock:
                        self._lobby.renew(job.lease)

        Thread(target=renew, daemon=True).start()
        try:
            yield
        finally:
            is_done.set()
