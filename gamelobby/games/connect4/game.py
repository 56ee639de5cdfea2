"""The rules and the text board."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from random import Random
from types import MappingProxyType
from typing import Any

from msgspec import Struct

from gamelobby.rules import Dice, Game, Level, Options, Outcome, Refusal, Seen

from .bitboard import COLUMNS, FLOOR, HEIGHT, STRIDE, WIDTH, has_four
from .bot import choose_column

_MOVES = "1234567"
_MARKS = "XO"
_WINS = tuple(Outcome(seat, detail="four in a line") for seat in (0, 1))
_DRAW = Outcome(None, detail="the board is full")
_CELLS_UNDER = dict(zip(_MOVES, COLUMNS, strict=True))
_PLACES = {
    1 << STRIDE * column + HEIGHT - 1 - row: ((row, column), (WIDTH + 1) * row + column)
    for row in range(HEIGHT)
    for column in range(WIDTH)
}
"""For each cell: its row from the top with its column, and its index in `State.rows`."""


class State(Struct, frozen=True, gc=False):
    """Not an attrs class, which takes eight times as long to make."""

    discs: tuple[int, int] = (0, 0)
    rows: str = " ".join(["." * WIDTH] * HEIGHT)
    """The discs again, as a view shows them."""
    last: tuple[int, int] | None = None
    to_move: int | None = 0
    outcome: Outcome | None = None


class Connect4(Game[State]):
    name = "connect4"
    summary = "Drop discs into seven columns; four in a line wins."
    manual = (files(__package__) / "rules.md").read_text("utf-8")
    browser_files = files(__package__) / "browser"
    colours = MappingProxyType({"X": "red", "O": "yellow"})

    def start(self, options: Options, dice: Dice) -> State:
        return State()

    def to_move(self, state: State) -> int:
        return state.to_move or 0

    def legal(self, state: State, seat: int) -> Sequence[str]:
        return _open_columns(state.rows[:WIDTH])

    def play(self, state: State, seat: int, move: str, dice: Dice) -> State:
        first, second = state.discs
        cell = (first | second) + FLOOR & _CELLS_UNDER[move]
        discs = (first, second | cell) if seat else (first | cell, second)
        last, index = _PLACES[cell]
        rows = f"{state.rows[:index]}{_MARKS[seat]}{state.rows[index + 1 :]}"
        if has_four(discs[seat]):
            return State(discs, rows, last, None, _WINS[seat])
        if "." not in rows:
            return State(discs, rows, last, None, _DRAW)
        return State(discs, rows, last, 1 - seat, None)

    def outcome(self, state: State) -> Outcome | None:
        return state.outcome

    def view(self, state: State, viewer: int | None) -> dict[str, Any]:
        return {
            "board": state.rows.split(),
            "last": [*state.last] if state.last else None,
            "to_move": state.to_move,
        }

    def board(self, view: Any) -> str:
        lines = [" " + "".join(f" {move} " for move in _MOVES).rstrip()]
        for row, marks in enumerate(view["board"]):
            cells = (
                f"({mark})" if [row, column] == view["last"] else f" {mark} "
                for column, mark in enumerate(marks)
            )
            lines.append(f"|{''.join(cells)}|")
        return "\n".join([*lines, f"+{'---' * WIDTH}+"])

    def side(self, view: Any, seat: int) -> str:
        return _MARKS[seat]

    def hint(self, view: Any, seat: int) -> str:
        return "a column, 1 to 7"

    def explain(self, view: Any, seat: int, text: str) -> Refusal | None:
        if len(text) == 1 and text in _MOVES and view["board"][0][int(text) - 1] != ".":
            return Refusal(f"Column {text} is full.")
        return None

    def house_move(self, seen: Seen, level: Level, rng: Random) -> str:
        discs = self.sample(seen, rng).discs
        return _MOVES[choose_column(discs[seen.seat], discs[1 - seen.seat], level, rng)]


@cache
def _open_columns(top_row: str) -> tuple[str, ...]:
    return tuple(move for move, mark in zip(_MOVES, top_row, strict=True) if mark == ".")
