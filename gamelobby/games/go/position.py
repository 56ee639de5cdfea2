"""The stones on the board, and where the next may go: capture, suicide and superko."""

from msgspec import Struct

from ..bitboards import each_bit
from .board import Board, board_of

Group = tuple[int, int]
"""Joined stones of one colour, and the points beside them."""


class Position(Struct, frozen=True):
    """Each pair has black's first."""

    size: int
    stones: tuple[int, int]
    groups: tuple[tuple[Group, ...], tuple[Group, ...]]
    captured: tuple[int, int]
    """How many stones each colour has captured."""
    vacated: int
    """Wherever a stone was captured. Only a stone there can bring back an earlier board."""
    earlier: frozenset[tuple[int, int]]
    """Every board so far, with the present one."""

    @classmethod
    def of(cls, board: Board, black: int, white: int) -> "Position":
        blacks, whites = (
            tuple((group, board.beside(group)) for group in board.parts(stones))
            for stones in (black, white)
        )
        stones = black, white
        return cls(board.size, stones, (blacks, whites), (0, 0), 0, frozenset([stones]))

    @property
    def board(self) -> Board:
        return board_of(self.size)

    @property
    def empty(self) -> int:
        return self.board.everywhere ^ self.stones[0] ^ self.stones[1]

    def choices(self, seat: int) -> tuple[int, int]:
        """The points where a seat may play, and those that only superko forbids."""
        empty = self.empty
        playable = self.board.beside(empty) & empty
        for _, border in self.groups[seat]:
            if (liberties := border & empty).bit_count() > 1:
                playable |= liberties
        prey: dict[int, int] = {}
        for group, border in self.groups[1 - seat]:
            if (liberties := border & empty).bit_count() == 1:
                playable |= liberties
                prey[liberties] = prey.get(liberties, 0) | group
        mine, theirs = self.stones[seat], self.stones[1 - seat]
        repeating = 0
        for point in each_bit(playable & self.vacated):
            after = mine | point, theirs ^ prey.get(point, 0)
            if (after[::-1] if seat else after) in self.earlier:
                repeating |= point
        return playable ^ repeating, repeating

    def mortal_stones(self) -> int:
        """The stones that some run of moves could capture."""
        board, (black, white) = self.board, self.stones
        return (
            black ^ white ^ board.beyond_capture(black, white) ^ board.beyond_capture(white, black)
        )

    def after(self, seat: int, point: int) -> "Position":
        joined, border = point, self.board.beside(point)
        my_groups = []
        for group in self.groups[seat]:
            if group[1] & point:
                joined, border = joined | group[0], border | group[1]
            else:
                my_groups.append(group)
        my_groups.append((joined, border))
        empty, their_groups = self.empty ^ point, self.groups[1 - seat]
        if taken := sum(group for group, beside in their_groups if not beside & empty):
            their_groups = tuple(group for group in their_groups if group[1] & empty)
        stones = self.stones[seat] | point, self.stones[1 - seat] ^ taken
        groups = tuple(my_groups), their_groups
        captured = self.captured[seat] + taken.bit_count(), self.captured[1 - seat]
        if seat:
            stones, groups, captured = stones[::-1], groups[::-1], captured[::-1]
        vacated = self.vacated | taken
        return Position(self.size, stones, groups, captured, vacated, self.earlier | {stones})
