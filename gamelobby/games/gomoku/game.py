"""The rules and the text board."""

import re
from collections.abc import Sequence
from importlib.resources import files
from random import Random
from string import ascii_lowercase
from types import MappingProxyType
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from gamelobby.rules import (
    Choice,
    Dice,
    Encoded,
    Flag,
    Level,
    Number,
    Options,
    Outcome,
    Refusal,
    Seen,
    Text,
    planes,
)
from gamelobby.rules.hosting import ChoosesOpenings

from ..placing import level_stones
from . import bot
from .grid import BLACK, EMPTY, WHITE, Grid, grid_of, put
from .openings import lead_of_mover
from .renju import fouls
from .shapes import needs_exactly_five, shape_of

# The phases of swap2. Seat 0 opens with three stones; seat 1 picks a colour, or adds two stones
# and leaves seat 0 the last pick.
_MOVER = {"open": 0, "pick": 1, "add": 1, "last_pick": 0}
_PICKS = {"pick": ("black", "white", "add"), "last_pick": ("black", "white")}
_AFTER_STONES = {("open", 3): "pick", ("add", 5): "last_pick"}


class State(Struct, frozen=True):
    """Not an attrs class, which takes eight times as long to make."""

    size: int
    rule: str
    cells: str
    free: tuple[str, ...]
    """The empty points, which would be slow to list afresh for each move."""
    phase: str
    black: int | None
    """The seat that has black, once that is settled."""
    stones: int = 0
    last: str | None = None
    forbidden: tuple[tuple[str, str], ...] = ()
    """Each point, with its foul."""
    outcome: Outcome | None = None

    @property
    def grid(self) -> Grid:
        return grid_of(self.size)

    @property
    def next_stone(self) -> str:
        return WHITE if self.stones % 2 else BLACK


class Gomoku(Encoded[State], ChoosesOpenings[State]):
    name = "gomoku"
    summary = "Place stones on a grid; five in a line wins."
    manual = (files(__package__) / "rules.md").read_text("utf-8")
    browser_files = files(__package__) / "browser"
    options = (
        Number("size", 15, 5, 26, help="The width and height of the board."),
        Choice("rule", "freestyle", ("freestyle", "standard", "renju"), help="What wins."),
        Text("opening", "", help="Stones there from the start, black first: h8,i9,j10."),
        Flag("swap2", False, help="One seat opens and the other picks a colour."),
    )
    colours = MappingProxyType({BLACK: "cyan", WHITE: "yellow", "*": "red"})

    def check_options(self, options: Options) -> Options:
        state = _empty_board(options)
        points = re.findall(r"[a-z][0-9]+|[^,]+", options["opening"])
        if options["swap2"] and len(points) > 3:
            raise ValueError("With swap2, an opening has at most three stones.")
        for point in points:
            if point not in self.legal(state, self.to_move(state)):
                why = self.explain(self.view(state, None), 0, point)
                raise ValueError(
                    f"The opening cannot be played. {why.message}"
                    if why
                    else "An opening is a list of points, such as opening=h8,i9,j10."
                )
            state = _place(state, point)
            if state.outcome:
                raise ValueError(f"The opening would end the match at {point}.")
        return {**options, "opening": ",".join(points)}

    def start(self, options: Options, dice: Dice) -> State:
        state = _empty_board(options)
        for point in filter(None, options["opening"].split(",")):
            state = _place(state, point)
        return state

    def to_move(self, state: State) -> int:
        return _MOVER[state.phase] if state.black is None else (state.black + state.stones) % 2

    def legal(self, state: State, seat: int) -> Sequence[str]:
        if state.phase in _PICKS:
            return _PICKS[state.phase]
        if not state.forbidden:
            return state.free
        forbidden = dict(state.forbidden)
        return [name for name in state.free if name not in forbidden]

    def play(self, state: State, seat: int, move: str, dice: Dice) -> State:
        if state.phase not in _PICKS:
            return _place(state, move)
        if move == "add":
            return replace(state, phase="add")
        return replace(state, phase="play", black=seat if move == "black" else 1 - seat)

    def outcome(self, state: State) -> Outcome | None:
        return state.outcome

    def view(self, state: State, viewer: int | None) -> dict[str, Any]:
        return {
            "size": state.size,
            "rule": state.rule,
            "board": state.grid.rows(state.cells),
            "last": state.last,
            "phase": state.phase,
            "black": state.black,
            "stone": state.next_stone,
            "forbidden": dict(state.forbidden),
            "to_move": None if state.outcome else self.to_move(state),
        }

    def board(self, view: Any) -> str:
        size = view["size"]
        letters = ascii_lowercase[:size]
        lines = []
        for number, marks in zip(range(size, 0, -1), view["board"], strict=True):
            row = [" "] * (2 * size + 1)
            for column, mark in enumerate(marks):
                point = f"{letters[column]}{number}"
                row[2 * column + 1] = "*" if point in view["forbidden"] else mark
                if point == view["last"]:
                    row[2 * column], row[2 * column + 2] = "(", ")"
            lines.append(f"{number:>2}{''.join(row)}{number}")
        heading = "   " + " ".join(letters)
        legend = ["* is forbidden to black"] if view["forbidden"] else []
        return "\n".join([heading, *lines, heading, *legend])

    def side(self, view: Any, seat: int) -> str:
        if view["black"] is None:
            return ""
        return f"black {BLACK}" if view["black"] == seat else f"white {WHITE}"

    def hint(self, view: Any, seat: int) -> str:
        if view["phase"] in _PICKS:
            more = ", or add to place two more stones" if view["phase"] == "pick" else ""
            return f"black or white to take that colour{more}"
        example = f"such as {_central_free_point(view)}"
        if view["phase"] == "play":
            return f"a point, {example}"
        colour = "black" if view["stone"] == BLACK else "white"
        return f"a point for a {colour} opening stone, {example}"

    def explain(self, view: Any, seat: int, text: str) -> Refusal | None:
        if not re.fullmatch(r"[a-z][0-9]+", text):
            return None
        size = view["size"]
        if view["phase"] in _PICKS:
            return Refusal("The colours are settled before the next stone.")
        if text not in grid_of(size).points:
            corner = f"{ascii_lowercase[size - 1]}{size}"
            return Refusal(f"{text[:8]} is off the board, which runs from a1 to {corner}.")
        if foul := view["forbidden"].get(text):
            return Refusal(f"{text} is a foul for black in renju: {foul.replace('_', ' ')}.")
        if view["board"][size - int(text[1:])][ascii_lowercase.index(text[0])] != EMPTY:
            return Refusal(f"{text} is taken.")
        return None

    def fair_opening(self, start: State, plies: int, rng: Random) -> Sequence[str]:
        black, white = (
            [name for point, name in start.grid.names.items() if start.cells[point] == stone]
            for stone in (BLACK, WHITE)
        )
        given = [(black, white)[place % 2][place // 2] for place in range(start.stones)]
        # In swap2, the pick of a colour that follows three stones is left to the bot.
        count = plies if start.phase == "play" else min(plies, 3 - start.stones)
        return level_stones(start.free, count, rng, lambda s: lead_of_mover(start.size, given + s))

    def actions(self, options: Options) -> Sequence[str]:
        grid = grid_of(options["size"])
        picks = _PICKS["pick"] if options["swap2"] else ()
        return [*(grid.names[point] for point in sorted(grid.names)), *picks]

    def shape(self, options: Options) -> tuple[int, ...]:
        return options["size"], options["size"], 4

    def encode(self, view: Any, seat: int) -> bytearray:
        """Until swap2 has settled the colours, a seat's own is that of the next stone."""
        is_settled = view["black"] is not None
        is_black = view["black"] == seat if is_settled else view["stone"] == BLACK
        own, other = (BLACK, WHITE) if is_black else (WHITE, BLACK)
        return planes(view["board"], own, other, is_black, is_settled)

    def house_move(self, seen: Seen, level: Level, rng: Random) -> str:
        state = self.sample(seen, rng)
        if state.phase in _PICKS:
            return "white" if bot.favours_white(state.grid, state.cells, state.rule) else "black"
        if state.phase != "play":
            return bot.quiet_point(state.grid, seen.legal, rng)
        return bot.choose_point(state.grid, state.cells, state.rule, seen.legal, level, rng)


def _central_free_point(view: Any) -> str:
    size = view["size"]
    points = sorted(
        (abs(row - size // 2) + abs(column - size // 2), f"{ascii_lowercase[column]}{size - row}")
        for row, marks in enumerate(view["board"])
        for column, mark in enumerate(marks)
        if mark == EMPTY
    )
    return next((name for _, name in points if name not in view["forbidden"]), "a1")


def _empty_board(options: Options) -> State:
    phase, black = ("open", None) if options["swap2"] else ("play", 0)
    grid = grid_of(options["size"])
    return State(grid.size, options["rule"], grid.blank, tuple(grid.points), phase, black)


def _place(state: State, name: str) -> State:
    grid, stone = state.grid, state.next_stone
    point = grid.points[name]
    cells, stones = put(state.cells, point, stone), state.stones + 1
    place = state.free.index(name)
    free = state.free[:place] + state.free[place + 1 :]
    forbidden: tuple[tuple[str, str], ...] = ()
    outcome = None
    if _makes_five(grid.lines(cells, point), stone, state.rule):
        assert state.black is not None  # The five stones of swap2 cannot make a line.
        outcome = Outcome((state.black + state.stones) % 2, detail="five in a line")
    else:
        if state.rule == "renju" and stone == WHITE:
            forbidden = tuple(fouls(grid, cells).items())
        if stones + len(forbidden) == state.size**2:
            outcome = Outcome(None, detail="no point is left to play")
    phase = _AFTER_STONES.get((state.phase, stones), state.phase)
    return State(
        state.size, state.rule, cells, free, phase, state.black, stones, name, forbidden, outcome
    )


def _makes_five(lines: list[str], stone: str, rule: str) -> bool:
    if 5 * stone not in " ".join(lines):
        return False
    exact = needs_exactly_five(rule, stone == BLACK)
    return any(shape_of(line, stone, exact).five for line in lines)
