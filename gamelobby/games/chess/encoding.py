"""Moves and a seat's view as numbers. docs/learning.md lists them.

Black's board and moves are mirrored from rank 8 to rank 1, so both seats play up the board.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from typing import Any

import chess

from gamelobby.rules import planes

from .setups import position_in

_PIECES = "PNBRQK"
_QUIET_PLIES = (20, 40, 60, 80, 90, 98)
"""Steps on the way to a draw by the fifty-move rule, which comes at 100."""
_MIRROR = str.maketrans("12345678", "87654321")
SHAPE = (8, 8, 2 * len(_PIECES) + 3 + len(_QUIET_PLIES))


@cache
def actions() -> tuple[str, ...]:
    """In UCI notation: the moves of a queen and a knight from each square, and the promotions."""
    return tuple(_every_move())


def _every_move() -> Iterator[str]:
    for origin, target in product(range(64), repeat=2):
        files, ranks = abs(origin % 8 - target % 8), abs(origin // 8 - target // 8)
        if origin != target and (files == ranks or files * ranks in (0, 2)):
            move = chess.SQUARE_NAMES[origin] + chess.SQUARE_NAMES[target]
            yield move
            if (move[1], move[3]) == ("7", "8") and files <= 1:
                yield from (move + piece for piece in "qrbn")


def action_names(view: Any, seat: int, legal: Sequence[str]) -> list[str]:
    moves = position_in(view).moves
    return [moves[move].uci().translate(_MIRROR if seat else {}) for move in legal]


def encode(view: Any, seat: int) -> bytearray:
    board = chess.Board(view["fen"], chess960=view["chess960"])
    rows = [row.swapcase() for row in view["board"][::-1]] if seat else view["board"]

    def cells(squares: Sequence[int]) -> list[tuple[int, int]]:
        return [(square // 8 if seat else 7 - square // 8, square % 8) for square in squares]

    return planes(
        rows,
        *_PIECES,
        *_PIECES.lower(),
        cells([square for square in range(64) if board.castling_rights >> square & 1]),
        cells([] if board.ep_square is None else [board.ep_square]),
        seat == 0,
        *(board.halfmove_clock >= plies for plies in _QUIET_PLIES),
    )
