"""Random first moves, for a game that cannot be balanced.

Contests that the first release began resume with these, so the draws must never change.
"""

from collections.abc import Callable, Container
from random import Random
from typing import Any

from gamelobby.common.steps import Steps, run_at_once
from gamelobby.match.playthrough import Playthrough
from gamelobby.rules import Game, WideMoves

Moves = tuple[str, ...]
"""As `Playthrough.play` takes them."""

_TRIES = 20
_POSITIONS, _DEPTH = 3000, 4
"""The most that is searched for a forced win."""


def draw_opening(
    begin: Callable[[], Playthrough], plies: int, rng: Random, used: Container[Moves] = ()
) -> Moves:
    return run_at_once(drawing(begin, plies, rng, used, shunned=()))


def drawing(
    begin: Callable[[], Playthrough],
    plies: int,
    rng: Random,
    used: Container[Moves],
    shunned: Container[str],
) -> Steps[Moves]:
    """One that leaves the match open, and is new if that is easily had.

    Where no opening of that length is open, it is shorter. A game may be so small that its
    start is decided too; then the opening only leaves a move to play. A move in `shunned` is
    played only when there is no other.
    """
    if not plies:
        return ()
    fallback: Moves = ()
    for length in range(plies, 0, -1):
        repeated = None
        for _ in range(_TRIES):
            opening = _play_at_random(match := begin(), length, rng, shunned)
            if match.outcome or is_decided(match):
                fallback = fallback or (() if match.outcome else opening)
            elif opening in used:
                repeated = opening
            else:
                return opening
            yield
        if repeated:
            return repeated
    return fallback if is_decided(begin()) else ()


def played_out(match: Playthrough, moves: Moves) -> Playthrough:
    for move in moves:
        match.play(move)
    return match


def is_decided(match: Playthrough) -> bool:
    """Whether a short search finds a forced win. With dice or secrets, none is forced."""
    game = match.game
    if game.has_dice or game.has_secrets or isinstance(game, WideMoves):
        return False
    width = len(match.legal(match.to_move[0]))
    depth = max((n for n in range(1, _DEPTH + 1) if width**n <= _POSITIONS), default=1)
    return any(_forces_a_win(game, match.state, seat, depth) for seat in (0, 1))


def _play_at_random(match: Playthrough, plies: int, rng: Random, shunned: Container[str]) -> Moves:
    moves = []
    while match.to_move and len(match.log) < plies:
        seat = match.next_seat(rng)
        legal = list(match.legal(seat))
        if isinstance(match.game, WideMoves):
            legal += filter(None, [match.game.random_move(match.view(seat), seat, rng)])
        move = rng.choice([move for move in legal if move not in shunned] or legal)
        moves.append(match.scripted(seat, move))
        match.play(move, seat)
    return tuple(moves)


def _forces_a_win(game: Game[Any], state: Any, seat: int, depth: int) -> bool:
    if outcome := game.outcome(state):
        return outcome.winner == seat
    if not depth or (mover := game.to_move(state)) not in (0, 1):
        return False
    is_own_move = mover == seat
    for move in game.legal(state, mover):
        # One winning move of its own is enough, and so is one escape of its opponent's.
        if _forces_a_win(game, game.after(state, mover, move), seat, depth - 1) == is_own_move:
            return is_own_move
    return not is_own_move
