"""A position with its legal moves and its result, worked out once and in few steps."""

from collections.abc import Iterable

import chess
from msgspec import Struct

from gamelobby.rules import Outcome

from ..bitboards import one_digit_each

SHORT_CASTLING, LONG_CASTLING = "O-O", "O-O-O"
_DIGITS_AS_PIECES = str.maketrans("01234569abcde", ".pnbrqkPNBRQK")
_RANKS_FROM_THE_TOP = [
    slice(first + 7, first - 1 if first else None, -1) for first in range(0, 64, 8)
]
_GAPS = [("." * length, str(length)) for length in range(8, 0, -1)]
_NAMES = chess.SQUARE_NAMES


class DrawLimits(Struct, frozen=True):
    repetitions: int
    quiet_moves: int
    """By each side, with no capture and no pawn's move."""


EARLY_DRAWS, LATE_DRAWS = DrawLimits(3, 50), DrawLimits(5, 75)
"""FIDE's limits for a draw that a player claims, and for one that nobody needs to."""


class Position(Struct, frozen=True):
    board: chess.Board
    """It must not be changed, so a search works on a copy."""
    rows: list[str]
    fen: str
    first_fen: str
    limits: DrawLimits
    moves: dict[str, chess.Move]
    """By the game's own spelling."""
    earlier: tuple[str, ...]
    """The positions since the last capture or pawn's move, with this one: FENs without counts."""
    last: tuple[str, str] | None
    is_check: bool
    outcome: Outcome | None

    @property
    def seat(self) -> int:
        return 0 if self.board.turn == chess.WHITE else 1

    def after(self, spelling: str) -> "Position":
        board, move = self.board.copy(stack=False), self.moves[spelling]
        board.push(move)
        return position_of(board, self.limits, self, self.squares(spelling))

    def squares(self, spelling: str) -> tuple[str, str]:
        """Where the piece that moves comes from and ends up. In castling, that is the king."""
        move = self.moves[spelling]
        origin = _NAMES[move.from_square]
        if spelling[0] == "O":
            return origin, ("g" if spelling == SHORT_CASTLING else "c") + origin[1]
        return origin, _NAMES[move.to_square]

    @property
    def checked_king(self) -> str | None:
        king = self.board.king(self.board.turn) if self.is_check else None
        return None if king is None else _NAMES[king]

    def forfeited(self, loser: int, reason: str) -> Outcome:
        winner = 1 - loser
        if reason == "timeout" and self.board.has_insufficient_material(winner == 0):
            return _draw("time ran out, but the other side has not the pieces to mate")
        return _win(winner)


def position_of(
    board: chess.Board,
    limits: DrawLimits,
    before: Position | None = None,
    last: tuple[str, str] | None = None,
) -> Position:
    rows = _rows(board)
    moves = _spelled(board, "".join(reversed(rows)))
    placement = "/".join(rows)
    for gap, length in _GAPS:
        placement = placement.replace(gap, length)
    passed = board.ep_square
    key = " ".join(
        (
            placement,
            "w" if board.turn else "b",
            board.castling_xfen() if board.castling_rights else "-",
            _NAMES[passed] if passed is not None and board.has_legal_en_passant() else "-",
        )
    )
    fen = f"{key} {board.halfmove_clock} {board.fullmove_number}"
    earlier = (*before.earlier, key) if before and board.halfmove_clock else (key,)
    first_fen, is_check = before.first_fen if before else fen, board.is_check()
    outcome = None
    if is_check and not moves:
        outcome = _win(1 if board.turn == chess.WHITE else 0, "checkmate")
    elif why := "stalemate" if not moves else _why_drawn(board, earlier, limits):
        outcome = _draw(why)
    return Position(board, rows, fen, first_fen, limits, moves, earlier, last, is_check, outcome)


def _win(winner: int, how: str = "") -> Outcome:
    return Outcome(winner, scores=(1 - winner, winner), detail=how)


def _draw(why: str) -> Outcome:
    return Outcome(None, scores=(0.5, 0.5), detail=why)


def _why_drawn(board: chess.Board, earlier: tuple[str, ...], limits: DrawLimits) -> str:
    if not board.pawns and board.is_insufficient_material():
        return "neither side has the pieces to mate"
    if earlier.count(earlier[-1]) >= limits.repetitions:
        return f"the same position {limits.repetitions} times"
    if board.halfmove_clock >= 2 * limits.quiet_moves:
        return f"{limits.quiet_moves} moves each with no capture and no pawn's move"
    return ""


def _rows(board: chess.Board) -> list[str]:
    """Each square gets a digit: python-chess's number for its piece, and 8 more for white."""
    digits = (
        one_digit_each(board.pawns | board.bishops | board.queens)
        + 2 * one_digit_each(board.knights | board.bishops | board.kings)
        + 4 * one_digit_each(board.rooks | board.queens | board.kings)
        + 8 * one_digit_each(board.occupied_co[chess.WHITE])
    )
    from_h8 = f"{digits:064x}".translate(_DIGITS_AS_PIECES)
    return [from_h8[rank] for rank in _RANKS_FROM_THE_TOP]


def _spelled(board: chess.Board, pieces: str) -> dict[str, chess.Move]:
    """The legal moves by their SAN, without + or #. `pieces` has a letter for each square.

    `Board.san` would generate the moves again, and play each to look for check.
    """
    letters, own = pieces.upper(), board.occupied_co[board.turn]
    moves: dict[str, chess.Move] = {}
    rivals: dict[str, list[chess.Move]] = {}
    for move in board.generate_legal_moves():
        origin, target = move.from_square, move.to_square
        letter, spelling = letters[origin], _NAMES[target]
        if letter == "P":
            if (origin ^ target) & 7:
                spelling = f"{_NAMES[origin][0]}x{spelling}"
            if move.promotion:
                spelling += f"={chess.piece_symbol(move.promotion).upper()}"
        elif letter == "K" and (own >> target & 1 or abs(origin - target) == 2):
            spelling = SHORT_CASTLING if target > origin else LONG_CASTLING
        else:
            spelling = letter + spelling if letters[target] == "." else f"{letter}x{spelling}"
            if spelling in moves:
                rivals.setdefault(spelling, [moves[spelling]]).append(move)
        moves[spelling] = move
    for spelling, alike in rivals.items():
        del moves[spelling]
        for move in alike:
            moves[spelling[0] + _telling_part(move, alike) + spelling[1:]] = move
    return moves


def _telling_part(move: chess.Move, alike: Iterable[chess.Move]) -> str:
    """As much of a move's first square as tells it from the others: file, rank or both."""
    origin = _NAMES[move.from_square]
    others = "".join(_NAMES[other.from_square] for other in alike if other is not move)
    return next((part for part in origin if part not in others), origin)
