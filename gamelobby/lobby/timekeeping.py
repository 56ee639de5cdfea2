"""When a match's clock runs: from when `turn` leaves the gate until the move is read.

It runs on the host's play time, which stands still while the server holds everyone up. After a
restart it stays as the last ply left it, until the mover is back or their grace ends. A house
bot's time never runs, since it may be waiting for a process.
"""

from collections.abc import Callable

from gamelobby.match.clocks import Clock
from gamelobby.match.match import Match
from gamelobby.match.records import PlyRecord

from .hall import Hall
from .journal import HOUSE
from .tables.table import Table

_SHORTEST_WAIT = 0.01


def shown(hall: Hall, match: Match) -> tuple[int, int] | None:
    return match.clock.shown(hall.host.play_time()) if match.clock else None


def start_when_told(
    hall: Hall, table: Table, match: Match, seat: int, on_flag: Callable[[int | None], None]
) -> None:
    """`on_flag` is given the winner if the time runs out: None if both seats' did."""
    clock, ply = match.clock, match.due_ply(seat)
    if clock is None or match.record.players[seat] == HOUSE:
        return

    def start() -> None:
        # The move may have come before its `turn` left, and a resume repeats a `turn`.
        is_due = ply is not None and match.due_ply(seat) == ply
        if is_due and not (clock.is_running(seat) or table.occupant(seat).excused):
            _run(hall, clock, seat, on_flag)

    hall.outbox.callbacks.append(start)


def _run(hall: Hall, clock: Clock, seat: int, on_flag: Callable[[int | None], None]) -> None:
    def check() -> None:
        if _seconds_left(hall, clock, seat) > 0:
            _run(hall, clock, seat, on_flag)
        else:
            on_flag(None if _seconds_left(hall, clock, 1 - seat) <= 0 else 1 - seat)

    wait = max(_seconds_left(hall, clock, seat), _SHORTEST_WAIT)
    clock.start(seat, hall.host.play_time(), hall.later(wait, check))


def _seconds_left(hall: Hall, clock: Clock, seat: int) -> float:
    return (clock.left_ms(seat, hall.host.play_time()) + hall.limits.lag_grace_ms) / 1000


def after_move(hall: Hall, match: Match, clock: Clock, seat: int, plies: list[PlyRecord]) -> None:
    """Charge the mover, and write the times into the plies, which is how a restart finds them."""
    clock.stop(seat, hall.host.play_time())
    for ply in plies:
        if not ply.held and match.to_move != (ply.seat,):
            clock.renew(ply.seat)
    for ply in plies:
        ply.clock_ms = shown(hall, match)


def stop(hall: Hall, match: Match) -> None:
    if match.clock:
        for seat in (0, 1):
            match.clock.stop(seat, hall.host.play_time())


def after_take_back(hall: Hall, match: Match, ply: PlyRecord) -> None:
    if match.clock:
        stop(hall, match)
        first = ply.undoes[0]
        match.clock.rewind(match.log[first - 1].clock_ms if first else None)
        ply.clock_ms = shown(hall, match)
