"""`gomocup:` bots: engines that speak the protocol of the Gomocup tournament."""

import re
from functools import cache, lru_cache
from string import ascii_lowercase

from gamelobby.common.steps import Steps
from gamelobby.rules import Options
from gamelobby.rules.hosting import standing

from ..failures import BotFailed
from ..processes.pipes import Exited, Pipes
from . import driver
from .driver import Driver, Question

_RULES = {"freestyle": 0, "standard": 1, "renju": 4}
_OK = re.compile(rb"(?im)^[ \t]*(?:OK[ \t]*|((?:ERROR|UNKNOWN)\b.*))\n")
_POINT = re.compile(rb"(?im)^[ \t]*(?:(-?\d{1,9})[ \t]*,[ \t]*(-?\d{1,9})[ \t]*|(ERROR\b.*))\n")
_RESTART_SECONDS = 2
_UNLIMITED_MS = (1 << 31) - 1
_TURN_MS_WITHOUT_A_CLOCK = 5000


class GomocupDriver(Driver):
    _size = 0
    """That of the board which the process has set up, if it has."""

    def _introduce(self, pipes: Pipes, seed: int | None) -> None:
        self._size = 0

    def _can_play_again(self, pipes: Pipes) -> Steps[bool]:
        if not self._size:
            return True
        pipes.send(b"RESTART\r\n")
        try:
            return not (yield from pipes.expect(_OK, _RESTART_SECONDS))[1]
        except (TimeoutError, Exited):
            return False

    def _begin(self, pipes: Pipes, options: Options, seed: int | None) -> Steps[None]:
        if options["swap2"]:
            raise BotFailed("crash", "cannot play swap2, since it is a Gomocup engine")
        if self._size != (size := options["size"]):
            pipes.send(b"START %d\r\n" % size)
            if refusal := (yield from pipes.expect(_OK, driver.START_SECONDS))[1]:
                raise BotFailed("crash", f"answered START {size} with {_text(refusal)}")
        self._size = size
        self._moved_at: int | None = None
        """The ply of its latest move."""

    def _put(self, question: Question) -> bytes:
        self._ply = question.ply
        return f"{self._settings(question)}{self._position(question)}\r\n".encode()

    def _hear(self, pipes: Pipes) -> str | None:
        if not (found := pipes.answer(_POINT)):
            return None
        if found[3]:
            raise BotFailed("crash", f"answered with {_text(found[3])}")
        self._moved_at = self._ply
        return _name(found[1], found[2], self._size)

    def _say_goodbye(self, pipes: Pipes) -> None:
        pipes.send(b"END\r\n")

    def _settings(self, question: Question) -> str:
        """An engine spreads `time_left` over the match, so a time for each move is not that."""
        clock = self._setting.clock
        if question.clock_ms is None:
            move, match, left = _TURN_MS_WITHOUT_A_CLOCK, 0, _UNLIMITED_MS
        elif clock and clock.increment_ms is None:
            move, match, left = clock.start_ms, 0, _UNLIMITED_MS
        else:
            move = left = question.clock_ms[question.seat]
            match = clock.start_ms if clock else left
        times = f"INFO timeout_turn {move}\r\nINFO time_left {left}\r\n"
        if self._moved_at is not None:
            return times
        rule = _RULES[question.options["rule"]]
        return f"INFO rule {rule}\r\nINFO timeout_match {match}\r\n{times}"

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
        raise BotFailed("illegal", f"played {_text(x)},{_text(y)}, which is off the board")
    return f"{ascii_lowercase[int(x)]}{size - int(y)}"


def _text(line: bytes) -> str:
    return line.decode(errors="replace").strip()
