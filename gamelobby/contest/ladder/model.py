"""What the ladder believes of a bot, and how one bot's results change that.

Strengths are in Bradley and Terry's natural units. A pair's *lead* is a bot's points less 1. If
the bot is stronger by d, it expects a lead of tanh(d / 2).
"""

from collections.abc import Mapping
from math import log, sqrt, tanh
from typing import NamedTuple

from attrs import frozen

from ..statistics import Estimate

Tally = tuple[int, float]
"""How many pairs a bot has played against one opponent, and the sum of its leads in them."""
Meetings = dict[int, Tally]
"""One bot's, by opponent."""

ELO_PER_UNIT, DEVIATIONS = 400 / log(10), 1.96
LONGEST_MOVE = 1.0
"""Newton's method overshoots on a lopsided score unless its moves are this short."""

_MIDDLE_ELO = 1500
_MOST_ROUNDS, _CLOSE_ENOUGH = 6, 0.1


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
        elo = _MIDDLE_ELO + ELO_PER_UNIT * self.strength
        margin = DEVIATIONS * ELO_PER_UNIT * sqrt(self.variance)
        return Estimate(elo, elo - margin, elo + margin)


@frozen
class Field:
    """What all the games say of bots in general. The defaults are presumed before any game."""

    newcomer: float = 0.0
    """The mean strength of the latest bots."""
    spread: float = 400 / ELO_PER_UNIT
    """The standard deviation of strengths among bots of about one age."""
    luck: float = 1.0
    """The variance of a pair, over that of two independent games with no draws."""

    def unrated(self) -> Rating:
        return Rating(self.newcomer, self.spread**-2, 0.0)

    def nudged(self, rating: Rating, opponent: Rating, lead: float, times: int) -> Rating:
        """After `times` more pairs, in constant time. It is close if the bot has played many."""
        expected = tanh((rating.strength - opponent.strength) / 2)
        gained = times * pair_variance(expected) / self.luck
        precision = max(rating.precision + gained, self.spread**-2)
        move = shortened(times * (lead - expected) / self.luck / precision)
        return Rating(rating.strength + move, precision, rating.shared_variance)

    def placed(self, start: Rating, meetings: Meetings, ratings: Mapping[int, Rating]) -> Rating:
        """The best fit to all of one bot's games, with its opponents' ratings held still."""
        strength, presumed = start.strength, self.spread**-2
        for _ in range(_MOST_ROUNDS):
            pull, precision = (self.newcomer - strength) * presumed, presumed
            own_doubts = shared_doubts = 0.0
            for opponent, (pairs, lead) in meetings.items():
                other = ratings[opponent]
                expected = tanh((strength - other.strength) / 2)
                weight = pairs * pair_variance(expected) / self.luck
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


def shortened(move: float) -> float:
    return max(-LONGEST_MOVE, min(LONGEST_MOVE, move))
