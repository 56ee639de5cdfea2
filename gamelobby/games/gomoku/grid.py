"""A board as one string, and the lines through its points.

Walls surround the board, so the line through any point is one slice, with no edge cases.
"""

from functools import cache
from string import ascii_lowercase

from attrs import frozen

BLACK, WHITE, EMPTY, WALL = "X", "O", ".", "#"
REACH = 5
"""A line is this many cells each side of its point: four to make five, one to see a sixth."""


@frozen(eq=False)
class Grid:
    size: int
    blank: str
    steps: tuple[int, ...]
    """How far apart in the string two neighbours are, for each of the four directions."""
    names: dict[int, str]
    points: dict[str, int]
    row_starts: tuple[int, ...]
    """From the top."""

    def lines(self, cells: str, point: int) -> list[str]:
        return [
            cells[point - REACH * step : point + REACH * step + 1 : step] for step in self.steps
        ]

    def rows(self, cells: str) -> list[str]:
        return cells.strip(WALL).split(WALL * REACH)


@cache
def grid_of(size: int) -> Grid:
    stride = size + REACH
    margin = REACH * (stride + 1)
    starts = tuple(margin + row * stride for row in range(size))
    names = {
        starts[size - number] + column: f"{letter}{number}"
        for column, letter in enumerate(ascii_lowercase[:size])
        for number in range(1, size + 1)
    }
    return Grid(
        size=size,
        blank=WALL * margin + (EMPTY * size + WALL * REACH) * size + WALL * margin,
        steps=(1, stride, stride + 1, stride - 1),
        names=names,
        points={name: point for point, name in names.items()},
        row_starts=starts,
    )


def put(cells: str, point: int, stone: str) -> str:
    return cells[:point] + stone + cells[point + 1 :]
