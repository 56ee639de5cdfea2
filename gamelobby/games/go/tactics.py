"""What random playouts overlook: captures, escapes from atari, and ladders."""

from collections import Counter

from ..bitboards import each_bit
from .board import Board

_STEPS = 120
"""The moves that are read for one question. A ladder across the largest board takes fewer."""


def urgent_points(board: Board, mine: int, theirs: int) -> Counter[int]:
    """The points that capture or save stones, each with the number of stones at stake."""
    empty, stakes = board.everywhere ^ mine ^ theirs, Counter[int]()
    for group in board.parts(theirs):
        liberties = board.beside(group) & empty
        for point in each_bit(liberties) if liberties.bit_count() <= 2 else ():
            attackers, defenders = _after(board, mine, theirs, point)
            if not _Ladder(board).escapes(group, defenders, attackers):
                stakes[point] += group.bit_count()
    for group in board.parts(mine):
        if _Ladder(board).catches(group, mine, theirs):
            for point in each_bit(_ways_out(board, group, mine, theirs)):
                if not _Ladder(board).catches(group, *_after(board, mine, theirs, point)):
                    stakes[point] += group.bit_count()
    return stakes


def stones_thrown_away(board: Board, mine: int, theirs: int, point: int) -> int:
    """The size of the group that a stone would be in, if the opponent could then catch it."""
    mine, theirs = _after(board, mine, theirs, point)
    is_caught = _Ladder(board).catches(point, mine, theirs)
    return board.joined(point, mine).bit_count() if is_caught else 0


def _after(board: Board, mine: int, theirs: int, point: int) -> tuple[int, int]:
    mine |= point
    empty = board.everywhere ^ mine ^ theirs
    for stone in each_bit(board.beside(point) & theirs):
        if not board.beside(stone) & empty:
            group = board.joined(stone, theirs)
            if not board.beside(group) & empty:
                theirs &= ~group
    return mine, theirs


def _ways_out(board: Board, group: int, mine: int, theirs: int) -> int:
    """A group's liberties, and the points that would capture a neighbour of it."""
    empty = board.everywhere ^ mine ^ theirs
    points = board.beside(group) & empty
    for neighbour in board.parts(board.joined(board.beside(group) & theirs, theirs)):
        if (liberties := board.beside(neighbour) & empty).bit_count() == 1:
            points |= liberties
    return points


class _Ladder:
    """Reads a chase in which every move of the attacker is an atari. `prey` is some of a group."""

    def __init__(self, board: Board) -> None:
        self._board, self._steps_left = board, _STEPS

    def catches(self, prey: int, defenders: int, attackers: int) -> bool:
        """Whether the attacker, who is to move, captures the group."""
        prey, liberties = self._group(prey, defenders, attackers)
        self._steps_left -= 1
        if liberties.bit_count() != 2 or self._steps_left < 0:
            return liberties.bit_count() < 2
        for point in each_bit(liberties):
            closer, chased = _after(self._board, attackers, defenders, point)
            if not self.escapes(prey, chased, closer, point):
                return True
        return False

    def escapes(self, prey: int, defenders: int, attackers: int, last: int = 0) -> bool:
        """Whether the defender, who is to move, saves a group that is in atari or captured."""
        if not prey & defenders:
            return False
        if last and not self._group(last, attackers, defenders)[1]:
            return True  # The attacker's move was a suicide.
        prey, _ = self._group(prey, defenders, attackers)
        return any(
            not self.catches(prey, *_after(self._board, defenders, attackers, point))
            for point in each_bit(_ways_out(self._board, prey, defenders, attackers))
        )

    def _group(self, stones: int, own: int, others: int) -> tuple[int, int]:
        group = self._board.joined(stones, own)
        return group, self._board.beside(group) & ~(own | others)
