"""A connection to Redis that redis-py has opened, and that the reactor reads and writes.

redis-py knows the addresses, TLS and logging in. But it blocks, and to hand a packet to a thread
and back costs more than a move does.
"""

import ssl
from collections.abc import Callable
from contextlib import suppress
from socket import socket
from typing import Any

import hiredis
from twisted.internet.interfaces import IReadWriteDescriptor
from zope.interface import implementer

_NOT_YET = (BlockingIOError, ssl.SSLWantReadError, ssl.SSLWantWriteError)
_READ_BYTES = 1 << 16


@implementer(IReadWriteDescriptor)
class Wire:
    def __init__(
        self,
        reactor: Any,
        connection: Any,
        on_reply: Callable[[Any], object],
        on_fault: Callable[[str], object],
    ) -> None:
        """`on_fault` must close this wire."""
        self._reactor, self._connection = reactor, connection
        self._on_reply, self._on_fault = on_reply, on_fault
        self._socket: socket = connection._sock  # redis-py has no public way to it.
        self._socket.setblocking(False)
        self._reader, self._unsent = hiredis.Reader(), bytearray()
        reactor.addReader(self)

    def send(self, *command: str | bytes) -> None:
        was_waiting = bool(self._unsent)
        self._unsent += hiredis.pack_command(command)  # type: ignore[arg-type]
        if not was_waiting:
            self.doWrite()

    def close(self, patience: float = 0) -> None:
        """Wait up to `patience` seconds for what was sent to leave."""
        self._reactor.removeReader(self)
        self._reactor.removeWriter(self)
        if patience and self._unsent:
            with suppress(OSError):
                self._socket.settimeout(patience)
                self._socket.sendall(self._unsent)
        self._connection.disconnect()

    def doWrite(self) -> None:
        try:
            with suppress(*_NOT_YET):
                del self._unsent[: self._socket.send(self._unsent)]
        except OSError as error:
            self._on_fault(str(error))
        else:
            (self._reactor.addWriter if self._unsent else self._reactor.removeWriter)(self)

    def doRead(self) -> None:
        """Read all that has come, since Redis drops a subscriber that falls behind."""
        try:
            while data := self._socket.recv(_READ_BYTES):
                self._reader.feed(data)
            self._on_fault("it closed the connection")
        except _NOT_YET:
            while self.fileno() >= 0 and (reply := self._reader.gets()) is not False:
                self._on_reply(reply)
        except OSError as error:
            self._on_fault(str(error))

    def fileno(self) -> int:
        return self._socket.fileno()

    def logPrefix(self) -> str:
        return "-"

    def connectionLost(self, reason: Any) -> None:
        self._on_fault(reason.getErrorMessage())
