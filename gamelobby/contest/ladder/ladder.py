"""The results of a hosted ladder, and the ratings that follow them. See docs/hosted-ladder.md."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from gamelobby.common.steps import Steps

from ..statistics import Estimate
from .fit import Fit, fit
from .model import NEVER_MET, Meetings, Rating, Tally
from .pairing import PLACING_GAMES, Pairer


class Ladder:
    """Bots are versions of programs, and baselines. Number them in the order that they came."""

    def __init__(self) -> None:
        self._meetings: dict[int, Meetings] = {}
        self._games: dict[int, int] = {}
        self._ratings: dict[int, Rating] = {}
        self._squared_leads = 0.0
        self._fit = Fit()
        self._lent: set[int] = set()
        """Bots whose meetings a refit may be reading, so that `count` must change a copy."""

    def count(self, first: int, second: int, points: float, times: int = 1) -> None:
        """One pair of games with the seats swapped, and the first bot's points, from 0 to 2.

        `times=-1` takes it out again.
        """
        if first == second or not 0 <= points <= 2:
            raise ValueError(f"A pair needs two bots and 0 to 2 points: {first, second, points}")
        lead = points - 1
        pairs, leads = _added(self._meetings.get(first, {}).get(second, NEVER_MET), lead, times)
        if abs(leads) > pairs + 1e-6:
            raise ValueError(f"No such pair was counted: {first, second, points}")
        field = self._fit.field
        one = self._ratings.get(first) or field.unrated()
        other = self._ratings.get(second) or field.unrated()
        self._squared_leads += times * lead * lead
        self._ratings[first] = field.nudged(one, other, times, times * lead)
        self._ratings[second] = field.nudged(other, one, times, -times * lead)
        self._tally(first, second, lead, times)
        self._tally(second, first, -lead, times)
        for bot in (first, second):
            if not self._games[bot]:
                del self._games[bot], self._meetings[bot], self._ratings[bot]
            elif self._games[bot] <= PLACING_GAMES:
                self._place(bot)

    def refit(self) -> Steps[None]:
        """Fits all the ratings to all the games. Any method may be called between its steps."""
        meetings, self._lent = self._meetings.copy(), set(self._meetings)
        self._fit = yield from fit(meetings, self._squared_leads, self._ratings.copy(), self._fit)
        fitted = self._fit.ratings
        yield
        late = [bot for bot, met in self._meetings.items() if met is not meetings.get(bot)]
        for bot in self._meetings.keys() - late:
            self._ratings[bot] = fitted[bot]
        for bot in late:
            yield
            if self.games(bot) > PLACING_GAMES and bot in fitted:
                self._catch_up(bot, meetings[bot], fitted)
            elif self.games(bot):
                self._place(bot)

    def estimate(self, bot: int) -> Estimate | None:
        """Its rating and 95% interval, or None before its first pair."""
        rating = self._ratings.get(bot)
        return rating.estimate() if rating else None

    def games(self, bot: int) -> int:
        return self._games.get(bot, 0)

    def next_pair(
        self,
        current: Sequence[int],
        marks: Sequence[int],
        under_way: Sequence[tuple[int, int]],
        most_games: int = 200,
    ) -> tuple[int, int] | None:
        """The current bot that most needs games, and its opponent: a current bot or a mark.

        None if no two can meet, or every current bot has `most_games` with those under way.
        """
        pairer = Pairer(self._ratings, self._fit.field.unrated(), self._meetings, self._games)
        return pairer.next_pair(current, marks, under_way, most_games)

    def _tally(self, bot: int, opponent: int, lead: float, times: int) -> None:
        met = self._meetings.setdefault(bot, {})
        if bot in self._lent:
            self._lent.remove(bot)
            met = self._meetings[bot] = met.copy()
        met[opponent] = _added(met.get(opponent, NEVER_MET), lead, times)
        if not met[opponent][0]:
            del met[opponent]
        self._games[bot] = self.games(bot) + 2 * times

    def _catch_up(self, bot: int, seen: Meetings, fitted: Mapping[int, Rating]) -> None:
        """Gives it its fitted rating, moved by the pairs that the fit has not `seen`."""
        rating, met = fitted[bot], self._meetings[bot]
        for opponent in sorted({opponent for opponent, _ in met.items() ^ seen.items()}):
            now, then = met.get(opponent, NEVER_MET), seen.get(opponent, NEVER_MET)
            other = fitted.get(opponent) or self._ratings[opponent]
            rating = self._fit.field.nudged(rating, other, now[0] - then[0], now[1] - then[1])
        self._ratings[bot] = rating

    def _place(self, bot: int) -> None:
        start = self._ratings[bot]
        self._ratings[bot] = self._fit.field.placed(start, self._meetings[bot], self._ratings)


@lru_cache(maxsize=1024)  # Most tallies are alike, and sharing them saves most of the memory.
def _added(tally: Tally, lead: float, times: int) -> Tally:
    return tally[0] + times, tally[1] + times * lead
