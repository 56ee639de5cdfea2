"""Chess, antichess and crazyhouse: the board, and the ways in which a move may be written.

It needs no python-chess. Where a move starts is found from the position that it leads to.
"""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import product

from attrs import frozen

from gamelobby.rules.drawing import Cards, Grid, Part, Piece, Places

from .board import DrawnBoard, hand, place_in_hand

_SHAPES = {"K": "king", "Q": "queen", "R": "rook", "B": "bishop", "N": "knight", "P": "pawn"}
_PROMOTED = {"E": "Q", "C": "R", "A": "B", "H": "N"}
"""In crazyhouse, OpenSpiel has letters of its own for pieces that were pawns."""
_PIECES = {
    symbol: Piece(_SHAPES[_PROMOTED.get(letter, letter)], colour)
    for letter in (*_SHAPES, *_PROMOTED)
    for symbol, colour in ((letter, "white"), (letter.lower(), "black"))
}
_SQUARES = [file + rank for rank, file in product("87654321", "abcdefgh")]
_FEN = re.compile(r"((?:[\w~]+/){7}[\w~]+)(?:\[(\w*)\])?")
_SIGNS = str.maketrans("♔♕♖♗♘♙♚♛♜♝♞♟0*", "KQRBNPKQRBNPo@", " -–—x×X:=/()")  # noqa: RUF001
_ORNAMENTS = re.compile(r"^\d{1,4}\.+|e\.?p\.?(?=[+#!?]*$)|[+#!?]{1,4}$")
"""A move's number, the note of en passant, and marks of check and of praise."""
_PAWN_CAPTURE = re.compile(r"(ab|b[ac]|c[bd]|e[df]|hg)[1-8]")
"""Those from a file whose letter is also a piece's."""
_LONGEST = 24


@frozen
class _Move:
    piece: str
    """Its letter on the board, as a capital."""
    origin: str
    """Empty for a drop."""
    target: str
    promotion: str = ""
    castling: str = ""

    def ways_to_write(self) -> set[str]:
        """Without signs. A piece's letter is a capital, and all else is in lower case."""
        if not self.origin:
            return {f"{self.piece}@{self.target}", *[f"@{self.target}"] * (self.piece == "P")}
        starts = {self.origin}
        for letter in {self.piece, _PROMOTED.get(self.piece, self.piece)}:
            starts |= {letter + part for part in ("", *self.origin, self.origin)}
        if self.piece == "P":
            starts.add("" if self.origin[0] == self.target[0] else self.origin[0])
        ways = {start + self.target + self.promotion for start in starts}
        if self.castling:
            rook = ("h" if self.castling == "oo" else "a") + self.origin[1]
            ways |= {self.castling, self.origin + rook}
        return ways


class Chess(DrawnBoard):
    sides = ("black, in lower case", "white, in capitals")

    def parts(self) -> Sequence[Part | None]:
        cells = _cells(self.text)
        rows = [cells[first : first + 8] for first in range(0, 64, 8)]
        hands = [self._hand(1), self._hand(0)] if _FEN.findall(self.text)[0][1] else []
        return [Grid(rows, _PIECES, kind="checkered", faces=1), *hands]

    def places(self, move: str) -> Places:
        found = self._described(move)
        origin = found.origin or place_in_hand(self._hand(self.to_move or 0), found.piece)
        return origin, found.target

    def labels(self) -> Mapping[str, str]:
        promotions = (re.match(".*=(.).*", move) for move in self.position().moves)
        return {found[0]: _SHAPES[found[1]].capitalize() for found in promotions if found}

    def meanings(self, typed: str) -> list[str]:
        """The legal moves that some text may mean.

        Letter case is ignored, except where it tells a pawn's file from a piece, as in bxc3.
        """
        if len(typed) > _LONGEST:
            return []
        text = _bare(typed)
        as_written = [m for m, ways in self._ways.items() if text[:1] + text[1:].lower() in ways]
        if len(as_written) == 1:
            return as_written
        if not self._turns_on_case(typed):
            return self._spelled_so(typed) or as_written or self._in_any_case(text)
        # Without its x, bc4 is still the bishop's Bc4, as that is how OpenSpiel spells it.
        return as_written or [move for move in self._spelled_so(typed) if "x" not in move]

    def why_not(self, typed: str) -> str:
        if len(found := self.meanings(typed)) > 1:
            return f"{typed} is ambiguous: it could be {' or '.join(found)}."
        if found or len(typed) > _LONGEST:
            return ""
        if others := self._in_any_case(text := _bare(typed)):
            mover = "pawn" if text[0].islower() else "piece"
            return f"{typed} is a {mover}'s move, and is not legal. Did you mean {others[0]}?"
        if promotions := self._in_any_case(f"{text}q"):
            return f"Say what the pawn becomes, as in {promotions[0]}."
        return ""

    def _turns_on_case(self, typed: str) -> bool:
        """Whether its first letter could be a capturing pawn's file, or a piece of the mover's."""
        if typed.isupper() or not _PAWN_CAPTURE.fullmatch(text := _bare(typed).lower()):
            return False
        return (text[0].upper() if self.to_move else text[0]) in _cells(self.text)

    def _spelled_so(self, typed: str) -> list[str]:
        """The moves that OpenSpiel spells so, but for letter case and marks such as of check."""
        plain = _ORNAMENTS.sub("", typed).lower()
        return [move for move in self._ways if move.rstrip("+#").lower() == plain]

    def _in_any_case(self, text: str) -> list[str]:
        return [move for move, ways in self._ways.items() if text.lower() in map(str.lower, ways)]

    @cached_property
    def _ways(self) -> dict[str, set[str]]:
        return {move: self._described(move).ways_to_write() for move in self.position().moves}

    def _described(self, move: str) -> _Move:
        if move.startswith("O-O"):
            castling, rank = _bare(move).lower(), "1" if self.to_move else "8"
            return _Move("K", f"e{rank}", ("g" if castling == "oo" else "c") + rank, "", castling)
        target = re.findall("[a-h][1-8]", move)[-1]
        if "@" in move:
            return _Move(move[0].upper(), "", target)
        position = self.position()
        after = _cells(str(position.spiel.child(position.moves[move])))
        piece, origin = next(
            (before.upper(), square)
            for square, before, now in zip(_SQUARES, _cells(self.text), after, strict=True)
            if now == "." != before and before.isupper() == bool(self.to_move)
        )
        return _Move(piece, origin, target, move.partition("=")[2][:1].lower())

    def _hand(self, seat: int) -> Cards:
        held = [piece for piece in _FEN.findall(self.text)[0][1] if piece.isupper() == bool(seat)]
        return hand(("Black", "White")[seat], held)


def _cells(text: str) -> str:
    """A letter or a dot for each of `_SQUARES`."""
    ranks = re.sub("[/~]", "", _FEN.findall(text)[0][0])
    return re.sub(r"\d", lambda gap: "." * int(gap[0]), ranks)


def _bare(typed: str) -> str:
    return _ORNAMENTS.sub("", typed.replace(" ", "")).translate(_SIGNS)
