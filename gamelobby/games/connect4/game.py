"""The rules and the text board."""

from collections.abc import Sequence
from importlib.resources import files
from operator import itemgetter
from random import Random
from types import MappingProxyType
from typing import Any

from msgspec import Struct

from gamelobby.rules import Dice, Encoded, Level, Options, Outcome, Refusal, Seen, planes

from .bitboard import HEIGHT, WIDTH, cells_with
from .bot import choose_column

_MOVES = "1234567"
_MARKS = "XO"
_WINS = tuple(Outcome(seat, detail="four in a line") for seat in (0, 1))
_DRAW = Outcome(None, detail="the board is full")
_FOURS = tuple(4 * mark for mark in _MARKS)
_DOWN, _FALLING, _RISING = WIDTH + 1, WIDTH + 2, WIDTH
"""Steps through `State.rows`, whose spaces keep a line from wrapping round an edge."""
_COLUMNS = {move: (x, slice(x, None, _DOWN)) for x, move in enumerate(_MOVES)}
_LINES_THROUGH = [
    itemgetter(*(slice(cell % step, None, step) for step in (1, _DOWN, _FALLING, _RISING)))
    for cell in range(_DOWN * HEIGHT)
]
"""By cell: what takes from `State.rows` the lines across, down and on each slant through it."""


class State(Struct, frozen=True, gc=False):
    """Not an attrs class, which takes eight times as long to make."""

    rows: str = " ".join(["." * WIDTH] * HEIGHT)
    """From the top."""
    open_columns: tuple[str, ...] = tuple(_MOVES)
    last: tuple[int, int] | None = None
    to_move: int | None = 0
    outcome: Outcome | None = None


class Connect4(Encoded[State]):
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
        return state.open_columns

    def play(self, state: State, seat: int, move: str, dice: Dice) -> State:
        rows, open_columns, (column, cells) = state.rows, state.open_columns, _COLUMNS[move]
        row = rows[cells].rfind(".")
        cell, last = _DOWN * row + column, (row, column)
        rows = f"{rows[:cell]}{_MARKS[seat]}{rows[cell + 1 :]}"
        if not row:
            open_columns = tuple(each for each in open_columns if each != move)
        if _FOURS[seat] in " ".join(_LINES_THROUGH[cell](rows)):
            return State(rows, open_columns, last, None, _WINS[seat])
        if not open_columns:
            return State(rows, open_columns, last, None, _DRAW)
        return State(rows, open_columns, last, 1 - seat, None)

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

    def actions(self, options: Options) -> Sequence[str]:
        return tuple(_MOVES)

    def shape(self, options: Options) -> tuple[int, ...]:
        return HEIGHT, WIDTH, 2

    def encode(self, view: Any, seat: int) -> bytearray:
        return planes(view["board"], _MARKS[seat], _MARKS[1 - seat])

    def house_move(self, seen: Seen, level: Level, rng: Random) -> str:
        discs = [cells_with(mark, seen.view["board"]) for mark in _MARKS]
        return _MOVES[choose_column(discs[seen.seat], discs[1 - seen.seat], level, rng)]
