"""The points that renju forbids to black."""

from .grid import BLACK, EMPTY, Grid, put
from .shapes import Shape, shape_of


def fouls(grid: Grid, cells: str) -> dict[str, str]:
    """Each forbidden point, with the name of its foul."""
    return {
        name: kind
        for point, name in grid.names.items()
        if cells[point] == EMPTY and (kind := foul_at(grid, cells, point))
    }


def foul_at(grid: Grid, cells: str, point: int) -> str | None:
    shapes = _shapes(grid, cells, point)
    fours = threes = 0
    overline = False
    for shape in shapes:
        if shape.five:
            return None
        overline |= shape.overline
        fours += shape.fours
        threes += bool(shape.three)
    if overline:
        return "overline"
    if fours > 1:
        return "double_four"
    if threes > 1 and _real_threes(grid, put(cells, point, BLACK), point, shapes) > 1:
        return "double_three"
    return None


def _shapes(grid: Grid, cells: str, point: int) -> list[Shape]:
    return [shape_of(line, BLACK, True) for line in grid.lines(cells, point)]


def _real_threes(grid: Grid, cells: str, point: int, shapes: list[Shape]) -> int:
    """A three counts only if black may play a point that makes it a straight four."""
    return sum(
        any(_may_extend(grid, cells, point + offset * step) for offset in shape.three)
        for shape, step in zip(shapes, grid.steps, strict=True)
    )


def _may_extend(grid: Grid, cells: str, point: int) -> bool:
    """A point that also makes five ends the match, so it never leaves a straight four."""
    makes_five = any(shape.five for shape in _shapes(grid, cells, point))
    return not makes_five and foul_at(grid, cells, point) is None
