"""What a person is shown of a position, worked out from OpenSpiel's text of it."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar

from gamelobby.rules.drawing import Cards, Grid, Part, Piece, Places

from ..position import Position

BLACK, WHITE = Piece("disc", "black"), Piece("disc", "white")
ROW_FIRST = "Moves name the row, and then the column."
_NUMBERED_SEAT = re.compile(r"\b(?:(Observer: |[Pp]layer: )|[Pp]layer |P)([01])\b")


class Board:
    """One that stays text. A subclass adds the coordinates that its moves need."""

    sides: ClassVar[tuple[str, str]] = ("South", "North")
    legend: ClassVar[str] = ""
    """A sentence on how moves are spelled."""

    def __init__(self, text: str, to_move: int | None, position: Callable[[], Position]) -> None:
        """Only a game without secrets has a `position`, and finding it takes a replay."""
        self.text, self.to_move, self.position = text, to_move, position
        self.lines = [line.rstrip() for line in text.expandtabs().splitlines()]

    def side(self, seat: int) -> str:
        return self.sides[seat]

    def name(self, seat: int) -> str:
        """A side without its symbols, which mean nothing beside a picture."""
        return self.side(seat).split()[0].rstrip(",")

    def text_lines(self) -> list[str]:
        return self.lines

    def with_names(self, text: str) -> str:
        """`text` with each side's name in place of its number."""
        return _NUMBERED_SEAT.sub(lambda found: (found[1] or "") + self.name(int(found[2])), text)

    def field(self, label: str) -> str:
        """What follows `label` on its line."""
        return next(line for line in self.lines if line.startswith(label))[len(label) :].strip()


class DrawnBoard(Board, ABC):
    """One that is a picture. Its text comes from that too, unless it has its own `text_lines`."""

    marks_last_move: ClassVar[bool] = True

    @abstractmethod
    def parts(self) -> Sequence[Part | None]: ...

    def places(self, move: str) -> Places:
        """A legal move's place, or its two, or none for a button. Most moves name theirs."""
        return number_pairs(move) or re.findall(r"[a-z]\d+", move)

    def labels(self) -> Mapping[str, str]:
        return {}


def numbered_grid(
    rows: Sequence[Sequence[str]],
    pieces: Mapping[str, Piece],
    first: int = 0,
    names: str = "{row},{column}",
    **style: Any,
) -> Grid:
    """One whose rows and columns both count up from the top left."""
    columns, numbers = (range(first, first + count) for count in (len(rows[0]), len(rows)))
    return Grid(rows, pieces, columns=columns, numbers=numbers, names=names, **style)


def number_pairs(move: str) -> list[str]:
    """The places of a numbered grid that a move names."""
    return [f"{row},{column}" for row, column in re.findall(r"(\d+), ?(\d+)", move)]


def hand(owner: str, pieces: Sequence[str]) -> Cards:
    """The pieces that a side may drop, with a card for each kind."""
    kinds = {piece.upper(): pieces.count(piece) for piece in pieces}
    cards = [f"{count}{kind}" if count > 1 else kind for kind, count in kinds.items()]
    return Cards(f"{owner} holds", cards, names=f"{owner} {{card}}")


def place_in_hand(cards: Cards, kind: str) -> str:
    return cards.names.format(card=next(card for card in cards.cards if card.endswith(kind)))
