"""`/api/`: the lobby's read-only questions, as JSON. See docs/browser.md."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from msgspec import to_builtins
from msgspec.json import encode
from twisted.internet.defer import Deferred
from twisted.internet.task import Cooperator, TaskFinished
from twisted.web.resource import Resource
from twisted.web.server import NOT_DONE_YET

from gamelobby import _logs
from gamelobby.lobby.commands.browsing import describe_game
from gamelobby.lobby.commands.registry import Answer
from gamelobby.lobby.commands.syntax import whole_number
from gamelobby.lobby.inquiries import Inquirer
from gamelobby.lobby.outbox import Query
from gamelobby.lobby.wording import Refused, quoted
from gamelobby.net.hub import Hub
from gamelobby.replies import Error, Ok
from gamelobby.rules import Game

from .files import listing
from .http import respond

_JSON = "application/json"
_STREAM_SECONDS = 120
_STATUSES = {
    "bad_argument": 400,
    "bad_credentials": 401,
    "login_required": 401,
    "banned": 403,
    "in_match": 409,
    "game_failed": 410,
}
"""Any other refusal is a 404."""


class _Positions(Ok):
    positions: Any


class _Own(Ok):
    name: str
    tables: list[Any]


class Api(Resource):
    isLeaf = True

    def __init__(self, hub: Hub, invitation_url: Callable[[], str]) -> None:
        Resource.__init__(self)
        self._hub, self._invitation_url = hub, invitation_url
        self._slices = Cooperator(scheduler=lambda work: hub.clock.callLater(0, work))

    def render_GET(self, request: Any) -> bytes | int:
        if request.postpath == [b"server"]:
            return respond(request, 200, encode(self._about()), _JSON)
        Deferred.fromCoroutine(self._serve(request))
        return NOT_DONE_YET

    def _about(self) -> dict[str, Any]:
        hall = self._hub.lobby.hall
        return {
            "games": list(map(_about_game, hall.menu.games.values())),
            "families": [
                {"title": family.title, "games": [f"{name}:{member}" for member in members]}
                for name, family in hall.menu.families.items()
                if (members := family.names)
            ],
            "guests": not hall.policy.no_guests,
            "registration": not hall.policy.no_registration,
            "join_password": bool(hall.policy.join_password),
            "url": self._invitation_url() or None,
        }

    async def _serve(self, request: Any) -> None:
        ended = request.notifyFinish().addErrback(lambda _: None)
        status, reply = await self._reply(request)
        if ended.called:
            return
        if isinstance(reply, _Positions):
            respond(request, status, b"", _JSON)
            _Stream(self._hub, self._slices, request, reply.positions)
        else:
            body = respond(request, status, encode(reply), _JSON)
            request.setHeader("content-length", str(len(body)))
            request.write(body)
            request.finish()

    async def _reply(self, request: Any) -> tuple[int, Ok | Error]:
        hub = self._hub
        try:
            reply = _route(Inquirer(hub.lobby.hall, _token(request)), request)
            if isinstance(reply, Query):
                reply = reply.then(await hub.query(reply))
            assert isinstance(reply, Ok)
            outcome: tuple[int, Ok | Error] = 200, reply
        except Refused as refusal:
            message = refusal.message.partition(" Try: ")[0]
            outcome = _STATUSES.get(refusal.code, 404), Error(refusal.code, message)
        except Exception:
            _logs.failure("A request failed")
            outcome = 500, Error("server_error", "The server failed at that. Its log says why.")
        await hub.stored()  # Nobody hears of what is not on disk.
        return outcome


def _route(inquirer: Inquirer, request: Any) -> Answer:
    def option(name: bytes) -> int | None:
        return _number(request.args[name][0].decode("latin-1")) if name in request.args else None

    ask = inquirer.ask
    match [part.decode(errors="replace") for part in request.postpath]:
        case ["me"]:
            return _Own(inquirer.name, inquirer.own_tables())
        case ["matches", number]:
            return ask("moves", _number(number), option(b"from"))
        case ["matches", number, "positions"]:
            return inquirer.positions(_number(number), _Positions)
        case ["leaderboards", game]:
            return ask("leaderboard", game, option(b"page"))
        case ["players", name]:
            return ask("ratings", name)
        case ["players", name, "history", game]:
            return ask("history", game, name, option(b"page"))
        case ["players", name, "versus", other] if other:
            return ask("versus", name, other)
        case ["tournaments"]:
            return ask("tournaments", option(b"page"))
        case ["tournaments", number, "standings" | "crosstable" as verb]:
            return ask(verb, _number(number))
        case ["tournaments", number, "results"]:
            return ask("results", _number(number), option(b"page"))
    raise Refused("unknown_command", "There is no such route.")


def _number(text: str) -> int:
    if (number := whole_number(text)) is None:
        raise Refused("bad_argument", f"{quoted(text)} is not a whole number.")
    return number


def _token(request: Any) -> str | None:
    """A proxy may add an Authorization of another scheme."""
    scheme, _, token = (request.getHeader(b"authorization") or b"").partition(b" ")
    return token.decode("latin-1") if scheme.lower() == b"bearer" else None


def _about_game(game: Game[Any]) -> dict[str, Any]:
    heading = game.manual.lstrip().partition("\n")[0]
    title = heading.removeprefix("# ") if heading.startswith("# ") else game.name
    files = sorted(listing(game.browser_files))
    return {**to_builtins(describe_game(game)), "title": title, "files": files}


class _Stream:
    """A replay, worked out in slices between the reactor's other work, as fast as it is read."""

    def __init__(
        self, hub: Hub, slices: Cooperator, request: Any, positions: Iterator[dict[str, Any]]
    ) -> None:
        self._request, self._is_paused = request, False
        self._task = slices.cooperate(self._write(positions))
        limit = hub.call_later(_STREAM_SECONDS, request.channel.transport.abortConnection)
        request.registerProducer(self, True)
        request.notifyFinish().addErrback(lambda _: self.stopProducing()).addBoth(
            lambda _: limit.cancel()
        )

    def _write(self, positions: Iterator[dict[str, Any]]) -> Iterator[None]:
        request = self._request
        request.write(b'{"type":"ok","positions":[')
        try:
            for number, position in enumerate(positions):
                request.write((b"," if number else b"") + encode(position))
                yield None
        except Exception:
            _logs.failure("A replay failed")
        request.write(b"]}")
        request.unregisterProducer()
        request.finish()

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
