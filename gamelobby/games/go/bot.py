"""The house bot. Playouts tell which points are still in dispute, and which stones are dead.

Rules of thumb rank the disputed points. `hard` then tries the best of them in more playouts.
"""

from random import Random
from statistics import fmean

from gamelobby.rules import Level

from ..bitboards import each_bit
from .playouts import Playouts
from .position import Position
from .state import CONTINUE, DEAD, PASS, State
from .tactics import stones_thrown_away, urgent_points

_SURVEY = 64
"""The playouts that tell whose each point is."""
_CARELESSNESS = {"easy": 8.0, "medium": 1.5, "hard": 0.5}
"""How far chance may raise a point's promise."""
_SHORTLIST = 12
_HEATS = ((_SHORTLIST, 72), (4, 224))
"""How many points `hard` tries, in how many playouts each."""
_DEAD = -0.3
"""A group is dead if its owner's share of its points is below this. Shares run from -1 to 1."""
_SETTLED = 0.55
"""A territory is out of dispute above this share."""
_SAFE = 0.65
"""Below this share, a point in the bot's own territory is worth a stone."""


class _Survey:
    """Who is likely to own what, as one seat sees it."""

    def __init__(self, position: Position, seat: int, playouts: Playouts) -> None:
        self.board = board = position.board
        self.mine, self.theirs = position.stones[seat], position.stones[1 - seat]
        self.shares = playouts.ownership(self.mine, self.theirs)
        self.my_dead = sum(group for group in board.parts(self.mine) if self.share(group) < _DEAD)
        self.their_dead = sum(g for g in board.parts(self.theirs) if -self.share(g) < _DEAD)
        my_land, their_land = board.territories(
            self.mine ^ self.my_dead, self.theirs ^ self.their_dead
        )
        self.my_land = sum(part for part in board.parts(my_land) if self.share(part) > _SETTLED)
        self.their_land = sum(p for p in board.parts(their_land) if -self.share(p) > _SETTLED)

    def share(self, points: int) -> float:
        return fmean([self.shares[point] for point in each_bit(points)])


def choose_move(state: State, level: Level, rng: Random) -> str:
    if state.phase == "counting":
        return _count(state)
    board = state.position.board
    survey = _Survey(state.position, state.seat, Playouts(board, _SURVEY, rng))
    notices_tactics = level != "easy" or rng.random() < 0.5
    stakes = urgent_points(board, survey.mine, survey.theirs) if notices_tactics else {}
    last = board.bits.get(state.last or "", 0)
    promise = {
        point: _promise(survey, point, last, stakes.get(point, 0))
        + rng.random() * _CARELESSNESS[level]
        for point in each_bit(_worth_playing(state, survey, sum(stakes)))
    }
    points = sorted(promise, key=promise.__getitem__, reverse=True)[: 2 * _SHORTLIST]
    for point in points:
        if lost := stones_thrown_away(board, survey.mine, survey.theirs, point):
            promise[point] -= 4 + 2 * lost
            # Only a capture of dead stones can call for a large sacrifice. Otherwise it is a seki.
            if lost > 2 and not board.beside(point) & survey.their_dead:
                del promise[point]
    points = sorted(promise.keys() & points, key=promise.__getitem__, reverse=True)
    if level == "hard" and len(points) > 1:
        points = _best_in_playouts(state, {point: promise[point] for point in points}, rng)
    return board.name(points[0]) if points else PASS


def _worth_playing(state: State, survey: _Survey, urgent: int) -> int:
    """The points in dispute, and those that mend the bot's own territory or clear it."""
    board = survey.board
    points = board.everywhere & ~survey.my_land & ~survey.their_land
    # Nobody owns a wide open space yet, whatever the playouts say.
    stones = survey.mine | survey.theirs
    points |= board.opening_lines & ~board.beside(board.beside(stones) | stones)
    if state.phase == "play_out":
        points |= board.beside(survey.their_dead)
    # Once the opponent has passed and nothing is in dispute, the count can settle the rest.
    if points & state.choices or not state.passes:
        shaky = sum(point for point in each_bit(survey.my_land) if survey.shares[point] < _SAFE)
        points |= shaky | urgent & ~board.beside(survey.my_dead | survey.their_dead)
    eyes = board.everywhere & ~board.beside(board.everywhere ^ survey.mine)
    return points & state.choices & (~eyes | urgent)


def _promise(survey: _Survey, point: int, last: int, stake: int) -> float:
    """Roughly what a stone is worth, in points."""
    board, stones = survey.board, survey.mine | survey.theirs
    beside = board.beside(point)
    near = board.beside(beside) | beside
    around = board.beside(near) | near
    doubt = 1 - fmean([abs(survey.shares[each]) for each in each_bit(beside | point)])
    value = 6 * doubt
    if stake:
        value += (3 + 2 * stake) * (1.1 - abs(survey.shares[point]))
    if last & near:
        value += 1.5
    elif last & around:
        value += 0.7
    if near & survey.mine and near & survey.theirs:
        value += 1.5  # The point is on a border.
    if (beside & survey.mine).bit_count() >= 2 and not beside & survey.theirs:
        value -= 1.5  # The stone would only make a clump.
    if point & board.first_line:
        value -= 1.5 if beside & stones else 4
    elif point & board.second_line:
        value -= 0.5 if near & survey.theirs else 2
    elif point & board.opening_lines and not near & stones and board.size > 9:
        value += 1.5
        if not around & stones:
            value += 3 if point & board.opening_corners else 1.5
    return value


def _best_in_playouts(state: State, promise: dict[int, float], rng: Random) -> list[int]:
    position, seat = state.position, state.seat
    points, values = list(promise), dict.fromkeys(promise, 0.0)
    # Random play overrates the middle of a large board, so there it has less of a say.
    trust = 9 / position.size
    for width, count in _HEATS:
        count = int(count * trust**2)
        playouts, points = Playouts(position.board, count, rng), points[:width]
        for point in points:
            stones = position.after(seat, point).stones
            lead = playouts.lead(stones[seat], stones[1 - seat])
            values[point] += count * (trust**2 * lead + 0.5 * promise[point])
        points.sort(key=values.__getitem__, reverse=True)
    return points


def _count(state: State) -> str:
    # The draws are the same at each step of the count, so that the bot keeps to its opinion.
    playouts = Playouts(state.position.board, 4 * _SURVEY, Random(0))
    survey = _Survey(state.position, state.seat, playouts)
    if state.dead & survey.mine & ~survey.my_dead:
        return CONTINUE
    unmarked = (survey.my_dead | survey.their_dead) & state.choices
    return DEAD + survey.board.name(unmarked) if unmarked else PASS
