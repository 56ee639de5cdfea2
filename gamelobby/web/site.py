"""The web port's pages."""

from collections.abc import Callable

from twisted.web.resource import Resource
from twisted.web.server import Request, Site

Page = Callable[[], tuple[int, str]]
"""Gives an HTTP status and plain text."""


class _Text(Resource):
    def __init__(self, page: Page) -> None:
        Resource.__init__(self)
        self._page = page

    def render_GET(self, request: Request) -> bytes:
        status, text = self._page()
        request.setResponseCode(status)
        request.setHeader(b"content-type", b"text/plain; charset=utf-8")
        request.setHeader(b"x-content-type-options", b"nosniff")
        request.setHeader(b"cache-control", b"no-store")
        return text.encode()


class WebSite(Site):
    noisy = False

    def __init__(self, how_to_join: Callable[[], str], fault: Callable[[], str | None]) -> None:
        def health() -> tuple[int, str]:
            cause = fault()
            return (200, "ok\n") if cause is None else (503, f"{cause}\n")

        root = Resource()
        root.putChild(
            b"", _Text(lambda: (200, f"This is a gamelobby server.\n\n{how_to_join()}\n"))
        )
        root.putChild(b"healthz", _Text(health))
        Site.__init__(self, root, timeout=30)

    def log(self, request: object) -> None:
        """A health check every few seconds would drown the log."""
