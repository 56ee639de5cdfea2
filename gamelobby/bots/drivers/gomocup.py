"""`gomocup:` bots: engines that speak the protocol of the Gomocup tournament."""

import re
from functools import cache, lru_cache
from string import ascii_lowercase

from gamelobby.common.steps import Steps
from gamelobby.rules import Options
from gamelobby.rules.hosting import standing

from ..failures import BotFailed
from ..parameters import unknown
from ..processes.pipes import Exited, Pipes
from . import driver
from .driver import Question
from .engine import MOVE_MS_WITHOUT_A_CLOCK, EngineDriver, text_of

_RULES = {"freestyle": 0, "standard": 1, "renju": 4}
_OK = re.compile(rb"(?im)^[ \t]*(?:OK[ \t]*|((?:ERROR|UNKNOWN)\b.*))\n")
_POINT = re.compile(
    rb"(?im)^[ \t]*(?:(SUGGEST[ \t]+)?(-?\d{1,9})[ \t]*,[ \t]*(-?\d{1,9})[ \t]*|(ERROR\b.*))\n"
)
_KEYS = ("max_memory", "timeout_turn", "game_type", "folder", "thread_num", "max_depth", "max_node")
"""Of INFO. An engine cannot be asked for its own, and ignores a key that it does not know."""
_ANY_KEY = "INFO "
_HOW_TO_NAME = "For a key of the engine's own, write: INFO KEY=VALUE"
_RESTART_SECONDS = 2
_UNLIMITED_MS = (1 << 31) - 1


class GomocupDriver(EngineDriver):
    _size = 0
    """That of the board which the process has set up, if it has."""

    def _introduce(self, pipes: Pipes, seed: int | None) -> None:
        self._size = 0

    def _greet(self, pipes: Pipes) -> Steps[None]:
        yield from ()
        for name, _ in self.spec.parameters:
            if name not in _KEYS and not name.startswith(_ANY_KEY):
                raise BotFailed("crash", unknown(name, _KEYS, _HOW_TO_NAME))

    def _can_play_again(self, pipes: Pipes) -> Steps[bool]:
        if not self._size:
            return True
        self._send(pipes, b"RESTART\r\n")
        try:
            return not (yield from pipes.expect(_OK, _RESTART_SECONDS))[1]
        except (TimeoutError, Exited):
            return False

    def _begin(self, pipes: Pipes, options: Options, seed: int | None) -> Steps[None]:
        if options["swap2"]:
            raise BotFailed("crash", "cannot play swap2, since it is a Gomocup engine")
        if self._size != (size := options["size"]):
            self._send(pipes, b"START %d\r\n" % size)
            if refusal := (yield from pipes.expect(_OK, driver.START_SECONDS))[1]:
                raise BotFailed("crash", f"answered START {size} with {text_of(refusal)}")
        self._size = size
        self._moved_at: int | None = None
        """The ply of its latest move."""

    def _put(self, question: Question) -> bytes:
        self._ply = question.ply
        return f"{self._settings(question)}{self._position(question)}\r\n".encode()

    def _hear(self, pipes: Pipes) -> str | None:
        if not (found := pipes.answer(_POINT)):
            return None
        is_suggestion, x, y, error = found.groups()
        if error:
            raise BotFailed("crash", f"answered with {text_of(error)}")
        if is_suggestion:  # The engine plays nothing until it is told to, and then answers again.
            self._send(pipes, b"PLAY %b,%b\r\n" % (x, y))
            return None
        self._moved_at = self._ply
        return _name(x, y, self._size)

    def _say_goodbye(self, pipes: Pipes) -> None:
        self._send(pipes, b"END\r\n")

    def _settings(self, question: Question) -> str:
        """An engine spreads `time_left` over the match, so a time for each move is not that."""
        clock = question.control(question.seat)
        if question.clock_ms is None:
            move, match, left = MOVE_MS_WITHOUT_A_CLOCK, 0, _UNLIMITED_MS
        elif clock and clock.increment_ms is None:
            move, match, left = clock.start_ms, 0, _UNLIMITED_MS
        else:
            move = left = question.clock_ms[question.seat]
            match = clock.start_ms if clock else left
        own = {name.removeprefix(_ANY_KEY): value for name, value in self.spec.parameters}
        times = f"INFO timeout_turn {own.pop('timeout_turn', move)}\r\nINFO time_left {left}\r\n"
        if self._moved_at is not None:
            return times
        rule = _RULES[question.options["rule"]]
        keys = {"rule": rule, "timeout_match": match} | own
        return "".join(f"INFO {key} {value}\r\n" for key, value in keys.items()) + times

    def _position(self, question: Question) -> str:
        history, size = question.history, self._size
        # An entry with no move is a take-back, after which the engine needs the whole board.
        if self._moved_at == len(history) - 2 and history[-2].move and (reply := history[-1].move):
            return f"TURN {_point(reply, size)}"
        stones = [*filter(None, question.options["opening"].split(","))]
        stones += [entry.move for entry in standing(history)]
        points = [_point(name, size) for name in stones]
        if not points:
            return "BEGIN"
        if len(points) == 1 and self._moved_at is None:
            return f"TURN {points[0]}"
        owned = (f"{point},{1 + (len(points) - number) % 2}" for number, point in enumerate(points))
        return "\r\n".join(["BOARD", *owned, "DONE"])


@cache
def _point(name: str, size: int) -> str:
    return f"{ascii_lowercase.index(name[0])},{size - int(name[1:])}"


@lru_cache(maxsize=1024)
def _name(x: bytes, y: bytes, size: int) -> str:
    if not (0 <= int(x) < size and 0 <= int(y) < size):
        raise BotFailed("illegal", f"played {text_of(x)},{text_of(y)}, which is off the board")
    return f"{ascii_lowercase[int(x)]}{size - int(y)}"
