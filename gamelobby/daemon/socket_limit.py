"""Turning connections away where the reactor can watch only so many sockets.

Twisted's default on Windows and macOS is `select`. Past its limit, every turn of the reactor
fails, and nobody is served again.
"""

import socket
import sys
from contextlib import suppress
from typing import Any

from msgspec.json import encode
from twisted.internet.protocol import Protocol, connectionDone
from twisted.internet.selectreactor import SelectReactor

from gamelobby.common import logs
from gamelobby.events import Bye

MOST_WITH_SELECT = 500 if sys.platform == "win32" else 800
"""Windows' select takes 512 sockets. Any other takes descriptors below 1,024, of which files, house
bots and those who are being turned away have their share."""
SELECT_IS_DEFAULT = sys.platform in ("win32", "darwin")

_MESSAGE = f"The server is at its limit of {MOST_WITH_SELECT} connections. Try again later."
LINE_FAREWELL = b"%s\r\n%s\r\n" % (_MESSAGE.encode(), encode(Bye("too_many_connections", _MESSAGE)))
"""It has had no chance to choose a mode, so it is told in both."""
WEB_FAREWELL = (
    "HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\nContent-Type: text/plain\r\n"
    f"Content-Length: {len(_MESSAGE)}\r\n\r\n{_MESSAGE}"
).encode()

_LINGER_SECONDS, _MOST_LINGERING = 1, 64
_QUIET_SECONDS = 60


class SocketLimit:
    """One count of connections for all the ports of a daemon."""

    def __init__(self, reactor: Any) -> None:
        self.applies = isinstance(reactor, SelectReactor)
        self._reactor = reactor
        self._served: set[object] = set()
        self._lingering = 0
        self._quiet_until = 0.0

    def guard(self, port: Any, farewell: bytes) -> None:
        """`farewell` is all that a connection past the limit is sent."""
        if not (self.applies and hasattr(port, "transport")):
            return
        served, build = self._served, port.factory.buildProtocol
        plain_transport: Any = port.transport

        class Counted(plain_transport):  # type: ignore[misc]
            def __init__(self, sock: socket.socket, protocol: Protocol, *others: Any) -> None:
                super().__init__(sock, protocol, *others)
                if not isinstance(protocol, _TurnedAway):
                    served.add(self)

            def connectionLost(self, reason: Any) -> None:
                served.discard(self)
                super().connectionLost(reason)

        def build_if_there_is_room(address: object) -> Any:
            return build(address) if len(served) < MOST_WITH_SELECT else _TurnedAway(self, farewell)

        port.transport, port.factory.buildProtocol = Counted, build_if_there_is_room

    def turn_away(self, transport: Any, farewell: bytes) -> None:
        """The reactor never watches this socket."""
        self._log()
        transport.stopReading()
        with suppress(OSError):
            transport.getHandle().send(farewell)
            transport.getHandle().shutdown(socket.SHUT_WR)
        self._lingering += 1
        if self._lingering > _MOST_LINGERING:
            self._close(transport)
        else:  # A closed socket answers the client's first line with a reset, which loses ours.
            self._reactor.callLater(_LINGER_SECONDS, self._close, transport)

    def _close(self, transport: Any) -> None:
        self._lingering -= 1
        with suppress(OSError):
            transport.getHandle().recv(1 << 16)
        transport.connectionLost(connectionDone)

    def _log(self) -> None:
        if (now := self._reactor.seconds()) >= self._quiet_until:
            self._quiet_until = now + _QUIET_SECONDS
            template = "At this reactor's limit of {limit} connections, so new ones are turned away"
            logs.error("no_descriptors", template, limit=MOST_WITH_SELECT)


class _TurnedAway(Protocol):
    def __init__(self, limit: SocketLimit, farewell: bytes) -> None:
        self._limit, self._farewell = limit, farewell

    def connectionMade(self) -> None:
        self._limit.turn_away(self.transport, self._farewell)
