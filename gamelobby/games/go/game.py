"""The game as the lobby sees it: its options, its view and its words."""

import re
from collections.abc import Sequence
from importlib.resources import files
from random import Random
from types import MappingProxyType
from typing import Any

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
    Text,
    Undoable,
)
from gamelobby.rules.drawing import Picture
from gamelobby.rules.hosting import ChoosesOpenings

from ..bitboards import side_of
from . import encoding
from . import state as rules
from .board import board_of
from .bot import choose_move
from .openings import sound_stones
from .picture import picture_of
from .position import Position
from .state import CONTINUE, DEAD, PASS, State

_SIZES = (9, 13, 19)


class Go(Drawn[State], Encoded[State], Undoable[State], ChoosesOpenings[State]):
    name = "go"
    summary = "Surround stones to capture them; the larger area wins."
    manual = (files(__package__) / "rules.md").read_text("utf-8")
    browser_files = files(__package__) / "browser"
    options = (
        Number("size", 9, 9, 19, help="The width and height of the board: 9, 13 or 19."),
        Text("komi", "7.5", help="The points that white gets for moving second."),
        Number("handicap", 0, 0, 9, help="Black's stones at the start: 0, or 2 to 9."),
        Flag("counting", True, help="After two passes, the players agree on dead stones."),
    )
    colours = MappingProxyType({"X": "cyan", "O": "yellow"})

    def check_options(self, options: Options) -> Options:
        if options["size"] not in _SIZES:
            raise ValueError("size must be 9, 13 or 19.")
        if options["handicap"] == 1:
            raise ValueError("handicap must be 0, or 2 to 9. For a smaller one, use komi=0.5.")
        return {**options, "komi": _checked_komi(options["komi"], options["size"] ** 2)}

    def start(self, options: Options, dice: Dice) -> State:
        return rules.start(options)

    def to_move(self, state: State) -> int:
        return state.seat

    def legal(self, state: State, seat: int) -> Sequence[str]:
        return rules.legal(state)

    def play(self, state: State, seat: int, move: str, dice: Dice) -> State:
        return rules.after(state, move)

    def can_undo(self, state: State, seat: int) -> bool:
        return seat == state.seat and (state.last or "").startswith(DEAD)

    def outcome(self, state: State) -> Outcome | None:
        return rules.outcome(state)

    def view(self, state: State, viewer: int | None) -> dict[str, Any]:
        position, board = state.position, state.position.board
        count = None
        if state.phase == "counting" or state.is_over:
            territories, scores = rules.count(state)
            count = {
                "dead": board.names(state.dead),
                "territory": [board.names(points) for points in territories],
                "scores": list(scores),
            }
        return {
            "size": position.size,
            "komi": state.komi,
            "board": board.rows(*position.stones),
            "last": state.last,
            "ko": board.names(state.repeating),
            "captures": list(position.captured),
            "phase": state.phase,
            "passes": state.passes,
            "count": count,
            "to_move": None if state.is_over else state.seat,
        }

    def fair_opening(self, start: State, plies: int, rng: Random) -> Sequence[str]:
        return sound_stones(start.position.size, sum(start.position.stones), plies, rng)

    def picture(self, view: Any) -> Picture:
        return picture_of(view)

    def side(self, view: Any, seat: int) -> str:
        return side_of(seat)

    def actions(self, options: Options) -> Sequence[str]:
        return encoding.actions(options["size"])

    def shape(self, options: Options) -> tuple[int, ...]:
        return options["size"], options["size"], encoding.LAYERS

    def encode(self, view: Any, seat: int) -> bytearray:
        return encoding.encode(view, seat)

    def action_names(self, view: Any, seat: int, legal: Sequence[str]) -> Sequence[str]:
        return [move.removeprefix(DEAD) for move in legal]

    def hint(self, view: Any, seat: int) -> str:
        if view["phase"] == "counting":
            return "pass to agree, dead POINT to mark a group, or continue to play on"
        position = _position(view)
        points = position.choices(seat)[0] & ~position.board.named(view["ko"])
        return (
            f"a point, such as {position.board.most_central(points)}, or pass" if points else PASS
        )

    def explain(self, view: Any, seat: int, text: str) -> Refusal | None:
        if re.fullmatch(f"({DEAD})?i[0-9]+", text):
            return Refusal("A Go board has no column i: j follows h.")
        why = (
            _why_not_count(view, text)
            if view["phase"] == "counting"
            else _why_not_play(view, seat, text)
        )
        return Refusal(why) if why else None

    def house_move(self, seen: Seen, level: Level, rng: Random) -> str:
        return choose_move(self.sample(seen, rng), level, rng)


def _checked_komi(text: str, points: int) -> str:
    if re.fullmatch(r"[+-]?([0-9]{1,3}([.,][05]0*)?|[.,]5)", text):
        komi = float(text.replace(",", "."))
        if abs(komi) <= points:
            return f"{komi or 0:g}"
    raise ValueError(f"komi must be whole or half points, such as 6.5, from -{points} to {points}.")


def _position(view: Any) -> Position:
    """Without its history."""
    board = board_of(view["size"])
    return Position.of(board, *board.pieces(view["board"]))


def _why_not_play(view: Any, seat: int, text: str) -> str:
    position = _position(view)
    if text == CONTINUE or text.startswith(DEAD):
        if view["phase"] == "play":
            return "Dead stones are marked after two passes in a row."
        return "Every stone on the board will count as alive, so capture those that are dead."
    if why := position.board.why_not_free(text, view["board"]):
        return why
    if text in view["ko"] and seat == view["to_move"]:
        return f"{text} would bring back an earlier board (ko). Play elsewhere first."
    if position.board.bits.get(text, 0) & ~position.choices(seat)[0]:
        return f"{text} would leave your stones with no liberty, and capture nothing."
    return ""


def _why_not_count(view: Any, text: str) -> str:
    position, point = _position(view), text.removeprefix(DEAD)
    if text in position.board.bits:
        return "You are counting now. To place more stones, first choose continue."
    if point == text:
        return ""
    if point not in position.board.bits:
        return position.board.why_not_free(point, view["board"])
    if point in view["count"]["dead"]:
        return f"{point} is marked already. If it is alive, undo your own mark, or else continue."
    if position.board.bits[point] & position.empty:
        return f"There is no stone on {point}."
    if position.board.bits[point] & ~position.mortal_stones():
        return f"The group at {point} has two eyes, and can never be captured."
    return ""
