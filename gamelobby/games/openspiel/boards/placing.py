"""Games in which a move puts a piece on a cell."""

import re
from collections.abc import Mapping, Sequence
from itertools import product
from typing import ClassVar

from gamelobby.rules.drawing import Counters, Grid, Part, Piece, Places

from .board import BLACK, ROW_FIRST, WHITE, DrawnBoard, number_pairs, numbered_grid

_MARKS = {"x": Piece("cross", "red", name="x"), "o": Piece("ring", "blue", name="o")}
_STONES = {"x": BLACK, "o": WHITE}
_RINGS_AND_ATS = {"O": WHITE, "@": BLACK}
_GO_COLUMNS = "abcdefghjklmnopqrst"


class TicTacToe(DrawnBoard):
    sides = ("x", "o")
    legend = ROW_FIRST

    def parts(self) -> Sequence[Part | None]:
        return [numbered_grid(_rows_of_marks(self.lines), _MARKS, surface="paper")]


class HiddenTicTacToe(TicTacToe):
    def parts(self) -> Sequence[Part | None]:
        return [*super().parts(), *_sentences(self.lines)]


class Gomoku(DrawnBoard):
    sides = ("black b", "white w")
    legend = ROW_FIRST

    def parts(self) -> Sequence[Part | None]:
        return [numbered_grid(self.lines[1:], {"b": BLACK, "w": WHITE}, kind="points")]


class UltimateTicTacToe(DrawnBoard):
    sides = TicTacToe.sides
    _COLUMNS, _NUMBERS = "abc def ghi", "987 654 321"

    def parts(self) -> Sequence[Part | None]:
        rows = [line.ljust(11) for line in self.lines[:11]]
        return [Grid(rows, _MARKS, columns=self._COLUMNS, numbers=self._NUMBERS, surface="paper")]

    def places(self, move: str) -> Places:
        local, *cell = map(int, re.findall(r"\d", move))
        if not cell:
            return None
        return self._COLUMNS[local % 3 * 4 + cell[1]] + self._NUMBERS[local // 3 * 4 + cell[0]]

    def labels(self) -> Mapping[str, str]:
        places = product(("Top", "Middle", "Bottom"), ("left", "centre", "right"))
        return {f"Choose local board {n}": " ".join(place) for n, place in enumerate(places)}

    def text_lines(self) -> list[str]:
        lines = []
        for band in range(3):
            lines.append("   ".join(f"Board {3 * band + board}" for board in range(3)))
            lines.append("   ".join(["  0 1 2"] * 3))
            for row, line in enumerate(self.lines[4 * band : 4 * band + 3]):
                lines.append("   ".join(f"{row} {' '.join(cells)}" for cells in line.split()))
            lines.append("")
        return [*lines, *self.lines[12:], ROW_FIRST]


class ConnectFour(DrawnBoard):
    sides = ("red x", "yellow o")

    def parts(self) -> Sequence[Part | None]:
        discs = {"x": Piece("disc", "red"), "o": Piece("disc", "yellow")}
        return [numbered_grid(self.lines, discs, surface="water")]

    def places(self, move: str) -> Places:
        column = int(move[1:])
        return f"{sum(line[column] == '.' for line in self.lines) - 1},{column}"


class Othello(DrawnBoard):
    sides = ("black x", "white o")

    def parts(self) -> Sequence[Part | None]:
        rows = ["".join(line.split()[1:-1]).replace("-", ".") for line in self.lines[2:10]]
        black, white = map("".join(rows).count, "xo")
        grid = Grid(rows, _STONES, numbers=range(1, 9), surface="felt")
        return [grid, Counters({"Black": black, "White": white})]

    def labels(self) -> Mapping[str, str]:
        return {"pass": "Pass"}


class Hex(DrawnBoard):
    sides = ("black x, top to bottom", "white o, left to right")
    _PLAIN: ClassVar = str.maketrans("XyzOpq", "xxxooo", " ")
    """OpenSpiel may spell a stone by the edges that it is joined to."""

    def parts(self) -> Sequence[Part | None]:
        rows = _rows_of_marks([line.translate(self._PLAIN) for line in self.lines])
        numbers, edges = range(1, len(rows) + 1), ("black", "white")
        grid = Grid(rows, _STONES, kind="hexagons", numbers=numbers, edges=edges)
        return [grid, *_sentences(self.lines)]


class Y(DrawnBoard):
    sides = ("white O", "black @")

    def parts(self) -> Sequence[Part | None]:
        size = len(rows := _rows_of_rings_and_ats(self.lines))
        padded = [row.ljust(size) for row in rows]
        return [Grid(padded, _RINGS_AND_ATS, kind="hexagons", numbers=range(1, size + 1))]


class Havannah(DrawnBoard):
    sides = Y.sides

    def parts(self) -> Sequence[Part | None]:
        """Row 1 is at the bottom, since OpenSpiel's rows slant the other way."""
        size = len(rows := _rows_of_rings_and_ats(self.lines))
        padded = [r.ljust(size) if n < size // 2 else r.rjust(size) for n, r in enumerate(rows)]
        return [Grid(padded[::-1], _RINGS_AND_ATS, kind="hexagons")]

    def text_lines(self) -> list[str]:
        """OpenSpiel's own has each letter beside its column."""
        return self.lines


class Go(DrawnBoard):
    sides = ("black X", "white O")

    def parts(self) -> Sequence[Part | None]:
        return [self._grid(), "Komi: " + re.findall(r"komi=([\d.]+)", self.text)[0]]

    def labels(self) -> Mapping[str, str]:
        return dict.fromkeys(("B PASS", "W PASS"), "Pass")

    def _grid(self, marked: str | None = None) -> Grid:
        rows = [row.replace("+", ".") for row in re.findall(r"(?m)^ ?\d+ (\S+)", self.text)]
        stones = {"X": BLACK, "O": WHITE}
        return Grid(rows, stones, kind="points", columns=_GO_COLUMNS, marked=marked)


class CursorGo(Go):
    legend = "The marked point is the cursor."

    def parts(self) -> Sequence[Part | None]:
        return [self._grid(None if self.to_move is None else self.field("Cursor:"))]


class Pentago(DrawnBoard):
    sides = Y.sides
    marks_last_move = False  # The stone may have been turned away from its place.
    _TURNS: ClassVar = {
        "s": "Top left, anticlockwise",
        "t": "Top left, clockwise",
        "u": "Top right, anticlockwise",
        "v": "Top right, clockwise",
        "w": "Bottom right, anticlockwise",
        "x": "Bottom right, clockwise",
        "y": "Bottom left, anticlockwise",
        "z": "Bottom left, clockwise",
    }

    def parts(self) -> Sequence[Part | None]:
        rows = [f"{row[:3]} {row[3:]}" for row in _rows_of_rings_and_ats(self.lines)]
        rows.insert(3, " " * 7)
        return [Grid(rows, _RINGS_AND_ATS, columns="abc def", numbers="123 456")]

    def labels(self) -> Mapping[str, str]:
        moves = product("abcdef", "123456", self._TURNS)
        return {"".join(move): self._TURNS[move[2]] for move in moves}

    def text_lines(self) -> list[str]:
        return [*self.lines, "A move is a cell, and the letter of the arrow that turns a quarter."]


class Battleship(DrawnBoard):
    legend = ROW_FIRST
    _LENGTHS = (2, 3, 3, 4, 5)
    _PIECES: ClassVar = {
        **dict.fromkeys("abcde", Piece("square", "grey", name="ship")),
        **dict.fromkeys("ABCDE#", Piece("cross", "red", name="hit")),
        **dict.fromkeys("*@", Piece("dot", "white", name="miss")),
    }

    def parts(self) -> Sequence[Part | None]:
        rows = [line[1:-1].replace(" ", ".") for line in self.lines if line.startswith("|")]
        own, shots = (
            numbered_grid(
                part, self._PIECES, names=f"{name} {{row}},{{column}}", title=title, surface="water"
            )
            for part, name, title in (
                (rows[:10], "own", "Your ships"),
                (rows[10:], "shot", "Shots"),
            )
        )
        placed = len(set("".join(rows[:10]).lower()) & set("abcde"))
        if placed < len(self._LENGTHS):
            return [own, f"The next ship is {self._LENGTHS[placed]} long."]
        return [shots, own, *_sentences(self.lines)]

    def places(self, move: str) -> Places:
        return f"{'shot' if move.startswith('shoot') else 'own'} {number_pairs(move)[0]}"

    def labels(self) -> Mapping[str, str]:
        ways = {"horizontally": "To the right", "vertically": "Downwards"}
        return {
            f"place ship {way} with top-left corner in {cell}": label
            for way, label in ways.items()
            for cell in product(range(10), repeat=2)
        }


def _rows_of_marks(lines: list[str]) -> list[str]:
    """In some games, the first row follows the seat's number."""
    return [row for line in lines if re.fullmatch("[.xo]+", row := re.sub(r"^P\d ?", "", line))]


def _rows_of_rings_and_ats(lines: list[str]) -> list[str]:
    return [row for line in lines if (row := re.sub(r"[^.O@]", "", line))]


def _sentences(lines: list[str]) -> list[str]:
    """Those that the bridge adds to a seat's text."""
    return [line for line in lines if line.startswith(("Your score", "Player "))]
