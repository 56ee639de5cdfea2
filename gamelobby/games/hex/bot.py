"""The house bot: the cell that wins most random fills. `hard` also looks at the best answers."""

from heapq import nlargest
from random import Random

from gamelobby.rules import Level

from ..bitboards import each_bit
from .board import Board
from .fills import Fills

_FILLS = {"easy": 40, "medium": 400, "hard": 8_000}
_MOVES, _ANSWERS = 16, 5
"""How many of the most promising `hard` tries."""


def choose_cell(board: Board, stones: tuple[int, int], seat: int, level: Level, rng: Random) -> int:
    for cell in each_bit(board.everywhere ^ stones[0] ^ stones[1]):
        if board.joins_edges(board.chain(cell, stones[seat] | cell), seat):
            return cell
    fills = Fills(board.size, _FILLS[level], rng, keeps_bridges=level != "easy")
    cells = _most_promising(fills, stones, seat, _MOVES)
    if level != "hard":
        return cells[0]
    best, best_share = cells[0], -1.0
    for cell in cells:
        after, share = _with(stones, seat, cell), 1.0
        for answer in _most_promising(fills, after, 1 - seat, _ANSWERS):
            share = min(share, fills.judge(_with(after, 1 - seat, answer), seat)[0])
            if share <= best_share:
                break
        else:
            best, best_share = cell, share
    return best


def even_opening(board: Board, rng: Random) -> int:
    """A first stone that is hardly worth a swap: one along the middle of white's edges."""
    blacks_edges = board.lines[0][0] | board.lines[0][-1]
    return rng.choice([*each_bit((board.lines[1][0] | board.lines[1][-1]) & ~blacks_edges)])


def is_worth_a_swap(board: Board, stone: int) -> bool:
    """A stone on the rim is too weak, but for the two obtuse corners."""
    rows, columns = board.lines
    obtuse_corners = rows[0] & columns[-1] | rows[-1] & columns[0]
    return bool(stone & obtuse_corners) or not stone & (
        rows[0] | rows[-1] | columns[0] | columns[-1]
    )


def _most_promising(fills: Fills, stones: tuple[int, int], seat: int, count: int) -> list[int]:
    _, shares = fills.judge(stones, seat)
    return [1 << cell for cell in nlargest(count, shares, key=shares.__getitem__)]


def _with(stones: tuple[int, int], seat: int, cell: int) -> tuple[int, int]:
    return (stones[0], stones[1] | cell) if seat else (stones[0] | cell, stones[1])
