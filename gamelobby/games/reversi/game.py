"""The rules and the board."""

from collections.abc import Sequence
from importlib.resources import files
from random import Random
from types import MappingProxyType
from typing import Any

from msgspec import Struct

from gamelobby.rules import Dice, Drawn, Encoded, Level, Options, Outcome, Refusal, Seen, planes
from gamelobby.rules.drawing import Counters, Grid, Picture

from ..bitboards import COLOURS, DISCS, MARKS, side_of
from .bot import choose_square
from .discs import BOARD, open_squares, turned_by

_PASS = "pass"


class State(Struct, frozen=True, gc=False):
    discs: tuple[int, int]
    """By seat."""
    seat: int
    choices: int
    """The squares where the seat to move may play."""
    last: str | None = None
    outcome: Outcome | None = None


class Reversi(Drawn[State], Encoded[State]):
    name = "reversi"
    summary = "Also called Othello: trap discs to turn them; the most discs win."
    manual = (files(__package__) / "rules.md").read_text("utf-8")
    browser_files = files(__package__) / "browser"
    colours = MappingProxyType({"X": "cyan", "O": "yellow"})

    def start(self, options: Options, dice: Dice) -> State:
        discs = BOARD.named(["e4", "d5"]), BOARD.named(["d4", "e5"])
        return State(discs, 0, open_squares(*discs))

    def to_move(self, state: State) -> int:
        return state.seat

    def legal(self, state: State, seat: int) -> Sequence[str]:
        return BOARD.names(state.choices) or (_PASS,)

    def play(self, state: State, seat: int, move: str, dice: Dice) -> State:
        mine, theirs = state.discs[seat], state.discs[1 - seat]
        if move != _PASS:
            turned = turned_by(square := BOARD.bits[move], mine, theirs)
            mine, theirs = mine | turned | square, theirs ^ turned
        discs, choices = (theirs, mine) if seat else (mine, theirs), open_squares(theirs, mine)
        goes_on = choices or open_squares(mine, theirs)
        return State(discs, 1 - seat, choices, move, None if goes_on else _result(*discs))

    def outcome(self, state: State) -> Outcome | None:
        return state.outcome

    def view(self, state: State, viewer: int | None) -> dict[str, Any]:
        black, white = state.discs
        return {
            "board": BOARD.rows(black, white),
            "last": state.last,
            "discs": [black.bit_count(), white.bit_count()],
            "to_move": None if state.outcome else state.seat,
        }

    def picture(self, view: Any) -> Picture:
        last = None if view["last"] == _PASS else view["last"]
        return Picture(
            Grid(view["board"], DISCS, last=last, numbers=range(1, 9), surface="felt"),
            Counters({"Black": view["discs"][0], "White": view["discs"][1]}),
            labels={_PASS: "Pass"},
            sides=COLOURS,
        )

    def side(self, view: Any, seat: int) -> str:
        return side_of(seat)

    def actions(self, options: Options) -> Sequence[str]:
        return [*BOARD.bits, _PASS]

    def shape(self, options: Options) -> tuple[int, ...]:
        return BOARD.size, BOARD.size, 2

    def encode(self, view: Any, seat: int) -> bytearray:
        return planes(view["board"], MARKS[seat], MARKS[1 - seat])

    def hint(self, view: Any, seat: int) -> str:
        squares = BOARD.names(open_squares(*_mine_and_theirs(view, seat)))
        return f"a square: {' '.join(sorted(squares))}" if squares else "pass, as you cannot play"

    def explain(self, view: Any, seat: int, text: str) -> Refusal | None:
        choices = open_squares(*_mine_and_theirs(view, seat))
        if text == _PASS and choices:
            return Refusal("You may pass only when you cannot play.")
        if why := BOARD.why_not_free(text, view["board"]):
            return Refusal(why)
        if BOARD.bits.get(text, 0) & ~choices:
            return Refusal(f"A disc on {text} would turn no {COLOURS[1 - seat]} disc.")
        return None

    def house_move(self, seen: Seen, level: Level, rng: Random) -> str:
        if len(seen.legal) == 1:
            return seen.legal[0]
        return BOARD.name(choose_square(*_mine_and_theirs(seen.view, seen.seat), level, rng))


def _mine_and_theirs(view: Any, seat: int) -> tuple[int, int]:
    discs = BOARD.pieces(view["board"])
    return discs[seat], discs[1 - seat]


def _result(black: int, white: int) -> Outcome:
    scores = black.bit_count(), white.bit_count()
    winner = None if scores[0] == scores[1] else scores.index(max(scores))
    return Outcome(
        winner, scores=scores, detail="more discs" if winner is not None else "as many discs"
    )
