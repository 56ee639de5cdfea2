"""A match's clocks, and its game's deadlines.

Both run on play time, from when a seat is asked for its move. After a restart they stay as the
last ply left them, until the mover is back or is no longer excused.
"""

from typing import Literal, NamedTuple, Protocol

from gamelobby.rules import Game

from .clocks import ChessClock, Control, controls_of
from .match import Match
from .positions import Pace
from .records import PlyRecord

_HALF_A_MILLISECOND = 0.0005


class Time(Protocol):
    def now(self) -> float:
        """Seconds since the epoch."""

    def play_time(self) -> float:
        """Seconds that stand still while whoever runs the match holds it up."""


class Alarm(NamedTuple):
    at: float
    kind: Literal["exact time", "deadline", "flag"]
    seat: int
    is_for_both: bool = False


def can_be_timed(match: Match, clocks: tuple[str, str] | None) -> bool:
    """Whether the match has a clock, or its game has a `deadline` of its own."""
    if _controls(match, clocks):
        return True
    game = match.game
    return game is not None and getattr(game.deadline, "__func__", None) is not Game.deadline


def _controls(match: Match, clocks: tuple[str, str] | None) -> tuple[Control, Control] | None:
    return controls_of(*(clocks or 2 * (match.record.options["clock"],)))


class Timekeeper:
    __slots__ = ("_grace", "_house_seats", "_match", "_time", "clock", "deadlines")

    def __init__(
        self,
        match: Match,
        time: Time,
        lag_grace_ms: int,
        house_seats: tuple[int, ...],
        clocks: tuple[str, str] | None = None,
    ) -> None:
        self._match, self._time, self._house_seats = match, time, house_seats
        self._grace = lag_grace_ms / 1000
        controls = _controls(match, clocks)
        self.clock = ChessClock(controls, _stored_times(match)) if controls else None
        self.deadlines: dict[int, float] | None = None
        """By seat, when each deadline that runs passes."""

    def clock_ms(self) -> tuple[int, int] | None:
        return self.clock.shown(self._time.play_time()) if self.clock else None

    def deadline_ms(self, seat: int) -> int | None:
        if (deadline := self._match.deadlines.get(seat)) is None:
            return None
        if not self.deadlines or seat not in self.deadlines:
            return deadline.ms
        return max(0, round((self.deadlines[seat] - self._time.play_time()) * 1000))

    def is_early(self) -> bool:
        """Whether a move that comes now must wait for an exact deadline."""
        wanted = self._match.deadlines.items()
        return any(deadline.exact and self.deadline_ms(seat) for seat, deadline in wanted)

    def start(self, excused: tuple[bool, bool]) -> None:
        """Start whatever should run and does not yet."""
        match, now = self._match, self._time.play_time()
        if self.clock:
            for seat in match.at.to_move:
                is_spared = excused[seat] or seat in self._house_seats
                if not (is_spared or (match.held and match.holds(seat))):
                    self.clock.start(seat, now)
        for seat, deadline in match.at.deadlines.items():
            if not excused[seat] or match.holds(seat):
                self.deadlines = self.deadlines or {}
                self.deadlines.setdefault(seat, now + deadline.ms / 1000)

    def stop(self) -> None:
        self.excuse(0)
        self.excuse(1)

    def excuse(self, seat: int) -> None:
        """Stop a seat's clock. Deadlines begin again with the next `start`."""
        self.deadlines = None
        if self.clock:
            self.clock.stop(seat, self._time.play_time())

    def charge(self, seat: int, plies: list[PlyRecord]) -> None:
        """Charge the mover, and write the times into the plies, where a restart finds them."""
        clock, now = self.clock, self._time.play_time()
        assert clock is not None
        clock.stop(seat, now)
        position = self._match.at
        if 1 - seat not in position.to_move:  # A move at one's own pace can end the other's turn.
            clock.stop(1 - seat, now)
        for ply in plies:
            if not (ply.held or position.to_move == (ply.seat,) or position.pace is Pace.OWN):
                clock.renew(ply.seat)
        for ply in plies:
            ply.clock_ms = clock.shown(now)

    def end_deadlines(self, mover: int) -> None:
        """After a move. The other seat's deadline runs on, if it is moving at its own pace."""
        match, other = self._match, 1 - mover
        goes_on = match.pace is Pace.OWN and other in match.at.deadlines
        passes = self.deadlines.get(other) if goes_on and self.deadlines else None
        self.deadlines = None if passes is None else {other: passes}

    def note_undo(self, undo: PlyRecord) -> None:
        self.end_deadlines(undo.seat)
        undo.clock_ms = self.clock_ms()

    def rewind(self, take_back: PlyRecord) -> None:
        self.stop()
        if self.clock:
            first = take_back.undoes[0]
            self.clock.rewind(self._match.log[first - 1].clock_ms if first else None)
            take_back.clock_ms = self.clock_ms()

    def next_alarm(self) -> float | None:
        return min(alarms).at if (alarms := self._alarms()) else None

    def ringing(self) -> Alarm | None:
        """The earliest alarm whose time has come."""
        now = self._time.play_time() + _HALF_A_MILLISECOND
        if not (alarms := [alarm for alarm in self._alarms() if alarm.at <= now]):
            return None
        return min(alarms)._replace(is_for_both=sum(each.kind == "flag" for each in alarms) == 2)

    def _alarms(self) -> list[Alarm]:
        match, alarms = self._match, []
        if self.clock:
            for seat in (0, 1):
                if (runs_out := self.clock.runs_out_at(seat)) is not None:
                    alarms.append(Alarm(runs_out + self._grace, "flag", seat))
        if not self.deadlines:
            return alarms
        if len(match.held) < len(match.to_move):
            for seat, passes in self.deadlines.items():
                if not (match.holds(seat) or seat in self._house_seats):
                    alarms.append(Alarm(passes + self._grace, "deadline", seat))
            return alarms
        exact = [self.deadlines.get(seat) for seat, due in match.deadlines.items() if due.exact]
        if exact and None not in exact:
            alarms.append(Alarm(max(at for at in exact if at is not None), "exact time", 0))
        return alarms


def _stored_times(match: Match) -> tuple[int, int] | None:
    times = [ply.clock_ms for ply in match.held or match.log[-1:] if ply.clock_ms]
    return (min(ms[0] for ms in times), min(ms[1] for ms in times)) if times else None
