"""Sets of cells as integers: bit 7 * column + row, with row 0 at the bottom.

The seventh bit of each column stays clear, so a shifted line never wraps into the next column.
"""

from collections.abc import Sequence

WIDTH, HEIGHT = 7, 6
CELLS = WIDTH * HEIGHT
STRIDE = HEIGHT + 1
FLOOR = sum(1 << STRIDE * column for column in range(WIDTH))
EVERY_CELL = FLOOR * ((1 << HEIGHT) - 1)
COLUMNS = tuple(((1 << HEIGHT) - 1) << STRIDE * column for column in range(WIDTH))
_DIRECTIONS = (1, STRIDE, STRIDE - 1, STRIDE + 1)


def landing_cells(filled: int) -> int:
    """The lowest empty cell of each column."""
    return (filled + FLOOR) & EVERY_CELL


def cells_with(mark: str, rows: Sequence[str]) -> int:
    """In a board whose first row is the top one."""
    return sum(
        1 << STRIDE * column + row
        for row, marks in enumerate(reversed(rows))
        for column in range(WIDTH)
        if marks[column] == mark
    )


def winning_cells(discs: int, filled: int) -> int:
    """The empty cells, playable yet or not, that would give `discs` four in a line."""
    cells = discs << 1 & discs << 2 & discs << 3
    for step in _DIRECTIONS[1:]:
        before, after = discs << step, discs >> step
        cells |= before & before << step & (before << 2 * step | after)
        cells |= after & after >> step & (after >> 2 * step | before)
    return cells & (EVERY_CELL ^ filled)
