"""`exec:` bots, and their protocol of plain lines. See docs/other-languages.md.

Released lines never change. New kinds may be added, since a bot skips what it does not know.
"""

import json
import re
import secrets
from collections.abc import Iterator
from typing import Any

from msgspec.json import decode

from gamelobby.common.steps import Steps
from gamelobby.common.text import harmless
from gamelobby.match.faults import RULE_FAULTS
from gamelobby.match.terms import spell_value
from gamelobby.rules import Game, Options
from gamelobby.rules.hosting import standing

from ..failures import GameFailed
from ..processes.pipes import Pipes
from . import driver
from .driver import Driver, Question

# An answer may follow a debugging print that ended with no newline.
_READY = re.compile(rb"@ready[ \t]*\n")
_MOVE = re.compile(rb"@move[ \t](.*)\n")
SEED_BITS = 31
"""So that a seed fits any language's int."""


class PlainDriver(Driver):
    _ready_hint = ": it must print the line @ready, and flush its output"

    def _greet(self, pipes: Pipes) -> Steps[None]:
        yield from pipes.expect(_READY, driver.START_SECONDS)

    def _begin(self, pipes: Pipes, options: Options, seed: int | None) -> Steps[None]:
        self._news = [
            f"game {self._setting.game}",
            *(f"option {name} {spell_value(name, value)}" for name, value in options.items()),
            f"seed {secrets.randbits(SEED_BITS) if seed is None else seed}",
        ]
        yield from ()

    def _put(self, question: Question) -> bytes:
        lines, self._news = [*self._news, *_lines_of(question)], []
        return "".join(f"{harmless(line)}\n" for line in lines).encode(errors="replace")

    def _hear(self, pipes: Pipes) -> str | None:
        found = pipes.answer(_MOVE)
        return None if found is None else found[1].decode(errors="replace").strip()


def _lines_of(question: Question) -> Iterator[str]:
    view = decode(question.view)
    yield f"seat {question.seat}"
    if question.clock_ms is not None:
        yield f"time {question.clock_ms[question.seat]}"
    if question.deadline_ms is not None:
        yield f"deadline {question.deadline_ms}"
    yield from (f"played {entry.seat} {entry.move}" for entry in standing(question.history))
    yield from (f"view {path or '.'} {value}" for path, value in _leaves(view))
    if question.game:
        yield from (f"board {line}" for line in _board(question.game, view))
    yield from (f"legal {move}" for move in question.legal)
    yield "go"


def _board(game: Game[Any], view: Any) -> list[str]:
    try:
        return game.board(view).splitlines()
    except RULE_FAULTS as fault:
        raise GameFailed.of_rules(fault) from fault


def _leaves(data: Any, *path: str) -> Iterator[tuple[str, str]]:
    if isinstance(data, dict | list):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            yield from _leaves(value, *path, re.sub(r"\s", "_", str(key)))
    else:
        yield ".".join(path), data if isinstance(data, str) else json.dumps(data)
