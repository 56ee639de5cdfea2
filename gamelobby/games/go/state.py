"""The course of a match: play, then counting, and after a dispute play to the end."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from gamelobby.rules import Options, Outcome

from ..bitboards import COLOURS
from .board import board_of
from .position import Position

PASS, CONTINUE, DEAD = "pass", "continue", "dead "

Phase = Literal["play", "counting", "play_out"]
"""Two passes lead from `play` to `counting`. In the other phases they end the match."""


class State(Struct, frozen=True):
    position: Position
    komi: float
    phase: Phase
    seat: int
    choices: int
    """The points that the seat to move may play, or while counting may mark."""
    repeating: int = 0
    """The points that superko forbids it."""
    last: str | None = None
    passes: int = 0
    """In a row, in this phase."""
    dead: int = 0
    resumer: int = 0
    """While counting: the seat whose turn it would be on the board."""

    @property
    def is_over(self) -> bool:
        return self.passes == 2


def start(options: Options) -> State:
    board = board_of(options["size"])
    position = Position.of(board, board.handicap(options["handicap"]), 0)
    phase: Phase = "play" if options["counting"] else "play_out"
    seat = 1 if options["handicap"] else 0
    return State(position, float(options["komi"]), phase, seat, *position.choices(seat))


def legal(state: State) -> list[str]:
    points = state.position.board.names(state.choices)
    if state.phase == "counting":
        return [PASS, CONTINUE, *(DEAD + point for point in points)]
    return [*points, PASS]


def after(state: State, move: str) -> State:
    if state.phase == "counting":
        return _after_counting(state, move)
    position, seat, passes = state.position, 1 - state.seat, state.passes + 1
    if move != PASS:
        position, passes = position.after(state.seat, position.board.bits[move]), 0
    elif passes == 2 and state.phase == "play":
        # A group with two eyes cannot be marked, even against a bot that agrees to anything.
        markable = position.mortal_stones()
        return State(position, state.komi, "counting", seat, markable, last=move, resumer=seat)
    return State(position, state.komi, state.phase, seat, *position.choices(seat), move, passes)


def _after_counting(state: State, move: str) -> State:
    position = state.position
    if move == PASS:
        return replace(state, seat=1 - state.seat, last=move, passes=state.passes + 1)
    if move == CONTINUE:
        seat = state.resumer
        return State(position, state.komi, "play_out", seat, *position.choices(seat), move)
    point = position.board.bits[move.removeprefix(DEAD)]
    group = next(stones for groups in position.groups for stones, _ in groups if stones & point)
    choices, dead = state.choices ^ group, state.dead | group
    return replace(state, choices=choices, dead=dead, last=move, passes=0)


def count(state: State) -> tuple[tuple[int, int], tuple[float, float]]:
    """Each seat's territory, which includes the points under dead stones, and its score."""
    living = [stones & ~state.dead for stones in state.position.stones]
    territories = state.position.board.territories(*living)
    black, white = ((living[seat] | territories[seat]).bit_count() for seat in (0, 1))
    return territories, (black, white + state.komi)


def outcome(state: State) -> Outcome | None:
    if not state.is_over:
        return None
    _, scores = count(state)
    if not (lead := scores[0] - scores[1]):
        return Outcome(None, scores=scores, detail="the scores are equal")
    winner = 0 if lead > 0 else 1
    points = "1 point" if abs(lead) == 1 else f"{abs(lead):g} points"
    return Outcome(winner, scores=scores, detail=f"{COLOURS[winner]} is ahead by {points}")
