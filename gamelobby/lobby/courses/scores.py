"""The games of one course, and the ratings that they give its versions."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import product

from gamelobby.contest.course_replies import RatingRange
from gamelobby.contest.fixtures import Fixture
from gamelobby.contest.ladder import Ladder
from gamelobby.contest.standings import Tally

from ..course_records import CourseGame
from ..runtime import Runtime
from ..tournaments.backlog import Backlog

_RATED = ("baseline", "ranked")
_FEWEST_BETWEEN_FITS, _SHARE_BETWEEN_FITS = 20, 0.02


class Scores:
    def __init__(self, runtime: Runtime, on_refit: Callable[[], None]) -> None:
        self._runtime = runtime
        self.ladder = Ladder()
        self.fitting = Backlog(runtime, on_refit, at_leisure=True)
        self.games: dict[int, CourseGame] = {}
        """By match, in its order."""
        self.to_play_again: dict[int, CourseGame] = {}
        self._of_version: dict[int, list[CourseGame]] = defaultdict(list)
        self._pairs: dict[str, list[CourseGame]] = {}
        """The games that count, by their seeding."""
        self._tallies: dict[int, Tally] = defaultdict(Tally)
        self._against: dict[tuple[int, int], tuple[float, int]] = {}
        self._unfitted = 0

    def of(self, version: int) -> list[CourseGame]:
        """Its games that count, the earliest first."""
        return [game for game in self._of_version.get(version, ()) if game.standing == "counts"]

    def tally(self, version: int) -> Tally:
        """Of its games that are rated."""
        return self._tallies.get(version) or Tally()

    def score_against(self, version: int, baseline: int) -> tuple[float, int]:
        """Its points, and their games, of those that were set against that baseline."""
        return self._against.get((version, baseline), (0, 0))

    def pair(self, seeding: str) -> list[CourseGame]:
        return self._pairs.get(seeding, [])

    def rating(self, version: int) -> RatingRange | None:
        found = self.ladder.estimate(version)
        return RatingRange(*map(round, (found.elo, found.low, found.high))) if found else None

    def add(self, game: CourseGame) -> None:
        self.games[game.id] = game
        for version in game.versions:
            self._of_version[version].append(game)
        if game.standing == "to play again":
            self.to_play_again[game.id] = game
        elif game.standing == "counts":
            with self._changing(game) as pair:
                pair.append(game)

    def strike(self, game: CourseGame, *, again: bool) -> None:
        """It counts no more."""
        if game.standing == "counts":
            with self._changing(game) as pair:
                pair.remove(game)
        game.standing = "to play again" if again else "void"
        self.to_play_again.pop(game.id, None)
        if again:
            self.to_play_again[game.id] = game
        self._runtime.store(game)

    def refit(self, *, even_for_few: bool = False) -> None:
        """A fit takes longer as the games grow, so it also waits for more of them."""
        enough = max(_FEWEST_BETWEEN_FITS, _SHARE_BETWEEN_FITS * len(self._pairs))
        if self._unfitted >= (1 if even_for_few else enough) and (even_for_few or not self.fitting):
            self._unfitted = 0
            self.fitting.add(self.ladder.refit())

    @contextmanager
    def _changing(self, game: CourseGame) -> Iterator[list[CourseGame]]:
        pair = self._pairs.setdefault(game.seeding, [])
        self._count(pair, -1)
        yield pair
        self._count(pair, 1)

    def _count(self, pair: list[CourseGame], times: int) -> None:
        if len(pair) == 2 and pair[0].kind in _RATED and pair[0].versions == pair[1].versions[::-1]:
            first, second = pair[0].versions
            points = sum(game.points_of(first) for game in pair)
            self.ladder.count(first, second, points, times)
            if pair[0].kind == "baseline":
                so_far, games = self.score_against(first, second)
                self._against[first, second] = so_far + times * points, games + 2 * times
            self._unfitted += 1
            for game, seat in product(pair, (0, 1)):
                result = Fixture(0, 0, 0, game.versions, game.winner, game.reason)
                self._tallies[game.versions[seat]].add(result, seat, times)
