"""Who is ahead after a few scattered stones. benchmarks/openings measures how well this tells."""

from collections.abc import Sequence

# Logarithms of odds. The move is worth half a good stone, as the rule of the swap supposes.
_GOOD_STONE = 1.0
_TO_MOVE = _GOOD_STONE / 2
_BY_DISTANCE_FROM_ITS_OWN_EDGE = (0.25, 0.65, 0.9, 1.0)
_BY_DISTANCE_FROM_THE_OTHER_EDGE = (0.55, 0.8, 0.95, 1.0)


def lead_of_black(size: int, stones: Sequence[str]) -> float:
    """The stones alternate, black first. Black's edges are the first row and the last."""
    lead = -_TO_MOVE if len(stones) % 2 else _TO_MOVE
    for ply, name in enumerate(stones):
        row, column = _inwards(size, int(name[1:]) - 1), _inwards(size, ord(name[0]) - ord("a"))
        own, other = (column, row) if ply % 2 else (row, column)
        share = _BY_DISTANCE_FROM_ITS_OWN_EDGE[own] * _BY_DISTANCE_FROM_THE_OTHER_EDGE[other]
        lead += _GOOD_STONE * (-share if ply % 2 else share)
    return lead


def _inwards(size: int, line: int) -> int:
    return min(line, size - 1 - line, len(_BY_DISTANCE_FROM_ITS_OWN_EDGE) - 1)
