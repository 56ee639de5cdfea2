"""Twisted's transports, with a short way to the socket in both directions.

Twisted wraps each read in a context for its log, and holds each write until the reactor finds
the socket writable. Together those cost more than a move does. The short way is beneath every
protocol and layer, so WebSockets, TLS and proxies all take it. Twisted stays in charge of all
that is rare: an end, an error, and whatever the socket does not take at once.
"""

import select
import sys
from contextlib import suppress
from typing import Any

from twisted.internet import tcp
from twisted.internet.interfaces import IReadDescriptor
from twisted.python.failure import Failure
from zope.interface import implementer

from gamelobby.common import logs

_SHORT_BYTES, _LONG_BYTES = 256, 1 << 16
"""Python allocates all that a read asks for, and is far quicker at it below 512 bytes."""
_AT_A_TIME = 64
if sys.platform == "linux":
    _new_epoll, _ONLY_DATA = select.epoll, select.EPOLLIN
    _WATCHED = select.EPOLLIN | select.EPOLLPRI | select.EPOLLRDHUP | select.EPOLLET
else:  # There are no `Readers`.
    _new_epoll, _ONLY_DATA, _WATCHED = object, 0, 0


def take_short_way(port: Any) -> None:
    """Make a listening port give its connections a `DirectTransport`."""
    if issubclass(type(port), tcp.Port):  # That of a plugin or of the iocp reactor is not.
        readers = Readers(port.reactor) if hasattr(select, "epoll") else None
        port.transport = type("Transport", (DirectTransport, port.transport), {"readers": readers})


class DirectTransport(tcp.Connection):
    # Twisted's dictionary of attributes is large, and seldom in the processor's cache.
    __slots__ = ("_is_drained", "protocol", "socket")
    readers: "Readers | None"
    """What reads in the reactor's place. Only Linux has it."""

    def __init__(self, *arguments: Any) -> None:
        self._is_drained = True
        """Whether Twisted holds nothing unsent, so that the next bytes can go to the socket."""
        super().__init__(*arguments)

    def write(self, data: bytes) -> None:
        if self._is_drained:
            try:
                if (sent := self.socket.send(data)) == len(data):
                    return
                data = data[sent:]
            except OSError:
                pass  # Twisted will wait, or find the error.
        tcp.Connection.write(self, data)

    # Twisted calls these: the first two as its buffer begins to fill, and once it is empty.

    def startWriting(self) -> None:
        self._is_drained = False
        tcp.Connection.startWriting(self)

    def stopWriting(self) -> None:
        self._is_drained = bool(self.connected)
        tcp.Connection.stopWriting(self)

    def abortConnection(self) -> None:
        tcp.Connection.abortConnection(self)
        self._is_drained = False

    def startReading(self) -> None:
        if self.readers:
            self.readers.add(self)
        else:
            tcp.Connection.startReading(self)

    def stopReading(self) -> None:
        if self.readers:
            self.readers.remove(self)
        tcp.Connection.stopReading(self)


@implementer(IReadDescriptor)
class Readers:
    """The connections of a port, which the reactor watches as one.

    The kernel reports a socket when something comes to it, and does not look at it again. So one
    that may not have been read to its end must be watched anew.
    """

    def __init__(self, reactor: Any) -> None:
        self._reactor = reactor
        self._epoll: Any = None
        self._transports: list[tcp.Connection | None] = []
        """By descriptor. A dictionary would read three places in memory for each, not one."""

    def add(self, transport: tcp.Connection) -> None:
        if self._epoll is None:  # Not sooner, since twistd forks after the port is opened.
            self._epoll = _new_epoll()
            self._reactor.addReader(self)
        descriptor = transport.fileno()
        while len(self._transports) <= descriptor:
            self._transports.append(None)
        if self._transports[descriptor] is None:
            self._epoll.register(descriptor, _WATCHED)
            self._transports[descriptor] = transport

    def remove(self, transport: tcp.Connection) -> None:
        descriptor = transport.fileno()
        if 0 <= descriptor < len(self._transports) and self._transports[descriptor]:
            self._transports[descriptor] = None
            self._epoll.unregister(descriptor)

    def doRead(self) -> None:
        ready = self._epoll.poll(0)
        for first in range(0, len(ready), _AT_A_TIME):
            for transport, data in self._read(ready[first : first + _AT_A_TIME]):
                try:
                    transport.protocol.dataReceived(data)
                except Exception:
                    logs.failure("A connection's input could not be handled")
                    transport.abortConnection()

    def _read(self, ready: list[tuple[int, int]]) -> list[tuple[tcp.Connection, bytes]]:
        """Many at once: the kernel and the interpreter both run faster if they seldom alternate."""
        transports, found, only_data = self._transports, [], _ONLY_DATA
        for descriptor, reported in ready:
            if (transport := transports[descriptor]) is None:  # An earlier command closed it.
                continue
            try:
                data = transport.socket.recv(_SHORT_BYTES)
                # A read also stops short before an end, or before telnet's urgent byte.
                if len(data) == _SHORT_BYTES or reported != only_data:
                    self._epoll.modify(descriptor, _WATCHED)
                if len(data) == _SHORT_BYTES:
                    with suppress(BlockingIOError):
                        data += transport.socket.recv(_LONG_BYTES)
            except BlockingIOError:
                continue
            except OSError:
                transport.abortConnection()
                continue
            if data:
                found.append((transport, data))
            else:
                self.remove(transport)
                self._reactor.addReader(transport)  # Twisted will find the end for itself.
        return found

    def fileno(self) -> int:
        return int(self._epoll.fileno()) if self._epoll else -1

    def logPrefix(self) -> str:
        return "-"

    def connectionLost(self, reason: Failure) -> None:
        """The reactor stops, and ends every connection that it watches."""
        for transport in filter(None, self._transports):
            transport.connectionLost(reason)
        self._epoll.close()
        self._epoll = None
