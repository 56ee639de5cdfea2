"""A game's say in the result of a match that was not played out."""

from typing import Any

from msgspec import convert
from msgspec.structs import replace

from gamelobby.replies import Ending
from gamelobby.rules import Game, Outcome, ScoresForfeits

from .faults import RulesBroken


def is_scored_by(game: Game[Any] | None, ending: Ending) -> bool:
    is_forfeit = ending.winner is not None and ending.reason != "rules"
    return is_forfeit and isinstance(game, ScoresForfeits)


def scored(game: Game[Any], state: Any, ending: Ending) -> Ending:
    """Raises whatever the rules raise."""
    assert isinstance(game, ScoresForfeits)
    assert ending.winner is not None
    outcome = game.forfeit(state, 1 - ending.winner, ending.reason)
    if not isinstance(outcome, Outcome) or outcome.winner not in (ending.winner, None):
        raise RulesBroken(f"forfeit gave {outcome!r:.60}, not a draw or the other seat's win")
    scores = convert(outcome.scores, tuple[float, float] | None)
    detail = ending.detail or str(outcome.detail)
    return replace(ending, winner=outcome.winner, scores=scores, detail=detail)
