"""The rule object, which only joins the parts."""

from collections.abc import Sequence
from importlib.resources import files
from random import Random
from types import MappingProxyType
from typing import Any

from gamelobby.rules import (
    Choice,
    Dice,
    Encoded,
    Level,
    Number,
    Options,
    Outcome,
    Refusal,
    Seen,
    Step,
)

from . import encoding
from .bot import choose_move
from .counting import sample_state
from .drawing import draw
from .hints import hint_for
from .legal import legal_moves
from .play import play_move
from .refusals import explain_move
from .state import NAMES, State, deal
from .views import state_of, view_of


class Isles(Encoded[State]):
    name = "isles"
    summary = "Settle an island, trade, and sail for gifts; ten points win."
    manual = (files(__package__) / "rules.md").read_text("utf-8")
    options = (
        Choice("ports", "free", ("free", "fixed"), help="With fixed, no port is placed later."),
        Number("turns", 300, 2, 500, help="After so many turns, the most points win."),
    )
    browser_files = files(__package__) / "browser"
    has_secrets = True
    has_dice = True
    colours = MappingProxyType(
        {NAMES[0]: "cyan", NAMES[1]: "yellow", "#": "red", **dict.fromkeys("P$?", "green")}
    )

    def start(self, options: Options, dice: Dice) -> State:
        return deal(options, dice)

    def to_move(self, state: State) -> int:
        return state.mover

    def legal(self, state: State, seat: int) -> Sequence[str]:
        return legal_moves(state)

    def play(self, state: State, seat: int, move: str, dice: Dice) -> Step[State]:
        return play_move(state, seat, move, dice)

    def outcome(self, state: State) -> Outcome | None:
        return state.outcome()

    def view(self, state: State, viewer: int | None) -> dict[str, Any]:
        return view_of(state, viewer)

    def board(self, view: Any) -> str:
        return draw(state_of(view), view["viewer"])

    def side(self, view: Any, seat: int) -> str:
        return NAMES[seat]

    def hint(self, view: Any, seat: int) -> str:
        return hint_for(state_of(view), seat)

    def explain(self, view: Any, seat: int, text: str) -> Refusal | None:
        return explain_move(state_of(view), seat, text)

    def sample(self, seen: Seen, rng: Random) -> State:
        return sample_state(seen, rng)

    def actions(self, options: Options) -> Sequence[str]:
        return encoding.ACTIONS

    def action_names(self, view: Any, seat: int, legal: Sequence[str]) -> Sequence[str]:
        return encoding.action_names(view, seat, legal)

    def encode(self, view: Any, seat: int) -> list[float]:
        return encoding.encode(view, seat)

    def house_move(self, seen: Seen, level: Level, rng: Random) -> str:
        return choose_move(seen, level, rng)
