"""The rules and the text board."""

from collections import defaultdict
from collections.abc import Sequence
from importlib.resources import files
from itertools import product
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
_CELLS = list(product(range(HEIGHT), range(WIDTH)))
_DIRECTIONS = 4


def _lay_out_lines() -> list[list[list[int]]]:
    """By seat, row and column: a disc's bits, one in each of the lines through its cell.

    All lines lie end to end, with a clear bit between them. So four in any line are four set bits
    side by side.
    """
    bits = [[[0] * WIDTH for _ in range(HEIGHT)] for _ in _MARKS]
    lines = defaultdict(list)
    for seat, (row, column) in product((0, 1), _CELLS):
        for direction, line in enumerate((row, column, row + column, row - column)):
            lines[seat, direction, line].append((row, column))
    place = 0
    for (seat, _, _), cells in lines.items():
        for offset, (row, column) in enumerate(cells):
            bits[seat][row][column] |= 1 << place + offset
        place += len(cells) + 1
    return bits


_BITS = _lay_out_lines()
_COLUMNS = {
    move: (column, sum(row[column] for rows in _BITS for row in rows))
    for column, move in enumerate(_MOVES)
}
"""By move: the column, and the bits of all the discs that it can hold."""


class State(Struct, frozen=True, gc=False):
    """Not an attrs class, which takes eight times as long to make."""

    rows: str = ("." * WIDTH + " ") * HEIGHT
    """From the top, each followed by a space."""
    discs: int = 0
    """The `_BITS` of them all."""
    open_columns: tuple[str, ...] = tuple(_MOVES)
    last: tuple[int, int] | None = None
    to_move: int | None = 0
    outcome: Outcome | None = None


def _without(move: str, moves: tuple[str, ...]) -> tuple[str, ...]:
    """Within `play`, this generator would cost every move a closure."""
    return tuple(each for each in moves if each != move)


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
        (column, in_column), open_columns = _COLUMNS[move], state.open_columns
        row = HEIGHT - 1 - (state.discs & in_column).bit_count() // _DIRECTIONS
        discs, cell = state.discs | _BITS[seat][row][column], row * WIDTH + column
        place = cell + row  # Each row above it ends in a space.
        rows = f"{state.rows[:place]}{_MARKS[seat]}{state.rows[place + 1 :]}"
        if not row:
            open_columns = _without(move, open_columns)
        pairs = discs & discs >> 1
        if pairs & pairs >> 2:
            to_move, outcome = None, _WINS[seat]
        elif not open_columns:
            to_move, outcome = None, _DRAW
        else:
            to_move, outcome = 1 - seat, None
        return State(rows, discs, open_columns, _CELLS[cell], to_move, outcome)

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
