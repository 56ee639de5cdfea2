"""The ways in which people and engines write a move, and why what they wrote is refused."""

import re
from collections.abc import Iterable, Iterator

import chess
from attrs import frozen

from .position import LONG_CASTLING, SHORT_CASTLING, Position

_FIGURINES = str.maketrans("♔♕♖♗♘♙♚♛♜♝♞♟×–—‑", "KQRBNPKQRBNPx---")  # noqa: RUF001
_ORNAMENTS = re.compile(r"^\d{1,4}\.+|\s|e\.?p\.?(?=[+#!?]*$)|[+#!?]{1,4}$")
"""A move's number, spaces, the note of en passant, and marks of check and of praise."""
_CASTLING = re.compile(r"[o0]-?[o0](-?[o0])?", re.IGNORECASE)
_AFTER_THE_PIECE = re.compile(r"([a-h]?[1-8]?)[-x:]?([a-h][1-8])(?:[=/(]?([qrbn])\)?)?")
_PAWN_CAPTURE_FROM_B = re.compile(r"b[x:][ac]")
_LONGEST = 24


@frozen
class _Reading:
    """What some text says of a move."""

    piece: chess.PieceType | None
    origin: str
    """A file, a rank, both or neither."""
    target: str
    promotion: chess.PieceType | None

    def starts_on(self, board: chess.Board, square: chess.Square) -> bool:
        is_the_piece = self.piece in (None, board.piece_type_at(square))
        return is_the_piece and self.origin in chess.SQUARE_NAMES[square]

    def fits(self, board: chess.Board, move: chess.Move) -> bool:
        """A move that promotes fits a reading that names no piece for it."""
        return (
            chess.SQUARE_NAMES[move.to_square] == self.target
            and self.starts_on(board, move.from_square)
            and self.promotion in (None, move.promotion)
        )


def meanings(position: Position, typed: str) -> list[str]:
    """The legal moves that some text may mean, as the game spells them."""
    text = _bare(typed)
    if castling := _castling(text):
        return [castling] if castling in position.moves else []
    readings, board = list(_readings(text)), position.board
    found = [
        spelling
        for spelling, move in position.moves.items()
        if spelling[0] != "O" and any(reading.fits(board, move) for reading in readings)
    ]
    return found or [
        spelling
        for spelling in (SHORT_CASTLING, LONG_CASTLING)
        if spelling in position.moves and any(_castles(position, spelling, r) for r in readings)
    ]


def why_not(position: Position, typed: str) -> str:
    """Why text that does not mean exactly one legal move is refused, if it looks like a move."""
    text, board = _bare(typed), position.board
    if len(found := meanings(position, typed)) > 1:
        if len({position.moves[spelling].from_square for spelling in found}) == 1:
            return f"Say what the pawn becomes: {_either(found)}."
        return f"{text} is ambiguous: it could be {_either(found)}."
    if found:
        return ""
    if castling := _castling(text):
        return _why_not_castle(position, castling)
    if not (readings := list(_readings(text))):
        return ""
    if text[0] == "b" and (bishops := meanings(position, f"B{text[1:]}")):
        return f"{text} is a pawn's move. For the bishop, type {_either(bishops)}."
    return _why_not_move(board, readings[0], position.is_check)


def _why_not_move(board: chess.Board, reading: _Reading, is_check: bool) -> str:
    if any(reading.fits(board, move) for move in board.generate_pseudo_legal_moves()):
        if is_check:
            return "You are in check, and that move does not end it."
        return "That move would put your king in check."
    own = chess.SquareSet(board.occupied_co[board.turn])
    starts = [square for square in own if reading.starts_on(board, square)]
    if len(reading.origin) < 2:
        assert reading.piece is not None
        return f"No {chess.piece_name(reading.piece)} of yours can {_deed(reading)}."
    if not starts:
        piece = chess.piece_name(reading.piece) if reading.piece else "piece"
        return f"You have no {piece} on {reading.origin}."
    piece = chess.piece_name(board.piece_type_at(starts[0]) or chess.PAWN)
    return f"Your {piece} on {reading.origin} cannot {_deed(reading)}."


def _deed(reading: _Reading) -> str:
    return f"promote on {reading.target}" if reading.promotion else f"go to {reading.target}"


def _why_not_castle(position: Position, castling: str) -> str:
    board, is_short = position.board, castling == SHORT_CASTLING
    has_right = (
        board.has_kingside_castling_rights if is_short else board.has_queenside_castling_rights
    )
    if not has_right(board.turn):
        return "You cannot castle on that side, since the king or the rook has moved."
    if position.is_check:
        return "You cannot castle out of check."
    return "You cannot castle while a piece is in the way, or through or into check."


def _bare(typed: str) -> str:
    return _ORNAMENTS.sub("", typed.translate(_FIGURINES)) if len(typed) <= _LONGEST else ""


def _castling(text: str) -> str | None:
    if not (match := _CASTLING.fullmatch(text)):
        return None
    return LONG_CASTLING if match[1] else SHORT_CASTLING


def _castles(position: Position, castling: str, reading: _Reading) -> bool:
    """Whether a reading takes the king to where castling leaves it, or onto its rook."""
    board, move = position.board, position.moves[castling]
    origin, target = position.squares(castling)
    rook = chess.SQUARE_NAMES[move.to_square]
    if not board.chess960:
        rook = ("h" if castling == SHORT_CASTLING else "a") + origin[1]
    is_the_king = reading.starts_on(board, move.from_square) and not reading.promotion
    return is_the_king and reading.target in (target, rook) and reading.target != origin


def _readings(text: str) -> Iterator[_Reading]:
    """There are two only where a b may be a file or a bishop, as in bc4."""
    lower = text.lower()
    as_written = _reading(None, lower)
    names_a_piece = lower[:1] in tuple("kqrbnp")
    with_piece = _reading(chess.PIECE_SYMBOLS.index(lower[0]), lower[1:]) if names_a_piece else None
    if as_written and with_piece:
        is_from_a_square = len(as_written.origin) == 2
        if text[0] == "B" and not (is_from_a_square and text.isupper()):
            as_written = None
        elif is_from_a_square or _PAWN_CAPTURE_FROM_B.match(lower):
            with_piece = None
        elif as_written.target[0] not in "ac":
            as_written = None
    yield from filter(None, (with_piece, as_written))


def _reading(piece: chess.PieceType | None, text: str) -> _Reading | None:
    if not (match := _AFTER_THE_PIECE.fullmatch(text)):
        return None
    origin, target, promotion = match.groups()
    if piece is None and len(origin) < 2:
        piece = chess.PAWN
    if piece == chess.PAWN and not origin:
        origin = target[0]  # A pawn that captures has to name its file.
    return _Reading(
        piece, origin, target, chess.PIECE_SYMBOLS.index(promotion) if promotion else None
    )


def _either(moves: Iterable[str]) -> str:
    *others, last = sorted(moves)
    return f"{', '.join(others)} or {last}" if others else last
