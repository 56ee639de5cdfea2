"""Waiting for the replay of a restored match, which shares the reactor with everything else."""

from collections.abc import Callable, Iterable

from gamelobby.common.steps import Steps
from gamelobby.match.match import Match

from .hall import Hall
from .outbox import NotYet
from .tables.table import Table


def need_caught_up(hall: Hall, player: int, tables: Iterable[Table]) -> None:
    """For a command that is about to bring a player to these tables. Raises NotYet."""
    matches = [] if hall.afar else filter(None, (table.live_match for table in tables))
    places = [(match, match.record.seat_of(player)) for match in matches]
    if not all(_is_ready_for(*place) for place in places):
        raise NotYet(step for place in places for step in get_ready_for(*place))


def _is_ready_for(match: Match, seat: int | None) -> bool:
    return match.is_replayed and (seat is None or match.histories.is_at_hand(seat))


def get_ready_for(match: Match, seat: int | None) -> Steps[None]:
    """Work out what a `start` event holds for a seat, or for a watcher."""
    yield from match.replay()
    if seat is not None:
        yield from match.histories.prepare(seat)


def once_replayed(hall: Hall, match: Match, seat: int, action: Callable[[], object]) -> None:
    """For what no command asked for. It is left undone if the match ends first."""

    def steps() -> Steps[None]:
        yield from get_ready_for(match, seat)
        if match.live:
            action()

    if match.is_replayed:
        action()
    else:
        hall.in_slices(steps())
