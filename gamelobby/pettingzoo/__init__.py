"""Games as environments for programs that learn. See docs/learning.md.

The names in `__all__` are public. PettingZoo and Gymnasium are imported only when an environment
is made, so a trained bot needs nothing but numpy.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any


def _need(module: str) -> None:
    if not find_spec(module):
        raise ModuleNotFoundError(
            f"Learning needs {module}, which comes with an extra: pip install '.[pettingzoo]'",
            name=module,
        )


_need("numpy")

from ._codec import move_for, observe  # noqa: E402
from ._decisions import Decision, decisions  # noqa: E402
from ._opponents import Opponent, OpponentFailed  # noqa: E402
from ._setup import File, Setup  # noqa: E402

if TYPE_CHECKING:
    from gamelobby.rules import Game

    from ._one_seat import OneSeatEnv
    from ._two_seats import TwoSeatEnv

__all__ = ["Decision", "OpponentFailed", "decisions", "env", "gym_env", "move_for", "observe"]


def env(
    game: Game[Any] | File,
    *,
    options: Mapping[str, object] | None = None,
    rules: Iterable[File] = (),
    render_mode: str | None = None,
) -> TwoSeatEnv:
    """A PettingZoo environment, in which `player_0` and `player_1` hold the two seats.

    Raises LoadError for a game that is missing or is not `Encoded`, and ValueError for an option.
    """
    _need("pettingzoo")
    from ._two_seats import TwoSeatEnv

    return TwoSeatEnv(Setup.of(game, options, rules, render_mode))


def gym_env(
    game: Game[Any] | File,
    opponent: Opponent = "house:easy",
    *,
    seat: int | None = None,
    options: Mapping[str, object] | None = None,
    rules: Iterable[File] = (),
    render_mode: str | None = None,
) -> OneSeatEnv:
    """A Gymnasium environment against a function `choose(turn)`, or any bot that `duel` takes.

    Without `seat`, the learner's seat is drawn for each match. It raises what `env` does.
    """
    _need("gymnasium")
    from ._one_seat import OneSeatEnv

    return OneSeatEnv(Setup.of(game, options, rules, render_mode), opponent, seat)
