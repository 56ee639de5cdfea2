"""What is to be played, and how all the chance of a run follows from its one seed."""

import hmac
import os
from collections.abc import Container
from functools import partial
from random import Random
from typing import Any

from attrs import frozen

from gamelobby.match.playthrough import Playthrough
from gamelobby.rules import Game

from .openings import Opening, draw_opening
from .plain import SEED_BITS
from .specs import Spec


@frozen
class Bout:
    """A match to be played."""

    number: int
    bots: tuple[Spec, Spec]
    """By seat, as are the seeds of their own chance."""
    seeds: tuple[int, int]
    dice: str
    opening: Opening


@frozen(kw_only=True)
class Conditions:
    game: Game[Any]
    rules: tuple[str, ...]
    options: dict[str, Any]
    """Those of the game's own that are not at their defaults."""
    clock: str
    opening: int
    seed: str

    def bout(
        self, number: int, bots: tuple[Spec, Spec], opening: Opening, *, deal: int | None = None
    ) -> Bout:
        """`deal` is the number of the bout whose dice it shares."""
        first, second = (
            int(self.secret(f"bot {number} {seat}"), 16) % (1 << SEED_BITS) for seat in (0, 1)
        )
        return Bout(number, bots, (first, second), self._dice(deal or number), opening)

    def draw_opening(self, pair: object, deal: int, used: Container[Opening] = ()) -> Opening:
        """With dice, the moves must be legal in that deal, so a pair's openings may differ."""
        begin = partial(Playthrough, self.game, self.options, self._dice(deal))
        return draw_opening(begin, self.opening, Random(self.secret(f"opening {pair}")), used)

    def secret(self, purpose: str) -> str:
        """Whoever is given one, or something made from one, learns nothing of the others."""
        return hmac.digest(os.fsencode(self.seed), purpose.encode(), "sha256").hex()

    def _dice(self, number: int) -> str:
        return self.secret(f"dice {number}")
