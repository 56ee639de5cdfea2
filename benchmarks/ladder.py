"""How well a hosted ladder orders and rates a simulated class, and what a month of it costs.

python benchmarks/ladder.py accuracy --runs 10
python benchmarks/ladder.py month
"""

import argparse
from collections import deque
from collections.abc import Callable, Iterable
from itertools import combinations
from math import inf, sin, sqrt, tau
from operator import lt
from random import Random
from statistics import fmean, median, quantiles, stdev
from time import thread_time

from attrs import Factory, define, frozen

from gamelobby.common.steps import run_at_once
from gamelobby.contest.ladder import Ladder
from gamelobby.contest.ladder.fit import ANCHORS
from gamelobby.contest.statistics import share_of
from gamelobby.lobby.courses.settings import Settings
from gamelobby.lobby.courses.work import PLACED_AFTER_GAMES

_MARKS = (-1.5, 0.0, 1.5)
"""The baselines' strengths, in standard deviations of the class."""
_RUNNERS = 4
_USUAL = Settings(zone="UTC")


@frozen
class Game:
    spread: float = 300
    """The standard deviation of the first versions' strengths, in Elo."""
    draws: float = 0.15
    first_seat: float = 0.2
    """Between equals, the first seat takes half of this more than half the points."""
    openings: float = 0.4
    """An opening adds up to this much to `first_seat`, or takes it away."""
    repeats: float = 0.3
    """How often an opening suits one of the bots, so that both games have the same luck."""
    styles: float = 0
    """The most Elo that one style gains on another, as in rock, paper, scissors."""

    def pair(self, advantage: float, rng: Random) -> float:
        """A bot's points. On average they are just what Elo's formula gives for `advantage`."""
        share = share_of(advantage)
        lean = (self.first_seat + rng.uniform(-1, 1) * self.openings) * min(share, 1 - share)
        luck = rng.random()
        second_luck = luck if rng.random() < self.repeats else rng.random()
        return self._points(share + lean, luck) + self._points(share - lean, second_luck)

    def _points(self, share: float, luck: float) -> float:
        half_of_draws = self.draws * min(share, 1 - share)
        return 1 if luck < share - half_of_draws else 0.5 if luck < share + half_of_draws else 0


GAMES = {
    "usual": Game(),
    "close class": Game(spread=100),
    "wide class": Game(spread=600),
    "many draws": Game(draws=0.7, repeats=0),
    "repeated games": Game(draws=0, first_seat=0, openings=0, repeats=1),
    "styles": Game(styles=100),
}


class Course:
    """Students, their versions' true strengths, and a ladder that sees only the results."""

    def __init__(self, game: Game, students: int, seed: int, *, at_random: bool = False) -> None:
        self.game, self.ladder = game, Ladder()
        self.truth: list[float] = []
        self.results: list[tuple[int, int, float]] = []
        self._styles: list[float] = []
        self._at_random = at_random
        # The bots have a generator of their own, so that both ways of pairing meet the same ones.
        self._bot_rng, self._rng = Random(f"bots {seed}"), Random(f"games {seed}")
        self.marks = [self._add(each * game.spread) for each in _MARKS]
        self.current = [self._add(self._bot_rng.gauss(0, game.spread)) for _ in range(students)]
        self._owed = {bot: self._baselines_to_meet() for bot in self.current}
        self._under_way: deque[tuple[int, int]] = deque()

    def resubmit(self) -> int:
        """Most versions are a little better than the last. One in five is far better or worse."""
        rng = self._bot_rng
        student = rng.randrange(len(self.current))
        change = (
            rng.gauss(0.1, 0.2) if rng.random() < 0.8 else rng.choice((-1, 1)) * rng.uniform(1, 2)
        )
        old = self.current[student]
        new = self.current[student] = self._add(self.truth[old] + change * self.game.spread)
        self._owed.pop(old, None)
        self._owed[new] = self._baselines_to_meet()
        return new

    def play(self) -> tuple[int, ...]:
        """Keeps the runners busy, and counts the oldest pair. Returns its bots, if there is one."""
        while len(self._under_way) < _RUNNERS and (pair := self._next_pair()):
            self._under_way.append(pair)
        if not self._under_way:
            return ()
        first, second = self._under_way.popleft()
        style = self.game.styles * sin(self._styles[first] - self._styles[second])
        points = self.game.pair(self.truth[first] - self.truth[second] + style, self._rng)
        self.ladder.count(first, second, points)
        self.results.append((first, second, points))
        return first, second

    def refit(self) -> None:
        run_at_once(self.ladder.refit())

    def misordered(self) -> float:
        """The share of all twos of current bots that the ladder has the wrong way round."""
        ranked = sorted(self.current, key=lambda bot: self.error(bot) + self.truth[bot])
        return fmean(self.truth[low] > self.truth[high] for low, high in combinations(ranked, 2))

    def error(self, bot: int) -> float:
        estimate = self.ladder.estimate(bot)
        return (estimate.elo if estimate else 1500) - self._true_rating(bot)

    def holds(self, bot: int) -> bool:
        estimate = self.ladder.estimate(bot)
        return estimate is not None and estimate.low <= self._true_rating(bot) <= estimate.high

    def _true_rating(self, bot: int) -> float:
        return 1500 + self.truth[bot] - fmean(self.truth[:ANCHORS])

    def _add(self, strength: float) -> int:
        self.truth.append(strength)
        self._styles.append(self._bot_rng.uniform(0, tau))
        return len(self.truth) - 1

    def _baselines_to_meet(self) -> list[int]:
        return [mark for mark in self.marks for _ in range(_USUAL.baseline_games // 2)]

    def _next_pair(self) -> tuple[int, int] | None:
        """The games that grades need tell less, and take their turn as they do on a server."""
        if self._at_random:
            bot = self._rng.choice(self.current)
            return bot, self._rng.choice([b for b in self.current + self.marks if b != bot])
        pair = self.ladder.next_pair(self.current, self.marks, self._under_way, _USUAL.ladder_games)
        is_placing = pair and min(map(self.ladder.games, pair)) < PLACED_AFTER_GAMES
        if is_placing or not self._owed:
            return pair
        bot, marks = next(iter(self._owed.items()))
        if len(marks) == 1:
            del self._owed[bot]
        return bot, marks.pop(0)


@define
class Findings:
    misordered_at_first: list[float] = Factory(list)
    misordered_later: list[float] = Factory(list)
    misordered_at_last: list[float] = Factory(list)
    held: list[bool] = Factory(list)
    """Whether each current bot's interval held the truth, at each refit."""
    held_when_new: list[bool] = Factory(list)
    """The same for each new version at its 10th game, with no refit for it."""
    errors_at_100: list[float] = Factory(list)
    """Of each new version at its 100th game, with no refit for it."""
    new_versions: int = 0

    def shares(self) -> dict[str, float]:
        return {
            "misordered at first": fmean(self.misordered_at_first),
            "misordered later": fmean(self.misordered_later),
            "misordered at last": fmean(self.misordered_at_last),
            "intervals that hold": fmean(self.held),
            "and at a new version's 10th game": fmean(self.held_when_new),
            "new versions that reach 100 games": len(self.errors_at_100) / self.new_versions,
            "of those, within 100 Elo": fmean(error <= 100 for error in self.errors_at_100),
        }


def simulate(course: Course, versions: int, findings: Findings, pairs_in_all: float = inf) -> None:
    """The class plays 60 games each. Then a new version comes after every 50 pairs.

    After the last, play goes on until the ladder rests, or until `pairs_in_all`.
    """
    students, first_new = len(course.current), len(course.truth)

    def play(pairs: float) -> None:
        end = len(course.results) + pairs
        while len(course.results) < end and (bots := course.play()):
            for bot in bots:
                if bot >= first_new and course.ladder.games(bot) == 10:
                    findings.held_when_new.append(course.holds(bot))
                if bot >= first_new and course.ladder.games(bot) == 100:
                    findings.errors_at_100.append(abs(course.error(bot)))

    for _ in range(6):
        play(5 * students)
        course.refit()
        findings.held += map(course.holds, course.current)
    findings.misordered_at_first.append(course.misordered())
    for version in range(1, versions + 1):
        course.resubmit()
        findings.new_versions += 1
        play(50)
        if version % 10 == 0:
            course.refit()
            findings.held += map(course.holds, course.current)
            findings.misordered_later.append(course.misordered())
    play(pairs_in_all - len(course.results))
    course.refit()
    findings.held += map(course.holds, course.current)
    findings.misordered_at_last.append(course.misordered())


def study(
    game: Game, students: int, versions: int, seeds: Iterable[int]
) -> tuple[Findings, Findings]:
    """Of the ladder, and of random pairings of the same bots with as many games."""
    of_ladder, at_random = Findings(), Findings()
    for seed in seeds:
        simulate(course := Course(game, students, seed), versions, of_ladder)
        rival = Course(game, students, seed, at_random=True)
        simulate(rival, versions, at_random, len(course.results))
    return of_ladder, at_random


def accuracy(args: argparse.Namespace) -> None:
    seeds = range(args.seed, args.seed + args.runs)
    for name in args.games:
        studies = [study(GAMES[name], args.students, args.versions, [seed]) for seed in seeds]
        ladder, at_random = ([each[way].shares() for each in studies] for way in (0, 1))
        print(f"{name:36}{'ladder':>16}{'random':>16}  runs in which the ladder's is lower")
        for title in ladder[0]:
            ours, theirs = ([run[title] for run in runs] for runs in (ladder, at_random))
            lower = f"{sum(map(lt, ours, theirs))} of {args.runs}" if "misordered" in title else ""
            print(f"  {title:34}{_mean_of(ours):>16}{_mean_of(theirs):>16}  {lower}", flush=True)


def _mean_of(shares: list[float]) -> str:
    """The errors within one run go together, so only whole runs tell how sure the mean is."""
    if len(shares) < 2:
        return f"{100 * shares[0]:.1f}%"
    return f"{100 * fmean(shares):.1f}% ± {100 * stdev(shares) / sqrt(len(shares)):.1f}"


def month(args: argparse.Namespace) -> None:
    course = Course(GAMES["usual"], args.students, args.seed)
    for version in range(1, 3001):
        for _ in range(50):
            course.play()
        course.resubmit()
        if version % max(10, version // 500 * 50) == 0:
            course.refit()
        if version % 500 == 0:
            rated = [bot for bot in course.current if course.ladder.games(bot)]
            strength = fmean(course.truth[bot] for bot in rated)
            print(
                f"{version} versions: the class is {strength:+.0f} Elo, "
                f"its mean error {fmean(map(course.error, rated)):+.0f}, "
                f"the marks' {fmean(map(course.error, course.marks)):+.0f}; "
                f"intervals hold {fmean(map(course.holds, rated)):.0%}",
                flush=True,
            )
    for _ in range(100):
        course.play()
    _time_refit("A refit after 100 more pairs", course.ladder)
    rebuilt = Ladder()
    Random(0).shuffle(course.results)
    seconds = _timed(lambda: [rebuilt.count(*result) for result in course.results])
    print(f"Counting {len(course.results)} pairs again, shuffled: {seconds:.1f} s")
    _time_refit("The refit after that", rebuilt)
    both = (
        (rebuilt.estimate(bot), course.ladder.estimate(bot)) for bot in range(len(course.truth))
    )
    print(
        f"Ratings differ by at most {max(abs(a.elo - b.elo) for a, b in both if a and b):.1f} Elo"
    )
    current = [bot for bot in range(len(course.truth)) if rebuilt.games(bot) >= 20][-1000:]
    times = [
        _timed(lambda: rebuilt.next_pair(current, course.marks, [], 10_000)) for _ in range(99)
    ]
    print(f"A pairing among {len(current)} bots: {1000 * median(times):.2f} ms")


def _time_refit(title: str, ladder: Ladder) -> None:
    steps, times = ladder.refit(), []
    while steps.gi_frame:
        times.append(1000 * _timed(lambda: next(steps, None)))
    print(
        f"{title}: {sum(times) / 1000:.1f} s in {len(times)} steps; "
        f"99.9% within {quantiles(times, n=1000)[-1]:.2f} ms, the longest {max(times):.2f} ms"
    )


def _timed(call: Callable[[], object]) -> float:
    start = thread_time()
    call()
    return thread_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("accuracy", "month"))
    parser.add_argument("--students", type=int, default=120)
    parser.add_argument("--versions", type=int, default=120)
    parser.add_argument("--games", nargs="+", choices=GAMES, default=list(GAMES))
    parser.add_argument("--runs", type=int, default=10)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    (accuracy if args.what == "accuracy" else month)(args)


if __name__ == "__main__":
    main()
