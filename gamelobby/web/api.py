"""`/api/`: taking a request, and sending its answer."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from typing import Any

from msgspec import to_builtins
from msgspec.json import encode
from twisted.internet.defer import Deferred
from twisted.internet.task import TaskFinished
from twisted.web.resource import Resource
from twisted.web.server import NOT_DONE_YET

from gamelobby.lobby.commands.browsing import describe_game
from gamelobby.net.hub import Hub
from gamelobby.rules import Game

from .files import listing
from .http import respond
from .routes import Question, answer

_JSON = "application/json"
_STREAM_SECONDS = 120
Forward = Callable[[Question], Awaitable[tuple[int, bytes]]]
"""Has another node answer."""


class Api(Resource):
    isLeaf = True

    def __init__(
        self,
        hub: Hub,
        invitation_url: Callable[[], str],
        address_of: Callable[[Any], str | None],
        forward: Forward | None,
    ) -> None:
        Resource.__init__(self)
        self._hub, self._invitation_url = hub, invitation_url
        self._address_of, self._forward = address_of, forward

    def render_GET(self, request: Any) -> bytes | int:
        if request.postpath == [b"server"]:
            return respond(request, 200, encode(self._about()), _JSON)
        Deferred.fromCoroutine(self._serve(request))
        return NOT_DONE_YET

    def _about(self) -> dict[str, Any]:
        lobby = self._hub.lobby
        return {
            "games": list(map(about_game, lobby.menu.games.values())),
            "families": [
                {"title": family.title, "games": [f"{name}:{member}" for member in members]}
                for name, family in lobby.menu.families.items()
                if (members := family.names)
            ],
            "name": lobby.policy.club_name,
            "welcome": lobby.policy.welcome,
            "guests": not lobby.policy.no_guests,
            "registration": not lobby.policy.no_registration,
            "join_password": bool(lobby.policy.join_password),
            "notifications": lobby.policy.can_notify,
            "url": self._invitation_url() or None,
        }

    async def _serve(self, request: Any) -> None:
        ended = request.notifyFinish().addErrback(lambda _: None)
        question = _question(request, self._address_of(request))
        reply: bytes | Iterator[bytes]
        if self._forward:
            status, reply = await self._forward(question)
        else:
            lobby = self._hub.lobby_here()
            assert lobby is not None
            status, reply = await answer(self._hub, lobby, question, lambda: not ended.called)
        if ended.called:
            return
        if isinstance(reply, bytes):
            body = respond(request, status, reply, _JSON)
            request.setHeader("content-length", str(len(body)))
            request.write(body)
            request.finish()
        else:
            respond(request, status, b"", _JSON)
            _Stream(self._hub, request, reply)


def _question(request: Any, address: str | None) -> Question:
    # A proxy may add an Authorization of another scheme.
    scheme, _, token = (request.getHeader(b"authorization") or b"").partition(b" ")
    return Question(
        [part.decode(errors="replace") for part in request.postpath],
        {
            name.decode("latin-1"): values[0].decode("latin-1")
            for name, values in request.args.items()
        },
        token.decode("latin-1") if scheme.lower() == b"bearer" else None,
        address,
        [move.decode(errors="replace") for move in request.args.get(b"move", ())],
    )


def about_game(game: Game[Any]) -> dict[str, Any]:
    heading = game.manual.lstrip().partition("\n")[0]
    title = heading.removeprefix("# ") if heading.startswith("# ") else game.name
    files = sorted(listing(game.browser_files))
    return {**to_builtins(describe_game(game)), "title": title, "files": files}


class _Stream:
    """A replay, worked out in slices between the reactor's other work, as fast as it is read."""

    def __init__(self, hub: Hub, request: Any, pieces: Iterator[bytes]) -> None:
        self._request, self._is_paused = request, False
        self._task = hub.slices.cooperate(self._write(pieces))
        limit = hub.call_later(_STREAM_SECONDS, request.channel.transport.abortConnection)
        request.registerProducer(self, True)
        request.notifyFinish().addErrback(lambda _: self.stopProducing()).addBoth(
            lambda _: limit.cancel()
        )

    def _write(self, pieces: Iterator[bytes]) -> Iterator[None]:
        for piece in pieces:
            self._request.write(piece)
            yield None
        self._request.unregisterProducer()
        self._request.finish()

    def pauseProducing(self) -> None:
        if not self._is_paused:
            self._is_paused = True
            with suppress(TaskFinished):
                self._task.pause()

    def resumeProducing(self) -> None:
        if self._is_paused:
            self._is_paused = False
            self._task.resume()

    def stopProducing(self) -> None:
        with suppress(TaskFinished):
            self._task.stop()
