"""What is to be played, and how all the chance of a run follows from its one seed."""

import hmac
import os
from collections.abc import Container, Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from random import Random
from typing import Any

from attrs import Factory, frozen

from gamelobby.bots.drivers.plain import SEED_BITS
from gamelobby.bots.failures import GameFailed
from gamelobby.bots.house_code import HouseCode
from gamelobby.bots.specs import Spec
from gamelobby.common.steps import run_at_once
from gamelobby.match.faults import RULE_FAULTS
from gamelobby.match.match import Match
from gamelobby.match.playthrough import Playthrough, checked_options
from gamelobby.match.terms import own_options
from gamelobby.openings.at_random import Moves, draw_opening, played_out
from gamelobby.openings.balanced import Balanced
from gamelobby.openings.book import Book
from gamelobby.openings.opening import Opening, Series
from gamelobby.openings.playouts import Surveyor
from gamelobby.rules import Game

from .books import BookFile
from .offline import new_match


@frozen
class MatchSpec:
    """A match to be played."""

    number: int
    bots: tuple[Spec, Spec]
    """By seat, as are the seeds of their own chance."""
    seeds: tuple[int, int]
    dice: str
    opening: Opening


@frozen(kw_only=True, slots=False)
class Conditions:
    game: Game[Any]
    rules: tuple[str, ...]
    options: dict[str, Any]
    """Those of the game's own that are not at their defaults."""
    clock: str
    opening: int | None
    """The plies of a drawn opening, or the most that are taken from a line of the book."""
    book: BookFile | None = None
    is_unbalanced: bool = False
    """Whether drawn openings are merely random, as they were in the first release."""
    seed: str
    house_code: HouseCode = "allowed"
    """What becomes of a bot that has the house bot play for it, unless it is a baseline."""
    _surveyor: Surveyor = Factory(Surveyor)
    """A copy with another seed, as for each duel of a gauntlet, shares it."""

    @cached_property
    def own_options(self) -> dict[str, Any]:
        return own_options(self.game, self.options)

    @property
    def has_fair_openings(self) -> bool:
        return not (self.is_unbalanced or self.game.has_dice)

    def clock_of(self, bot: Spec) -> str:
        return bot.clock or self.clock

    def match_spec(
        self, number: int, bots: tuple[Spec, Spec], opening: Opening, *, deal: int | None = None
    ) -> MatchSpec:
        """`deal` is the number of the match whose dice it shares."""
        first, second = (
            int(self.secret(f"bot {number} {seat}"), 16) % (1 << SEED_BITS) for seat in (0, 1)
        )
        dice = opening.dice or self._dice(deal or number)
        return MatchSpec(number, bots, (first, second), dice, opening)

    def fair_opening(self, number: int) -> Opening:
        """If `has_fair_openings`: the book's, or else a balanced one. They count from 0."""
        with _asking_the_rules():
            return run_at_once(self._series.opening(number))

    def random_opening(self, pair: object, deal: int, used: Container[Moves] = ()) -> Opening:
        """With dice, the moves must be legal in that deal, so a pair's openings may differ."""
        begin = partial(Playthrough, self.game, self.options, self._dice(deal))
        rng = Random(self.secret(f"opening {pair}"))
        with _asking_the_rules():
            moves = draw_opening(begin, self.opening or 0, rng, used)
            return Opening.of(played_out(begin(), moves))

    def new_match(self, spec: MatchSpec) -> Match:
        names = spec.bots[0].name, spec.bots[1].name
        options = {**self._table_options, **spec.opening.options}
        return new_match(self.game, spec.number, options, spec.dice, names)

    def secret(self, purpose: str) -> str:
        """Whoever is given one, or something made from one, learns nothing of the others."""
        return hmac.digest(os.fsencode(self.seed), purpose.encode(), "sha256").hex()

    @cached_property
    def _series(self) -> Series:
        secret = bytes.fromhex(self.secret("openings"))
        if self.book:
            return Book(self.book.openings, secret)
        return Balanced(self.game, self.options, self.opening or 0, secret, self._surveyor)

    @cached_property
    def _table_options(self) -> dict[str, Any]:
        return checked_options(self.game, self.options) | {"clock": self.clock, "seed": "fixed"}

    def _dice(self, number: int) -> str:
        return self.secret(f"dice {number}")


@contextmanager
def _asking_the_rules() -> Iterator[None]:
    try:
        yield
    except RULE_FAULTS as fault:
        raise GameFailed.of_rules(fault) from fault
