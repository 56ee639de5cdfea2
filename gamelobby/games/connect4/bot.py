"""The house bot: alpha-beta, deepened until the result is proved or the budget is spent."""

from contextlib import suppress
from random import Random

from gamelobby.rules import Level

from .bitboard import CELLS, COLUMNS, FLOOR, landing_cells, winning_cells

_DEPTH = {"medium": 3, "hard": CELLS}
_NODES = 60_000
_WIN = 1_000
"""A win scores this plus the cells left empty, so that the quickest scores best."""
_INFINITY = 2 * _WIN
_CENTRE_FIRST = tuple(COLUMNS[column] for column in (3, 2, 4, 1, 5, 0, 6))
_CENTRE, _MIDDLE = COLUMNS[3], COLUMNS[2] | COLUMNS[3] | COLUMNS[4]
_INNER_ROWS = FLOOR * 0b001110
# As the board fills, the first player gets the odd rows and the second the even ones.
_OWN_ROWS = (FLOOR * 0b010101, FLOOR * 0b101010)


class _BudgetSpent(Exception):
    pass


def choose_column(mine: int, theirs: int, level: Level, rng: Random) -> int:
    """The column, from 0, for the player who has the discs `mine`."""
    filled = mine | theirs
    landing = landing_cells(filled)
    threats = winning_cells(theirs, filled)
    if wins := landing & winning_cells(mine, filled):
        choices = wins
    elif level == "easy":
        notices_threat = rng.random() < 0.7
        choices = (landing & threats if notices_threat else 0) or landing
    else:
        choices = _safe_cells(landing, threats) or landing & threats or landing
    cells = [choices & column for column in COLUMNS if choices & column]
    rng.shuffle(cells)
    if not wins and level != "easy" and len(cells) > 1:
        _Search().rank(mine, theirs, cells, _DEPTH[level])
    return next(index for index, column in enumerate(COLUMNS) if cells[0] & column)


def _safe_cells(landing: int, threats: int) -> int:
    """The moves after which the opponent cannot win at once."""
    forced = landing & threats
    if forced & forced - 1:
        return 0
    return (forced or landing) & ~(threats >> 1)


def _judge(discs: int, threats: int, seat: int) -> int:
    return (
        6 * threats.bit_count()
        + 10 * (threats & _OWN_ROWS[seat]).bit_count()
        + 2 * (discs & _CENTRE).bit_count()
        + 2 * (discs & _MIDDLE).bit_count()
        + (discs & _INNER_ROWS).bit_count()
    )


class _Search:
    def __init__(self) -> None:
        self._nodes = _NODES
        # By position: the depth searched, bounds on its value, and the best cell.
        self._known: dict[int, tuple[int, int, int, int]] = {}

    def rank(self, mine: int, theirs: int, cells: list[int], deepest: int) -> None:
        """Move the best of `cells` to the front."""
        filled = mine | theirs
        with suppress(_BudgetSpent):
            for depth in range(1, min(deepest, CELLS - filled.bit_count()) + 1, 2):
                best = -_INFINITY
                for cell in tuple(cells):
                    threats = winning_cells(mine | cell, filled | cell)
                    value = -self._value(theirs, mine | cell, threats, depth, -_INFINITY, -best)
                    if value > best:
                        best = value
                        cells.remove(cell)
                        cells.insert(0, cell)
                if abs(best) >= _WIN:
                    return

    def _value(self, mine: int, theirs: int, threats: int, depth: int, low: int, high: int) -> int:
        """The worth of a position to its mover, who has no win at once and faces `threats`."""
        self._nodes -= 1
        if self._nodes < 0:
            raise _BudgetSpent
        filled = mine | theirs
        empty = CELLS - filled.bit_count()
        safe = _safe_cells(landing_cells(filled), threats)
        if not safe and empty:
            return -_WIN - empty
        if empty <= 2:
            return 0
        if not safe & safe - 1:
            depth += 1  # A forced move is followed for free.
        if depth <= 0:
            seat = empty & 1
            own_threats = winning_cells(mine, filled)
            return _judge(mine, own_threats, seat) - _judge(theirs, threats, 1 - seat)

        key = mine + filled
        searched, at_least, at_most, best_cell = self._known.get(key, (0, 0, 0, 0))
        if searched >= depth:
            if at_least >= high or at_least == at_most:
                return at_least
            if at_most <= low:
                return at_most

        moves = [
            (cell, winning_cells(mine | cell, filled | cell))
            for column in _CENTRE_FIRST
            if (cell := safe & column)
        ]
        moves.sort(key=lambda move: -CELLS if move[0] == best_cell else -move[1].bit_count())
        best = -_INFINITY
        for cell, made in moves:
            value = -self._value(theirs, mine | cell, made, depth - 1, -high, -max(low, best))
            if value > best:
                best, best_cell = value, cell
                if best >= high:
                    break
        bounds = (best if best > low else -_INFINITY, best if best < high else _INFINITY)
        self._known[key] = (depth, *bounds, best_cell)
        return best
