"""The house bot: a narrow alpha-beta search that follows forcing moves to their end."""

from collections.abc import Sequence
from contextlib import suppress
from heapq import nlargest
from random import Random

from gamelobby.rules import Level

from .grid import BLACK, WHITE, Grid
from .threats import FIVE, FOUR, FOUR_THREE, UNSTOPPABLE, Position

_NODES = 5_000
_DEEPEST = 8
_ROOT_WIDTH, _WIDTH = 12, 7
_LONGEST_ATTACK = 8
_WIN = 100_000
_INFINITY = 2 * _WIN


class _BudgetSpent(Exception):
    pass


def choose_point(
    grid: Grid, cells: str, rule: str, legal: Sequence[str], level: Level, rng: Random
) -> str:
    colour = cells.count(BLACK) - cells.count(WHITE)
    position = Position(grid, cells, rule)
    mine, theirs = position.worth[colour], position.worth[1 - colour]
    points = [grid.points[name] for name in legal]
    rng.shuffle(points)
    points.sort(key=lambda point: (-_appeal(mine[point], theirs[point]), _off_centre(grid, point)))
    if max(mine[points[0]], theirs[points[0]]) == FIVE or level == "medium":
        return grid.names[points[0]]
    if level == "easy":
        return grid.names[rng.choice(points[:5])]
    points = points[:_ROOT_WIDTH]
    _Search(position).rank(colour, points)
    return grid.names[points[0]]


def favours_white(grid: Grid, cells: str, rule: str) -> bool:
    """Whether white, who moves next, is the colour to take in swap2."""
    return _judge(Position(grid, cells, rule), 1) >= 0


def quiet_point(grid: Grid, legal: Sequence[str], rng: Random) -> str:
    """A stone for a swap2 opening. Scattered stones leave neither colour much better."""
    inner = [name for name in legal if _off_centre(grid, grid.points[name]) <= 4]
    return rng.choice(inner or legal)


def _off_centre(grid: Grid, point: int) -> int:
    row, column = divmod(point - grid.row_starts[0], grid.steps[1])
    return max(abs(row - grid.size // 2), abs(column - grid.size // 2))


def _appeal(mine: int, theirs: int) -> int:
    return 5 * _value_of(mine) + 4 * _value_of(theirs) + (FIVE * 4 if mine == FIVE else 0)


def _value_of(worth: int) -> int:
    """A lone four forces a reply but gains nothing by that."""
    return worth - FOUR if FOUR <= worth < FOUR_THREE else worth


def _judge(position: Position, colour: int) -> int:
    """The worth of a quiet position to `colour`, who is to move."""
    mine, theirs = (
        sum(min(_value_of(worth), 300) for worth in position.worth[side].values() if worth > 9)
        for side in (colour, 1 - colour)
    )
    return 3 * mine - 2 * theirs


class _Search:
    def __init__(self, position: Position) -> None:
        self._position = position
        self._nodes = _NODES

    def rank(self, colour: int, points: list[int]) -> None:
        """Move the best of `points` to the front. Neither colour has a five to play."""
        with suppress(_BudgetSpent):
            if (attack := self._winning_four(colour, _LONGEST_ATTACK)) is not None:
                points.insert(0, attack)
                return
            for depth in range(1, _DEEPEST, 2):
                best, leader = -_INFINITY, points[0]
                for point in tuple(points):
                    with self._position.trying(point, colour):
                        value = -self._value(1 - colour, depth, -_INFINITY, -best)
                    if value > best:
                        best = value
                        points.remove(point)
                        points.insert(0, point)
                if best <= -_WIN:
                    # All is lost against best play, so keep the move that held out longest.
                    points.insert(0, leader)
                if abs(best) >= _WIN:
                    return

    def _spend(self) -> None:
        self._nodes -= 1
        if self._nodes < 0:
            raise _BudgetSpent

    def _winning_four(self, colour: int, moves: int) -> int | None:
        """The first of a chain of fours that ends in a win, when the opponent has no four."""
        self._spend()
        position = self._position
        for point in position.points_worth(FOUR, colour) if moves else ():
            if position.worth[colour][point] >= UNSTOPPABLE:
                return point
            with position.trying(point, colour):
                block = position.points_worth(FIVE, colour)[0]
                if not position.allows(block, 1 - colour):
                    return point
                if position.worth[1 - colour][block] >= FOUR:
                    continue  # The block would make a four, and take the initiative.
                with position.trying(block, 1 - colour):
                    if self._winning_four(colour, moves - 1) is not None:
                        return point
        return None

    def _value(self, colour: int, depth: int, low: int, high: int) -> int:
        """The worth of the position to `colour`, who is to move."""
        self._spend()
        position = self._position
        if not position.worth[colour]:
            return 0
        if FIVE in position.worth[colour].values():
            return _WIN + depth + 2
        if blocks := position.points_worth(FIVE, 1 - colour):
            if len(blocks) > 1 or not position.allows(blocks[0], colour):
                return -_WIN - depth - 1
            with position.trying(blocks[0], colour):
                return -self._value(1 - colour, depth, -high, -low)
        if position.points_worth(UNSTOPPABLE, colour):
            return _WIN + depth
        if depth <= 0:
            can_attack = position.points_worth(FOUR_THREE, colour)
            wins = can_attack and self._winning_four(colour, 3) is not None
            return _WIN if wins else _judge(position, colour)
        best = -_WIN
        for point in self._candidates(colour):
            with position.trying(point, colour):
                best = max(best, -self._value(1 - colour, depth - 1, -high, -max(low, best)))
            if best >= high:
                break
        return best

    def _candidates(self, colour: int) -> list[int]:
        position = self._position
        mine, theirs = position.worth[colour], position.worth[1 - colour]
        if position.points_worth(UNSTOPPABLE, 1 - colour):
            # Only a four of one's own, or a stone where theirs would go, answers an open three.
            points = [point for point in mine if mine[point] >= FOUR or theirs[point] >= FOUR]
        else:
            points = [point for point in mine if mine[point] + theirs[point] > 12] or list(mine)
        best = nlargest(_WIDTH, points, key=lambda point: _appeal(mine[point], theirs[point]))
        return [point for point in best if position.allows(point, colour)]
