"""The line protocol: one connection, speaking text to a person or JSON to a program."""

from typing import Any

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IDelayedCall, IHalfCloseableProtocol
from twisted.internet.protocol import ServerFactory, connectionDone
from twisted.logger import Logger
from twisted.protocols.basic import LineReceiver
from twisted.python.failure import Failure
from zope.interface import implementer

from gamelobby.events import Bye, Event
from gamelobby.replies import Mode

from .hub import Hub
from .telnet import Framer, edited
from .text import Narrator

_SHARE = 32
"""How many lines a connection may send before it waits for their answers."""
_CLOSING_SECONDS = 3
_log = Logger("gamelobby")


@implementer(IHalfCloseableProtocol)
class LobbyProtocol(LineReceiver):
    delimiter = b"\n"
    transport: Any

    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._framer = Framer(hub.limits.max_line_bytes, self._write)
        self.MAX_LENGTH = hub.limits.max_line_bytes + 1  # The framer lets no longer line through.
        self._narrator = Narrator(hub.lobby.hall.menu)
        self._json = False
        self._output: list[bytes] = []
        self._unanswered = 0
        self._waits = 0
        self._unread: int | None = None
        """Bytes written since the socket's buffer filled, or None while it has room."""
        self._closing: IDelayedCall | None = None

    def connectionMade(self) -> None:
        try:
            self.transport.setTcpNoDelay(True)
            self.transport.setTcpKeepAlive(True)
        except (AttributeError, OSError):
            pass  # A Unix socket has neither setting.
        self.transport.registerProducer(self, True)
        self._session = self._hub.attach(self)
        self._write(self._narrator.encode(self._hub.lobby.greeting()))

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self.connected = 0
        if self._closing and self._closing.active():
            self._closing.cancel()
        self._hub.detach(self._session)

    # Input.

    def dataReceived(self, data: bytes) -> None:
        if not self._closing:
            LineReceiver.dataReceived(self, self._framer.feed(data))

    def lineReceived(self, line: bytes) -> None:
        lobby, limit = self._hub.lobby, self._hub.limits.max_line_bytes
        if len(line) > limit:
            message = f"That line is over the limit of {limit} bytes. Send a shorter one."
            lobby.refuse(self._session, "line_too_long", message)
        elif (text := _decoded(line)) is None:
            message = "That line is not UTF-8. Set your terminal to UTF-8 and send it again."
            lobby.refuse(self._session, "bad_encoding", message)
        elif text.strip() and (later := lobby.handle(self._session, text)):
            self._wait_for(Deferred.fromCoroutine(self._hub.finish(self._session, later)))
        self._unanswered += 1
        if self._unanswered >= _SHARE:
            self._unanswered = 0
            self._wait_for(self._hub.stored())

    def readConnectionLost(self) -> None:
        self._hub.stored().addCallback(lambda _: self._close())

    def writeConnectionLost(self) -> None:
        pass

    def _wait_for(self, done: Deferred[None]) -> None:
        self._hold()
        done.addCallback(lambda _: self._let_go())

    def _hold(self) -> None:
        """Read no more lines, until each hold is let go."""
        self._waits += 1
        LineReceiver.pauseProducing(self)

    def _let_go(self) -> None:
        self._waits -= 1
        if not self._waits and self.connected:
            LineReceiver.resumeProducing(self)

    # Output.

    def deliver(self, event: Event) -> None:
        if self._closing:
            return
        if type(event) is Mode:
            self._json, self._narrator.colour = event.mode == "json", event.colour
        if self._json:
            self._narrator.observe(event)
            self._output.append(self._hub.json_line(event))
        else:
            self._output.append(self._narrator.tell(event))
        if type(event) is Bye:
            self._close()

    def flush(self) -> None:
        self._unanswered = 0
        data = b"".join(self._output)
        self._output.clear()
        self._write(data)

    def _write(self, data: bytes) -> None:
        # One long listing may fill the buffer. Only what piles up behind it counts as unread.
        if self._unread is not None:
            self._unread += len(data)
            if self._unread > (limit := self._hub.limits.max_unread_bytes):
                _log.warn("Dropping a connection at the limit of {n} unread bytes.", n=limit)
                self._unread = 0
                self.transport.abortConnection()
                return
        self.transport.write(data)

    def pauseProducing(self) -> None:
        """The transport's buffer is full, so no more commands are read until it drains."""
        if self._unread is None:
            self._unread = 0
            self._hold()

    def resumeProducing(self) -> None:
        if self._unread is not None:
            self._unread = None
            self._let_go()

    def stopProducing(self) -> None:
        pass

    def _close(self) -> None:
        if self._closing or not self.connected:
            return
        self.flush()
        self._closing = self._hub.clock.callLater(_CLOSING_SECONDS, self.transport.abortConnection)
        self.transport.unregisterProducer()
        self.transport.loseConnection()


class LobbyFactory(ServerFactory):
    noisy = False

    def __init__(self, hub: Hub) -> None:
        self._hub = hub

    def buildProtocol(self, addr: object) -> LobbyProtocol:
        return LobbyProtocol(self._hub)


def _decoded(line: bytes) -> str | None:
    try:
        return edited(line.decode().removeprefix("\ufeff"))
    except UnicodeDecodeError:
        return None
