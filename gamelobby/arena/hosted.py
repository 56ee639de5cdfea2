"""Python files and house bots, each of which runs in a `host` process."""

import json
import re
import sys
from collections.abc import Sequence
from math import isfinite

from msgspec.json import encode

from gamelobby.client import Turn
from gamelobby.rules import Options

from . import host
from .driver import START_SECONDS, Bot, BotFailed
from .pipes import Pipes

_ANSWER = re.compile(rb"@answer (.*)\n")
_WATCHDOG_SECONDS = 1
"""A host keeps the time itself, unless its bot is stuck in native code."""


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


def _request(pipes: Pipes, task: host.Load | host.Choose, seconds: float) -> str:
    pipes.send([encode(host.Request(task, seconds if isfinite(seconds) else None)).decode()])
    (line,) = pipes.expect(_ANSWER, seconds + _WATCHDOG_SECONDS)
    try:
        answer = [text.encode(errors="replace").decode() for text in json.loads(line)]
    except (ValueError, TypeError, AttributeError, RecursionError):
        answer = []
    match answer:
        case ["ok", text]:
            return str(text)
        case ["timeout", _, stack]:
            raise TimeoutError(stack)
        case ["crash" | "illegal" as reason, message, detail]:
            raise BotFailed(reason, message, detail)
    raise BotFailed("crash", "broke the connection to its own process")
