"""Random playouts on many boards at once, all of them side by side in one integer.

To need few steps, a turn puts down a whole lattice of stones: one point in eleven, no two of which
are near each other. So each part of the board sees one stone at a time, as in real play, and a
group's two eyes are hardly ever filled at once. Ko is ignored, and a stone with no liberty stays
until the opponent's turn captures it.
"""

from functools import cache
from itertools import chain
from random import Random

from ..bitboards import each_bit
from .board import Board, board_of

_SPACING = 11
_SLANTS = (3, 4, 7, 8)
"""A lattice has the points where column + slant * row leaves the same remainder."""
_ROUNDS = 4
"""In each round, both colours try every point once."""


class Playouts:
    """The same draws serve every position, so that the difference between two has little noise."""

    def __init__(self, board: Board, count: int, rng: Random) -> None:
        self._board, self._count = board, count
        self._firsts = int.from_bytes((1).to_bytes(_bytes_of(board), "little") * count, "little")
        """The first bit of each board. A set of points times this is that set on every board."""
        self._everywhere = board.everywhere * self._firsts
        self._rim = board.first_line * self._firsts
        orders = []
        for number in range(count):
            lattices = _lattices(board.size, _SLANTS[number // 2 % len(_SLANTS)])
            order: list[bytes] = []
            for _ in range(_ROUNDS):
                pairs = zip(
                    rng.sample(lattices, _SPACING), rng.sample(lattices, _SPACING), strict=True
                )
                order += chain.from_iterable(pairs)
            # A turn is worth many stones, so each colour has the first on half of the boards.
            wait = bytes(_bytes_of(board))
            orders.append([wait, *order, wait] if number % 2 else [*order, wait, wait])
        self._turns = [
            int.from_bytes(b"".join(turn), "little") for turn in zip(*orders, strict=True)
        ]

    def lead(self, mine: int, theirs: int) -> float:
        """By how many points the stones `mine` end up ahead, on average."""
        mine, theirs = self._areas(mine, theirs)
        return (mine.bit_count() - theirs.bit_count()) / self._count

    def ownership(self, mine: int, theirs: int) -> dict[int, float]:
        """For each point, from 1 if it always ends up `mine` to -1 if it always ends up theirs."""
        mine, theirs = self._areas(mine, theirs)
        shares = {}
        for point in each_bit(self._board.everywhere):
            copies = self._firsts << point.bit_length() - 1
            shares[point] = (
                (mine & copies).bit_count() - (theirs & copies).bit_count()
            ) / self._count
        return shares

    def _areas(self, mine: int, theirs: int) -> tuple[int, int]:
        mover, other = theirs * self._firsts, mine * self._firsts
        for lattice in self._turns:
            empty = self._everywhere ^ mover ^ other
            placed = lattice & empty & self._not_eyes(mover, other)
            mover, other = self._breathing(other, empty ^ placed), mover | placed
        other = self._breathing(other, self._everywhere ^ mover ^ other)
        empty = self._everywhere ^ mover ^ other
        return other | self._beside(other) & empty, mover | self._beside(mover) & empty

    def _beside(self, points: int) -> int:
        down = self._board.stride
        return points << 1 | points >> 1 | points << down | points >> down

    def _not_eyes(self, mine: int, theirs: int) -> int:
        """An eye is false if the opponent has two of its corners, or one at the rim."""
        down = self._board.stride
        left, right = theirs << 1, theirs >> 1
        one, both = left | right, left & right
        above, below = one << down, one >> down
        false = both << down | both >> down | above & below | (above | below) & self._rim
        return false | self._beside(self._everywhere ^ mine)

    def _breathing(self, stones: int, empty: int) -> int:
        """The stones whose groups have a liberty."""
        down = self._board.stride
        found = self._beside(empty) & stones
        doubtful = stones ^ found
        while found := (found << 1 | found >> 1 | found << down | found >> down) & doubtful:
            doubtful ^= found
        return stones ^ doubtful


def _bytes_of(board: Board) -> int:
    """A spare row keeps each board from the next."""
    return (board.stride**2 + 7) // 8


@cache
def _lattices(size: int, slant: int) -> list[bytes]:
    board, lattices = board_of(size), [0] * _SPACING
    for point in each_bit(board.everywhere):
        row, column = divmod(point.bit_length() - 1, board.stride)
        lattices[(column + slant * row) % _SPACING] |= point
    return [lattice.to_bytes(_bytes_of(board), "little") for lattice in lattices]
