"""A game's own time limits: the move that is played for a silent seat, and exact times.

Like a clock, a deadline runs on play time from when `turn` leaves the gate, and after a restart
it starts again when its seat is back. A house bot is held to an exact time, but is never late.
"""

from collections.abc import Callable

from attrs import frozen

from gamelobby.match.match import Match

from .hall import Hall
from .journal import HOUSE
from .tables.table import Table

_PRECISION = 0.001


def left_ms(hall: Hall, match: Match, seat: int) -> int | None:
    if (deadline := match.deadlines.get(seat)) is None:
        return None
    if seat not in match.countdowns:
        return deadline.ms
    return max(0, round((match.countdowns[seat][0] - hall.host.play_time()) * 1000))


def is_early(hall: Hall, match: Match) -> bool:
    """Whether a move that comes now must wait for an exact deadline."""
    running = match.deadlines.items()
    return bool(running) and any(due.exact and left_ms(hall, match, seat) for seat, due in running)


def start_when_told(
    hall: Hall,
    table: Table,
    match: Match,
    on_time: Callable[[], object],
    on_late: Callable[[int, str], object],
) -> None:
    """Start those that do not run yet. `on_time` is called when only time held the moves back."""
    deadlines = match.deadlines

    def start() -> None:
        if not match.live or match.deadlines is not deadlines:
            return  # The move came before its `turn` left.
        for seat, deadline in deadlines.items():
            is_awaited = table.occupant(seat).excused and not match.holds(seat)
            if seat not in match.countdowns and not is_awaited:
                due = hall.host.play_time() + deadline.ms / 1000
                _Countdown(hall, match, seat, deadline.move, due, on_time, on_late).run()

    hall.outbox.callbacks.append(start)


@frozen
class _Countdown:
    hall: Hall
    match: Match
    seat: int
    late_move: str
    due: float
    on_time: Callable[[], object]
    on_late: Callable[[int, str], object]

    def run(self) -> None:
        hall, match, seat = self.hall, self.match, self.seat
        left = self.due - hall.host.play_time()
        if left < _PRECISION / 2:
            if len(match.held) == len(match.to_move) and not is_early(hall, match):
                self.on_time()
                return
            if match.holds(seat) or match.record.players[seat] == HOUSE:
                return
            left += hall.limits.lag_grace_ms / 1000
            if left < _PRECISION / 2:
                self.on_late(seat, self.late_move)
                return
        match.countdowns[seat] = (self.due, hall.later(left, self.run))


def stop(match: Match) -> None:
    while match.countdowns:
        match.countdowns.popitem()[1][1].cancel()
