"""The house bot: alpha-beta on mobility and corners, which counts discs once it sees the end."""

from contextlib import suppress
from random import Random

from gamelobby.rules import Level

from ..bitboards import each_bit
from .discs import BOARD, around, open_squares, turned_by

_DEPTH = {"medium": 2, "hard": 64}
_POSITIONS = 5_000
_SOLVABLE = 9
"""With this many empty squares, `hard` goes straight for the end, on a larger budget."""
_WIN = 10_000
"""A win scores this plus the lead in discs."""
_INFINITY = 2 * _WIN

_CORNERS = BOARD.named(["a1", "h1", "a8", "h8"])
_INNER = BOARD.named([f"{letter}{number}" for letter in "bcdefg" for number in range(2, 8)])
_EDGES = BOARD.everywhere ^ _INNER
_BESIDE_CORNERS = around(_CORNERS) ^ _CORNERS
_LIKELIEST_FIRST = (_CORNERS, BOARD.everywhere ^ around(_CORNERS), _BESIDE_CORNERS)


class _BudgetSpent(Exception):
    pass


def choose_square(mine: int, theirs: int, level: Level, rng: Random) -> int:
    """The square for the player who has the discs `mine`, and need not pass."""
    possible = open_squares(mine, theirs)
    squares = list(each_bit(possible))
    rng.shuffle(squares)
    if level == "easy":  # It plays as beginners do: a corner, or else for many discs.
        if possible & _CORNERS:
            return next(square for square in squares if square & _CORNERS)
        return max(squares[:3], key=lambda square: turned_by(square, mine, theirs).bit_count())
    empty = 64 - (mine | theirs).bit_count()
    if len(squares) > 1 and empty < 58:  # The first three moves are left to chance, for variety.
        depths = range(1, min(_DEPTH[level], empty) + 1)
        if level == "hard" and empty <= _SOLVABLE:
            _Search(4 * _POSITIONS).rank(mine, theirs, squares, [2, empty])
        else:
            _Search(_POSITIONS).rank(mine, theirs, squares, list(depths))
    return squares[0]


def _final_value(mine: int, theirs: int) -> int:
    lead = mine.bit_count() - theirs.bit_count()
    return lead + _WIN * ((lead > 0) - (lead < 0))


def _anchored(discs: int) -> int:
    """The discs that run along an edge from a corner, which can never be turned."""
    held, along = discs & _CORNERS, discs & _EDGES
    while held and (more := around(held) & along) != held:
        held = more
    return held


def _estimate(mine: int, theirs: int, possible: int) -> int:
    """The worth of a position to its mover, who can play on the squares `possible`."""
    empty = BOARD.everywhere ^ mine ^ theirs
    my_moves, their_moves = possible.bit_count(), open_squares(theirs, mine).bit_count()
    exposed, risky = around(empty), around(empty & _CORNERS)
    value = 200 * (my_moves - their_moves) // (my_moves + their_moves + 4)
    if possible & _CORNERS:
        value += 50
    for discs, sign in ((mine, 1), (theirs, -1)):
        value -= sign * 5 * (discs & exposed).bit_count()
        if beside := discs & risky:
            value -= sign * (15 * beside.bit_count() + 35 * (beside & _INNER).bit_count())
        if corners := discs & _CORNERS:
            value += sign * (80 * corners.bit_count() + 14 * _anchored(discs).bit_count())
    return value


class _Search:
    def __init__(self, positions: int) -> None:
        self._positions_left = positions
        self._best_squares: dict[tuple[int, int], int] = {}

    def rank(self, mine: int, theirs: int, squares: list[int], depths: list[int]) -> None:
        """Move the best of `squares` to the front."""
        with suppress(_BudgetSpent):
            for depth in depths:
                best = -_INFINITY
                for square in tuple(squares):
                    turned = turned_by(square, mine, theirs)
                    after = theirs ^ turned, mine | turned | square
                    if (value := -self._value(*after, depth - 1, -_INFINITY, -best)) > best:
                        best = value
                        squares.remove(square)
                        squares.insert(0, square)

    def _value(self, mine: int, theirs: int, depth: int, low: int, high: int) -> int:
        self._positions_left -= 1
        if self._positions_left < 0:
            raise _BudgetSpent
        if not (possible := open_squares(mine, theirs)):
            if not open_squares(theirs, mine):
                return _final_value(mine, theirs)
            return -self._value(theirs, mine, depth, -high, -low)
        if depth <= 0:
            return _estimate(mine, theirs, possible)
        for group in (self._best_squares.get((mine, theirs), 0), *_LIKELIEST_FIRST):
            for square in each_bit(possible & group):
                turned = turned_by(square, mine, theirs)
                after = theirs ^ turned, mine | turned | square
                if (value := -self._value(*after, depth - 1, -high, -low)) > low:
                    low, self._best_squares[mine, theirs] = value, square
                    if low >= high:
                        return low
            possible &= ~group
        return low
