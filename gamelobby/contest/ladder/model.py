"""What the ladder believes of a bot, and how one bot's results change that.

Strengths are in Bradley and Terry's natural units. A pair's *lead* is a bot's points less 1. If
the bot is stronger by d, it expects a lead of tanh(d / 2).
"""

from collections.abc import Mapping
from math import sqrt, tanh
from typing import NamedTuple

from attrs import frozen

from ..statistics import ELO_PER_UNIT, Estimate, normal_estimate

Tally = tuple[int, float]
"""How many pairs a bot has played against one opponent, and the sum of its leads in them."""
NEVER_MET: Tally = (0, 0.0)
Meetings = dict[int, Tally]
"""One bot's, by opponent."""

_LONGEST_MOVE = 1.0
"""Newton's method overshoots on a lopsided score unless its moves are this short."""

_MIDDLE_ELO = 1500
_NEWCOMER_SPREADS = 1.5
"""A new version may be unlike any so far, so less is presumed of it between refits."""
_MOST_ROUNDS, _CLOSE_ENOUGH = 6, 0.1

_CAUTION = 1.2
"""In simulations, intervals from the fit's own variance hold less often than they should."""


class Rating(NamedTuple):
    strength: float
    precision: float
    """Of the strength, if the opponents' strengths were known."""
    shared_variance: float
    """What the doubt about the opponents, and about the scale's middle, adds."""

    @property
    def variance(self) -> float:
        return 1 / self.precision + self.shared_variance

    def estimate(self) -> Estimate:
        return normal_estimate(self.strength, _CAUTION * self.variance, zero_elo=_MIDDLE_ELO)


@frozen
class Field:
    """What all the games say of bots in general. The defaults are presumed before any game."""

    newcomer: float = 0.0
    """The mean strength of the latest bots."""
    spread: float = 400 / ELO_PER_UNIT
    """The standard deviation of strengths among bots of about one age."""
    luck: float = 1.0
    """The variance of a pair, over that of two independent games with no draws."""

    @property
    def _least_precision(self) -> float:
        return (_NEWCOMER_SPREADS * self.spread) ** -2

    def unrated(self) -> Rating:
        return Rating(self.newcomer, self._least_precision, 0.0)

    def nudged(self, rating: Rating, opponent: Rating, pairs: int, leads: float) -> Rating:
        """After more pairs, or fewer, in constant time. It is close if the bot has played many."""
        expected = tanh((rating.strength - opponent.strength) / 2)
        gained = pairs * pair_variance(expected) / self.luck
        precision = max(rating.precision + gained, self._least_precision)
        move = shortened((leads - pairs * expected) / self.luck / precision)
        return Rating(rating.strength + move, precision, rating.shared_variance)

    def placed(self, start: Rating, meetings: Meetings, ratings: Mapping[int, Rating]) -> Rating:
        """The best fit to all of one bot's games, with its opponents' ratings held still."""
        strength, precision, presumed = start.strength, start.precision, self._least_precision
        for _ in range(_MOST_ROUNDS):
            doubt = 1 / precision
            pull, precision = (self.newcomer - strength) * presumed, presumed
            own_doubts = shared_doubts = 0.0
            for opponent, (pairs, lead) in meetings.items():
                other = ratings[opponent]
                steepness = slope(doubt + 1 / other.precision)
                expected = tanh((strength - other.strength) * steepness)
                weight = pairs * steepness * (1 - expected * expected) / self.luck
                pull += (lead - pairs * expected) / self.luck
                precision += weight
                own_doubts += weight * weight / other.precision
                shared_doubts += weight * other.shared_variance
            strength += shortened(pull / precision)
            if abs(pull / precision) < _CLOSE_ENOUGH:
                break
        return Rating(strength, precision, own_doubts / precision**2 + shared_doubts / precision)


def pair_variance(expected_lead: float) -> float:
    """Of two independent games with no draws. It is also how much they tell of the strengths."""
    return (1 - expected_lead * expected_lead) / 2


def slope(doubt: float) -> float:
    """Of the expected lead, averaged over a difference in strength that has this variance.

    It is 1/2 if there is no doubt. Using that throughout would find the likeliest strengths, which
    lie closer together than the truth does, where this finds their means.
    """
    return 1 / sqrt(4 + 2 * doubt)


def shortened(move: float) -> float:
    return max(-_LONGEST_MOVE, min(_LONGEST_MOVE, move))
