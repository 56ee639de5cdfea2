"""The process of a Python bot: a request on each line of its input, and an answer to each.

The bot itself finds its standard input empty, and all that it prints goes to standard error.
"""

import faulthandler
import inspect
import json
import os
import random
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, TextIO

from attrs import frozen
from msgspec import Struct
from msgspec.json import Decoder
from msgspec.structs import asdict

from gamelobby.catalog.discovery import LoadError, discover, load_file
from gamelobby.client import Turn
from gamelobby.rules import Entry, Game

_LONGEST_TEXT = 4000
_NOT_THE_BOTS = (
    str(Path(__file__).parents[1] / "cli"),
    __file__,
    inspect.getfile(load_file),
    "<frozen",
)


class Load(Struct, tag=True):
    is_house: bool
    level_or_file: str
    game: str
    rules: tuple[str, ...]
    seed: int | None


class Choose(Struct, tag=True):
    """A turn, whose history leaves out the plies that the process knows."""

    seed: int | None
    known: int
    history: tuple[Entry, ...]
    options: dict[str, Any]
    seat: int
    view: Any
    legal: tuple[str, ...]
    table: int
    match: int
    ply: int
    players: tuple[str, str]
    clock_ms: tuple[int, int] | None
    deadline_ms: int | None

    @classmethod
    def of(cls, turn: Turn, seed: int | None, known: int) -> "Choose":
        others = (getattr(turn, name) for name in cls.__struct_fields__[3:])
        return cls(seed, known, turn.history[known:], *others)


class Request(Struct):
    task: Load | Choose
    seconds: float | None


@frozen(kw_only=True)
class SeededTurn(Turn):
    """Its samples follow `random.seed`, as the rest of a bot's chance does."""

    def sample(self, rng: random.Random | None = None) -> Any:
        return super().sample(rng or random.Random(random.getrandbits(64)))


def seed_random(seed: int | None, ply: int | None) -> None:
    """Afresh for each ply, so that `gamelobby replay` can repeat one without those before it."""
    if seed is not None:
        random.seed(f"{seed}:{ply}")


def load_choose(path: Path) -> Callable[[Turn], object]:
    """A bot file's function. Raises LoadError."""
    choose = getattr(load_file(path), "choose", None)
    if not callable(choose):
        raise LoadError(f"{path} defines no function choose(turn)")
    if inspect.iscoroutinefunction(choose):
        raise LoadError(f"{path}: choose must be a plain function, without async")
    return choose  # type: ignore[no-any-return]


def bots_traceback(error: BaseException) -> str:
    """Without the frames that only loaded and called the bot."""
    report = traceback.TracebackException.from_exception(error)
    report.stack = _bots_frames(report.stack)
    return "".join(report.format())


def _bots_frames(stack: traceback.StackSummary) -> traceback.StackSummary:
    return traceback.StackSummary(f for f in stack if not f.filename.startswith(_NOT_THE_BOTS))


class _Host:
    def __init__(self) -> None:
        self._history: tuple[Entry, ...] = ()

    def answer(self, task: Load | Choose) -> list[str]:
        try:
            if isinstance(task, Choose):
                return self._move(task)
            self._load(task)
        except LoadError as error:
            detail = bots_traceback(error.__cause__) if error.__cause__ else ""
            return ["crash", f"cannot be loaded: {error}", detail]
        except BaseException as error:
            summary = f"{type(error).__name__}: {error}".removesuffix(": ")
            return ["crash", f"raised {summary}", bots_traceback(error)]
        return ["ok", ""]

    def _load(self, load: Load) -> None:
        self._game: Callable[[], Game[Any]] = cache(lambda: discover(load.rules).games[load.game])
        with suppress(LoadError, KeyError):  # This takes time, but a bot may never need it.
            self._game()
        seed_random(load.seed, None)
        level: Any = load.level_or_file
        self._choose: Callable[[Turn], object] = (
            (lambda turn: turn.game.house_move(turn, level, random.Random(random.getrandbits(64))))
            if load.is_house
            else load_choose(Path(load.level_or_file))
        )

    def _move(self, task: Choose) -> list[str]:
        fields = asdict(task)
        fields["history"] = self._history = self._history[: fields.pop("known")] + task.history
        seed_random(fields.pop("seed"), task.ply)
        move = self._choose(SeededTurn(**fields, find_game=self._game))
        if move is None:
            return ["illegal", "returned None; is a `return` missing?", ""]
        return ["ok", str(move)]


def _set_aside(descriptor: int, mode: str, substitute: int) -> TextIO:
    own: Any = os.fdopen(os.dup(descriptor), mode, encoding="utf-8")
    os.dup2(substitute, descriptor)
    return own  # type: ignore[no-any-return]


@contextmanager
def _watchdog(seconds: float | None, reply: Callable[[list[str]], None]) -> Iterator[None]:
    """When the time is up, answer for the bot with where it is."""
    thinker = threading.get_ident()

    def report() -> None:
        frames = _bots_frames(traceback.extract_stack(sys._current_frames()[thinker]))
        reply(["timeout", "", "".join(["Traceback (when the time ran out):\n", *frames.format()])])

    timer = threading.Timer(seconds or 0, report)
    if seconds is not None:
        timer.start()
    try:
        yield
    finally:
        timer.cancel()


def main() -> None:
    requests = _set_aside(0, "r", os.open(os.devnull, os.O_RDONLY))
    answers = _set_aside(1, "w", 2)
    streams: list[Any] = [sys.stdout, sys.stderr]
    for stream in streams:
        stream.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)
    faulthandler.enable()

    def reply(answer: list[str]) -> None:
        for stream in streams:
            with suppress(OSError, ValueError):  # The bot may have closed it.
                stream.flush()
        answers.write(f"@answer {json.dumps([_shortened(text) for text in answer])}\n")
        answers.flush()

    host, decoder = _Host(), Decoder(Request)
    for request in map(decoder.decode, requests):
        with _watchdog(request.seconds, reply):
            answer = host.answer(request.task)
        reply(answer)


def _shortened(text: str) -> str:
    half = _LONGEST_TEXT // 2
    return text if len(text) <= _LONGEST_TEXT else f"{text[:half]}\n[...]\n{text[-half:]}"


if __name__ == "__main__":
    main()
