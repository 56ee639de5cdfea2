"""Setting up a position: the first of a match, or that of a view."""

import re
from functools import lru_cache
from typing import Any

import chess

from gamelobby.rules import Dice, Options

from .position import EARLY_DRAWS, LATE_DRAWS, DrawLimits, Position, position_of

_EXAMPLE = "fen=4k3/8/8/8/8/8/4P3/4K3_w_-_-_0_1"


def first_position(options: Options, dice: Dice) -> Position:
    if options["chess960"] and not options["fen"]:
        return position_of(chess.Board.from_chess960_pos(dice.below(960)), _limits(options))
    return position_at(options["fen"].replace("_", " ") or chess.STARTING_FEN, options)


def position_at(fen: str, options: Options) -> Position:
    return position_of(chess.Board(fen, chess960=options["chess960"]), _limits(options))


def position_in(view: Any) -> Position:
    """For its moves. A view does not tell how near a draw is."""
    return _position_shown(view["fen"], view["chess960"])


@lru_cache(maxsize=64)  # One view is drawn for each viewer, and then has a move read against it.
def _position_shown(fen: str, chess960: bool) -> Position:
    return position_of(chess.Board(fen, chess960=chess960), LATE_DRAWS)


def checked_fen(options: Options) -> str:
    """The option `fen` in its canonical form. Raises ValueError."""
    # The page's form sends a comma for each space.
    fen = re.sub("[_,]", " ", options["fen"])
    if not re.fullmatch(r"[A-Za-z0-9 /-]{1,100}", fen):
        fen = ""  # python-chess would take the ~ with which crazyhouse marks a promoted piece.
    try:
        board = chess.Board(fen, chess960=options["chess960"])
    except ValueError:
        raise ValueError(f"fen must be a FEN with _ for each space, such as {_EXAMPLE}") from None
    if not board.is_valid():
        raise ValueError(f"That FEN cannot be played: {_fault(board)}.")
    position = position_of(board, _limits(options))
    if position.outcome:
        raise ValueError(f"With that FEN the match is already over: {position.outcome.detail}.")
    return position.fen.replace(" ", "_")


def _limits(options: Options) -> DrawLimits:
    return EARLY_DRAWS if options["early_draws"] else LATE_DRAWS


def _fault(board: chess.Board) -> str:
    """Most of the flags of `Board.status` have other names in python-chess 2 than in 1."""
    if any(len(board.pieces(chess.KING, colour)) != 1 for colour in chess.COLORS):
        return "each side needs one king"
    if board.pawns & chess.BB_BACKRANKS:
        return "a pawn stands on the first or last rank"
    if board.castling_rights != board.clean_castling_rights():
        return "its castling rights do not fit the kings and rooks"
    if board.status() & chess.STATUS_INVALID_EP_SQUARE:
        return "no pawn has just passed its en passant square"
    if board.was_into_check():
        return "the side that is not to move is in check"
    if board.status() & chess.STATUS_IMPOSSIBLE_CHECK:
        return "no move could have given its check"
    return "a side has more pieces, or gives more checks, than a match allows"
