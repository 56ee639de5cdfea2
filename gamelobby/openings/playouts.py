"""What early moves are worth in a game that does not say, learnt from random playouts.

Playouts of each opening would cost more than its two matches. So one survey serves a whole run,
and an opening is taken to be worth the sum of its moves.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from random import Random
from statistics import fmean
from typing import Any

from attrs import frozen

from gamelobby.common.steps import Steps
from gamelobby.match.faults import RULE_FAULTS
from gamelobby.rules import Game

from .opening import Ply

SHUNNED = frozenset({"pass", "swap", "resign"})
"""Moves that nobody would make without a reason."""
_PLIES_IN_ALL, _LONGEST_PLAYOUT, _PLIES_A_STEP = 20_000, 400, 20
_DOUBT = 100
"""A move's effect is halved if it was seen only so often. Most effects are within 5% of none."""


@frozen
class Survey:
    start: float
    """How much more than half of the points seat 0 takes."""
    effects: dict[Ply, float]

    def lead(self, opening: Iterable[Ply]) -> float:
        return self.start + sum(self.effects.get(ply, 0) for ply in opening)


def walk(game: Game[Any], state: Any, rng: Random) -> Iterator[tuple[Ply, Any]]:
    """Random plies, each with the state after it, for as long as the seats move in turn."""
    while game.outcome(state) is None and (seat := game.to_move(state)) in (0, 1):
        legal = game.legal(state, seat)
        if (move := rng.choice(legal)) in SHUNNED:
            move = rng.choice([each for each in legal if each not in SHUNNED] or legal)
        state = game.after(state, seat, move)
        yield (seat, move), state


class Surveyor:
    """It makes one survey, which all the series of a run can share."""

    _made: Survey | None = None

    def survey(self, game: Game[Any], start: Any, plies: int) -> Steps[Survey]:
        """Of openings that have so many plies."""
        self._made = self._made or (yield from _survey(game, start, plies, Random(0)))
        return self._made


def _survey(game: Game[Any], start: Any, plies: int, rng: Random) -> Steps[Survey]:
    playouts: list[tuple[list[Ply], float]] = []
    budget = _PLIES_IN_ALL
    with suppress(*RULE_FAULTS):  # A fault deep in the rules is for a match to meet and report.
        while budget > 0:
            played, state = list[Ply](), start
            for ply, state in islice(walk(game, start, rng), _LONGEST_PLAYOUT):  # noqa: B007
                played.append(ply)
                if len(played) % _PLIES_A_STEP == 1:
                    yield
            budget -= max(len(played), _PLIES_A_STEP // 2)
            if outcome := game.outcome(state):
                playouts.append((played, 0.5 if outcome.winner is None else 1 - outcome.winner))
    return _summed_up(playouts, plies) if playouts else Survey(0, {})


def _summed_up(playouts: Sequence[tuple[list[Ply], float]], plies: int) -> Survey:
    # If no move comes twice, pieces are placed for good, and a late one tells of an early one.
    is_placing = all(len({move for _, move in played}) == len(played) for played, _ in playouts)
    points: dict[Ply, list[float]] = defaultdict(list)
    for played, score in playouts:
        for ply in played if is_placing else played[:plies]:
            points[ply].append(score)
    effects = {}
    for seat in (0, 1):
        own = {ply: scores for ply, scores in points.items() if ply[0] == seat}
        usual = sum(map(sum, own.values())) / max(1, sum(map(len, own.values())))
        for ply, scores in own.items():
            effects[ply] = (sum(scores) - usual * len(scores)) / (len(scores) + _DOUBT)
    return Survey(fmean(score for _, score in playouts) - 0.5, effects)
