"""Time controls, and the clock of a match."""

import re
from functools import lru_cache

from attrs import frozen

from gamelobby.rules import Option

_MS = {"ms": 1, "s": 1000, "m": 60_000, "h": 3_600_000, "d": 86_400_000}
_TIME = r"([0-9]{1,7}(?:\.[0-9]{1,3})?)(ms|s|m|h|d)"
_SHORTEST_MS, _LONGEST_MS = 10, 30 * _MS["d"]


def parse_ms(text: str, bare_unit: str) -> int | None:
    """The milliseconds in 90s, 1.5m or 1m30s. A bare number is in `bare_unit`."""
    spelled = text + bare_unit if re.fullmatch(r"[0-9.]+", text) else text
    if not re.fullmatch(f"(?:{_TIME})+", spelled):
        return None
    return round(sum(float(number) * _MS[unit] for number, unit in re.findall(_TIME, spelled)))


def spell_ms(ms: int) -> str:
    """In the largest unit that is exact."""
    return (
        next(f"{ms // size}{u}" for u, size in reversed(_MS.items()) if ms % size == 0)
        if ms
        else "0s"
    )


def spell_roughly(ms: int) -> str:
    """In days and hours, or else in minutes."""
    days, hours = divmod(round(ms / _MS["h"]), 24)
    if ms < _MS["h"]:
        return f"{round(ms / _MS['m'])}m"
    return " ".join(f"{count}{unit}" for count, unit in ((days, "d"), (hours, "h")) if count)


@frozen
class Control:
    start_ms: int
    increment_ms: int | None
    """None if the time is for each move, and what is left of it is not kept."""

    @property
    def is_slow(self) -> bool:
        """Whether every move gets an hour or more, so that nobody need be connected."""
        return (self.start_ms if self.increment_ms is None else self.increment_ms) >= _MS["h"]

    def renewed(self, left_ms: int) -> int:
        return self.start_ms if self.increment_ms is None else left_ms + self.increment_ms

    def __str__(self) -> str:
        more = "/move" if self.increment_ms is None else f"+{spell_ms(self.increment_ms)}"
        return spell_ms(self.start_ms) + more


@lru_cache(maxsize=256)
def control_of(text: str) -> Control | None:
    if text.endswith("/move"):
        start, increment = parse_ms(text.removesuffix("/move"), "s"), None
    else:
        first, plus, second = text.partition("+")
        start, increment = parse_ms(first, "m"), parse_ms(second, "s") if plus else 0
        if increment is None or increment > _LONGEST_MS:
            return None
    return Control(start, increment) if start and _SHORTEST_MS <= start <= _LONGEST_MS else None


UNTIMED = Control(0, None)
"""For a seat that has no clock, while the other has. Its time stands at 0."""


@lru_cache(maxsize=256)
def controls_of(first: str, second: str) -> tuple[Control, Control] | None:
    """None if neither seat has a clock."""
    controls = control_of(first) or UNTIMED, control_of(second) or UNTIMED
    return None if controls == (UNTIMED, UNTIMED) else controls


@frozen
class ClockOption(Option):
    @property
    def allowed(self) -> str:
        return "like 5m+3s or 2s/move, or off"

    def parse(self, text: str) -> str | None:
        control = control_of(text)
        return str(control) if control else text if text == "off" else None


class ChessClock:
    """The time that each seat has left. A seat's time runs from `start` to `stop`."""

    __slots__ = ("_controls", "_left", "_since")

    def __init__(self, controls: tuple[Control, Control], left_ms: tuple[int, int] | None) -> None:
        self._controls = controls
        self._left = list(left_ms or (controls[0].start_ms, controls[1].start_ms))
        self._since: list[float | None] = [None, None]

    def left_ms(self, seat: int, now: float) -> int:
        """Below 0 once the time is up."""
        if (since := self._since[seat]) is None:
            return self._left[seat]
        return self._left[seat] - max(0, round((now - since) * 1000))

    def shown(self, now: float) -> tuple[int, int]:
        return max(0, self.left_ms(0, now)), max(0, self.left_ms(1, now))

    def runs_out_at(self, seat: int) -> float | None:
        """None if the seat's time does not run."""
        return None if (since := self._since[seat]) is None else since + self._left[seat] / 1000

    def start(self, seat: int, now: float) -> None:
        if self._since[seat] is None and self._controls[seat] is not UNTIMED:
            self._since[seat] = now

    def stop(self, seat: int, now: float) -> None:
        self._left[seat] = self.left_ms(seat, now)  # Grace that was used is owed.
        self._since[seat] = None

    def rewind(self, then_ms: tuple[int, int] | None) -> None:
        """For a take-back: a move's time begins again, and increments since `then_ms` are lost."""
        for seat, control in enumerate(self._controls):
            if control.increment_ms is None:
                self._left[seat] = control.start_ms
            else:
                most = then_ms[seat] if then_ms else control.start_ms
                self._left[seat] = min(self._left[seat], most)

    def set_left(self, seat: int, left_ms: int) -> None:
        """For a turn that has begun elsewhere. The seat's time must not be running."""
        self._left[seat] = left_ms

    def renew(self, seat: int) -> None:
        self._left[seat] = self._controls[seat].renewed(self._left[seat])
