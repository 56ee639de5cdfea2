"""How a game is put into numbers, for programs that learn. See docs/learning.md."""

from abc import abstractmethod
from collections.abc import Collection, Sequence
from functools import cache
from typing import Any

from ._game import Game
from ._options import Options
from ._values import State

Layer = str | bool | Collection[tuple[int, int]]


class Encoded(Game[State]):
    """The game numbers its moves and puts a view into numbers, for `gamelobby.pettingzoo`."""

    @abstractmethod
    def actions(self, options: Options) -> Sequence[str]:
        """Every move that can be legal under these options. An action is an index into them."""

    @abstractmethod
    def encode(self, view: Any, seat: int) -> Sequence[Any]:
        """A seat's view as numbers from 0 to 1: bytes, a list, or lists of lists.

        There are as many for every view, also at the end and while the other seat is to move.
        """

    def shape(self, options: Options) -> tuple[int, ...] | None:
        """The shape to fold those numbers into, or None to keep the one that they have."""
        return None

    def action_names(self, view: Any, seat: int, legal: Sequence[str]) -> Sequence[str]:
        """What `actions` calls each legal move, if a move's spelling depends on the position."""
        return legal


def planes(rows: Sequence[str], *layers: Layer) -> bytearray:
    """A board with a character for each cell, as 0s and 1s in the shape (rows, columns, layers).

    A layer is 1 at the cells that hold any of a string's characters, at some (row, column)
    pairs, or everywhere if it is True.
    """
    cells, depth = "".join(rows), len(layers)
    numbers, codes = bytearray(len(cells) * depth), bytearray(cells, "utf-8")
    for plane, layer in enumerate(layers):
        if isinstance(layer, str):
            if len(codes) == len(cells):
                numbers[plane::depth] = codes.translate(_ones_at(layer))
            else:
                numbers[plane::depth] = bytes(cell in layer for cell in cells)
        elif isinstance(layer, int):
            numbers[plane::depth] = bytes([layer]) * len(cells)
        else:
            for row, column in layer:
                numbers[(row * len(rows[0]) + column) * depth + plane] = 1
    return numbers


@cache
def _ones_at(marks: str) -> bytes:
    """A table for `bytes.translate`."""
    return bytes(chr(code) in marks for code in range(256))
