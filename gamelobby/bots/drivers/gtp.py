"""`gtp:` bots: engines for Go and Hex that speak the Go Text Protocol."""

import re
from collections import deque
from collections.abc import Collection, Iterator, Sequence
from string import ascii_lowercase
from typing import Any

from msgspec.json import decode

from gamelobby.common.steps import Steps
from gamelobby.common.text import quoted
from gamelobby.rules import Entry, Options
from gamelobby.rules.hosting import standing

from ..failures import BotFailed, Resigned
from ..parameters import unknown
from ..processes.pipes import Pipes
from . import driver
from .driver import Question
from .engine import LINES_AT_A_TIME, MOVE_MS_WITHOUT_A_CLOCK, EngineDriver, as_lines, text_of

_LINE = re.compile(rb".*\n")
_RESPONSE = re.compile(rb"[ \t]*([=?])\d*(.*)")
_LONGEST_RESPONSE = 1 << 17
_COLOURS = "black", "white"
_SWAPS = ("swap", "swap-pieces", "swap-sides")
_OPTIONAL = ("list_commands", "final_status_list", "time_", "kata-time_settings", "set_random_seed")
"""An engine may refuse these, and still play."""
_CLEANUP, _FISCHER = "kgs-genmove_cleanup", "kata-time_settings"

_Stone = tuple[int, str]
"""A seat, and a point or a pass."""


class GtpDriver(EngineDriver):
    _ready_hint = ": it must speak GTP, which some engines do only with a flag such as --mode gtp"

    def _introduce(self, pipes: Pipes, seed: int | None) -> None:
        self._unanswered: deque[str] = deque()
        self._response: bytearray | None = None
        """The one that is being read. An empty line ends it."""
        self._is_refusal = False

    def _greet(self, pipes: Pipes) -> Steps[None]:
        self._known = (yield from self._have_done(pipes, ["list_commands"])).split()
        for name, _ in self.spec.parameters:
            if self._known and (command := name.split()[0]) not in self._known:
                raise BotFailed("crash", unknown(command, self._known))
        if self.spec.parameters:
            yield from self._have_done(pipes, list(map(" ".join, self.spec.parameters)))

    def _begin(self, pipes: Pipes, options: Options, seed: int | None) -> Steps[None]:
        self._options, self._is_timed = options, False
        self._stones: list[_Stone] = []
        """What the engine's board has had played on it."""
        self._dead: tuple[list[_Stone], set[str]] | None = None
        """The stones that it takes for dead, and on which board."""
        commands = [f"boardsize {options['size']}", *self._clearing()]
        if seed is not None and "set_random_seed" in self._known:
            commands.append(f"set_random_seed {seed}")
        yield from self._have_done(pipes, commands)

    def _put(self, question: Question) -> bytes:
        self._question, self._view = question, decode(question.view)
        is_go = self._setting.game == "go"
        stones = _go_stones(question) if is_go else _hex_stones(question.history)
        commands = []
        if stones[: len(self._stones)] != self._stones:  # After a take-back or a swap.
            self._stones, commands = [], self._clearing()
        commands += [
            f"play {_COLOURS[seat]} {point}" for seat, point in stones[len(self._stones) :]
        ]
        self._stones = stones
        if self._view.get("phase") != "counting":
            # Where every stone counts as alive, an engine must not pass while it can capture some.
            cleans_up = self._view.get("phase") == "play_out" and _CLEANUP in self._known
            verb = _CLEANUP if cleans_up else "genmove"
            commands += [*self._clock(question), f"{verb} {_COLOURS[question.seat]}"]
        elif self._dead and self._dead[0] == stones:
            commands.append("protocol_version")  # Each answer needs a response to wait for.
        else:
            commands.append("final_status_list dead")
        self._unanswered = deque(commands)
        return as_lines(commands)

    def _hear(self, pipes: Pipes) -> str | None:
        command = self._unanswered[-1]
        if (response := self._last_response(pipes)) is None:
            return None
        if self._view.get("phase") == "counting":
            if command.startswith("final_status_list"):
                if self._is_refusal:
                    return "continue"
                self._dead = self._stones, set(response.casefold().split())
            assert self._dead is not None
            return _count(self._dead[1], self._view, self._question.legal)
        if (move := response.casefold()) == "resign":
            raise Resigned
        takes_the_stone = "swap" in self._question.legal and move == self._stones[0][1]
        self._stones.append((self._question.seat, move))
        return "swap" if move in _SWAPS or takes_the_stone else response

    def _say_goodbye(self, pipes: Pipes) -> None:
        pipes.send(b"quit\n")

    def _clearing(self) -> list[str]:
        commands = ["clear_board"]
        if "komi" in self._options:
            commands.append(f"komi {self._options['komi']}")
        if handicap := self._options.get("handicap"):
            commands.append(f"fixed_handicap {handicap}")
        return commands

    def _clock(self, question: Question) -> Iterator[str]:
        """GTP counts whole seconds and has no increment. For it, 0 seconds can mean no limit."""
        control = question.control(question.seat)
        left_ms = question.clock_ms[question.seat] if question.clock_ms else MOVE_MS_WITHOUT_A_CLOCK
        left = max(1, left_ms // 1000)
        if control is None or control.increment_ms is None:
            settings, stones = f"time_settings 0 {left} 1", 1
        elif control.increment_ms and _FISCHER in self._known:
            times = f"{control.start_ms / 1000:.3f} {control.increment_ms / 1000:.3f}"
            settings, stones = f"{_FISCHER} fischer {times}", 0
        else:
            settings, stones = f"time_settings {max(1, control.start_ms // 1000)} 0 0", 0
        if any(name.endswith("time_settings") for name, _ in self.spec.parameters):
            return
        if not self._is_timed and settings.split()[0] in self._known:
            self._is_timed = True
            yield settings
        if "time_left" in self._known:
            yield f"time_left {_COLOURS[question.seat]} {left} {stones}"

    def _have_done(self, pipes: Pipes, commands: Sequence[str]) -> Steps[str]:
        """The response to the last of them. Raises TimeoutError."""
        self._unanswered = deque(commands)
        self._send(pipes, as_lines(commands))
        pipes.stopwatch.start()
        while (response := self._last_response(pipes)) is None:
            if pipes.stopwatch.charged > driver.START_SECONDS:
                raise TimeoutError
            yield
            pipes.stopwatch.lap()
        return response

    def _last_response(self, pipes: Pipes) -> str | None:
        """None until every command has its response."""
        for _ in range(LINES_AT_A_TIME):
            if not (found := pipes.answer(_LINE)):
                break
            if self._response is None:
                if start := _RESPONSE.match(found[0]):
                    self._is_refusal, self._response = start[1] == b"?", bytearray(start[2] + b"\n")
                elif not found[0].isspace():
                    self.printout.add(found[0])
            elif not found[0].isspace():
                self._response += found[0][: _LONGEST_RESPONSE - len(self._response)]
            else:
                command, response = self._unanswered.popleft(), text_of(bytes(self._response))
                self._response = None
                if self._is_refusal and not command.startswith(_OPTIONAL):
                    raise BotFailed("crash", f"answered {quoted(command)} with: {response}")
                if not self._unanswered:
                    return "" if self._is_refusal else response
        return None


def _go_stones(question: Question) -> list[_Stone]:
    """Without the moves of a count, which begins after the first two passes in a row."""
    stones = [(entry.seat, entry.move or "") for entry in standing(question.history)]
    moves = [move for _, move in stones]
    counts = (ply for ply in range(2, len(moves) + 1) if moves[ply - 2 : ply] == ["pass", "pass"])
    if not question.options["counting"] or (count := next(counts, None)) is None:
        return stones
    return stones[:count] + (stones[moves.index("continue") + 1 :] if "continue" in moves else [])


def _hex_stones(history: Sequence[Entry]) -> list[_Stone]:
    """Engines differ on what a swap does to the board, so they are given the stone that results."""
    stones = [(entry.seat, entry.move or "") for entry in standing(history)]
    if len(stones) > 1 and stones[1][1] == "swap":
        column, row = ascii_lowercase.index(stones[0][1][0]), int(stones[0][1][1:])
        stones[:2] = [(1, f"{ascii_lowercase[row - 1]}{column + 1}")]
    return stones


def _count(dead: set[str], view: Any, legal: Collection[str]) -> str:
    """Dispute a mark on a stone that the engine takes for alive, add its own, and then agree."""
    if not dead.issuperset(view["count"]["dead"]):
        return "continue"
    marks = (f"dead {point}" for point in sorted(dead))
    return next((mark for mark in marks if mark in legal), "pass")
