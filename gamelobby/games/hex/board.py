"""The rhombus of cells, and the chains on it."""

from collections.abc import Iterator
from functools import cache
from string import ascii_lowercase

from ..bitboards import Layout


class Board(Layout):
    """Row 1 is at the top, and each row is half a cell to the right of the one above it."""

    def __init__(self, size: int) -> None:
        super().__init__(ascii_lowercase[:size], range(1, size + 1))
        first_row = (1 << size) - 1
        first_column = sum(1 << row * self.stride for row in range(size))
        self.lines = (
            [first_row << row * self.stride for row in range(size)],
            [first_column << column for column in range(size)],
        )
        """By seat, what it has to cross: the rows, or the columns."""

    def around(self, cells: int) -> int:
        """These cells and their neighbours, with bits off the board too."""
        down, slant = self.stride, self.size
        sideways = cells | cells << 1 | cells >> 1
        return sideways | cells << down | cells >> down | cells << slant | cells >> slant

    def chain(self, start: int, stones: int) -> int:
        """The stones that are joined to those of `start`."""
        while (grown := self.around(start) & stones) != start:
            start = grown
        return start

    def chains(self, stones: int) -> Iterator[int]:
        while stones:
            yield (chain := self.chain(stones & -stones, stones))
            stones ^= chain

    def joins_edges(self, chain: int, seat: int) -> bool:
        lines = self.lines[seat]
        return bool(chain & lines[0] and chain & lines[-1])

    def reach(self, stones: int, seat: int) -> int:
        """How many of a seat's rows or columns its best chain crosses."""
        lines = self.lines[seat]
        spans = (sum(1 for line in lines if chain & line) for chain in self.chains(stones))
        return max(spans, default=0)

    def mirrored(self, cell: int) -> int:
        """The cell with its row and its column exchanged."""
        row, column = divmod(cell.bit_length() - 1, self.stride)
        return 1 << column * self.stride + row


board_of = cache(Board)
