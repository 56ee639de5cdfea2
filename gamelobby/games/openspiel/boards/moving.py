"""Games in which a move takes a piece from one cell to another."""

import re
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import ClassVar

from gamelobby.rules.drawing import Cards, Counters, Grid, Part, Piece, Places, Throw

from .board import (
    BLACK,
    ROW_FIRST,
    WHITE,
    DrawnBoard,
    hand,
    numbered_grid,
    place_in_hand,
)


def _lettered(names: Mapping[str, str], capitals: str, small: str) -> dict[str, Piece]:
    """Discs that bear their letters, in one colour for capitals and another for small letters."""
    return {
        symbol: Piece("disc", colour, label=letter, name=f"{colour} {name}")
        for letter, name in names.items()
        for symbol, colour in ((letter, capitals), (letter.lower(), small))
    }


class Breakthrough(DrawnBoard):
    sides = ("black b", "white w")
    pieces: ClassVar[Mapping[str, Piece]] = {
        "b": Piece("pawn", "black"),
        "w": Piece("pawn", "white"),
    }
    faces: ClassVar[int | None] = 1

    def parts(self) -> Sequence[Part | None]:
        rows = [line[1:] for line in self.lines if line[:1].isdigit()]
        return [Grid(rows, self.pieces, kind="checkered", faces=self.faces)]


class Checkers(Breakthrough):
    sides = ("white o, kings 8", "black +, kings *")
    pieces: ClassVar = {
        "o": WHITE,
        "+": BLACK,
        "8": Piece("disc", "white", label="K", name="white king"),
        "*": Piece("disc", "black", label="K", name="black king"),
    }
    faces = 0


class Clobber(Breakthrough):
    sides = ("white o", "black x")
    pieces: ClassVar = {"o": WHITE, "x": BLACK}
    faces = None


class LinesOfAction(Clobber):
    sides = ("black x", "white o")


class Amazons(DrawnBoard):
    sides = ("white X", "black O")
    legend = "A turn is three moves: an amazon, where it goes, and its arrow. " + ROW_FIRST
    _PIECES: ClassVar = {
        "X": Piece("queen", "white", name="white amazon"),
        "O": Piece("queen", "black", name="black amazon"),
        "#": Piece("diamond", "red", name="arrow"),
    }

    def parts(self) -> Sequence[Part | None]:
        return [numbered_grid(self.lines, self._PIECES, first=1, kind="checkered")]


class Xiangqi(DrawnBoard):
    sides = ("red, in capitals", "black, in lower case")
    legend = ROW_FIRST
    _NAMES = ("general", "advisor", "elephant", "horse", "rook", "cannon", "soldier")
    _PIECES: ClassVar = _lettered({name[0].upper(): name for name in _NAMES}, "red", "black")

    def parts(self) -> Sequence[Part | None]:
        return [numbered_grid(self.lines, self._PIECES, kind="points", faces=0)]


class Banqi(Xiangqi):
    def side(self, seat: int) -> str:
        """The first piece that is turned up settles the colours."""
        if not (first := re.search("P0=(Red|Black)", self.text)):
            return ("first to flip", "second to flip")[seat]
        return self.sides[seat if first[1] == "Red" else 1 - seat]

    def parts(self) -> Sequence[Part | None]:
        pieces = {**self._PIECES, "?": Piece("disc", "green", name="face down")}
        return [numbered_grid([line.split() for line in self.lines[:4]], pieces)]


class Shogi(DrawnBoard):
    sides = ("black, in capitals", "white, in lower case")
    _NAMES: ClassVar = {"N": "knight"} | {
        name[0].upper(): name
        for name in ("king", "rook", "bishop", "gold", "silver", "lance", "pawn")
    }
    _PROMOTED: ClassVar = {f"+{letter}": f"promoted {name}" for letter, name in _NAMES.items()}
    _PIECES: ClassVar = _lettered(_NAMES | _PROMOTED, "black", "white")

    def parts(self) -> Sequence[Part | None]:
        ranks = re.sub(r"\d", lambda gap: "." * int(gap[0]), self.field("FEN:").split()[0])
        rows = [re.findall(r"\+?.", rank) for rank in ranks.split("/")]
        grid = Grid(rows, self._PIECES, columns="987654321", numbers="abcdefghi", faces=0)
        return [grid, *self._hands()]

    def places(self, move: str) -> Places:
        squares = re.findall(r"\d[a-i]", move)
        if "*" not in move:
            return squares
        return place_in_hand(self._hands()[self.to_move or 0], move[0]), squares[0]

    def labels(self) -> Mapping[str, str]:
        promotions = [move for move in self.position().moves if move.endswith("+")]
        return dict.fromkeys(promotions, "Promote") | {m[:-1]: "Do not promote" for m in promotions}

    def _hands(self) -> tuple[Cards, Cards]:
        counted = re.findall(r"(\d*)([A-Za-z])", self.field("FEN:").split()[2])
        held = [piece for count, piece in counted for _ in range(int(count or 1))]
        black, white = ([*filter(case, held)] for case in (str.isupper, str.islower))
        return hand("Black", black), hand("White", white)


class Einstein(DrawnBoard):
    sides = ("black b", "white w")
    _STEPS: ClassVar = {"up": (-1, 0), "left": (0, -1), "down": (1, 0), "right": (0, 1)}
    _PIECES: ClassVar = {
        f"{colour[0]}{number}": Piece("square", colour, label=number)
        for colour in ("black", "white")
        for number in "123456"
    }

    def parts(self) -> Sequence[Part | None]:
        cubes = [cube.replace("__", ".") for cube in self._cubes()]
        grid = numbered_grid([cubes[first : first + 5] for first in range(0, 25, 5)], self._PIECES)
        if self.to_move is None:
            return [grid]
        return [grid, Throw("Die", [self.position().spiel.history()[-1] + 1])]

    def places(self, move: str) -> Places:
        cube, way = move.lower().rstrip("*").split("-")
        row, column = divmod(self._cubes().index(cube), 5)
        down, right = self._STEPS.get(way) or ((1, 1) if cube[0] == "b" else (-1, -1))
        return f"{row},{column}", f"{row + down},{column + right}"

    def _cubes(self) -> list[str]:
        return re.findall(r"\|(\w\w)\|", self.text)


class ChineseCheckers(DrawnBoard):
    sides = ("red 1", "blue 2")
    _LENGTHS = (1, 2, 3, 4, 13, 12, 11, 10, 9, 10, 11, 12, 13, 4, 3, 2, 1)
    _FIRSTS = (0, *accumulate(_LENGTHS))
    """The number of each row's first cell."""

    def parts(self) -> Sequence[Part | None]:
        rows = [
            (" " * self._indent(row) + line.replace(" ", "")).ljust(17)
            for row, line in enumerate(self.lines[:17])
        ]
        pieces = {"1": Piece("disc", "red"), "2": Piece("disc", "blue")}
        return [numbered_grid(rows, pieces, kind="hexagons", faces=1)]

    def places(self, move: str) -> Places:
        return [self._place(int(number)) for number in re.findall(r"\d+", move)]

    def text_lines(self) -> list[str]:
        rows = zip(self.lines, self._FIRSTS, self._FIRSTS[1:], strict=False)
        numbered = [f"{first:>3}  {line:25}  {after - 1}" for line, first, after in rows]
        return [*numbered, "Beside each row are the numbers of its first and last cells."]

    def _indent(self, row: int) -> int:
        return (25 - self._LENGTHS[row] - row) // 2

    def _place(self, number: int) -> str:
        row = sum(first <= number for first in self._FIRSTS) - 1
        return f"{row},{self._indent(row) + number - self._FIRSTS[row]}"


class NineMensMorris(DrawnBoard):
    sides = ("white W", "black B")
    _PIECES: ClassVar = {"W": WHITE, "B": BLACK} | {
        str(point): Piece("disc", "grey", label=str(point), name=f"point {point}", faint=True)
        for point in range(24)
    }

    def parts(self) -> Sequence[Part | None]:
        """The lines between the points are cells too, on which nothing ever stands."""
        rows = [["." if mark in "-|" else mark for mark in line] for line in self.lines[:13]]
        for point, (row, column) in enumerate(self._points()):
            if rows[row][column] == ".":
                rows[row][column] = str(point)
        white, black = self.field("Men to deploy:").split()
        counters = Counters({"White to place": white, "Black to place": black})
        return [numbered_grid(rows, self._PIECES, kind="points"), counters]

    def places(self, move: str) -> Places:
        points = self._points()
        return ["{},{}".format(*points[int(number)]) for number in re.findall(r"\d+", move)]

    def text_lines(self) -> list[str]:
        key = [[f"{mark}{mark.strip('|') or ' '}" for mark in line] for line in self.lines[:13]]
        for point, (row, column) in enumerate(self._points()):
            key[row][column] = str(point).ljust(
                2, "-" if key[row][column + 1 :][:1] == ["--"] else " "
            )
        pairs = zip(self.lines, key, strict=False)
        return [*(f"{line}    {''.join(row)}" for line, row in pairs), *self.lines[13:]]

    def _points(self) -> list[tuple[int, int]]:
        rows = enumerate(self.lines[:13])
        return [(row, found.start()) for row, line in rows for found in re.finditer("[.WB]", line)]
