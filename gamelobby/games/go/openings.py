"""Openings of sound stones. The komi pays for the first move, so they need only be alike."""

from functools import cache
from random import Random

from .board import COLUMNS, board_of

_SOUND_LINES = (3, 4)
"""Counted from the edge. A stone on a lower line is worth little."""


def sound_stones(size: int, taken: int, count: int, rng: Random) -> list[str]:
    """None is beside another. There are fewer than `count` if the room runs out."""
    board, stones = board_of(size), list[str]()
    while len(stones) < count and (free := _sound_points(size) & ~taken & ~board.beside(taken)):
        stones.append(rng.choice(board.names(free)))
        taken |= board.bits[stones[-1]]
    return stones


@cache
def _sound_points(size: int) -> int:
    def line_of(name: str) -> int:
        column, row = COLUMNS.index(name[0]) + 1, int(name[1:])
        return min(column, row, size + 1 - column, size + 1 - row)

    return sum(bit for name, bit in board_of(size).bits.items() if line_of(name) in _SOUND_LINES)
