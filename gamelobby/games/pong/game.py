"""The rules."""

from collections.abc import Sequence
from functools import lru_cache
from importlib.resources import files
from random import Random
from types import MappingProxyType
from typing import Any

from attrs import asdict, evolve, frozen

from gamelobby.rules import (
    Choice,
    Deadline,
    Dice,
    Encoded,
    Level,
    Notice,
    Number,
    Options,
    Outcome,
    Refusal,
    Seen,
    Step,
)

from . import encoding
from .bot import choose_height
from .court import HALF_PADDLE, SERVE_SPREAD, SLOPE, SPIN, STEP, TICKS_A_SECOND, Court, ticks
from .drawing import ENDS, draw


@frozen
class Ball:
    """A flight towards the seat that is to move."""

    y: int
    dy: int


@frozen
class State:
    court: Court
    live: bool
    target: int
    paddles: tuple[int, int]
    score: tuple[int, int] = (0, 0)
    seat: int = 0
    hits: int = 0
    ball: Ball | None = None
    """None when a serve is due."""


class Pong(Encoded[State]):
    name = "pong"
    summary = "Move your paddle to the ball, turn by turn or in real time."
    manual = (files(__package__) / "rules.md").read_text("utf-8")
    browser_files = files(__package__) / "browser"
    options = (
        Choice("pace", "turns", ("turns", "live"), help="With live, the ball does not wait."),
        Number("width", 640, 160, 4000, help="The court's length. It changes only the picture."),
        Number("height", 480, 160, 960, help="The court's height, a multiple of 8."),
        Number("target", 7, 1, 99, help="The points that win."),
    )
    has_dice = True
    colours = MappingProxyType({"#": "cyan", "O": "yellow"})

    def check_options(self, options: Options) -> Options:
        if options["height"] % STEP:
            raise ValueError(f"height must be a multiple of {STEP}, not {options['height']}.")
        return options

    def start(self, options: Options, dice: Dice) -> State:
        court = Court(options["width"], options["height"])
        return State(court, options["pace"] == "live", options["target"], (court.middle,) * 2)

    def to_move(self, state: State) -> int:
        return state.seat

    def legal(self, state: State, seat: int) -> Sequence[str]:
        return _spelled(state.court.reach(state.paddles[seat], state.hits))

    def deadline(self, state: State, seat: int) -> Deadline | None:
        if not state.live:
            return None
        ms = ticks(state.hits) * 1000 // TICKS_A_SECOND
        return Deadline(ms, str(state.paddles[seat]), exact=True)

    def play(self, state: State, seat: int, move: str, dice: Dice) -> Step[State]:
        height, hits, score = int(move), 0, state.score
        if state.ball is None:
            status, text = "INIT", "serves."
            ball = Ball(height, _within(SERVE_SPREAD, dice))
        elif abs((y := state.court.folded(state.ball.y + state.ball.dy)) - height) <= HALF_PADDLE:
            status, text, hits = "HIT", "hits.", state.hits + 1
            ball = Ball(y, SLOPE * (y - height) + _within(SPIN * hits, dice))
        else:
            score = _with(score, 1 - seat, score[1 - seat] + 1)
            status, text, ball = "MISS", f"misses the ball at {y}. Point to {ENDS[1 - seat]}.", None
        paddles = _with(state.paddles, seat, height)
        stroke = {"end": ENDS[seat], "height": height, "status": status}
        return Step(
            evolve(state, paddles=paddles, score=score, seat=1 - seat, hits=hits, ball=ball),
            notices=[Notice("stroke", stroke, text=f"{ENDS[seat]} {text}")],
        )

    def outcome(self, state: State) -> Outcome | None:
        if state.target not in state.score:
            return None
        winner = state.score.index(state.target)
        return Outcome(winner, scores=state.score, detail=f"first to {state.target}")

    def view(self, state: State, viewer: int | None) -> dict[str, Any]:
        court, ball = state.court, state.ball
        return {
            "width": court.width,
            "height": court.height,
            "target": state.target,
            "score": list(state.score),
            "paddles": list(state.paddles),
            "hits": state.hits,
            "ticks": ticks(state.hits),
            "ball": ball and asdict(ball) | {"arrives": court.folded(ball.y + ball.dy)},
            "to_move": None if state.target in state.score else state.seat,
        }

    def board(self, view: Any) -> str:
        return draw(view)

    def side(self, view: Any, seat: int) -> str:
        return ENDS[seat]

    def hint(self, view: Any, seat: int) -> str:
        reach = _reach(view, seat)
        what = f"a height for the ball at {view['ball']['arrives']}" if view["ball"] else None
        return f"{what or 'a height to serve from'}: {reach[0]} to {reach[-1]}, by {STEP}s"

    def explain(self, view: Any, seat: int, text: str) -> Refusal | None:
        if not (text.isascii() and text.isdigit() and len(text) < 9):
            return None
        height, reach = int(text), _reach(view, seat)
        if not HALF_PADDLE <= height <= view["height"] - HALF_PADDLE:
            return Refusal(f"At {height}, your paddle would stick out of the court.")
        if not reach[0] <= height <= reach[-1]:
            return Refusal(f"Your paddle cannot get to {height} before the ball comes.")
        if below := height % STEP:
            return Refusal(f"The nearest steps are {height - below} and {height - below + STEP}.")
        return None

    def sample(self, seen: Seen, rng: Random) -> State:
        view = seen.view
        return evolve(
            self.start(seen.options, Dice(b"")),
            paddles=tuple(view["paddles"]),
            score=tuple(view["score"]),
            seat=view["to_move"],
            hits=view["hits"],
            ball=view["ball"] and Ball(view["ball"]["y"], view["ball"]["dy"]),
        )

    def actions(self, options: Options) -> Sequence[str]:
        return encoding.actions(options["height"])

    def encode(self, view: Any, seat: int) -> list[float]:
        return encoding.encode(view, seat)

    def house_move(self, seen: Seen, level: Level, rng: Random) -> str:
        view, seat = seen.view, seen.seat
        court, paddles = Court(view["width"], view["height"]), view["paddles"]
        ball = view["ball"] and view["ball"]["arrives"]
        height = choose_height(
            court, paddles[seat], paddles[1 - seat], ball, view["hits"], level, rng
        )
        return str(height)


def _within(spread: int, dice: Dice) -> int:
    return dice.below(2 * spread + 1) - spread


def _with(pair: tuple[int, int], seat: int, value: int) -> tuple[int, int]:
    return (pair[0], value) if seat else (value, pair[1])


def _reach(view: Any, seat: int) -> range:
    return Court(view["width"], view["height"]).reach(view["paddles"][seat], view["hits"])


@lru_cache(maxsize=1024)
def _spelled(heights: range) -> tuple[str, ...]:
    return tuple(map(str, heights))
