"""Calling a Python bot or a house bot, in a worker or in the process of its author."""

import inspect
import random
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

from attrs import frozen

from gamelobby.catalog.discovery import LoadError, load_file
from gamelobby.match.turn import Turn
from gamelobby.rules import Game, Seen

from .wire import Choose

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
