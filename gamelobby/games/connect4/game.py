"""The rules and the text board."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from random import Random
from types import MappingProxyType
from typing import Any

from attrs import frozen

from gamelobby.rules import Dice, Game, Level, Options, Outcome, Refusal, Seen

from .bitboard import CELLS, COLUMNS, FLOOR, HEIGHT, STRIDE, WIDTH, has_four, landing_cells
from .bot import choose_column

_MOVES = "1234567"
_MARKS = "XO"
_TOP_ROW = FLOOR << HEIGHT - 1
_APART = WIDTH * STRIDE
_FLOORS = FLOOR | FLOOR << _APART
_DOWNWARDS = tuple(reversed(range(HEIGHT)))


@frozen
class State:
    discs: tuple[int, int] = (0, 0)
    last: int = 0
    """The cell of the latest disc."""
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
        return (state.discs[0] | state.discs[1]).bit_count() & 1

    def legal(self, state: State, seat: int) -> Sequence[str]:
        return _open_columns((state.discs[0] | state.discs[1]) & _TOP_ROW)

    def play(self, state: State, seat: int, move: str, dice: Dice) -> State:
        first, second = state.discs
        cell = landing_cells(first | second) & COLUMNS[int(move) - 1]
        discs = (first, second | cell) if seat else (first | cell, second)
        if has_four(discs[seat]):
            return State(discs, cell, Outcome(seat, detail="four in a line"))
        if (first | second | cell).bit_count() == CELLS:
            return State(discs, cell, Outcome(None, detail="the board is full"))
        return State(discs, cell)

    def outcome(self, state: State) -> Outcome | None:
        return state.outcome

    def view(self, state: State, viewer: int | None) -> dict[str, Any]:
        first, second = state.discs
        both, cell = first | second << _APART, state.last.bit_length() - 1
        return {
            "board": [_row(both >> up & _FLOORS) for up in _DOWNWARDS],
            "last": [HEIGHT - 1 - cell % STRIDE, cell // STRIDE] if state.last else None,
            "to_move": None if state.outcome else both.bit_count() & 1,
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
def _open_columns(top_row: int) -> tuple[str, ...]:
    return tuple(move for move, cells in zip(_MOVES, COLUMNS, strict=True) if not top_row & cells)


@cache
def _row(both: int) -> str:
    first, second = both, both >> _APART
    return "".join("X" if first & cells else "O" if second & cells else "." for cells in COLUMNS)
