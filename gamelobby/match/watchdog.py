"""Breaking out of rule code that loops, so that only its own match is lost.

An alarm looks at the stack a few times a second, which costs a move nothing. It counts
how often it finds the same call into the rules there, so a machine that slept is not held
against the rules. Native code that never returns to Python cannot be interrupted.
"""

from contextlib import ExitStack
from types import FrameType

from gamelobby.common.alarm import repeating_alarm
from gamelobby.match.faults import RulesStuck
from gamelobby.rules import Game

RULES_SECONDS = 10
"""The limit where no operator sets one."""
_LOOKS_A_SECOND = 4
_RULES_PACKAGES = ("gamelobby.games.", "gamelobby.rules.")


class Watchdog:
    def __init__(self, limit_seconds: int) -> None:
        self._limit_seconds = limit_seconds
        self._call: FrameType | None = None
        self._looks = 0
        self._alarm = ExitStack()

    def start(self) -> None:
        self._alarm.enter_context(repeating_alarm(1 / _LOOKS_A_SECOND, self.look))

    def stop(self) -> None:
        self._alarm.close()

    def look(self, signal_number: int, frame: FrameType | None) -> None:
        """Past the limit it raises at every look, in case the rules swallow the exception."""
        frames = _frames_of_rules(frame)
        call = frames[-1] if frames else None
        self._call, self._looks = call, self._looks + 1 if call is self._call else 0
        if frames and self._looks >= self._limit_seconds * _LOOKS_A_SECOND:
            code = frames[0].f_code
            raise RulesStuck(
                f"{frames[-1].f_code.co_qualname} has run for the limit of {self._limit_seconds} "
                f"seconds, and is at line {frames[0].f_lineno} of {code.co_filename}"
            )


def _frames_of_rules(frame: FrameType | None) -> list[FrameType]:
    """The frames in a game's module, innermost first, within the server's latest call."""
    frames = []
    while frame and not _is_of_the_server(frame):
        values = list(frame.f_globals.values())
        if any(isinstance(value, type) and Game in value.__mro__ for value in values):
            frames.append(frame)
        frame = frame.f_back
    return frames if frame else []


def _is_of_the_server(frame: FrameType) -> bool:
    module: str = frame.f_globals.get("__name__", "")
    return module.startswith("gamelobby.") and not module.startswith(_RULES_PACKAGES)
