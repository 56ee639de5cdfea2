"""Which two bots play next. See docs/hosted-ladder.md."""

from bisect import bisect
from collections import Counter
from collections.abc import Mapping, Sequence
from math import sqrt, tanh

from attrs import frozen

from ..statistics import ELO_PER_UNIT
from .model import NEVER_MET, Meetings, Rating, pair_variance

PLACING_GAMES = 20
"""A bot with fewer goes before all others, and each result fits it afresh."""

_CLOSE = 100 / ELO_PER_UNIT
_CANDIDATES = 40
"""On each side of a bot in the order."""


@frozen
class Pairer:
    ratings: Mapping[int, Rating]
    unrated: Rating
    meetings: Mapping[int, Meetings]
    games: Mapping[int, int]

    def next_pair(
        self,
        current: Sequence[int],
        marks: Sequence[int],
        under_way: Sequence[tuple[int, int]],
        most_games: int,
    ) -> tuple[int, int] | None:
        ratings = {bot: self.ratings.get(bot, self.unrated) for bot in (*current, *marks)}
        games = {bot: self.games.get(bot, 0) for bot in ratings}
        for pair in under_way:
            for bot in pair:
                if bot in games:
                    games[bot] += 2
        wanting = [bot for bot in current if games[bot] < most_games and bot not in marks]
        if not wanting or len(ratings) < 2:
            return None
        strengths = {bot: rating.strength for bot, rating in ratings.items()}
        order = sorted(sorted(strengths), key=strengths.__getitem__)
        line = [strengths[bot] for bot in order]

        def need(bot: int) -> float:
            """How much one more pair would narrow its interval, and more so in a crowd.

            Only the root of the crowd counts, or a bot far above the rest would hardly play.
            """
            strength, precision, _ = ratings[bot]
            crowd = bisect(line, strength + _CLOSE) - bisect(line, strength - _CLOSE)
            return sqrt(crowd / precision) / (games[bot] + 2)

        wanting.sort()
        first = min(wanting, key=games.__getitem__)
        if games[first] >= PLACING_GAMES:
            first = max(wanting, key=need)
        met, own_need = self.meetings.get(first, {}), need(first)
        meeting_now = Counter(a if b == first else b for a, b in under_way if first in (a, b))

        def worth(opponent: int) -> float:
            other = ratings[opponent]
            told = pair_variance(tanh((strengths[first] - other.strength) / 2))
            if opponent in marks:
                # A mark outlasts the versions, so its games hold the scale together.
                needs = own_need + max(own_need, need(opponent))
            elif games[opponent] < most_games:
                needs = own_need + min(own_need, need(opponent))
            else:
                needs = own_need
            repeats = met.get(opponent, NEVER_MET)[0] + meeting_now[opponent]
            return needs * told / (1 + told / other.precision) / sqrt(1 + repeats)

        place = order.index(first)
        near = order[max(0, place - _CANDIDATES) : place + _CANDIDATES + 1]
        return first, max((bot for bot in (*near, *sorted(marks)) if bot != first), key=worth)
