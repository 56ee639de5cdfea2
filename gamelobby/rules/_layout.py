"""A picture's places, by name, and a grid as one viewer sees it."""

from attrs import frozen

from .drawing import NO_CELL, Cards, Grid, Throw


@frozen
class Layout:
    """A grid, turned to a viewer's side. Rows run from the top, and columns from the left."""

    columns: tuple[str, ...]
    numbers: tuple[str, ...]
    symbols: list[list[str]]
    names: list[list[str]]
    is_turned: bool


def lay_out(grid: Grid, viewer: int | None) -> Layout:
    height, width = len(grid.rows), len(grid.rows[0])
    numbers = grid.numbers[:height] or tuple(map(str, range(height, 0, -1)))
    step = -1 if None not in (grid.faces, viewer) and viewer != grid.faces else 1
    columns, numbers = grid.columns[:width][::step], numbers[::step]
    symbols = [list(map(str, row))[::step] for row in grid.rows][::step]
    names = [
        [in_row.replace("{column}", column) for column in columns]
        for in_row in (grid.names.replace("{row}", number) for number in numbers)
    ]
    return Layout(columns, numbers, symbols, names, step < 0)


def names_of_cells(layout: Layout) -> list[str]:
    return [
        name
        for symbols, names in zip(layout.symbols, layout.names, strict=True)
        for symbol, name in zip(symbols, names, strict=True)
        if symbol != NO_CELL
    ]


def names_in_a_row(part: Cards | Throw) -> list[str]:
    items = part.cards if isinstance(part, Cards) else part.values
    return [
        part.names.replace("{number}", str(number)).replace("{card}", str(item))
        for number, item in enumerate(items, 1)
    ]
