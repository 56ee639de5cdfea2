"""The figures in words and in a table, for the terminal and for the page."""

from collections.abc import Sequence
from math import isfinite

from .figures import MEASURES, Figure, Measure, Tally
from .self_play import unequal_pair


def method(player: str) -> str:
    stronger, weaker = unequal_pair(player)
    return (
        f"Both seats are played by {player}. The stronger bot is {stronger}, against {weaker}. "
        "In brackets are 95% intervals."
    )


def table(tallies: Sequence[Tally]) -> list[list[str]]:
    """A column for each variant."""
    rows = [["", *(tally.label for tally in tallies)]]
    rows.append(["Matches", *(f"{len(tally.lengths):,}" for tally in tallies)])
    figures = [tally.figures() for tally in tallies]
    for measure in MEASURES:
        found = [each.get(measure.key) for each in figures]
        rows.append([measure.title, *(_spelled(measure, each) if each else "" for each in found)])
        if measure.neutral:
            rows.append(["  which is, in Elo", *(_elo(each) if each else "" for each in found)])
    rows.append(["  in so many matches", *(f"{len(tally.pair_points):,}" for tally in tallies)])
    return rows


def findings(tallies: Sequence[Tally]) -> list[str]:
    first, *others = tallies
    told = []
    for tally in tallies:
        prefix = f"{tally.label}: " if others else ""
        told += [prefix + line for line in (_verdict(tally), *tally.warnings()) if line]
    for tally in others:
        differences = tally.differences_from(first)
        clear = [
            f"{measure.title.lower()} {_spelled(measure, gap, '+')}"
            for measure in MEASURES
            if (gap := differences.get(measure.key)) and (gap.low > 0 or gap.high < 0)
        ]
        told.append(
            f"{tally.label}, beside {first.label}: {'; '.join(clear) or 'no clear difference'}."
        )
    return told


def _verdict(tally: Tally) -> str:
    figures, told = tally.figures(), []
    if seat := figures.get("first_seat"):
        favoured = "Seat 0" if seat.low > 0.5 else "Seat 1" if seat.high < 0.5 else "Neither seat"
        told.append(f"{favoured} has a clear advantage.")
    if (skill := figures.get("skill")) and skill.low > 0.5:
        told.append("The stronger bot clearly gains.")
    elif skill:
        told.append("These matches do not show that the stronger bot gains.")
    return " ".join(told)


def _spelled(measure: Measure, figure: Figure, sign: str = "") -> str:
    value, low, high = (measure.spell(n, sign) for n in (figure.value, figure.low, figure.high))
    return f"{value} ({low.removesuffix('%')} to {high.removesuffix('%')})"


def _elo(share: Figure) -> str:
    elo = share.as_elo()
    if not isfinite(elo.value):
        bound = elo.low if elo.value > 0 else elo.high
        return f"{bound:+.0f} or {'more' if elo.value > 0 else 'less'}"
    return f"{elo.value:+.0f} ({elo.low:+.0f} to {elo.high:+.0f})"
