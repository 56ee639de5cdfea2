"""The house bots. Any hit will do for `easy` and `medium`; `hard` plays for the next miss."""

from functools import lru_cache
from random import Random
from statistics import fmean

from gamelobby.rules import Level

from .court import HALF_PADDLE, SLOPE, SPIN, STEP, Court

_SHAKE = {"easy": 36, "medium": 16}
"""The standard deviation of the error with which the bot sees the ball."""
_SPINS = (-0.8, -0.4, 0, 0.4, 0.8)
_DEPTH = 1
"""Deeper would take longer than the ball flies at a live pace."""


def choose_height(
    court: Court, own: int, other: int, ball: int | None, hits: int, level: Level, rng: Random
) -> int:
    """`ball` is where it arrives, or None for a serve."""
    reach = court.reach(own, hits)
    if ball is None:
        return _nearest(reach, court.middle) if level == "hard" else rng.choice(reach)
    if level != "hard":
        return _nearest(reach, ball + rng.gauss(0, _SHAKE[level]))
    if not (strokes := _hitting(court, own, ball, hits)):
        return _nearest(reach, court.middle)  # The point is lost, so get ready for the serve.
    rng.shuffle(strokes)
    return max(strokes, key=lambda height: _stroke(court, height, other, ball, hits, _DEPTH))


def _nearest(reach: range, y: float) -> int:
    return min(reach, key=lambda height: abs(height - y))


def _hitting(court: Court, paddle: int, ball: int, hits: int) -> list[int]:
    reach = court.reach(paddle, hits)
    lowest = -(-(ball - HALF_PADDLE) // STEP) * STEP
    return [height for height in range(lowest, ball + HALF_PADDLE + 1, STEP) if height in reach]


def _stroke(court: Court, own: int, other: int, ball: int, hits: int, depth: int) -> float:
    """The chance of winning the rally by a hit with the paddle at `own`."""
    aim, hits = ball + SLOPE * (ball - own), hits + 1
    arrivals = (court.folded(aim + round(spin * SPIN * hits)) for spin in _SPINS)
    return 1 - fmean(_return(court, other, own, y, hits, depth) for y in arrivals)


@lru_cache(maxsize=1 << 16)
def _return(court: Court, own: int, other: int, ball: int, hits: int, depth: int) -> float:
    """The chance of winning the rally, for the paddle that the ball flies towards."""
    strokes = _hitting(court, own, ball, hits)
    if not strokes:
        return 0
    if not depth:
        # A paddle that ends far from the middle is the easier to pass.
        mine = min(abs(height - court.middle) for height in strokes)
        return 0.5 + 0.2 * (abs(other - court.middle) - mine) / court.height
    return max(_stroke(court, height, other, ball, hits, depth - 1) for height in strokes)
