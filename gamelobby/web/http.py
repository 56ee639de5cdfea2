"""HTTP as this server speaks it: bounded, with strict headers, and able to become a WebSocket."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from twisted.internet.protocol import Protocol, connectionDone
from twisted.protocols.policies import ProtocolWrapper
from twisted.python.failure import Failure
from twisted.web.http import HTTPChannel
from twisted.web.resource import Resource
from twisted.web.server import Request

from gamelobby.net.addresses import Headcount, address_of

PLAIN = "text/plain; charset=utf-8"
_HEADERS = {
    "content-security-policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'",
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
    "cache-control": "no-store",
    "server": "gamelobby",
}


def respond(request: Any, status: int, body: str | bytes, content_type: str = PLAIN) -> bytes:
    request.setResponseCode(status)
    request.setHeader("content-type", content_type)
    return body.encode() if isinstance(body, str) else body


class Text(Resource):
    def __init__(self, page: Callable[[], tuple[int, str]], content_type: str = PLAIN) -> None:
        Resource.__init__(self)
        self._page, self._content_type = page, content_type

    def render_GET(self, request: Request) -> bytes:
        return respond(request, *self._page(), self._content_type)


class StrictRequest(Request):
    def render(self, resource: Any) -> None:
        for name, value in _HEADERS.items():
            self.responseHeaders.setRawHeaders(name, [value])
        Request.render(self, resource)

    def handleContentChunk(self, data: bytes) -> None:
        """Twisted would spool a body of any size to disk, and no page takes one."""
        transport: Any = self.transport
        transport.abortConnection()


class Channel(HTTPChannel):
    transport: Any

    def __init__(self, headcount: Headcount) -> None:
        HTTPChannel.__init__(self)
        self._headcount = headcount
        self._successor: Protocol | None = None

    def hand_over(self, successor: Protocol) -> None:
        """Give the connection to another protocol, which does its own counting.

        The transport forgets this channel, which is then freed with its request and headers.
        """
        transport, self._successor = self.transport, successor
        transport.unregisterProducer()
        transport.resumeProducing()
        self.connectionLost()
        if isinstance(transport, ProtocolWrapper):  # TLS, or a proxy's layer.
            transport.wrappedProtocol = successor
        else:
            transport.protocol = successor
        successor.makeConnection(transport)

    def connectionMade(self) -> None:
        HTTPChannel.connectionMade(self)
        self._address = address_of(self.transport.getPeer())
        if self._address and not self._headcount.enter(self._address):
            self.transport.abortConnection()

    def rawDataReceived(self, data: bytes) -> None:
        if self._successor:  # These bytes came in the same read as the handshake.
            self._successor.dataReceived(data)
        else:
            HTTPChannel.rawDataReceived(self, data)

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        HTTPChannel.connectionLost(self, reason)
        self.requests.clear()
        if self._address:
            self._headcount.leave(self._address)
            self._address = None


def client_address(request: Any, *, proxied: bool, has_public_url: bool) -> str | None:
    """A proxy on this machine, in front of a public URL, is believed about who its client is."""
    address = address_of(request.channel.transport.getPeer(), named_by_proxy=proxied)
    forwarded = request.requestHeaders.getRawHeaders("x-forwarded-for")
    if address is None and has_public_url and forwarded:
        peer = SimpleNamespace(host=forwarded[-1].rpartition(",")[2].strip())
        return address_of(peer, named_by_proxy=True)
    return address
