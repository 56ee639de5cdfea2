"""Who is ahead after a few scattered stones. benchmarks/openings measures how well this tells.

With stones placed at random, the colour to move mostly wins. In a level opening the other colour
has the better stones: further from the edge, or nearer to each other.
"""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

_REACH = 4


class _Worths(NamedTuple):
    stone: tuple[float, ...]
    """By its distance from the edge."""
    pair: float
    """Of two stones within reach of each other, unless they hug the edge."""


# Logarithms of odds, fitted to freestyle self-play on boards of 15 and 20.
_THE_MOVE = 0.5
_TO_THE_MOVER = _Worths((0.0, 0.36, 0.66, 0.83, 0.95), 0.85)
_TO_THE_OTHER = _Worths((0.0, 0.22, 0.41, 0.55, 0.68), 0.71)


def lead_of_mover(size: int, stones: Sequence[str]) -> float:
    """The stones alternate in colour."""
    points = [(ord(name[0]) - ord("a"), int(name[1:]) - 1) for name in reversed(stones)]
    own, others = (
        _worth(size, points[1::2], _TO_THE_MOVER),
        _worth(size, points[::2], _TO_THE_OTHER),
    )
    return _THE_MOVE + own - others


def _worth(size: int, points: Sequence[tuple[int, int]], worths: _Worths) -> float:
    furthest = len(worths.stone) - 1
    stones = [(x, y, min(x, y, size - 1 - x, size - 1 - y, furthest)) for x, y in points]
    pairs = sum(
        max(abs(x - u), abs(y - v)) <= _REACH and inwards + further > 1
        for (x, y, inwards), (u, v, further) in combinations(stones, 2)
    )
    return sum(worths.stone[inwards] for _, _, inwards in stones) + worths.pair * pairs
