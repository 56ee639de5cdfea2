"""A short way between a plain socket and its protocol, in both directions.

Twisted wraps each read in a context for its log, and holds each write until the reactor finds
the socket writable. Together those cost more than a move does. The transport stays in charge of
all that is rare: an end, an error, and whatever the socket does not take at once.
"""

import select
from collections.abc import Callable
from contextlib import suppress
from socket import socket
from typing import Any

from twisted.internet.interfaces import IReadDescriptor
from twisted.internet.tcp import Connection
from zope.interface import implementer

from gamelobby import _logs

_READ_BYTES = 1 << 16


def bare_socket(transport: Any) -> socket | None:
    """None under TLS or a proxy's layer, and in a Twisted that `is_drained` cannot read."""
    if not isinstance(transport, Connection) or transport.TLS:
        return None
    is_known = hasattr(transport, "dataBuffer") and hasattr(transport, "_tempDataLen")
    return transport.getHandle() if is_known else None


def is_drained(transport: Any) -> bool:
    """Twisted has no public way to ask."""
    return not (transport.dataBuffer or transport._tempDataLen)


@implementer(IReadDescriptor)
class Readers:
    """Sockets that the reactor watches as one. Where there is no epoll, it takes none."""

    def __init__(self, reactor: Any) -> None:
        self._reactor = reactor
        self._epoll: select.epoll | None = None
        self._takers: dict[int, tuple[Callable[[int], bytes], Callable[[bytes], None], Any]] = {}
        self._descriptors: dict[Any, int] = {}

    def adopt(self, transport: Any, take: Callable[[bytes], None]) -> None:
        """Read for a transport that is reading, and that has a bare socket."""
        if not hasattr(select, "epoll"):
            return
        if self._epoll is None:  # Not sooner, since twistd forks after the service is made.
            self._epoll = select.epoll()
            self._reactor.addReader(self)
        bare = transport.getHandle()
        self._epoll.register(bare, select.EPOLLIN)
        transport.pauseProducing()
        self._descriptors[transport] = bare.fileno()
        self._takers[bare.fileno()] = bare.recv, take, transport

    def drop(self, transport: Any) -> None:
        """From now on nobody reads it, until it is told to resume producing."""
        if (descriptor := self._descriptors.pop(transport, None)) is not None and self._epoll:
            del self._takers[descriptor]
            with suppress(OSError, ValueError):  # A closed socket has left by itself.
                self._epoll.unregister(descriptor)

    def doRead(self) -> None:
        assert self._epoll is not None
        takers = self._takers
        for descriptor, _ in self._epoll.poll(0):
            if descriptor not in takers:  # An earlier one's command has dropped it.
                continue
            receive, take, transport = takers[descriptor]
            try:
                if data := receive(_READ_BYTES):
                    take(data)
                    continue
            except BlockingIOError:
                continue
            except Exception as error:
                if not isinstance(error, OSError):
                    _logs.failure("A connection's input could not be handled")
                transport.abortConnection()
            self.drop(transport)
            transport.resumeProducing()  # It will find the end for itself.

    def fileno(self) -> int:
        return self._epoll.fileno() if self._epoll else -1

    def logPrefix(self) -> str:
        return "-"

    def connectionLost(self, reason: object) -> None:
        if self._epoll:
            self._epoll.close()
