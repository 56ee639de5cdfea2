"""A duel: pairs of games between two bots, counted in their own order however they end."""

import re
from collections import Counter
from collections.abc import Generator, Iterable, Iterator
from itertools import count, islice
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

from .match_spec import Conditions, MatchSpec
from .openings import Opening
from .records import Played, unwritable
from .scheduler import open_scheduler

REASONS = ("rules", "crash", "timeout", "illegal")
_MOST_PAIRS_IN_A_PROCESS, _FEWEST_PROCESSES = 10, 16


class Score:
    """Seen from A, who has seat 0 in the odd-numbered games."""

    def __init__(self, margin: int | None) -> None:
        self.margin = margin
        self.verdict: statistics.Verdict | None = "undecided" if margin else None
        self.points: list[float] = []
        self.won, self.lost = Counter[str](), Counter[str]()
        self.aborted = 0
        self._pairs = statistics.count_pairs([])
        self._distinct: set[int] = set()

    def add(self, played: Played, has_dice: bool) -> None:
        points, reason = played.points(len(self.points) % 2), played.result.reason
        self.points.append(points)
        self.won[reason] += points == 1
        self.lost[reason] += points == 0
        self.aborted += reason == "aborted"
        moves = [ply.move for ply in played.match.log]
        self._distinct.add(hash((has_dice and played.spec.dice, *moves)))
        if len(self.points) % 2 == 0:
            self._pairs = list(map(add, self._pairs, statistics.count_pairs(self.points[-2:])))
            if self.margin:
                self.verdict = statistics.sprt(self._pairs, self.margin)

    @property
    def running_total(self) -> str:
        won, lost = self.won.total(), self.lost.total()
        return f"{won} won, {len(self.points) - won - lost} drawn, {lost} lost"

    @property
    def is_decided(self) -> bool:
        return self.verdict not in (None, "undecided")

    @property
    def estimate(self) -> statistics.Estimate | None:
        return statistics.estimate(self._pairs)

    def facts(self) -> dict[str, Any]:
        """As `--json` gives them, so these keys never change."""
        elo = self.estimate
        return {
            "games": len(self.points),
            "distinct_games": len(self._distinct),
            "wins": self.points.count(1),
            "draws": self.points.count(0.5),
            "losses": self.points.count(0),
            "wins_by_reason": {reason: self.won[reason] for reason in REASONS},
            "losses_by_reason": {reason: self.lost[reason] for reason in REASONS},
            "aborted": self.aborted,
            "pairs": self._pairs,
            "elo": elo and _finite(elo.elo),
            "elo_low": elo and _finite(elo.low),
            "elo_high": elo and _finite(elo.high),
            "sprt": self.verdict,
        }


def told_apart(a: Spec, b: Spec) -> tuple[Spec, Spec]:
    if a.name != b.name:
        return a, b
    return evolve(a, name=f"{a.name}-A"), evolve(b, name=f"{b.name}-B")


def play_duel(
    conditions: Conditions, bots: tuple[Spec, Spec], games: int, *, duplicate: bool, jobs: int
) -> Generator[Played, None, None]:
    # A bot may remember earlier games, so which games share a process must not depend on `jobs`.
    pairs = max(1, min(_MOST_PAIRS_IN_A_PROCESS, games // 2 // _FEWEST_PROCESSES))
    specs = islice(_match_specs(conditions, bots, duplicate), games)
    with open_scheduler(conditions, jobs) as scheduler:
        yield from _in_order(scheduler.play(in_parts(specs, 1 if duplicate else 2 * pairs)))


def new_folder(given: Path | None, bots: tuple[Spec, Spec]) -> Path:
    """One that holds no earlier run."""
    stem = "-vs-".join(re.sub(r"[^\w-]", "_", bot.name)[:30] for bot in bots)
    folders = [given] if given else (Path("duels", f"{stem}-{number}") for number in count(1))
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


def _match_specs(
    conditions: Conditions, bots: tuple[Spec, Spec], duplicate: bool
) -> Iterator[MatchSpec]:
    used: set[Opening] = set()
    for first in count(1, 2):
        opening = conditions.draw_opening(first, first, used)
        yield conditions.match_spec(first, bots, opening)
        deal = first if duplicate else first + 1
        if conditions.game.has_dice and not duplicate:
            opening = conditions.draw_opening(first, deal, used)
        yield conditions.match_spec(first + 1, (bots[1], bots[0]), opening, deal=deal)
        used.add(opening)


def _in_order(matches: Iterable[Played]) -> Iterator[Played]:
    early: dict[int, Played] = {}
    due = 1
    for played in matches:
        early[played.spec.number] = played
        while due in early:
            yield early.pop(due)
            due += 1


def _finite(elo: float) -> float | None:
    return round(elo, 1) + 0.0 if isfinite(elo) else None
