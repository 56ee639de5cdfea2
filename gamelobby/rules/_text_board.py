"""A picture as text. The last move is in round brackets, and what is marked in square ones."""

from itertools import groupby, zip_longest
from textwrap import wrap

from wcwidth import wcswidth

from ._layout import lay_out, names_in_a_row
from .drawing import Cards, Counters, Grid, Picture, Throw

_WIDTH = 78
_GAP = " " * 4


def as_text(picture: Picture, viewer: int | None) -> str:
    blocks = []
    for are_grids, parts in groupby(picture.parts, lambda part: isinstance(part, Grid)):
        lines = [
            _grid(part, viewer) if isinstance(part, Grid) else wrap(_line(part), _WIDTH)
            for part in parts
        ]
        blocks += _side_by_side(lines) if are_grids else [[line for each in lines for line in each]]
    return "\n\n".join("\n".join(map(str.rstrip, block)) for block in blocks)


def _line(part: Cards | Throw | Counters | str) -> str:
    match part:
        case Cards():
            named = zip(part.cards, names_in_a_row(part), strict=True)
            items = [f"({card})" if name in part.last else card for card, name in named]
        case Throw():
            items = [f"{n} (used)" if i in part.used else str(n) for i, n in enumerate(part.values)]
        case Counters():
            return "   ".join(f"{name}: {value}" for name, value in part.values.items())
        case _:
            return part
    return f"{part.title}: {'  '.join(items) or 'none'}".removeprefix(": ")


def _grid(grid: Grid, viewer: int | None) -> list[str]:
    layout, is_slanted = lay_out(grid, viewer), grid.kind == "hexagons"
    width = max(map(wcswidth, {*layout.columns, *(s for row in layout.symbols for s in row)}))
    width |= is_slanted  # Each row is shifted by half a cell, which must be whole characters.
    margin, shift = max(map(len, layout.numbers)), is_slanted * (width + 1) // 2
    brackets = dict.fromkeys(grid.marked, "[]") | dict.fromkeys(grid.last, "()")
    heading = " " * (margin + 2) + " ".join(_padded(label, width) for label in layout.columns)
    lines = [grid.title] * bool(grid.title) + [heading]
    for row, (number, symbols) in enumerate(zip(layout.numbers, layout.symbols, strict=True)):
        around = [brackets.get(name, "  ") for name in layout.names[row]]
        cells = (_padded(symbol, width) for symbol in symbols)
        gaps = map(_gap, ["  ", *around], [*around, "  "])
        drawn = "".join(gap + cell for gap, cell in zip_longest(gaps, cells, fillvalue=""))
        lines.append(f"{' ' * shift * row}{number:>{margin}} {drawn}")
    return lines


def _gap(left: str, right: str) -> str:
    """The one character between two cells. Neighbours in the same brackets share them."""
    return " " if left == right else right[0].strip() or left[1]


def _padded(text: str, width: int) -> str:
    return " " * (width - wcswidth(text)) + text


def _side_by_side(grids: list[list[str]]) -> list[list[str]]:
    """One block if they fit beside each other, and otherwise one for each."""
    widths = [max(map(wcswidth, lines)) for lines in grids]
    if sum(widths) + len(_GAP) * (len(grids) - 1) > _WIDTH:
        return grids
    return [
        [
            _GAP.join(
                line + " " * (width - wcswidth(line))
                for line, width in zip(lines, widths, strict=True)
            )
            for lines in zip_longest(*grids, fillvalue="")
        ]
    ]
