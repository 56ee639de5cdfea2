"""Moves and a seat's view as numbers. docs/learning.md lists them."""

from typing import Any

from gamelobby.rules import planes

from ..bitboards import MARKS
from .board import board_of
from .state import CONTINUE, PASS

LAYERS = 8


def actions(size: int) -> list[str]:
    """While the players count, a point's action marks its group as dead."""
    return [*board_of(size).bits, PASS, CONTINUE]


def encode(view: Any, seat: int) -> bytearray:
    board = board_of(view["size"])

    def cells(points: list[str]) -> list[tuple[int, int]]:
        return [divmod(board.bits[point].bit_length() - 1, board.stride) for point in points]

    return planes(
        view["board"],
        MARKS[seat],
        MARKS[1 - seat],
        cells(view["ko"]),
        cells(view["count"]["dead"] if view["count"] else []),
        seat == 0,
        view["passes"] > 0,
        view["phase"] == "counting",
        view["phase"] == "play_out",
    )
