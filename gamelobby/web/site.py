"""The web port's pages. They are answered from memory, whatever state the store is in."""

from collections.abc import Callable
from typing import Any

from twisted.internet.protocol import connectionDone
from twisted.python.failure import Failure
from twisted.web.http import HTTPChannel
from twisted.web.resource import Resource
from twisted.web.server import Request, Site

from gamelobby.net.addresses import Headcount, address_of
from gamelobby.net.hub import Hub

from .metrics import CONTENT_TYPE, Metrics

_PLAIN = "text/plain; charset=utf-8"
_STUCK_SECONDS = 5


class _Text(Resource):
    def __init__(self, page: Callable[[], tuple[int, str]], content_type: str = _PLAIN) -> None:
        Resource.__init__(self)
        self._page, self._content_type = page, content_type

    def render_GET(self, request: Request) -> bytes:
        status, text = self._page()
        request.setResponseCode(status)
        request.setHeader(b"content-type", self._content_type)
        request.setHeader(b"x-content-type-options", b"nosniff")
        request.setHeader(b"cache-control", b"no-store")
        return text.encode()


class _Bodiless(Request):
    """Twisted would spool a body of any size to disk, and no page takes one."""

    def handleContentChunk(self, data: bytes) -> None:
        transport: Any = self.transport
        transport.abortConnection()


class _Channel(HTTPChannel):
    transport: Any

    def __init__(self, headcount: Headcount) -> None:
        HTTPChannel.__init__(self)
        self._headcount = headcount

    def connectionMade(self) -> None:
        HTTPChannel.connectionMade(self)
        self._address = address_of(self.transport.getPeer())
        if self._address and not self._headcount.enter(self._address):
            self.transport.abortConnection()

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        HTTPChannel.connectionLost(self, reason)
        if self._address:
            self._headcount.leave(self._address)


class WebSite(Site):
    noisy = False
    protocol: Any

    def __init__(self, hub: Hub, how_to_join: Callable[[], str]) -> None:
        metrics, root = Metrics(hub), Resource()
        root.putChild(
            b"", _Text(lambda: (200, f"This is a gamelobby server.\n\n{how_to_join()}\n"))
        )
        root.putChild(b"healthz", _Text(lambda: _health(hub)))
        root.putChild(b"metrics", _Text(lambda: (200, metrics.render()), CONTENT_TYPE))
        Site.__init__(self, root, requestFactory=_Bodiless, timeout=30)
        headcount = Headcount(hub.limits.max_address_connections)
        self.protocol = lambda: _Channel(headcount)

    def acceptableProtocols(self) -> list[bytes]:
        return [b"http/1.1"]

    def log(self, request: object) -> None:
        """A health check every few seconds would drown the log."""


def _health(hub: Hub) -> tuple[int, str]:
    if hub.gate.fault is not None:
        return 503, f"The database cannot be written: {hub.gate.fault}\n"
    if hub.gate.shut_for() > _STUCK_SECONDS:
        return 503, f"The database has not answered for {hub.gate.shut_for():.0f} seconds.\n"
    return 200, "ok\n"
