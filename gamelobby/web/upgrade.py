"""`/ws`: the handshake, and which pages may open a WebSocket."""

import socket
from contextlib import suppress
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from twisted.web.resource import Resource
from twisted.web.server import NOT_DONE_YET
from wsproto import ConnectionType
from wsproto.events import AcceptConnection
from wsproto.handshake import H11Handshake
from wsproto.utilities import ProtocolError

from gamelobby.common import logs
from gamelobby.net.hub import Hub
from gamelobby.net.websocket import WebSocketProtocol

from .http import client_address, respond

_USUAL_PORTS = {"http": 80, "https": 443}


class Upgrade(Resource):
    isLeaf = True

    def __init__(self, hub: Hub, public_url: str, proxied: bool) -> None:
        Resource.__init__(self)
        self._hub, self._public_url, self._proxied = hub, public_url, proxied
        self._has_warned = False

    def render_GET(self, request: Any) -> bytes | int:
        origin = request.requestHeaders.getRawHeaders(b"origin", [None])[0]
        host = request.requestHeaders.getRawHeaders(b"host", [b""])[0]
        if origin is not None and not is_own_page(_text(origin), _text(host), self._public_url):
            self._warn_once(_text(origin))
            return respond(request, 403, "That page is not this server's. See --public-url.\n")
        handshake = H11Handshake(ConnectionType.SERVER)
        headers = request.requestHeaders.getAllRawHeaders()
        try:
            handshake.initiate_upgrade_connection(
                [(name, value) for name, values in headers for value in values], b"/ws"
            )
        except Exception as error:  # wsproto lets the errors of h11 and of decoding through.
            cause = error if isinstance(error, ProtocolError) else "a bad header"
            return respond(request, 400, f"This is for a WebSocket: {cause}\n")
        address = client_address(
            request, proxied=self._proxied, has_public_url=bool(self._public_url)
        )
        request.channel.transport.write(handshake.send(AcceptConnection()))
        is_browser = (request.getHeader(b"user-agent") or b"").startswith(b"Mozilla/")
        request.channel.hand_over(WebSocketProtocol(self._hub, address, is_browser=is_browser))
        return NOT_DONE_YET

    def _warn_once(self, origin: str) -> None:
        if not self._has_warned:
            self._has_warned = True
            template = "A page at {origin!r} was refused. If that is yours, give it as --public-url"
            logs.warn("foreign_origin", template, origin=origin[:100])


def is_own_page(origin: str, host: str, public_url: str) -> bool:
    """Matching the Host header is not enough: anyone can point a name of theirs at this machine."""
    try:
        scheme, name, _ = page = _origin(origin)
        if public_url and page == _origin(public_url):
            return True
        if not name or page != _origin(f"{scheme}://{host}"):
            return False
    except ValueError:
        return False
    with suppress(ValueError):
        ip_address(name)
        return True
    machine = socket.gethostname().lower()
    return name in ("localhost", machine, f"{machine.partition('.')[0]}.local")


def _origin(url: str) -> tuple[str, str | None, int | None]:
    parts = urlsplit(url)
    return parts.scheme, parts.hostname, parts.port or _USUAL_PORTS.get(parts.scheme)


def _text(header: bytes) -> str:
    return header.decode("latin-1")
