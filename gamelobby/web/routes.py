"""The routes under `/api/`: the lobby's read-only questions. See docs/web-port.md."""

from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.json import encode
from twisted.internet.defer import CancelledError

from gamelobby.common import logs
from gamelobby.common.refusals import Refused
from gamelobby.common.text import quoted
from gamelobby.lobby.commands.calls import Answer
from gamelobby.lobby.commands.syntax import whole_number
from gamelobby.lobby.inquiries import Inquirer
from gamelobby.lobby.outbox import Work
from gamelobby.lobby.runtime import error_for, server_failed
from gamelobby.lobby.state import LobbyState
from gamelobby.match.faults import RULE_FAULTS
from gamelobby.net import long_events
from gamelobby.net.driver import Driver
from gamelobby.replies import Crosstable, Error, Ok, Standings

from .rulebook import rules_for_the_page

_STATUSES = {
    "bad_argument": 400,
    "bad_credentials": 401,
    "login_required": 401,
    "banned": 403,
    "not_allowed": 403,
    "illegal": 400,
    "in_match": 409,
    "game_failed": 410,
    "slow_down": 429,
}
"""Any other refusal is a 404."""
_latest_tables: deque[tuple[Ok, bytes]] = deque(maxlen=8)


class _Positions(Ok):
    positions: Any


class _Own(Ok):
    name: str
    tables: list[Any]


class _LastMatch(Ok):
    match: int | None


class _Rules(Ok):
    rules: list[Any]


class Question(Struct):
    path: list[str]
    options: dict[str, str]
    token: str | None
    address: str | None = None
    moves: list[str] = []
    """The values of `move`, the one option that can be repeated."""


async def answer(
    driver: Driver,
    lobby: LobbyState,
    question: Question,
    is_wanted: Callable[[], bool] = lambda: True,
) -> tuple[int, bytes | Iterator[bytes]]:
    """A status, and JSON. That of a replay comes in pieces, each worked out when it is taken."""
    reply: Ok | Error
    try:
        rest = _route(Inquirer(lobby, question.token, question.address), question)
        while not isinstance(rest, Ok):
            following = rest.then(await driver.result_of(rest, is_wanted))
            assert following is not None
            rest = following
        status, reply = 200, rest
    except CancelledError:
        given_up = Refused("server_error", "The server gave that up.", advice="Ask again.")
        status, reply = 503, error_for(given_up)
    except Refused as refusal:
        status, reply = _STATUSES.get(refusal.code, 404), error_for(refusal.without_commands())
    except Exception:
        logs.failure("A request failed")
        status, reply = 500, error_for(server_failed())
    await driver.stored()  # Nobody hears of what is not on disk.
    if isinstance(reply, _Positions):
        return status, _pieces(reply.positions)
    if long_events.is_long(reply):
        return status, await driver.result_of(Work(long_events.encoding(reply)), lambda: True)
    return status, _encoded(reply)


def _encoded(reply: Ok | Error) -> bytes:
    """A tournament gives a whole crowd the same tables, which are long, so they are kept."""
    if not isinstance(reply, Standings | Crosstable):
        return encode(reply)
    if (body := next((body for kept, body in _latest_tables if kept is reply), None)) is None:
        _latest_tables.append((reply, body := encode(reply)))
    return body


def _pieces(positions: Iterator[dict[str, Any]]) -> Iterator[bytes]:
    yield b'{"type":"ok","positions":['
    try:
        for number, position in enumerate(positions):
            yield (b"," if number else b"") + encode(position)
    except RULE_FAULTS:
        logs.failure("A replay failed")
    yield b"]}"


def _route(inquirer: Inquirer, question: Question) -> Answer:
    def option(name: str) -> int | None:
        return _number(question.options[name]) if name in question.options else None

    ask = inquirer.ask
    match question.path:
        case ["me"]:
            return inquirer.own_tables(partial(_Own, inquirer.name))
        case ["matches", number]:
            return ask("moves", _number(number), option("from"))
        case ["matches", number, "positions"]:
            return inquirer.positions(_number(number), _Positions)
        case ["matches", number, "record"]:
            return ask("export", _number(number))
        case ["matches", number, "variation"]:
            level = question.options.get("bot")
            return inquirer.variation(_number(number), option("from") or 0, question.moves, level)
        case ["tables", number, "last"]:
            return inquirer.last_match_at(_number(number), _LastMatch)
        case ["games", game, "rules"]:
            return _Rules(rules_for_the_page(inquirer.game(game)))
        case ["leaderboards", game]:
            return ask("leaderboard", game, option("page"))
        case ["players", name]:
            return ask("ratings", name)
        case ["players", name, "matches"]:
            return ask("matches", name, question.options.get("game", ""), option("page"))
        case ["players", name, "history", game]:
            return ask("history", game, name, option("page"))
        case ["players", name, "versus", other] if other:
            return ask("versus", name, other)
        case ["tournaments"]:
            return ask("tournaments", option("page"))
        case ["tournaments", number, "standings" | "crosstable" as verb]:
            return ask(verb, _number(number))
        case ["tournaments", number, "results"]:
            return ask("results", _number(number), option("page"))
    raise Refused("unknown_command", "There is no such route.")


def _number(text: str) -> int:
    if (number := whole_number(text)) is None:
        raise Refused("bad_argument", f"{quoted(text)} is not a whole number.")
    return number
