"""The client for Twisted: the calls of `gamelobby.client.Lobby`, returning Deferreds."""

from collections.abc import Coroutine
from typing import Any, TypeVar, Unpack

from twisted.internet.defer import Deferred
from twisted.internet.endpoints import HostnameEndpoint, connectProtocol, wrapClientTLS
from twisted.internet.error import ConnectError, DNSLookupError
from twisted.internet.protocol import Protocol, connectionDone
from twisted.python.failure import Failure

from gamelobby.common.server_address import DEFAULT_ADDRESS, Address, Addresses
from gamelobby.common.sockets import socket_under, tune

from ._calls import AsyncCalls
from ._conversation import CONNECT_SECONDS, Conversation, Settings
from ._core import Core
from ._operation import TwistedFront
from ._values import Disconnected

__all__ = ["Lobby", "connect"]

_T = TypeVar("_T")


class Lobby(AsyncCalls, TwistedFront):
    """A connection on which any number of calls may be under way at once."""

    @staticmethod
    def _run(coroutine: Coroutine[Any, Any, _T]) -> Deferred[_T]:
        return Deferred.fromCoroutine(coroutine)


def connect(
    reactor: Any, address: Addresses = DEFAULT_ADDRESS, **settings: Unpack[Settings]
) -> Deferred[Lobby]:
    """Connect to the server at HOST:PORT, or at any of a list, and log in."""
    conversation = Conversation(_Link(reactor), address, **settings)
    return Deferred.fromCoroutine(conversation.open()).addCallback(lambda _: Lobby(conversation))


class _Socket(Protocol):
    transport: Any

    def __init__(self, link: "_Link", core: Core) -> None:
        self._link = link
        self.core: Core | None = core
        """None once the link has let go of this socket."""

    def dataReceived(self, data: bytes) -> None:
        if self.core:
            self.core.feed(data)
            self.transport.write(self.core.take_outgoing())
            self._link.wake()

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        if self.core:
            message = f"The connection to the server was lost: {reason.getErrorMessage()}"
            self.core.lost(Disconnected("lost", message))
            self._link.wake()


class _Link:
    def __init__(self, reactor: Any) -> None:
        self._reactor = reactor
        self._socket: _Socket | None = None
        self._waiters: dict[Deferred[None], None] = {}

    async def open(self, address: Address, core: Core) -> None:
        endpoint: Any = HostnameEndpoint(self._reactor, address.host, address.port, CONNECT_SECONDS)
        if address.tls:
            from twisted.internet.ssl import optionsForClientTLS  # It needs the tls extra.

            endpoint = wrapClientTLS(optionsForClientTLS(address.host), endpoint)
        try:
            socket = await connectProtocol(endpoint, _Socket(self, core))
        except (ConnectError, DNSLookupError) as error:
            raise OSError(str(error)) from error
        tune(socket_under(socket.transport))
        self._socket = socket

    def send(self, data: bytes) -> None:
        if self._socket:
            self._socket.transport.write(data)

    async def changed(self, seconds: float | None) -> None:
        waiter: Deferred[None] = Deferred()
        self._waiters[waiter] = None
        timer = None if seconds is None else self._reactor.callLater(seconds, self.wake)
        try:
            await waiter
        finally:
            self._waiters.pop(waiter, None)
            if timer and timer.active():
                timer.cancel()

    def wake(self) -> None:
        for waiter in list(self._waiters):
            if waiter in self._waiters:
                del self._waiters[waiter]
                waiter.callback(None)

    def close(self) -> None:
        if self._socket:
            self._socket.core = None
            self._socket.transport.loseConnection()
            self._socket = None

    def now(self) -> float:
        return float(self._reactor.seconds())
