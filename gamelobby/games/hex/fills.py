"""Judging a position by filling its empty cells at random, thousands of times at once.

A full board has exactly one winner, whatever the order of the moves. Each cell gets an integer
with one bit for each fill, which is set if black has the cell in that fill.
"""

from functools import cache
from random import Random

from .board import board_of

_AROUND = ((-1, 0), (-1, 1), (0, 1), (1, 0), (1, -1), (0, -1))
"""The steps in rows and columns to a cell's neighbours, clockwise."""
_WHITE = 1


class Fills:
    """Cells are the numbers of their bits. The same draws serve every position, so that the
    difference between two of them has little noise.
    """

    def __init__(self, size: int, count: int, rng: Random, *, keeps_bridges: bool) -> None:
        self._size, self._count, self._all = size, count, (1 << count) - 1
        self._neighbours = _neighbours(size)
        self._draws = {cell: rng.getrandbits(count) for cell in self._neighbours}
        # Some fills keep no bridge, so that a solid chain is worth more than a bridged one.
        self._bridged = self._all >> count // 8 if keeps_bridges else 0

    def judge(self, stones: tuple[int, int], seat: int) -> tuple[float, dict[int, float]]:
        """The share of fills that a seat wins: of all, and of those where it has each free cell."""
        owners = {
            cell: colour for colour in (0, 1) for cell in self._draws if stones[colour] >> cell & 1
        }
        blacks = self._fill(owners)
        wins = self._black_wins(blacks)
        flip = self._all if seat == _WHITE else 0
        wins ^= flip
        shares = {}
        for cell, black in blacks.items():
            if cell not in owners:
                held = black ^ flip
                shares[cell] = (wins & held).bit_count() / (held.bit_count() + 1)
        return wins.bit_count() / self._count, shares

    def _fill(self, owners: dict[int, int]) -> dict[int, int]:
        """Whoever intrudes on a bridge is answered, so its two cells get different colours."""
        blacks = self._draws | {cell: 0 if seat else self._all for cell, seat in owners.items()}
        settled = set(owners)
        for cell, seat in owners.items() if self._bridged else ():
            for one, other, far_end in _bridges(self._size, seat)[cell]:
                is_bridge = far_end is None or owners.get(far_end) == seat
                if is_bridge and one not in settled and other not in settled:
                    blacks[other] = blacks[other] & ~self._bridged | self._bridged & ~blacks[one]
                    settled |= {one, other}
        return blacks

    def _black_wins(self, blacks: dict[int, int]) -> int:
        size = self._size
        reached = [0] * (size * (size + 1) + 1)
        reached[:size] = [blacks[cell] for cell in range(size)]
        sweep = [
            (cell, black, *self._neighbours[cell])
            for cell, black in blacks.items()
            if black and cell >= size
        ]
        before = None
        while reached != before:
            before = reached.copy()
            for cell, black, a, b, c, d, e, f in sweep:
                beside = reached[a] | reached[b] | reached[c] | reached[d] | reached[e] | reached[f]
                reached[cell] = black & beside
            sweep.reverse()
        wins = 0
        for fills in reached[-size - 2 :]:
            wins |= fills
        return wins


def _cell(size: int, row: int, column: int) -> int:
    """Off the board it is -1, which indexes a spare entry that is never reached."""
    return row * board_of(size).stride + column if 0 <= row < size and 0 <= column < size else -1


@cache
def _neighbours(size: int) -> dict[int, list[int]]:
    return {
        _cell(size, row, column): [
            _cell(size, row + down, column + right) for down, right in _AROUND
        ]
        for row in range(size)
        for column in range(size)
    }


@cache
def _bridges(size: int, seat: int) -> dict[int, list[tuple[int, int, int | None]]]:
    """By cell: each bridge's two cells, and its far end, which is None at the seat's own edge."""
    bridges: dict[int, list[tuple[int, int, int | None]]] = {}
    for cell, around in _neighbours(size).items():
        row, column = divmod(cell, board_of(size).stride)
        bridges[cell] = []
        for turn in range(6):
            one, other = around[turn - 1], around[turn]
            (down, right), (more_down, more_right) = _AROUND[turn - 1], _AROUND[turn]
            far = row + down + more_down, column + right + more_right
            if -1 not in (one, other):
                far_end = _cell(size, *far) if 0 <= far[seat] < size else None
                bridges[cell].append((one, other, far_end))
    return bridges
