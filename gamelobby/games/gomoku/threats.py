"""A position for the bot to search: what each empty point is worth to each colour."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum
from functools import cache, lru_cache

from .grid import BLACK, EMPTY, REACH, WHITE, Grid, put
from .renju import foul_at
from .shapes import gaps, needs_exactly_five, reachable, shape_of

STONES = (BLACK, WHITE)

# A point's worth is a sum over its lines, plus one of these if it makes that threat.
FIVE = 1_000_000
UNSTOPPABLE = 100_000
"""A straight four, or two fours."""
FOUR_THREE = 4_000
FOUR = 2_000
"""Any point worth less than this leaves the opponent a free choice."""


class _Line(IntEnum):
    """What a stone makes in one line. A closed shape can grow at one end only."""

    DEAD = 0
    ONE = 1
    CLOSED_TWO = 2
    TWO = 3
    CLOSED_THREE = 4
    THREE = 5
    FOUR = 6
    STRAIGHT_FOUR = 7
    FIVE = 8


_LINE_WORTH = (0, 1, 3, 10, 12, 36, 40, 0, 0)
_ONE_STONE_SHORT = {
    _Line.FOUR: _Line.CLOSED_THREE,
    _Line.STRAIGHT_FOUR: _Line.CLOSED_THREE,
    _Line.THREE: _Line.TWO,
    _Line.CLOSED_THREE: _Line.CLOSED_TWO,
    _Line.TWO: _Line.ONE,
    _Line.CLOSED_TWO: _Line.ONE,
}


class Position:
    """Colours are 0 for black and 1 for white."""

    def __init__(self, grid: Grid, cells: str, rule: str) -> None:
        self._grid, self._cells, self._rule = grid, cells, rule
        self._lines: dict[int, tuple[tuple[_Line, _Line], ...]] = {}
        self.worth: tuple[dict[int, int], dict[int, int]] = ({}, {})
        for point in grid.names:
            if cells[point] == EMPTY:
                self._set(point, tuple(_grades(line, rule) for line in grid.lines(cells, point)))

    def allows(self, point: int, colour: int) -> bool:
        return colour == 1 or self._rule != "renju" or not foul_at(self._grid, self._cells, point)

    def points_worth(self, least: int, colour: int) -> list[int]:
        """The points that `colour` may play and that are worth at least so much, best first."""
        worth = self.worth[colour]
        points = [point for point, value in worth.items() if value >= least]
        points.sort(key=worth.__getitem__, reverse=True)
        return [point for point in points if self.allows(point, colour)]

    @contextmanager
    def trying(self, point: int, colour: int) -> Iterator[None]:
        """The position with one more stone, for the length of a `with` block."""
        before = self._cells, self._lines, self.worth
        cells = self._cells = put(self._cells, point, STONES[colour])
        lines = self._lines = self._lines.copy()
        self.worth = (self.worth[0].copy(), self.worth[1].copy())
        del lines[point], self.worth[0][point], self.worth[1][point]
        for direction, step in enumerate(self._grid.steps):
            reach = REACH * step
            for near in range(point - reach, point + reach + 1, step):
                if old := lines.get(near):
                    grades = _grades(cells[near - reach : near + reach + 1 : step], self._rule)
                    if grades != old[direction]:
                        self._set(near, (*old[:direction], grades, *old[direction + 1 :]))
        try:
            yield
        finally:
            self._cells, self._lines, self.worth = before

    def _set(self, point: int, lines: tuple[tuple[_Line, _Line], ...]) -> None:
        self._lines[point] = lines
        self.worth[0][point], self.worth[1][point] = _worths(lines)


@lru_cache(maxsize=1 << 16)
def _grades(line: str, rule: str) -> tuple[_Line, _Line]:
    return (
        _grade(reachable(line, BLACK), BLACK, needs_exactly_five(rule, black=True)),
        _grade(reachable(line, WHITE), WHITE, needs_exactly_five(rule, black=False)),
    )


@cache
def _grade(line: str, stone: str, exact: bool) -> _Line:
    shape = shape_of(line, stone, exact)
    if shape.five:
        return _Line.FIVE
    if shape.fours:
        return _Line.STRAIGHT_FOUR if shape.straight_four or shape.fours > 1 else _Line.FOUR
    if shape.three:
        return _Line.THREE
    grown = (_grade(put(line, gap, stone), stone, exact) for gap in gaps(line))
    return _ONE_STONE_SHORT.get(max(grown, default=_Line.DEAD), _Line.DEAD)


@lru_cache(maxsize=1 << 16)
def _worths(lines: tuple[tuple[_Line, _Line], ...]) -> tuple[int, int]:
    black, white = zip(*lines, strict=True)
    return _worth(black), _worth(white)


@cache
def _worth(lines: tuple[_Line, ...]) -> int:
    best, second, *_ = sorted(lines, reverse=True)
    worth = sum(_LINE_WORTH[line] for line in lines)
    if best == _Line.FIVE:
        return FIVE
    if best == _Line.STRAIGHT_FOUR or second == _Line.FOUR:
        return UNSTOPPABLE + worth
    if best == _Line.FOUR:
        return (FOUR_THREE if second == _Line.THREE else FOUR) + worth
    if second == _Line.THREE:
        return 200 + worth
    return worth + _LINE_WORTH[second]
