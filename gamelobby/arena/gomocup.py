"""`gomocup:` bots: engines that speak the protocol of the Gomocup tournament."""

import re
from collections.abc import Iterator, Sequence
from string import ascii_lowercase

from gamelobby.client import Turn
from gamelobby.rules import Options

from .driver import START_SECONDS, Bot, BotFailed
from .pipes import Exited, Pipes

GAME = "gomoku"
_RULES = {"freestyle": 0, "standard": 1, "renju": 4}
_OK = re.compile(rb"(?im)^[ \t]*(?:OK[ \t]*|((?:ERROR|UNKNOWN)\b.*))\n")
_POINT = re.compile(rb"(?im)^[ \t]*(?:(-?\d{1,9})[ \t]*,[ \t]*(-?\d{1,9})[ \t]*|(ERROR\b.*))\n")
_RESTART_SECONDS = 2
_UNLIMITED_MS = (1 << 31) - 1
_TURN_MS_WITHOUT_A_CLOCK = 5000


class GomocupBot(Bot):
    _size: int | None = None
    """That of the board which the process has set up."""

    def _command(self) -> Sequence[str]:
        return self._spec.words

    def _greet(self, pipes: Pipes, seed: int | None) -> None:
        self._size = None

    def _can_play_again(self, pipes: Pipes) -> bool:
        if self._size is None:
            return True
        _send(pipes, "RESTART")
        try:
            return pipes.expect(_OK, _RESTART_SECONDS) == [""]
        except (TimeoutError, Exited):
            return False

    def _begin(self, pipes: Pipes, options: Options, seed: int | None) -> None:
        if options["swap2"]:
            raise BotFailed("crash", "cannot play swap2, since it is a Gomocup engine")
        if self._size != options["size"]:
            _send(pipes, f"START {options['size']}")
            (refusal,) = pipes.expect(_OK, START_SECONDS)
            if refusal:
                raise BotFailed("crash", f"answered START {options['size']} with {refusal}")
        self._size = options["size"]
        self._known: list[str] = []

    def _ask(self, pipes: Pipes, turn: Turn, seconds: float) -> str:
        size = turn.options["size"]
        stones = [*filter(None, turn.options["opening"].split(",")), *turn.moves]
        _send(pipes, *self._settings(turn), *self._position(stones, size))
        x, y, refusal = pipes.expect(_POINT, seconds)
        if refusal:
            raise BotFailed("crash", f"answered with {refusal}")
        if not (0 <= int(x) < size and 0 <= int(y) < size):
            raise BotFailed("illegal", f"played {x},{y}, which is off the board")
        self._known = [*stones, f"{ascii_lowercase[int(x)]}{size - int(y)}"]
        return self._known[-1]

    def _settings(self, turn: Turn) -> Iterator[str]:
        """An engine spreads `time_left` over the match, so a time for each move is not that."""
        clock = self._setting.clock
        if turn.clock_ms is None:
            move, match, left = _TURN_MS_WITHOUT_A_CLOCK, 0, _UNLIMITED_MS
        elif clock and clock.increment_ms is None:
            move, match, left = clock.start_ms, 0, _UNLIMITED_MS
        else:
            move = left = turn.clock_ms[turn.seat]
            match = clock.start_ms if clock else left
        if not self._known:
            yield f"INFO rule {_RULES[turn.options['rule']]}"
            yield f"INFO timeout_match {match}"
        yield f"INFO timeout_turn {move}"
        yield f"INFO time_left {left}"

    def _position(self, stones: list[str], size: int) -> list[str]:
        points = [f"{ascii_lowercase.index(name[0])},{size - int(name[1:])}" for name in stones]
        if not stones:
            return ["BEGIN"]
        if stones[:-1] == self._known:
            return [f"TURN {points[-1]}"]
        owned = (f"{point},{1 + (len(points) - number) % 2}" for number, point in enumerate(points))
        return ["BOARD", *owned, "DONE"]

    def _stop(self, patience: float = 0) -> None:
        if self._pipes and patience:
            _send(self._pipes, "END")
        super()._stop(patience)


def _send(pipes: Pipes, *lines: str) -> None:
    pipes.send(lines, "\r\n")
