"""Who is ahead after a few scattered stones. benchmarks/openings measures how well this tells.

With stones placed at random, the colour to move mostly wins. In a level opening the other colour
has the better stones: further from the edge, or nearer to each other.
"""

from collections.abc import Sequence
from itertools import combinations

# Logarithms of odds, fitted to freestyle self-play on boards of 15 and 20.
_TO_MOVE = 0.4
_BY_DISTANCE_FROM_THE_EDGE = (-0.15, 0.25, 0.58, 0.7, 0.8)
_PAIR, _REACH = 0.72, 4
"""For two stones of a colour that are near enough to work together."""


def lead_of_black(size: int, stones: Sequence[str]) -> float:
    """The stones alternate, black first."""
    points = [(ord(name[0]) - ord("a"), int(name[1:]) - 1) for name in stones]
    tempo = -_TO_MOVE if len(points) % 2 else _TO_MOVE
    return tempo + _worth(size, points[::2]) - _worth(size, points[1::2])


def _worth(size: int, points: Sequence[tuple[int, int]]) -> float:
    furthest = len(_BY_DISTANCE_FROM_THE_EDGE) - 1
    distances = (min(x, y, size - 1 - x, size - 1 - y, furthest) for x, y in points)
    gaps = (max(abs(x - u), abs(y - v)) for (x, y), (u, v) in combinations(points, 2))
    pairs = sum(gap <= _REACH for gap in gaps)
    return sum(_BY_DISTANCE_FROM_THE_EDGE[each] for each in distances) + _PAIR * pairs
