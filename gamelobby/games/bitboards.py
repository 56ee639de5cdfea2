"""What the classic games share: sets of cells as the bits of an integer, and two colours."""

import re
from collections.abc import Iterator, Sequence
from itertools import compress

from gamelobby.rules.drawing import Piece

EMPTY = "."
MARKS = "XO"
"""Black's and white's, by seat."""
COLOURS = ("black", "white")
DISCS = {mark: Piece("disc", colour) for mark, colour in zip(MARKS, COLOURS, strict=True)}
_DIGITS_AS_BYTES = bytes.maketrans(b"01", b"\0\1")
_DIGITS_AS_MARKS = str.maketrans("012", EMPTY + MARKS)


def side_of(seat: int) -> str:
    return f"{COLOURS[seat]} {MARKS[seat]}"


def each_bit(bits: int) -> Iterator[int]:
    """Each cell as a set of its own, the lowest first."""
    while bits:
        yield (bit := bits & -bits)
        bits ^= bit


def one_digit_each(bits: int) -> int:
    """Each bit as a hexadecimal digit, so that a sum of several sets prints as a board."""
    return int(f"{bits:b}", 16)


class Layout:
    """A square board, row by row from the top left.

    A spare bit follows each row, so that a shift to the side falls off the board instead of
    wrapping round. A shift by `stride` goes one row down.
    """

    def __init__(self, columns: str, rows: Sequence[int]) -> None:
        self.columns, self.size = columns, len(columns)
        self.stride = self.size + 1
        self.bits = {
            f"{letter}{number}": 1 << row * self.stride + column
            for row, number in enumerate(rows)
            for column, letter in enumerate(columns)
        }
        """By the name of the cell."""
        self.everywhere = sum(self.bits.values())
        self._names = [f"{letter}{number}" for number in rows for letter in f"{columns} "]
        self._rows = [slice(at, at + self.size) for at in range(0, len(self._names), self.stride)]

    def name(self, bit: int) -> str:
        return self._names[bit.bit_length() - 1]

    def names(self, bits: int) -> list[str]:
        return [*compress(self._names, f"{bits:b}".encode()[::-1].translate(_DIGITS_AS_BYTES))]

    def most_central(self, bits: int) -> str:
        def distance(bit: int) -> float:
            row, column = divmod(bit.bit_length() - 1, self.stride)
            return abs(row - (self.size - 1) / 2) + abs(column - (self.size - 1) / 2)

        return self.name(min(each_bit(bits), key=distance))

    def named(self, names: Sequence[str]) -> int:
        return sum(self.bits[name] for name in names)

    def rows(self, black: int, white: int) -> list[str]:
        """The board as a view has it."""
        digits = f"{one_digit_each(black) + 2 * one_digit_each(white):0{len(self._names)}x}"
        cells = digits[::-1].translate(_DIGITS_AS_MARKS)
        return [cells[row] for row in self._rows]

    def pieces(self, rows: Sequence[str]) -> tuple[int, int]:
        """Black's and white's cells, from the board of a view."""
        cells = EMPTY.join(rows)
        black, white = (
            sum(1 << at for at, cell in enumerate(cells) if cell == mark) for mark in MARKS
        )
        return black, white

    def why_not_free(self, text: str, rows: Sequence[str]) -> str:
        """What is wrong with text that names a cell which is taken, or is not on the board."""
        if text in self.bits:
            return f"{text} is taken." if self.bits[text] & sum(self.pieces(rows)) else ""
        if not re.fullmatch(r"[a-z][0-9]+", text):
            return ""
        last = f"{self.columns[-1]}{self.size}"
        return f"{text[:8]} is off the board, which runs from a1 to {last}."
