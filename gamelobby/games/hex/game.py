"""The rules and the board."""

from collections.abc import Sequence
from functools import partial
from importlib.resources import files
from random import Random
from types import MappingProxyType
from typing import Any

from msgspec import Struct

from gamelobby.rules import (
    Dice,
    Drawn,
    Encoded,
    Flag,
    Level,
    Number,
    Options,
    Outcome,
    Refusal,
    Seen,
    planes,
)
from gamelobby.rules.drawing import Grid, Picture
from gamelobby.rules.hosting import ChoosesOpenings

from ..bitboards import COLOURS, DISCS, MARKS, side_of
from ..placing import level_stones
from . import bot
from .board import board_of
from .openings import lead_of_black

_SWAP = "swap"
_GOALS = ("top to bottom", "left to right")


class State(Struct, frozen=True, gc=False):
    size: int
    allows_swap: bool
    stones: tuple[int, int] = (0, 0)
    """By seat."""
    plies: int = 0
    last: int = 0
    winning_chain: int = 0

    @property
    def can_swap(self) -> bool:
        return self.allows_swap and self.plies == 1


class Hex(Drawn[State], Encoded[State], ChoosesOpenings[State]):
    name = "hex"
    summary = "Place stones on hexagons; join your two edges of the board to win."
    manual = (files(__package__) / "rules.md").read_text("utf-8")
    browser_files = files(__package__) / "browser"
    options = (
        Number("size", 11, 3, 19, help="The width and height of the board."),
        Flag("swap", True, help="The second player may take over the first stone."),
    )
    colours = MappingProxyType({"X": "cyan", "O": "yellow"})

    def start(self, options: Options, dice: Dice) -> State:
        return State(options["size"], options["swap"])

    def to_move(self, state: State) -> int:
        return state.plies % 2

    def legal(self, state: State, seat: int) -> Sequence[str]:
        board = board_of(state.size)
        cells = board.names(board.everywhere ^ state.stones[0] ^ state.stones[1])
        return [*cells, _SWAP] if state.can_swap else cells

    def play(self, state: State, seat: int, move: str, dice: Dice) -> State:
        board, (black, white) = board_of(state.size), state.stones
        if move == _SWAP:
            cell, black = board.mirrored(black), 0
        else:
            cell = board.bits[move]
        stones = (black, white | cell) if seat else (black | cell, white)
        chain = board.chain(cell, stones[seat])
        winning_chain = chain if board.joins_edges(chain, seat) else 0
        return State(state.size, state.allows_swap, stones, state.plies + 1, cell, winning_chain)

    def outcome(self, state: State) -> Outcome | None:
        if not state.winning_chain:
            return None
        board, winner = board_of(state.size), 1 - state.plies % 2
        scores = board.reach(state.stones[0], 0), board.reach(state.stones[1], 1)
        return Outcome(winner, scores=scores, detail=f"a chain from {_GOALS[winner]}")

    def view(self, state: State, viewer: int | None) -> dict[str, Any]:
        board = board_of(state.size)
        return {
            "size": state.size,
            "board": board.rows(*state.stones),
            "last": board.name(state.last) if state.last else None,
            "can_swap": state.can_swap,
            "chain": board.names(state.winning_chain),
            "to_move": None if state.winning_chain else state.plies % 2,
        }

    def fair_opening(self, start: State, plies: int, rng: Random) -> Sequence[str]:
        return level_stones(self.legal(start, 0), plies, rng, partial(lead_of_black, start.size))

    def picture(self, view: Any) -> Picture:
        grid = Grid(
            view["board"],
            DISCS,
            kind="hexagons",
            last=view["last"],
            marked=view["chain"],
            numbers=range(1, view["size"] + 1),
            edges=("black", "white"),
        )
        return Picture(grid, labels={_SWAP: "Swap: take this stone"}, sides=COLOURS)

    def side(self, view: Any, seat: int) -> str:
        return f"{side_of(seat)}, {_GOALS[seat]}"

    def actions(self, options: Options) -> Sequence[str]:
        return [*board_of(options["size"]).bits, _SWAP]

    def shape(self, options: Options) -> tuple[int, ...]:
        return options["size"], options["size"], 3

    def encode(self, view: Any, seat: int) -> bytearray:
        """Seat 1's rows and columns change places, so each seat joins the top to the bottom."""
        rows = list(map("".join, zip(*view["board"], strict=True))) if seat else view["board"]
        return planes(rows, MARKS[seat], MARKS[1 - seat], view["can_swap"])

    def action_names(self, view: Any, seat: int, legal: Sequence[str]) -> Sequence[str]:
        if not seat:
            return legal
        board = board_of(view["size"])
        return [m if m == _SWAP else board.name(board.mirrored(board.bits[m])) for m in legal]

    def hint(self, view: Any, seat: int) -> str:
        board = board_of(view["size"])
        free = board.everywhere ^ sum(board.pieces(view["board"]))
        example = f", such as {board.most_central(free)}" if free else ""
        return f"a cell{example}" + (
            ", or swap to take the first stone" if view["can_swap"] else ""
        )

    def explain(self, view: Any, seat: int, text: str) -> Refusal | None:
        if text == _SWAP and not view["can_swap"]:
            return Refusal("Only the second move can be a swap, at a table with swap=yes.")
        why = board_of(view["size"]).why_not_free(text, view["board"])
        return Refusal(why) if why else None

    def house_move(self, seen: Seen, level: Level, rng: Random) -> str:
        board = board_of(seen.view["size"])
        stones = board.pieces(seen.view["board"])
        if level != "easy" and seen.options["swap"] and not any(stones):
            return board.name(bot.even_opening(board, rng))
        if level != "easy" and seen.view["can_swap"] and bot.is_worth_a_swap(board, stones[0]):
            return _SWAP
        return board.name(bot.choose_cell(board, stones, seen.seat, level, rng))
