"""Python files and house bots, each of which runs in a `host` process."""

import json
import re
import sys
from collections.abc import Sequence

from msgspec.json import encode

from gamelobby.client import Turn
from gamelobby.rules import Options

from . import host
from .driver import START_SECONDS, Bot, BotFailed
from .pipes import Pipes

_ANSWER = re.compile(rb"@answer (.*)\n")


class HostedBot(Bot):
    def _command(self) -> Sequence[str]:
        # With one hash seed, a set has the same order in every run. -P keeps a student's
        # random.py from standing in for the real module.
        return ["env", "PYTHONHASHSEED=0", sys.executable, "-P", "-m", host.__name__]

    def _greet(self, pipes: Pipes, seed: int | None) -> None:
        spec, setting = self._spec, self._setting
        load = host.Load(spec.kind == "house", spec.words[0], setting.game, setting.rules, seed)
        _request(pipes, load, START_SECONDS)

    def _begin(self, pipes: Pipes, options: Options, seed: int | None) -> None:
        self._seed, self._plies_sent = seed, 0

    def _ask(self, pipes: Pipes, turn: Turn, seconds: float) -> str:
        known = min(self._plies_sent, len(turn.history))
        self._plies_sent = len(turn.history)
        return _request(pipes, host.Choose.of(turn, self._seed, known), seconds)


def _request(pipes: Pipes, request: host.Request, seconds: float) -> str:
    pipes.send([encode(request).decode()])
    (line,) = pipes.expect(_ANSWER, seconds)
    try:
        answer = json.loads(line)
    except (ValueError, RecursionError):
        answer = None
    match answer:
        case ["ok", str(text)]:
            return _encodable(text)
        case ["illegal", str(message), str(detail)]:
            raise BotFailed("illegal", _encodable(message), _encodable(detail))
        case ["crash", str(message), str(detail)]:
            raise BotFailed("crash", _encodable(message), _encodable(detail))
    raise BotFailed("crash", "broke the connection to its own process")


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()
