"""What the matches of a tournament begin with.

Its settings hold `openings`, the plies of a balanced opening or the most of a line; the `book`; and
the `secret` from which the rest follows. So a restart finds the same openings again.
"""

from collections.abc import Callable, Iterator
from typing import Any

from gamelobby.common.refusals import Refused
from gamelobby.common.steps import run_at_once
from gamelobby.contest.fixtures import Fixture
from gamelobby.match.faults import RULE_FAULTS
from gamelobby.match.terms import own_options
from gamelobby.openings.balanced import Balanced
from gamelobby.openings.book import Book
from gamelobby.openings.opening import Opening, Series, given_position, has_drawn_start
from gamelobby.rules import Game
from gamelobby.rules.hosting import RandomStart

from .tournament import Tournament

MOST_PLIES = 30
_CYCLE = 997
"""A ladder has no end, so its openings come again. A prime keeps out of step with its pairings."""
_PAIRINGS_AHEAD = 10
"""More than a ladder makes at once. They also cover a knockout's tie-breaks."""


def check_takes_openings(game: Game[Any], options: dict[str, Any]) -> None:
    """Raises Refused."""
    if game.has_dice:
        raise Refused("bad_argument", f"{game.name} takes no openings, since its dice vary it.")
    if game.has_secrets:
        cause = f"{game.name} takes no openings: a pair's first match would give away its second."
        raise Refused("bad_argument", cause)
    if option := given_position(game, options):
        raise Refused("bad_argument", f"The option {option} gives every match its opening already.")


class Openings:
    """Those of one tournament that is under way."""

    def __init__(
        self,
        tournament: Tournament,
        game: Game[Any],
        report: Callable[[str, BaseException], object],
    ) -> None:
        self._tournament, self._game, self._report = tournament, game, report
        self._series: Series | None = None
        settings = tournament.record.settings
        has_any = settings.get("book") or settings.get("openings") or isinstance(game, RandomStart)
        self._ready = 0 if has_any else _CYCLE

    def work_to_do(self) -> Iterator[None] | None:
        """What must be done before more matches are seated. It takes slices, as drawing is slow."""
        tournament = self._tournament
        wanted = (tournament.record.pairings + _PAIRINGS_AHEAD) * tournament.plan.pairs
        return self._prepare(min(wanted, _CYCLE)) if self._ready < min(wanted, _CYCLE) else None

    def of(self, fixture: Fixture) -> Opening:
        if self._series is None:
            return Opening()
        tournament = self._tournament
        number = tournament.plan.opening_number(fixture.pairing, tournament.place_of(fixture))
        return run_at_once(self._series.opening(number % _CYCLE))

    def _prepare(self, count: int) -> Iterator[None]:
        try:
            self._series = self._series or self._new_series()
            if self._series:
                yield from self._series.opening(count - 1)
        except RULE_FAULTS as fault:
            self._report(f"Tournament {self._tournament.id} goes on without openings", fault)
            self._series = None
        self._ready = count if self._series else _CYCLE

    def _new_series(self) -> Series | None:
        record, game = self._tournament.record, self._game
        settings, options = record.settings, own_options(game, record.options)
        # Next week's tournament has the same settings, and must not have the same openings.
        secret = f"{settings.get('secret')} {record.id}".encode()
        if lines := settings.get("book"):
            openings = [Opening(tuple(map(tuple, plies)), own) for plies, own in lines]
            return Book(openings, secret)
        if (plies := settings.get("openings", 0)) or has_drawn_start(game, options):
            return Balanced(game, options, plies, secret)
        return None
