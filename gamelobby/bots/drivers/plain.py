"""`exec:` bots, and their protocol of plain lines. See docs/other-languages.md.

Released lines never change. New kinds may be added, since a bot skips what it does not know.
"""

import json
import re
import secrets
from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.json import decode

from gamelobby.common.steps import Steps
from gamelobby.common.text import harmless
from gamelobby.match.clocks import Control, control_of
from gamelobby.match.faults import RULE_FAULTS
from gamelobby.match.hooks import MatchEnd, MatchStart, Moment
from gamelobby.match.terms import spell_value
from gamelobby.match.turn import kind_of
from gamelobby.rules import Entry, Game, Options
from gamelobby.rules.hosting import standing

from ..failures import BotFailed, GameFailed
from ..parameters import unknown
from ..processes.pipes import Pipes
from . import driver
from .driver import Driver, Question

# An answer may follow a debugging print that ended with no newline.
_READY = re.compile(rb"@ready[ \t]*\n")
_GREETING = re.compile(
    rb"@(?:(?P<ready>ready)[ \t]*|(?P<verb>parameter|wants)[ \t](?P<words>.*))\n"
)
_MOMENTS: tuple[Moment, ...] = "start", "end"
_HOW_TO_DECLARE = "To take one, it prints @parameter NAME before @ready"
_MOVE = re.compile(rb"@move[ \t](.*)\n")
SEED_BITS = 31
"""So that a seed fits any language's int."""


class PlainDriver(Driver):
    _ready_hint = ": it must print the line @ready, and flush its output"

    def _greet(self, pipes: Pipes) -> Steps[None]:
        declared: dict[bytes, list[str]] = {b"parameter": [], b"wants": []}
        for line in (yield from driver.matches_until(pipes, _GREETING, "ready")):
            declared[line["verb"]] += line["words"].decode(errors="replace").split()
        self._moments = [moment for moment in _MOMENTS if moment in declared[b"wants"]]
        for name, _ in self.spec.parameters:
            if name not in declared[b"parameter"]:
                raise BotFailed("crash", unknown(name, declared[b"parameter"], _HOW_TO_DECLARE))

    def _begin(self, pipes: Pipes, options: Options, seed: int | None) -> Steps[None]:
        self._news = [
            f"game {self._setting.game}",
            *(f"option {name} {spell_value(name, value)}" for name, value in options.items()),
            *(f"parameter {name} {value}" for name, value in self.spec.parameters),
            f"seed {secrets.randbits(SEED_BITS) if seed is None else seed}",
        ]
        yield from ()

    def _put(self, question: Question) -> bytes:
        return self._with_news(_lines_of(question))

    def _tell(self, pipes: Pipes, news: MatchStart | MatchEnd) -> Steps[None]:
        lines = _start_lines(news) if isinstance(news, MatchStart) else _end_lines(news)
        pipes.send(self._with_news(lines))
        yield from pipes.expect(_READY, driver.START_SECONDS)

    def _with_news(self, more: Iterable[str]) -> bytes:
        lines, self._news = [*self._news, *more], []
        return "".join(f"{harmless(line)}\n" for line in lines).encode(errors="replace")

    def _hear(self, pipes: Pipes) -> str | None:
        found = pipes.answer(_MOVE)
        return None if found is None else found[1].decode(errors="replace").strip()


def _start_lines(start: MatchStart) -> Iterator[str]:
    yield f"seat {start.seat}"
    yield f"opponent {start.players[1 - start.seat]}"
    if control := control_of(start.clocks[start.seat]):
        yield f"time {control.start_ms}"
        yield from _clock_lines(control)
    yield "start"


def _end_lines(end: MatchEnd) -> Iterator[str]:
    yield f"seat {end.seat}"
    yield from _played_lines(end.history)
    if end.winner is not None:
        yield f"result {'win' if end.won else 'loss'}"
    else:
        yield f"result {'none' if end.reason in ('aborted', 'unknown') else 'draw'}"
    yield f"reason {end.reason}"
    yield from (f"score {seat} {score:g}" for seat, score in enumerate(end.scores or ()))
    yield "end"


def _clock_lines(control: Control) -> Iterator[str]:
    yield f"clock {kind_of(control)}"
    yield f"increment {control.increment_ms or 0}"


def _played_lines(history: Iterable[Entry]) -> Iterator[str]:
    return (f"played {entry.seat} {entry.move}" for entry in standing(history))


def _lines_of(question: Question) -> Iterator[str]:
    view = decode(question.view)
    yield f"seat {question.seat}"
    if question.clock_ms is not None:
        yield f"time {question.clock_ms[question.seat]}"
    if control := question.control(question.seat):
        yield from _clock_lines(control)
    if question.deadline_ms is not None:
        yield f"deadline {question.deadline_ms}"
    yield from _played_lines(question.history)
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
