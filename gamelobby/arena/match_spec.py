"""What is to be played, and how all the chance of a run follows from its one seed."""

import hmac
import os
from collections.abc import Container
from functools import cached_property, partial
from random import Random
from typing import Any

from attrs import frozen

from gamelobby.bots.drivers.plain import SEED_BITS
from gamelobby.bots.failures import GameFailed
from gamelobby.bots.specs import Spec
from gamelobby.match.faults import RULE_FAULTS
from gamelobby.match.match import Match
from gamelobby.match.playthrough import Playthrough, checked_options
from gamelobby.match.terms import own_options
from gamelobby.rules import Game

from .offline import new_match
from .openings import Opening, draw_opening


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
    opening: int
    seed: str

    @cached_property
    def own_options(self) -> dict[str, Any]:
        return own_options(self.game, self.options)

    def match_spec(
        self, number: int, bots: tuple[Spec, Spec], opening: Opening, *, deal: int | None = None
    ) -> MatchSpec:
        """`deal` is the number of the match whose dice it shares."""
        first, second = (
            int(self.secret(f"bot {number} {seat}"), 16) % (1 << SEED_BITS) for seat in (0, 1)
        )
        return MatchSpec(number, bots, (first, second), self._dice(deal or number), opening)

    def draw_opening(self, pair: object, deal: int, used: Container[Opening] = ()) -> Opening:
        """With dice, the moves must be legal in that deal, so a pair's openings may differ."""
        begin = partial(Playthrough, self.game, self.options, self._dice(deal))
        try:
            return draw_opening(begin, self.opening, Random(self.secret(f"opening {pair}")), used)
        except RULE_FAULTS as fault:
            raise GameFailed.of_rules(fault) from fault

    def new_match(self, spec: MatchSpec) -> Match:
        names = spec.bots[0].name, spec.bots[1].name
        return new_match(self.game, spec.number, self._table_options, spec.dice, names)

    def secret(self, purpose: str) -> str:
        """Whoever is given one, or something made from one, learns nothing of the others."""
        return hmac.digest(os.fsencode(self.seed), purpose.encode(), "sha256").hex()

    @cached_property
    def _table_options(self) -> dict[str, Any]:
        return checked_options(self.game, self.options) | {"clock": self.clock, "seed": "fixed"}

    def _dice(self, number: int) -> str:
        return self.secret(f"dice {number}")
