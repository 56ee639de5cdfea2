"""A LineReceiver that stays bounded: in what it buffers, and in its share of the reactor."""

from contextlib import suppress
from time import perf_counter
from typing import Any

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IHalfCloseableProtocol
from twisted.internet.protocol import connectionDone
from twisted.protocols.basic import LineReceiver
from twisted.python.failure import Failure
from zope.interface import implementer

from gamelobby.common import logs
from gamelobby.common.sockets import socket_under, tune
from gamelobby.common.timers import Timer

from .hub import Hub

_SHARE_SECONDS = 0.005
_CLOSING_SECONDS = 3


@implementer(IHalfCloseableProtocol)
class BoundedLineReceiver(LineReceiver):
    """Reading pauses, and no line is ever refused, when a connection has had its share."""

    # Twisted's own too. With so many in a dictionary, that would be a quarter of a player's cost.
    __slots__ = (
        *("_buffer", "_busyReceiving", "connected", "paused", "transport"),
        *("_closing", "_holds", "_hub", "_input_ended", "_lines", "_reading", "_seconds"),
        "_unread",
    )
    delimiter = b"\n"
    transport: Any

    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._holds = 0
        self._reading = True
        self._input_ended = False
        self._lines = 0
        self._seconds = 0.0
        """Lines and time used since this connection was last answered."""
        self._unread: int | None = None
        """Bytes written since the transport's buffer filled, or None while it has room."""
        self._closing: Timer | None = None
        self._buffer, self._busyReceiving, self.paused = b"", False, False
        self.connected, self.transport = 0, None

    def handle(self, line: bytes) -> None:
        raise NotImplementedError

    def connectionMade(self) -> None:
        with suppress(AttributeError, OSError):  # A Unix socket has no such settings.
            tune(socket_under(self.transport))
        self.transport.registerProducer(self, True)

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self.connected = 0
        if self._closing:
            self._closing.cancel()

    def dataReceived(self, data: bytes) -> None:
        if self._closing:
            return
        if self._hub.is_backed_up():
            self.wait_for(self._hub.stored())
        # Not as soon as a hold begins: TLS begins with one, and must read to finish its handshake.
        if self.paused and self._reading:
            self._reading = False
            self.transport.pauseProducing()
        LineReceiver.dataReceived(self, data)

    def lineReceived(self, line: bytes) -> None:
        began = perf_counter()
        self.handle(line)
        self._lines += 1
        self._seconds += perf_counter() - began
        if self._lines >= self._hub.limits.commands_in_flight or self._seconds > _SHARE_SECONDS:
            self.end_share()

    def end_share(self) -> None:
        self.answered()
        self.wait_for(self._all_answered())

    def readConnectionLost(self) -> None:
        self._input_ended = True
        if not self.paused:
            self._all_answered().addCallback(self._close_unless_held)

    def _close_unless_held(self, _: None) -> None:
        """A long reply may still be in the making. The end of that hold closes instead."""
        if not self.paused:
            self.close()

    def _all_answered(self) -> Deferred[None]:
        return self._hub.stored()

    def writeConnectionLost(self) -> None:
        pass

    def answered(self) -> None:
        self._lines, self._seconds = 0, 0.0

    def wait_for(self, done: Deferred[None]) -> None:
        """Read no more lines until `done` fires."""
        self._hold()
        done.addCallback(lambda _: self._let_go())

    def send(self, data: bytes) -> None:
        if self._closing:
            return
        # One long listing may fill the buffer. Only what piles up behind it counts as unread.
        if self._unread is not None:
            self._unread += len(data)
            if self._unread > (limit := self._hub.limits.max_unread_bytes):
                template = "A connection is dropped at the limit of {limit} unread bytes"
                logs.warn("unread_output", template, limit=limit)
                self._hub.counts["dropped", "unread_output"] += 1
                self._unread = 0
                self._closing = self._hub.call_later(0, self._abort)
                return
        self.transport.write(data)

    write = send
    """What sends lines. A protocol that puts them in frames overrides it."""

    def close(self) -> None:
        """Send what is written and close, but do not wait long for a peer that does not read."""
        if self.connected and not self._closing:
            self._closing = self._hub.call_later(_CLOSING_SECONDS, self._abort)
            self.transport.unregisterProducer()
            self.transport.loseConnection()

    # The transport calls these, as its buffer fills and drains.

    def pauseProducing(self) -> None:
        if self._unread is None:
            self._unread = 0
            self._hold()

    def resumeProducing(self) -> None:
        if self._unread is not None:
            self._unread = None
            self._let_go()

    def stopProducing(self) -> None:
        pass

    def _hold(self) -> None:
        self._holds += 1
        self.paused = True

    def _let_go(self) -> None:
        self._holds -= 1
        if self._holds or not self.connected:
            return
        self.paused = False
        self.dataReceived(b"")
        if self.paused or self._closing:
            return
        if self._input_ended:
            self.readConnectionLost()
        elif not self._reading:
            self._reading = True
            self.transport.resumeProducing()

    def _abort(self) -> None:
        self.transport.abortConnection()
