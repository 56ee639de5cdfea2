"""From played matches to figures, each with its 95% interval."""

from collections import Counter
from collections.abc import Sequence
from math import hypot, inf, isfinite, sqrt
from statistics import fmean, stdev
from typing import Any

from attrs import Factory, define, frozen

from gamelobby.contest import statistics

from .self_play import Played

_Z = 1.96


@frozen
class Figure:
    value: float
    low: float
    high: float

    def less(self, other: "Figure") -> "Figure":
        """The difference of two independent figures, whose intervals may be lopsided."""
        gap = self.value - other.value
        below = hypot(self.value - self.low, other.high - other.value)
        return Figure(
            gap, gap - below, gap + hypot(self.high - self.value, other.value - other.low)
        )

    def as_elo(self) -> "Figure":
        return Figure(*map(statistics.elo_of, (self.value, self.low, self.high)))

    def as_json(self) -> dict[str, float | None]:
        parts = {"value": self.value, "low": self.low, "high": self.high}
        return {name: round(part, 4) if isfinite(part) else None for name, part in parts.items()}


@frozen
class Measure:
    key: str
    title: str
    is_a_share: bool
    neutral: float | None = None

    def spell(self, number: float, sign: str = "") -> str:
        if not isfinite(number):
            return "?"
        return f"{100 * number:{sign}.1f}%" if self.is_a_share else f"{number:{sign}.1f}"


MEASURES = (
    Measure("first_seat", "Seat 0 scores", True, 0.5),
    Measure("draws", "Draws", True),
    Measure("length", "Plies in a match", False),
    Measure("branching", "Moves to choose from", False),
    Measure("skill", "The stronger bot scores", True, 0.5),
)


@define
class Tally:
    """What has been played of one variant."""

    label: str
    points: Counter[float] = Factory(Counter)
    lengths: list[int] = Factory(list)
    branchings: list[float] = Factory(list)
    """The mean of each match."""
    choices_at: Counter[int] = Factory(Counter)
    """By ply, the sum over all matches."""
    pair_points: list[float] = Factory(list)
    """The stronger bot's, in each game of each pair."""
    distinct: set[bytes] = Factory(set)
    endless: int = 0
    has_wide_moves: bool = False

    def add(self, played: Sequence[Played]) -> None:
        if len(played) == 2:
            self.pair_points += played[0].points, 1 - played[1].points
            return
        (match,) = played
        self.points[match.points] += 1
        self.lengths.append(len(match.choices))
        self.branchings.append(fmean(match.choices or [0]))
        self.choices_at.update(dict(enumerate(match.choices)))
        self.distinct.add(match.fingerprint)
        self.endless += match.is_endless
        self.has_wide_moves |= match.has_wide_moves

    def figures(self) -> dict[str, Figure]:
        """By the key of its measure. One that has had no match yet is left out."""
        lost, drawn, won = (self.points[points] for points in (0, 0.5, 1))
        found = {
            "first_seat": _share([lost, 0, drawn, 0, won]),
            "draws": _share([lost + won, 0, 0, 0, drawn]),
            "length": _mean(self.lengths),
            "branching": _mean(self.branchings),
            "skill": _share(statistics.count_pairs(self.pair_points)),
        }
        return {key: figure for key, figure in found.items() if figure}

    def differences_from(self, other: "Tally") -> dict[str, Figure]:
        theirs = other.figures()
        return {key: own.less(theirs[key]) for key, own in self.figures().items() if key in theirs}

    def branching_by_ply(self) -> list[float]:
        """Up to the ply that a tenth of the matches reach."""
        ended, going, means = Counter(self.lengths), len(self.lengths), list[float]()
        while (going := going - ended[len(means)]) > len(self.lengths) / 10:
            means.append(self.choices_at[len(means)] / going)
        return means

    def warnings(self) -> list[str]:
        matches = len(self.lengths)
        told = {
            f"Only {len(self.distinct):,} of its {matches:,} matches differ. The figures describe "
            "how these bots play; try --player random too.": 2 * len(self.distinct) < matches,
            f"{self.endless:,} matches did not end, and count as draws.": self.endless > 0,
            "Moves that are too many to list count as one.": self.has_wide_moves,
        }
        return [warning for warning, holds in told.items() if holds]

    def as_json(self, first: "Tally") -> dict[str, Any]:
        figures = self.figures()
        elos = {
            f"{key}_elo": figures[key].as_elo() for key in ("first_seat", "skill") if key in figures
        }
        differences = {} if self is first else self.differences_from(first)
        return {
            "label": self.label,
            "matches": len(self.lengths),
            "distinct_matches": len(self.distinct),
            "endless_matches": self.endless,
            "skill_matches": len(self.pair_points),
            **{key: figure.as_json() for key, figure in (figures | elos).items()},
            "against_the_first": {key: figure.as_json() for key, figure in differences.items()},
            "lengths": dict(sorted(Counter(self.lengths).items())),
            "branching_by_ply": [round(mean, 2) for mean in self.branching_by_ply()],
        }


def _share(counts: statistics.Pairs) -> Figure | None:
    if (elo := statistics.estimate(counts)) is None:
        return None
    return Figure(*map(statistics.share_of, (elo.elo, elo.low, elo.high)))


def _mean(values: Sequence[float]) -> Figure | None:
    if not values:
        return None
    mean, error = fmean(values), _Z * stdev(values) / sqrt(len(values)) if values[1:] else inf
    return Figure(mean, mean - error, mean + error)
