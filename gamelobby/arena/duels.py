"""A duel: pairs of games between two bots, counted in their own order however they end."""

import re
from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from itertools import chain, count, islice, zip_longest
from math import isfinite
from operator import add
from pathlib import Path
from typing import Any

from attrs import evolve

from gamelobby.bots.specs import Spec
from gamelobby.common.parts import in_parts
from gamelobby.common.refusals import Refused
from gamelobby.common.text import harmless
from gamelobby.contest import statistics
from gamelobby.contest.bot_limits import BREACHES
from gamelobby.openings.at_random import Moves

from .match_spec import Conditions, MatchSpec
from .records import Played, unwritable
from .scheduler import Pairing, open_scheduler

REASONS = ("rules", "crash", "timeout", "illegal", "resigned", *BREACHES)
_MOST_PAIRS_IN_A_PROCESS, _FEWEST_PROCESSES = 10, 16


class Score:
    """Seen from A, who has seat 0 in the odd-numbered games."""

    def __init__(self, margin: int | None) -> None:
        self.margin = margin
        self.verdict: statistics.Verdict | None = "undecided" if margin else None
        self.points: list[float] = []
        self.won, self.lost = Counter[str](), Counter[str]()
        self.aborted = 0
        self.pairs = statistics.count_pairs([])
        self._distinct: set[int] = set()

    def add(self, played: Played) -> None:
        points, reason = played.points(len(self.points) % 2), played.result.reason
        self.points.append(points)
        self.won[reason] += points == 1
        self.lost[reason] += points == 0
        self.aborted += reason == "aborted"
        match, opening = played.match, played.spec.opening
        start = played.spec.dice if match.has_dice else opening.dice, *opening.options.values()
        self._distinct.add(hash((start, *[ply.move for ply in match.log])))
        if len(self.points) % 2 == 0:
            self.pairs = list(map(add, self.pairs, statistics.count_pairs(self.points[-2:])))
            if self.margin:
                self.verdict = statistics.sprt(self.pairs, self.margin)

    @property
    def is_decided(self) -> bool:
        return self.verdict not in (None, "undecided")

    @property
    def is_mostly_repeats(self) -> bool:
        return len(self._distinct) < len(self.points) // 2

    @property
    def estimate(self) -> statistics.Estimate | None:
        return statistics.estimate(self.pairs)

    def facts(self) -> dict[str, Any]:
        """As `--json` gives them, so these keys never change."""
        return {
            "games": len(self.points),
            "distinct_games": len(self._distinct),
            "wins": self.points.count(1),
            "draws": self.points.count(0.5),
            "losses": self.points.count(0),
            "wins_by_reason": {reason: self.won[reason] for reason in REASONS},
            "losses_by_reason": {reason: self.lost[reason] for reason in REASONS},
            "aborted": self.aborted,
            "pairs": self.pairs,
            **elo_facts(self.estimate),
        }


class Duel:
    """What is to be played, and the score so far."""

    def __init__(
        self,
        conditions: Conditions,
        bots: tuple[Spec, Spec],
        games: int,
        *,
        duplicate: bool,
        margin: int | None = None,
    ) -> None:
        self.conditions, self.bots, self.games = conditions, bots, games
        self.score, self._duplicate = Score(margin), duplicate
        self._early: dict[int, Played] = {}

    @property
    def name(self) -> str:
        """It is fit for a folder."""
        return "-vs-".join(map(fit_for_a_folder, self.bots))

    def pairings(self) -> Iterator[Pairing]:
        # A bot may remember earlier games, so which games share a process must not depend on jobs.
        pairs = max(1, min(_MOST_PAIRS_IN_A_PROCESS, self.games // 2 // _FEWEST_PROCESSES))
        specs = islice(self._match_specs(), self.games)
        return in_parts(specs, 1 if self._duplicate else 2 * pairs)

    def in_order(self, played: Played) -> Iterator[Played]:
        """The games that can be counted now that this one has ended. Add each to the score."""
        self._early[played.spec.number] = played
        while due := self._early.pop(len(self.score.points) + 1, None):
            yield due

    def _match_specs(self) -> Iterator[MatchSpec]:
        conditions, (a, b), used = self.conditions, self.bots, set[Moves]()
        for first in count(1, 2):
            deal = first if self._duplicate else first + 1
            if conditions.has_fair_openings:
                opening = conditions.fair_opening(first // 2)
            else:
                opening = conditions.random_opening(first, first, used)
            yield conditions.match_spec(first, (a, b), opening)
            if conditions.game.has_dice and not self._duplicate:
                opening = conditions.random_opening(first, deal, used)
            yield conditions.match_spec(first + 1, (b, a), opening, deal=deal)
            used.add(opening.moves)


def play_duels(duels: Sequence[Duel], jobs: int) -> Generator[tuple[Duel, Played], None, None]:
    """They advance side by side. They must differ in their bots, and may in their seeds."""
    by_bots = {frozenset(duel.bots): duel for duel in duels}
    in_turn = chain.from_iterable(zip_longest(*(duel.pairings() for duel in duels)))
    with open_scheduler(duels[0].conditions, jobs) as scheduler:
        for played in scheduler.play(filter(None, in_turn)):
            duel = by_bots[frozenset(played.spec.bots)]
            for due in duel.in_order(played):
                yield duel, due


def told_apart(bots: Sequence[Spec], marks: Sequence[object]) -> list[Spec]:
    """Bots that share a name each get their own mark after it."""
    names = [bot.name for bot in bots]
    if len(set(names)) == len(names):
        return list(bots)
    marked = [
        evolve(bot, name=f"{bot.name}-{mark}") if names.count(bot.name) > 1 else bot
        for bot, mark in zip(bots, marks, strict=True)
    ]
    return told_apart(marked, marks)


def fit_for_a_folder(bot: Spec) -> str:
    return re.sub(r"[^\w-]", "_", bot.name)[:30]


def new_folder(given: Path | None, stem: Path) -> Path:
    """One that holds no earlier run. Unless it is given, it is `stem` with a number."""
    folders = [given] if given else (Path(f"{stem}-{number}") for number in count(1))
    for folder in folders:
        try:
            folder.mkdir(parents=True)
        except FileExistsError:
            if not (given and given.is_dir() and not any(given.iterdir())):
                continue
        except OSError as error:
            raise unwritable(folder, error) from error
        return folder
    raise Refused("bad_argument", harmless(f"{given} is in use. Give --out a new or empty folder."))


def elo_facts(estimate: statistics.Estimate | None) -> dict[str, Any]:
    return {
        "elo": estimate and _finite(estimate.elo),
        "elo_low": estimate and _finite(estimate.low),
        "elo_high": estimate and _finite(estimate.high),
    }


def _finite(elo: float) -> float | None:
    return round(elo, 1) + 0.0 if isfinite(elo) else None
