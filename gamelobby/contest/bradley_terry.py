"""One rating for each of many bots, fitted to all their games at once. See docs/gauntlets.md.

The model is Bradley and Terry's, with a draw as half a win. Firth's correction keeps a perfect
score finite: two bots that met only each other get half a win each, and less the more others they
met. The intervals take their width from how much the pairs of games really varied.

This is exact, presumes nothing of the bots, and takes time cubic in their number. For thousands of
them, see ladder/fit.py.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from math import tanh
from operator import mul
from typing import NamedTuple, TypeVar

from .statistics import Estimate, Pairs, normal_estimate

_Bot = TypeVar("_Bot", bound=Hashable)
_Matrix = list[list[float]]

_MOST_ROUNDS, _LONGEST_STEP, _CLOSE_ENOUGH = 100, 2.0, 1e-4
_POINTS = (0.0, 0.5, 1.0, 1.5, 2.0)
_PRESUMED_VARIANCE = 2.0
"""As of four pairs between equals. Less than this tells little of how a meeting's pairs vary."""


class _Meeting(NamedTuple):
    first: int
    second: int
    pairs: Pairs
    games: float
    points: float

    def share(self, strengths: Sequence[float]) -> float:
        """Of the points, that the first is expected to take."""
        return (1 + tanh((strengths[self.first] - strengths[self.second]) / 2)) / 2

    def variance(self, strengths: Sequence[float]) -> float:
        """Of its points, if no game were drawn or depended on another."""
        share = self.share(strengths)
        return self.games * max(share * (1 - share), 1e-12)

    def scatter(self, strengths: Sequence[float]) -> float:
        """The variance of its points, going by its pairs."""
        expected = 2 * self.share(strengths)
        return float(sum(map(mul, self.pairs, ((each - expected) ** 2 for each in _POINTS))))


def fit(
    results: Mapping[tuple[_Bot, _Bot], Pairs], zero: _Bot | None = None
) -> dict[_Bot, Estimate]:
    """Each bot's Elo above that of `zero`, or else above the mean. All are finite.

    `results` has the pairs of games of two bots, seen from the first. A bot is left out unless a
    chain of games links it to `zero` or, without one, to the largest group.
    """
    played = {bots: pairs for bots, pairs in results.items() if any(pairs) and bots[0] != bots[1]}
    groups = [group for group in _groups(played) if zero is None or zero in group]
    if not groups:
        return {}
    largest = max(groups, key=len)
    places = {bot: place for place, bot in enumerate(largest)}
    meetings = [
        _Meeting(places[a], places[b], pairs, 2 * sum(pairs), sum(map(mul, pairs, _POINTS)))
        for (a, b), pairs in played.items()
        if a in places
    ]
    strengths, inverse = _solve(meetings, len(places))
    variances = _variances(meetings, strengths)
    # The strengths have a mean of 0, and a row of the inverse counts only by its differences.
    base, base_row = 0.0, [0.0] * len(places)
    if zero is not None:
        base, base_row = strengths[places[zero]], inverse[places[zero]]
    estimates = {}
    for bot, place in places.items():
        pulls = [own - other for own, other in zip(inverse[place], base_row, strict=True)]
        squares = ((pulls[each.first] - pulls[each.second]) ** 2 for each in meetings)
        estimates[bot] = normal_estimate(strengths[place] - base, sum(map(mul, variances, squares)))
    return estimates


def _groups(meetings: Iterable[tuple[_Bot, _Bot]]) -> list[list[_Bot]]:
    """The bots that chains of games link."""
    opponents: dict[_Bot, list[_Bot]] = defaultdict(list)
    for first, second in meetings:
        opponents[first].append(second)
        opponents[second].append(first)
    groups = []
    while opponents:
        group = [next(iter(opponents))]
        for bot in group:
            group += [each for each in dict.fromkeys(opponents.pop(bot)) if each not in group]
        groups.append(group)
    return groups


def _solve(meetings: Sequence[_Meeting], size: int) -> tuple[list[float], _Matrix]:
    """The strengths by Fisher's scoring, and the inverse of their information."""
    strengths = [0.0] * size
    for _ in range(_MOST_ROUNDS):
        inverse = _inverted(_information(meetings, strengths))
        surplus = [0.0] * size
        for meeting in meetings:
            a, b, share = meeting.first, meeting.second, meeting.share(strengths)
            doubt = inverse[a][a] + inverse[b][b] - 2 * inverse[a][b]
            added_games = meeting.variance(strengths) * doubt
            points = meeting.points + added_games / 2 - (meeting.games + added_games) * share
            surplus[a] += points
            surplus[b] -= points
        steps = [sum(map(mul, row, surplus)) for row in inverse]
        if (longest := max(map(abs, steps))) < _CLOSE_ENOUGH:
            break
        scale = min(1, _LONGEST_STEP / longest)
        strengths = [each + scale * step for each, step in zip(strengths, steps, strict=True)]
    return strengths, inverse


def _information(meetings: Sequence[_Meeting], strengths: Sequence[float]) -> _Matrix:
    """Games tell only of differences. A constant in every cell holds the mean at 0."""
    matrix = [[1 / len(strengths)] * len(strengths) for _ in strengths]
    for meeting in meetings:
        a, b, variance = meeting.first, meeting.second, meeting.variance(strengths)
        matrix[a][a] += variance
        matrix[b][b] += variance
        matrix[a][b] -= variance
        matrix[b][a] -= variance
    return matrix


def _inverted(matrix: _Matrix) -> _Matrix:
    """By Gauss and Jordan, in place. It is positive definite, so no rows need swapping."""
    for place in range(len(matrix)):
        pivot, matrix[place][place] = matrix[place][place], 1.0
        lead = matrix[place] = [cell / pivot for cell in matrix[place]]
        for other, row in enumerate(matrix):
            if other != place:
                factor, row[place] = row[place], 0.0
                matrix[other] = [cell - factor * own for cell, own in zip(row, lead, strict=True)]
    return matrix


def _variances(meetings: Sequence[_Meeting], strengths: Sequence[float]) -> list[float]:
    """Of each meeting's points. Draws and shared openings mostly lower it, once many show that."""
    modelled = [meeting.variance(strengths) for meeting in meetings]
    seen = [meeting.scatter(strengths) for meeting in meetings]
    presumed = _PRESUMED_VARIANCE * max(1, sum(seen) / sum(modelled))
    return [
        model * (scatter + presumed) / (model + _PRESUMED_VARIANCE)
        for model, scatter in zip(modelled, seen, strict=True)
    ]
