"""A short way between a plain socket and its protocol, in both directions.

Twisted wraps each read in a context for its log, and holds each write until the reactor finds
the socket writable. Together those cost more than a move does. The transport stays in charge of
all that is rare: an end, an error, and whatever the socket does not take at once.
"""

import select
from contextlib import suppress
from socket import socket
from typing import Any, Protocol

from twisted.internet.interfaces import IReadDescriptor
from twisted.internet.tcp import Connection
from zope.interface import implementer

from gamelobby.common import logs

_SHORT_BYTES, _LONG_BYTES = 256, 1 << 16
"""Python allocates all that a read asks for, and is far quicker at it below 512 bytes."""
_AT_A_TIME = 64
_BUFFERS = ("dataBuffer", "_tempDataLen")


def bare_socket(transport: Any) -> socket | None:
    """None under TLS or a proxy's layer, and in a Twisted that `is_drained` cannot read."""
    if not isinstance(transport, Connection) or transport.TLS:
        return None
    return transport.getHandle() if all(hasattr(transport, name) for name in _BUFFERS) else None


def is_drained(transport: Any) -> bool:
    """Twisted has no public way to ask."""
    return not any(getattr(transport, name) for name in _BUFFERS)


class Taker(Protocol):
    transport: Any
    bare: Any
    """Its transport's socket."""

    def dataReceived(self, data: bytes) -> None: ...


@implementer(IReadDescriptor)
class Readers:
    """Sockets that the reactor watches as one. Where there is no epoll, it takes none."""

    def __init__(self, reactor: Any) -> None:
        self._reactor = reactor
        self._epoll: select.epoll | None = None
        self._takers: dict[int, Taker] = {}

    def adopt(self, taker: Taker) -> int | None:
        """Read in place of its transport. The result is what `drop` takes."""
        if not hasattr(select, "epoll"):
            return None
        if self._epoll is None:  # Not sooner, since twistd forks after the service is made.
            self._epoll = select.epoll()
            self._reactor.addReader(self)
        descriptor: int = taker.bare.fileno()
        self._epoll.register(descriptor, select.EPOLLIN)
        taker.transport.pauseProducing()
        self._takers[descriptor] = taker
        return descriptor

    def drop(self, descriptor: int | None, taker: Taker) -> None:
        """From now on nobody reads, until its transport is told to resume producing."""
        if descriptor is not None and self._epoll and self._takers.get(descriptor) is taker:
            del self._takers[descriptor]
            with suppress(OSError, ValueError):  # A closed socket has left by itself.
                self._epoll.unregister(descriptor)

    def doRead(self) -> None:
        assert self._epoll is not None
        ready = self._epoll.poll(0)
        for first in range(0, len(ready), _AT_A_TIME):
            for descriptor, taker, data in self._read(ready[first : first + _AT_A_TIME]):
                try:
                    taker.dataReceived(data)
                except Exception:
                    logs.failure("A connection's input could not be handled")
                    self.drop(descriptor, taker)
                    taker.transport.abortConnection()

    def _read(self, ready: list[tuple[int, int]]) -> list[tuple[int, Taker, bytes]]:
        """Many at once: the kernel and the interpreter both run faster if they seldom alternate."""
        takers, found = self._takers, []
        for descriptor, _ in ready:
            if (taker := takers.get(descriptor)) is None:  # An earlier one's command dropped it.
                continue
            try:
                data = taker.bare.recv(_SHORT_BYTES)
                if len(data) == _SHORT_BYTES:
                    with suppress(BlockingIOError):
                        data += taker.bare.recv(_LONG_BYTES)
            except BlockingIOError:
                continue
            except OSError:
                self.drop(descriptor, taker)
                taker.transport.abortConnection()
                continue
            if data:
                found.append((descriptor, taker, data))
            else:
                self.drop(descriptor, taker)
                taker.transport.resumeProducing()  # It will find the end for itself.
        return found

    def fileno(self) -> int:
        return self._epoll.fileno() if self._epoll else -1

    def logPrefix(self) -> str:
        return "-"

    def connectionLost(self, reason: object) -> None:
        if self._epoll:
            self._epoll.close()
