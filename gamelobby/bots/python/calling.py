"""Calling a Python bot or a house bot, in a worker or in the process of its author."""

import inspect
import random
import traceback
from collections.abc import Callable, Sequence
from contextlib import chdir
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

from attrs import frozen

from gamelobby.catalog.discovery import LoadError, load_file
from gamelobby.match.hooks import Hook, MatchEnd, MatchStart, Moment, collecting
from gamelobby.match.turn import Turn
from gamelobby.rules import Game, Seen

from ..specs import NOTEBOOK, Spec
from .keywords import bound
from .wire import Choose

_T = TypeVar("_T")
_NOT_THE_BOTS = (
    str(Path(__file__).parent),
    str(Path(__file__).parents[2] / "cli"),
    inspect.getfile(load_file),
    "<frozen",
)


@frozen(kw_only=True)
class SeededTurn(Turn):
    """Its samples follow `random.seed`, as the rest of a bot's chance does."""

    def sample(self, rng: random.Random | None = None) -> Any:
        return super().sample(rng or random.Random(random.getrandbits(64)))


def seed_random(seed: int | None, ply: int | Moment | None) -> None:
    """Afresh for each ply, so that `gamelobby replay` can repeat one without those before it."""
    if seed is not None:
        random.seed(f"{seed}:{ply}")


@frozen
class PythonBot:
    """A bot's functions, with its parameters bound. Whatever they raise passes on."""

    choose: Callable[[Turn], object]
    _hooks: Sequence[tuple[Moment, Hook]]

    @property
    def moments(self) -> tuple[Moment, ...]:
        return tuple(moment for moment, _ in self._hooks)

    def start(self, start: MatchStart) -> None:
        self._call("start", start)

    def end(self, end: MatchEnd) -> None:
        self._call("end", end)

    def _call(self, moment: Moment, news: MatchStart | MatchEnd) -> None:
        for when, hook in self._hooks:
            if when == moment:
                hook(news)


def load_bot(spec: Spec) -> PythonBot:
    """One with a folder changes to it for each call, so it must not be called from two threads.

    Raises LoadError, or BotFailed for a parameter.
    """
    path = Path(spec.words[0])
    with collecting() as hooks:
        choose = getattr(_in_folder(spec.folder, _load)(path), "choose", None)
    if not callable(choose):
        raise LoadError(f"{path} defines no function choose(turn)")
    # A notebook may define one function again and again, and only the last counts.
    latest = {(moment, _identity(hook)): hook for moment, hook in hooks}
    functions = [choose, *latest.values()]
    for function in filter(inspect.iscoroutinefunction, functions):
        name = "choose" if function is choose else getattr(function, "__name__", "a call")
        raise LoadError(f"{path}: {name} must be a plain function, without async")
    choose, *calls = (_in_folder(spec.folder, f) for f in bound(functions, spec.parameters))
    return PythonBot(choose, [(key[0], call) for key, call in zip(latest, calls, strict=True)])


def _load(path: Path) -> ModuleType:
    if path.suffix.lower() != NOTEBOOK:
        return load_file(path)
    from .notebooks import load_notebook

    return load_notebook(path)


def _identity(hook: Hook) -> object:
    is_named = inspect.isfunction(hook) and "<" not in hook.__qualname__
    return (hook.__module__, hook.__qualname__) if is_named else id(hook)


def _in_folder(folder: Path | None, function: Callable[..., _T]) -> Callable[..., _T]:
    if folder is None:
        return function

    def call(argument: object) -> _T:
        with chdir(folder):
            return function(argument)

    return call


def house_move(game: Game[Any], turn: Choose) -> object:
    """`turn` must have its whole history."""
    assert turn.level is not None
    seen = Seen(
        options=turn.options, seat=turn.seat, view=turn.view, legal=turn.legal, history=turn.history
    )
    seed = random.getrandbits(64) if turn.house_seed is None else turn.house_seed
    return game.house_move(seen, turn.level, random.Random(seed))


def bots_traceback(error: BaseException) -> str:
    """Without the frames that only loaded and called the bot."""
    report = traceback.TracebackException.from_exception(error)
    report.stack = bots_frames(report.stack)
    return "".join(report.format())


def bots_frames(stack: traceback.StackSummary) -> traceback.StackSummary:
    return traceback.StackSummary(f for f in stack if not f.filename.startswith(_NOT_THE_BOTS))
