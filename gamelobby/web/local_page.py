"""A page for one person on this machine, with no lobby behind it: `try --web`, `replay --web`."""

from collections.abc import Callable
from typing import Any

from msgspec.json import encode
from twisted.internet.error import CannotListenError
from twisted.web.http import HTTPChannel
from twisted.web.pages import forbidden
from twisted.web.resource import Resource
from twisted.web.server import Site

from gamelobby.common.refusals import Refused
from gamelobby.rules import Game

from .files import HTML, STATIC, GameFolders, PageFiles
from .http import StrictRequest, Text, respond

Answer = Callable[[list[str], dict[str, list[str]]], object]
"""Gives the JSON for a path under /api/ and its query. Raises Refused."""
_LONGEST_REQUEST = 1 << 20  # A position is asked for by all of its moves.


def serve(
    script: str,
    answer: Answer,
    find_game: Callable[[str], Game[Any] | None],
    port: int,
    on_ready: Callable[[str], object],
) -> None:
    """Serve the page of static/local/SCRIPT.js until Ctrl-C. `on_ready` gets its address."""
    from twisted.internet import reactor as installed

    reactor: Any = installed
    page = (STATIC / "local" / "index.html").read_text("utf-8").replace("$script", script)
    root: Any = _Root()
    root.putChild(b"", Text(lambda: (200, page), HTML))
    root.putChild(b"static", PageFiles())
    root.putChild(b"games", GameFolders(find_game))
    root.putChild(b"api", _Api(answer))
    try:
        door = reactor.listenTCP(port, _Site(root), interface="127.0.0.1")
    except CannotListenError as error:
        cause = f"Port {port} cannot be used: {error.socketError.strerror}."
        raise Refused("bad_argument", cause) from error
    reactor.callWhenRunning(on_ready, f"http://127.0.0.1:{door.getHost().port}/")
    reactor.run()


class _Channel(HTTPChannel):
    MAX_LENGTH = totalHeadersSize = _LONGEST_REQUEST


class _Site(Site):
    noisy = False
    protocol: Any = _Channel

    def __init__(self, root: Resource) -> None:
        Site.__init__(self, root, StrictRequest)

    def log(self, request: object) -> None:
        """The page asks twice a second."""


class _Root(Resource):
    def __init__(self) -> None:
        Resource.__init__(self)

    def getChildWithDefault(self, path: bytes, request: Any) -> Any:
        """Another site could point its own name at this machine, and so read the page."""
        if request.getRequestHostname() not in (b"127.0.0.1", b"localhost"):
            return forbidden(message="Open this page as 127.0.0.1.")
        return Resource.getChildWithDefault(self, path, request)


class _Api(Resource):
    isLeaf = True

    def __init__(self, answer: Answer) -> None:
        Resource.__init__(self)
        self._answer = answer

    def render_GET(self, request: Any) -> bytes:
        path = [part.decode(errors="replace") for part in request.postpath]
        query = {
            name.decode(errors="replace"): [value.decode(errors="replace") for value in values]
            for name, values in request.args.items()
        }
        try:
            reply = self._answer(path, query)
        except Refused as refusal:
            reply = {"problem": refusal.cause}
        return respond(request, 200, encode(reply), "application/json")
