"""Openings after which neither seat is much ahead, for a game without dice."""

import hmac
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from random import Random
from typing import Any

from gamelobby.common.steps import Steps
from gamelobby.match.playthrough import Playthrough
from gamelobby.rules import Game, WideMoves
from gamelobby.rules.hosting import ChoosesOpenings

from .at_random import Moves, drawing, is_decided, played_out
from .opening import Opening, Ply
from .playouts import SHUNNED, Survey, Surveyor, walk

_TRIES, _RIVALS = 32, 8
"""The most that are tried for one opening, and how many compete on the survey's word."""


class Balanced:
    """A `Series`. Each opening depends on those before it, which it does not repeat."""

    def __init__(
        self,
        game: Game[Any],
        options: Mapping[str, Any],
        plies: int,
        secret: bytes,
        surveyor: Surveyor | None = None,
    ) -> None:
        self._game, self._options, self._plies, self._secret = game, options, plies, secret
        self._drawn: list[Opening] = []
        self._used: set[tuple[Ply, ...]] = set()
        """Each with its plies sorted, since another order mostly gives the same position."""
        self._used_at_random: set[Moves] = set()
        self._surveyor = surveyor or Surveyor()

    def opening(self, number: int) -> Steps[Opening]:
        while len(self._drawn) <= number:
            self._drawn.append((yield from self._draw()))
            yield
        return self._drawn[number]

    def _draw(self) -> Steps[Opening]:
        begin = partial(Playthrough, self._game, self._options, self._seed("dice"))
        rng, first = Random(self._seed("moves")), begin()
        if not self._plies or first.outcome:
            return Opening.of(first)
        for _ in range(2):
            was_any_used = False
            for moves in (yield from self._candidates(first, rng)):
                yield
                if not _can_play(match := begin(), moves):
                    continue
                opening = Opening.of(match)
                if (position := tuple(sorted(opening.plies))) in self._used:
                    was_any_used = True
                elif not is_decided(match):
                    self._used.add(position)
                    return opening
            if not was_any_used:
                break
            self._used.clear()  # They have nearly run out, so they begin again.
        moves = yield from drawing(begin, self._plies, rng, self._used_at_random, SHUNNED)
        self._used_at_random.add(moves)
        return Opening.of(played_out(begin(), moves))

    def _candidates(self, first: Playthrough, rng: Random) -> Steps[Iterable[Sequence[str]]]:
        game = self._game
        if isinstance(game, ChoosesOpenings):
            return (game.fair_opening(first.state, self._plies, rng) for _ in range(_TRIES))
        if game.has_secrets or isinstance(game, WideMoves) or len(first.to_move) == 2:
            return ()
        survey = yield from self._surveyor.survey(game, first.state, self._plies)
        return self._most_level(survey, first.state, rng)

    def _most_level(self, survey: Survey, start: Any, rng: Random) -> Iterator[list[str]]:
        def at_random() -> list[Ply]:
            return [ply for ply, _ in islice(walk(self._game, start, rng), self._plies)]

        def drawbacks(plies: list[Ply]) -> tuple[bool, float]:
            return tuple(sorted(plies)) in self._used, abs(survey.lead(plies))

        for _ in range(_TRIES // 2):
            best = min((at_random() for _ in range(_RIVALS)), key=drawbacks)
            if len(best) == self._plies:
                yield [move for _, move in best]

    def _seed(self, purpose: str) -> str:
        return hmac.digest(self._secret, f"{purpose} {len(self._drawn)}".encode(), "sha256").hex()


def _can_play(match: Playthrough, moves: Sequence[str]) -> bool:
    """Play them. The result is whether there are any, all are legal, and a move is left."""
    for move in moves:
        if not (match.to_move and match.canonical(match.to_move[0], move)):
            return False
        match.play(move)
    return bool(moves and match.to_move)
