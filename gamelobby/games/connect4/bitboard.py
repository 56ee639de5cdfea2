"""Sets of cells as integers: bit 7 * column + row, with row 0 at the bottom.

The seventh bit of each column stays clear, so a shifted line never wraps into the next column.
"""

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


def has_four(discs: int) -> bool:
    """By pairs in each of the directions, spelled out since every move and search step asks."""
    up, across = discs & discs >> 1, discs & discs >> 7
    falling, rising = discs & discs >> 6, discs & discs >> 8
    return bool(
        up & up >> 2 or across & across >> 14 or falling & falling >> 12 or rising & rising >> 16
    )


def winning_cells(discs: int, filled: int) -> int:
    """The empty cells, playable yet or not, that would give `discs` four in a line."""
    cells = discs << 1 & discs << 2 & discs << 3
    for step in _DIRECTIONS[1:]:
        before, after = discs << step, discs >> step
        cells |= before & before << step & (before << 2 * step | after)
        cells |= after & after >> step & (after >> 2 * step | before)
    return cells & (EVERY_CELL ^ filled)
