"""Hive, of which OpenSpiel prints only the moves. A cell is a column and a row from the first."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from gamelobby.rules.drawing import Cards, Grid, Part, Piece, Places

from .board import DrawnBoard

Cell = tuple[int, int]
_BEFORE = {"-": (-1, 0), "\\": (0, -1), "/": (-1, 1)}
"""The step to a piece's neighbour, by the sign before its name. After it, the step is reversed."""
_AROUND = [(sign * x, sign * y) for x, y in _BEFORE.values() for sign in (1, -1)]
_BUGS = ["Q", "A1", "A2", "A3", "G1", "G2", "G3", "S1", "S2", "B1", "B2", "M", "L", "P"]
_PIECES = {
    colour[0] + bug: Piece("disc", colour, label=bug, name=f"{colour} {bug}")
    for colour in ("white", "black")
    for bug in _BUGS
}


class Hive(DrawnBoard):
    sides = ("white w", "black b")
    legend = "A move names a piece, and a neighbour with a sign on the side where the piece goes."

    def parts(self) -> Sequence[Part | None]:
        tops = {cell: stack[-1] for cell, stack in self._stacks.items() if stack}
        cells = {(x + dx, y + dy) for x, y in tops for dx, dy in _AROUND} | set(tops) or {(0, 0)}
        xs, ys = (range(min(each), max(each) + 1) for each in zip(*cells, strict=True))
        rows = [[tops.get((x, y), "." if (x, y) in cells else " ") for x in xs] for y in ys]
        grid = Grid(rows, _PIECES, kind="hexagons", columns=xs, numbers=ys, names="{column},{row}")
        stacks = (" on ".join(stack[::-1]) for stack in self._stacks.values() if len(stack) > 1)
        return [grid, self._reserve("White"), self._reserve("Black"), "; ".join(stacks)]

    def places(self, move: str) -> Places:
        if (target := _target(move, self._cells)) is None:
            return None
        piece = move.split()[0]
        origin = "{},{}".format(*self._cells[piece]) if piece in self._cells else piece
        return origin, "{},{}".format(*target)

    @cached_property
    def _cells(self) -> dict[str, Cell]:
        """Of the pieces on the board, in the order of their latest moves."""
        cells: dict[str, Cell] = {}
        for move in self.lines[0].split(";")[3:]:
            if target := _target(move, cells):
                cells.pop(piece := move.split()[0], None)
                cells[piece] = target
        return cells

    @cached_property
    def _stacks(self) -> dict[Cell, list[str]]:
        """Each from the bottom."""
        stacks = defaultdict(list)
        for piece, cell in self._cells.items():
            stacks[cell].append(piece)
        return stacks

    def _reserve(self, owner: str) -> Cards:
        pieces = (owner[0].lower() + bug for bug in _BUGS)
        return Cards(f"{owner} holds", [piece for piece in pieces if piece not in self._cells])


def _target(move: str, cells: dict[str, Cell]) -> Cell | None:
    """None for a pass."""
    piece, beside, *_ = *move.split(), "", ""
    if piece not in _PIECES:
        return None
    if not beside:
        return 0, 0
    x, y = cells[beside.strip("-/\\")]
    (left, up), (right, down) = (_BEFORE.get(sign, (0, 0)) for sign in (beside[0], beside[-1]))
    return x + left - right, y + up - down
