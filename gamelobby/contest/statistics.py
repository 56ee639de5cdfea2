"""How much stronger one bot is than another, from games played in pairs. See docs/duels.md.

The two games of a pair share an opening or a deal, so only pairs are independent. Both the
interval and the test are likelihood ratios over the five scores that a pair can have.
"""

from collections.abc import Sequence
from math import inf, log, log10, sqrt
from typing import Literal

from attrs import frozen

Pairs = Sequence[float]
"""How many pairs scored 0, 1/2, 1, 3/2 and 2 points."""
Verdict = Literal["stronger", "not_stronger", "undecided"]

ERROR_RATE = 0.05
ELO_PER_UNIT = 400 / log(10)
"""The unit of a strength is the natural logarithm of the odds."""
_DEVIATIONS = 1.96
_SHARES = (0.0, 0.25, 0.5, 0.75, 1.0)
_HALF_CHI_SQUARE = 3.8415 / 2
_WALD_BOUND = log(1 / ERROR_RATE)  # The cautious one, a little above his approximation.
_HALVINGS = 32


@frozen
class Estimate:
    """An Elo difference and its 95% interval. They are infinite when one side took every point."""

    elo: float
    low: float
    high: float


def normal_estimate(strength: float, variance: float, zero_elo: float = 0) -> Estimate:
    """Of a fitted strength, whose error is about normal."""
    elo, margin = zero_elo + ELO_PER_UNIT * strength, _DEVIATIONS * ELO_PER_UNIT * sqrt(variance)
    return Estimate(elo, elo - margin, elo + margin)


def count_pairs(points: Sequence[float]) -> list[int]:
    """From each game's points, in order. An odd game at the end has no pair."""
    totals = [first + second for first, second in zip(points[::2], points[1::2], strict=False)]
    return [totals.count(2 * share) for share in _SHARES]


def elo_of(share: float) -> float:
    return -inf if share <= 0 else inf if share >= 1 else 400 * log10(share / (1 - share))


def share_of(elo: float) -> float:
    return float(1 / (1 + 10 ** (-elo / 400)))


def estimate(pairs: Pairs) -> Estimate | None:
    if not any(pairs):
        return None
    return Estimate(elo_of(_mean(pairs)), elo_of(_least(pairs)), -elo_of(_least(pairs[::-1])))


def sprt(pairs: Pairs, margin: float) -> Verdict:
    """Wald's test of "no stronger" against "`margin` Elo stronger". Ask it after each pair."""
    ratio = _surprise(pairs, 0.5) - _surprise(pairs, share_of(margin))
    if abs(ratio) < _WALD_BOUND:
        return "undecided"
    return "stronger" if ratio > 0 else "not_stronger"


def _mean(pairs: Pairs) -> float:
    return sum(count * share for count, share in zip(pairs, _SHARES, strict=True)) / sum(pairs)


def _least(pairs: Pairs) -> float:
    """The lowest share of the points that the pairs do not rule out."""
    if not any(pairs[1:]):
        return 0
    # The chi-square limit is too bold for few or one-sided pairs; half a lost one mends that.
    cautious = [pairs[0] + 0.5, *pairs[1:]]
    low, high = 0.0, _mean(cautious)
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        is_ruled_out = _surprise(cautious, middle) > _HALF_CHI_SQUARE
        low, high = (middle, high) if is_ruled_out else (low, middle)
    return high


def _surprise(pairs: Pairs, mean: float) -> float:
    """The log-likelihood lost by holding the five scores' distribution to this mean.

    The best such distribution weighs each count by 1 / (1 + tilt * gap). Within these limits of
    the tilt, it may also give weight to a score that has not been seen.
    """
    seen = [(count, share - mean) for count, share in zip(pairs, _SHARES, strict=True) if count]
    low, high = -1 / (1 - mean), 1 / mean
    for _ in range(_HALVINGS):
        tilt = (low + high) / 2
        is_rising = sum(count * gap / (1 + tilt * gap) for count, gap in seen) > 0
        low, high = (tilt, high) if is_rising else (low, tilt)
    return sum(count * log(1 + tilt * gap) for count, gap in seen)
