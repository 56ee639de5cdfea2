"""Random first moves, so that two bots with no chance of their own do not repeat one game."""

from collections.abc import Callable, Container
from random import Random
from typing import Any

from gamelobby.match.playthrough import Playthrough
from gamelobby.rules import BOTH, Game

Opening = tuple[str, ...]

_TRIES = 20
_POSITIONS, _DEPTH = 3000, 4
"""The most that is searched for a forced win."""


def default_plies(game: Game[Any]) -> int:
    return 0 if game.has_dice else 4


def draw_opening(
    begin: Callable[[], Playthrough], plies: int, rng: Random, used: Container[Opening] = ()
) -> Opening:
    """One that leaves the match open, and is new if that is easily had.

    Where no opening of that length is open, it is shorter. A game may be so small that its
    start is decided too; then the opening only leaves a move to play.
    """
    if not plies:
        return ()
    fallback: Opening = ()
    for length in range(plies, 0, -1):
        repeated = None
        for _ in range(_TRIES):
            match = _played_at_random(begin(), length, rng)
            opening = tuple(str(ply.move) for ply in match.log)
            if match.outcome or _is_decided(match):
                fallback = fallback or (() if match.outcome else opening)
            elif opening in used:
                repeated = opening
            else:
                return opening
        if repeated:
            return repeated
    return fallback if _is_decided(begin()) else ()


def _played_at_random(match: Playthrough, plies: int, rng: Random) -> Playthrough:
    while match.to_move and len(match.log) < plies:
        match.play(rng.choice(match.legal(match.to_move[0])))
    return match


def _is_decided(match: Playthrough) -> bool:
    """Whether a short search finds a forced win. With dice or secrets, none is forced."""
    if match.game.has_dice or match.game.has_secrets:
        return False
    width = len(match.legal(match.to_move[0]))
    depth = max((n for n in range(1, _DEPTH + 1) if width**n <= _POSITIONS), default=1)
    return any(_forces_a_win(match.game, match.state, seat, depth) for seat in (0, 1))


def _forces_a_win(game: Game[Any], state: Any, seat: int, depth: int) -> bool:
    if outcome := game.outcome(state):
        return outcome.winner == seat
    if not depth or (mover := game.to_move(state)) == BOTH:
        return False
    is_own_move = mover == seat
    for move in game.legal(state, mover):
        # One winning move of its own is enough, and so is one escape of its opponent's.
        if _forces_a_win(game, game.after(state, mover, move), seat, depth - 1) == is_own_move:
            return is_own_move
    return not is_own_move
