"""Ratings with their uncertainty, on Elo's scale: 200 points ahead means winning three in four."""

from msgspec import Struct
from openskill.models import PlackettLuce

_MEAN, _DEVIATION = 1500.0, 350.0
# beta sets the scale. tau keeps an old rating able to move, with a deviation near 60.
# The usual gamma would hold back what a match teaches, as suits games of many players.
_MODEL = PlackettLuce(mu=_MEAN, sigma=_DEVIATION, beta=104.0, tau=10.0, gamma=lambda *_: 1.0)


class Rating(Struct, frozen=True, array_like=True):
    mean: float = _MEAN
    deviation: float = _DEVIATION

    @property
    def floor(self) -> float:
        """What the player is very likely to be worth at least. Rankings go by it."""
        return self.mean - 2 * self.deviation


def rated(first: Rating, second: Rating, winner: int | None) -> tuple[Rating, Rating]:
    """The ratings of the two seats after a match."""
    teams = [[_MODEL.rating(each.mean, each.deviation)] for each in (first, second)]
    ((one,), (two,)) = _MODEL.rate(teams, ranks=[float(winner == 1), float(winner == 0)])
    return Rating(one.mu, one.sigma), Rating(two.mu, two.sigma)
