"""The page's files, each game's, and the starter bots."""

import re
from collections.abc import Callable
from hashlib import sha256
from html import escape
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

from twisted.web.http import NOT_MODIFIED
from twisted.web.resource import Resource

from gamelobby.bots.starter_files import STARTERS, starter_files
from gamelobby.common.archives import zipped
from gamelobby.rules import Game

from .http import respond

STATIC = files(__package__) / "static"
HTML = "text/html; charset=utf-8"
_TYPES = {
    "css": "text/css; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "png": "image/png",
    "svg": "image/svg+xml",
}


def front_page(how_to_join: str) -> str:
    return (STATIC / "index.html").read_text("utf-8").replace("$how_to_join", escape(how_to_join))


class Folder(Resource):
    """Only the files that are listed in the folder are served, so no path can lead out of it."""

    isLeaf = True

    def __init__(self, folder: Traversable | None) -> None:
        Resource.__init__(self)
        self._folder = folder

    def render_GET(self, request: Any) -> bytes:
        name = b"/".join(request.postpath).decode(errors="replace")
        file = listing(self._folder).get(name)
        if file is None:
            return respond(request, 404, "There is no such file.\n")
        data = file.read_bytes()
        request.setHeader("cache-control", "no-cache")
        request.setHeader("etag", tag := b'"%b"' % sha256(data).hexdigest()[:20].encode())
        if _is_cached(request, tag):
            request.setResponseCode(NOT_MODIFIED)
            return b""
        return respond(request, 200, data, _TYPES[name.rpartition(".")[2]])


def _is_cached(request: Any, tag: bytes) -> bool:
    """RFC 9110's weak comparison, which Twisted lacks. A proxy that compresses puts W/ in front."""
    offered = b",".join(request.requestHeaders.getRawHeaders(b"if-none-match", []))
    return offered == b"*" or tag in re.findall(rb'"[^"]*"', offered)


class PageFiles(Folder):
    """The page's own files, some of which are one folder down."""

    def __init__(self) -> None:
        super().__init__(STATIC)
        self._parts = {f.name.encode(): Folder(f) for f in STATIC.iterdir() if f.is_dir()}

    def render_GET(self, request: Any) -> bytes:
        if request.postpath and request.postpath[0] in self._parts:
            return self._parts[request.postpath.pop(0)].render_GET(request)
        return super().render_GET(request)


class GameFolders(Resource):
    def __init__(self, find_game: Callable[[str], Game[Any] | None]) -> None:
        Resource.__init__(self)
        self._find_game = find_game

    def getChild(self, path: bytes, request: object) -> Folder:
        game = self._find_game(path.decode(errors="replace"))
        return Folder(game.browser_files if game else None)


class Starters(Resource):
    """LANGUAGE-bot.zip holds the folder that `gamelobby starter` would write."""

    isLeaf = True

    def __init__(self) -> None:
        Resource.__init__(self)

    def render_GET(self, request: Any) -> bytes:
        for language in STARTERS:
            if request.postpath == [f"{language}-bot.zip".encode()]:
                found = starter_files(language).items()
                packed = zipped({f"{language}-bot/{name}": content for name, content in found})
                return respond(request, 200, packed, "application/zip")
        return respond(request, 404, "There is no such file.\n")


def listing(folder: Traversable | None) -> dict[str, Traversable]:
    found = folder.iterdir() if folder and folder.is_dir() else ()
    return {f.name: f for f in found if f.name.rpartition(".")[2] in _TYPES and f.is_file()}
