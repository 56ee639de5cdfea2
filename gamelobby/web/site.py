"""The web port's routes. Health and metrics are answered from memory, whatever the store does."""

from collections.abc import Callable
from functools import partial
from typing import Any

from twisted.internet.interfaces import IHalfCloseableProtocol
from twisted.web.http import HTTPChannel
from twisted.web.resource import Resource
from twisted.web.server import Site
from zope.interface import implementer

from gamelobby.net.addresses import Headcount
from gamelobby.net.hub import Hub

from .api import Api, Forward
from .files import HTML, Folder, GameFolders, PageFiles, Starters, front_page
from .http import Channel, StrictRequest, Text, client_address
from .metrics import CONTENT_TYPE, Metrics
from .upgrade import Upgrade


class _Root(Resource):
    def __init__(self) -> None:
        Resource.__init__(self)

    def getChild(self, path: bytes, request: object) -> Folder:
        return Folder(None)


@implementer(IHalfCloseableProtocol)
class _HalfCloseableChannel(Channel):
    """It answers what a client asked before the end of its input, and then closes."""

    factory: Any
    _successor: Any
    _input_ended = False

    def readConnectionLost(self) -> None:
        self._input_ended = True
        if self._successor:
            self._successor.readConnectionLost()
        elif not self._handlingRequest:
            HTTPChannel.loseConnection(self)

    def writeConnectionLost(self) -> None:
        pass

    def requestDone(self, request: Any) -> None:
        HTTPChannel.requestDone(self, request)
        if self._input_ended:  # By the next turn, any pipelined request has been taken up.
            self.factory.reactor.callLater(0, self.readConnectionLost)


class WebSite(Site):
    noisy = False
    protocol: Any

    def __init__(
        self,
        hub: Hub,
        how_to_join: Callable[[], str],
        lan_url: Callable[[], str] = str,
        public_url: str = "",
        proxied: bool = False,
        forward: Forward | None = None,
    ) -> None:
        metrics, root = Metrics(hub), _Root()
        address_of = partial(client_address, proxied=proxied, has_public_url=bool(public_url))
        routes: dict[bytes, Any] = {
            b"": Text(lambda: (200, front_page(how_to_join())), HTML),
            b"static": PageFiles(),
            # A family's games have no files, and a stranger must not have them loaded.
            b"games": GameFolders(partial(dict.get, hub.lobby.menu.games)),
            b"starters": Starters(),
            b"ws": Upgrade(hub, public_url, proxied),
            b"api": Api(hub, lambda: public_url or lan_url(), address_of, forward),
            b"healthz": Text(lambda: _health(hub)),
            b"metrics": Text(lambda: (200, metrics.render()), CONTENT_TYPE),
        }
        for path, resource in routes.items():
            root.putChild(path, resource)
        Site.__init__(self, root, requestFactory=StrictRequest, timeout=30)
        # A browser loads the page over as many as six connections.
        headcount = Headcount(6 * hub.limits.max_address_connections)
        self.protocol = lambda: _HalfCloseableChannel(headcount)

    def acceptableProtocols(self) -> list[bytes]:
        return [b"http/1.1"]

    def log(self, request: object) -> None:
        """A health check every few seconds would drown the log."""


def _health(hub: Hub) -> tuple[int, str]:
    return (503, f"{trouble}\n") if (trouble := hub.trouble()) else (200, "ok\n")
