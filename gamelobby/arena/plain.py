"""`exec:` bots, and their protocol of plain lines. See docs/other-languages.md.

Released lines never change. New kinds may be added, since a bot skips what it does not know.
"""

import json
import re
import secrets
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from gamelobby.client import LobbyError, Turn
from gamelobby.common.text import harmless
from gamelobby.match.terms import spell_value
from gamelobby.rules import Options
from gamelobby.rules.hosting import standing

from .driver import START_SECONDS, Bot
from .pipes import Pipes

# An answer may follow a debugging print that ended with no newline.
_READY = re.compile(rb"@ready[ \t]*\n")
_MOVE = re.compile(rb"@move[ \t](.*)\n")
SEED_BITS = 31
"""So that a seed fits any language's int."""


class PlainBot(Bot):
    _ready_hint = ": it must print the line @ready, and flush its output"

    def _command(self) -> Sequence[str]:
        return self._spec.words

    def _greet(self, pipes: Pipes, seed: int | None) -> None:
        pipes.expect(_READY, START_SECONDS)

    def _begin(self, pipes: Pipes, options: Options, seed: int | None) -> None:
        self._news = [
            f"game {self._setting.game}",
            *(f"option {name} {spell_value(name, value)}" for name, value in options.items()),
            f"seed {secrets.randbits(SEED_BITS) if seed is None else seed}",
        ]

    def _ask(self, pipes: Pipes, turn: Turn, seconds: float) -> str:
        pipes.send(map(harmless, [*self._news, *turn_lines(turn)]))
        self._news = []
        (move,) = pipes.expect(_MOVE, seconds)
        return move


def turn_lines(turn: Turn) -> Iterator[str]:
    yield f"seat {turn.seat}"
    if turn.clock_ms is not None:
        yield f"time {turn.clock_ms[turn.seat]}"
    if turn.deadline_ms is not None:
        yield f"deadline {turn.deadline_ms}"
    yield from (f"played {entry.seat} {entry.move}" for entry in standing(turn.history))
    yield from (f"view {path or '.'} {value}" for path, value in _leaves(turn.view))
    with suppress(LobbyError):  # A remote server's game need not be installed here.
        yield from (f"board {line}" for line in turn.game.board(turn.view).splitlines())
    yield from (f"legal {move}" for move in turn.legal)
    yield "go"


def _leaves(data: Any, *path: str) -> Iterator[tuple[str, str]]:
    if isinstance(data, dict | list):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            yield from _leaves(value, *path, re.sub(r"\s", "_", str(key)))
    else:
        yield ".".join(path), data if isinstance(data, str) else json.dumps(data)
