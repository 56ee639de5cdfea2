"""What the drivers of engines share, whose protocols are other people's."""

from collections.abc import Iterable

from gamelobby.common.steps import Steps

from ..processes.pipes import Pipes
from .driver import Driver

MOVE_MS_WITHOUT_A_CLOCK = 5000
LINES_AT_A_TIME = 5000
"""The most that are read at one go, so that an engine that floods still runs out of time."""
_LINES_SHOWN = 6
_LONGEST_LINE = 200


class EngineDriver(Driver):
    def _send(self, pipes: Pipes, lines: bytes) -> None:
        self._last_sent = lines
        pipes.send(lines)

    def _whereabouts(self, pipes: Pipes) -> Steps[str]:
        """An engine that is silent has most often not understood its last command."""
        yield from ()
        pipes.catch_up()
        sent = text_of(self._last_sent).splitlines()
        shown = [f"  {_shortened(line)}" for line in sent[-_LINES_SHOWN:]]
        self.stop()  # That adds any unfinished line to what it has printed.
        printed = str(self.printout).rstrip() or "It has printed nothing."
        return "\n".join([printed, "It was last sent:", *shown, ""])


def as_lines(commands: Iterable[str]) -> bytes:
    return "".join(f"{command}\n" for command in commands).encode(errors="replace")


def text_of(line: bytes) -> str:
    return line.decode(errors="replace").strip()


def _shortened(line: str) -> str:
    half = _LONGEST_LINE // 2
    return line if len(line) <= _LONGEST_LINE else f"{line[:half]} ... {line[-half:]}"
