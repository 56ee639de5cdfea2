"""Waiting for the replay of a restored match, which shares the reactor with everything else."""

from collections.abc import Callable, Iterable

from .hall import Hall
from .match import Match
from .outbox import NotYet, Steps
from .tables import Table


def need_live_positions(hall: Hall, tables: Iterable[Table]) -> None:
    """For a command that is about to bring someone to these tables. Raises NotYet."""
    matches = [match for table in tables if (match := table.live_match) and not match.is_replayed]
    if matches and not hall.afar:
        raise NotYet(replay_all(matches))


def replay_all(matches: Iterable[Match]) -> Steps[None]:
    for match in matches:
        yield from match.replay()


def once_replayed(hall: Hall, match: Match, action: Callable[[], object]) -> None:
    """For what no command asked for. It is left undone if the match ends first."""

    def steps() -> Steps[None]:
        yield from match.replay()
        if match.live:
            action()

    if match.is_replayed:
        action()
    else:
        hall.in_slices(steps())
