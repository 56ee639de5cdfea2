"""The report as one HTML file with plots, which needs no script and no other file."""

from collections import Counter
from collections.abc import Iterator, Sequence
from html import escape
from importlib.resources import files
from itertools import count, takewhile
from math import ceil, floor, isfinite, log10
from string import Template

from attrs import frozen

from . import report
from .figures import MEASURES, Measure, Tally

_LEFT, _RIGHT, _TOP = 44, 344, 10
_HEIGHT, _ROW = 150, 26
_BARS = 30
_SERIES = 6
"""page.html.txt has a colour and a dash for so many."""


def page(title: str, tallies: Sequence[Tally], player: str) -> str:
    head, *rows = report.table(tallies)
    labels = (
        f'<span class="s{n % _SERIES}">{escape(label)}</span>' for n, label in enumerate(head[1:])
    )
    plots = [_intervals(measure, tallies) for measure in MEASURES]
    plots.append(_lines("Matches by their plies, in %", _length_shares(tallies)))
    by_ply = [list(enumerate(tally.branching_by_ply())) for tally in tallies]
    plots.append(_lines("Moves to choose from, by ply", by_ply))
    return Template((files(__package__) / "page.html.txt").read_text("utf-8")).substitute(
        title=escape(title),
        method=escape(report.method(player)),
        findings="".join(f"<li>{escape(line)}</li>" for line in report.findings(tallies)),
        head="".join(f'<th scope="col">{label}</th>' for label in labels),
        rows="\n".join(
            f'<tr><th scope="row">{escape(name)}</th><td>{"</td><td>".join(cells)}</td></tr>'
            for name, *cells in rows
        ),
        plots="\n".join(plots),
    )


@frozen
class _Axis:
    """It maps the numbers from `low` to `high` onto the places from `start` to `end`."""

    low: float
    high: float
    start: float
    end: float
    step: float

    @classmethod
    def around(cls, numbers: Sequence[float], start: float, end: float) -> "_Axis":
        low, high = min(numbers, default=0), max(numbers, default=0)
        span = high - low or 1
        unit = 10.0 ** floor(log10(span / 4))
        step = next(unit * times for times in (1, 2, 5, 10) if span / (unit * times) <= 5)
        first = floor(low / step) * step
        return cls(first, max(ceil(high / step) * step, first + step), start, end, step)

    def __call__(self, number: float) -> float:
        share = (min(max(number, self.low), self.high) - self.low) / (self.high - self.low)
        return round(self.start + share * (self.end - self.start), 1)

    def ticks(self) -> Iterator[float]:
        steps = (round(self.low + n * self.step, 9) for n in count())
        return takewhile(lambda tick: tick <= self.high + self.step / 2, steps)


def _intervals(measure: Measure, tallies: Sequence[Tally]) -> str:
    scale = 100 if measure.is_a_share else 1
    found = {
        row: [scale * number for number in (figure.low, figure.value, figure.high)]
        for row, tally in enumerate(tallies)
        if (figure := tally.figures().get(measure.key))
    }
    neutral = [scale * measure.neutral] if measure.neutral else []
    numbers = [number for each in found.values() for number in each if isfinite(number)]
    across, bottom = _Axis.around([*numbers, *neutral], _LEFT, _RIGHT), _TOP + _ROW * len(tallies)
    marks = [f'<path class="even" d="M{across(each)} {_TOP}V{bottom}"/>' for each in neutral]
    for row, (low, value, high) in found.items():
        y = _TOP + _ROW * (row + 0.5)
        marks.append(
            f'<g class="s{row % _SERIES}"><title>{escape(tallies[row].label)}</title>'
            f'<path class="span" d="M{across(low)} {y}H{across(high)}"/>'
            f'<circle cx="{across(value)}" cy="{y}" r="5"/></g>'
        )
    return _plot(measure.title + ", in %" * measure.is_a_share, across, bottom, marks)


def _length_shares(tallies: Sequence[Tally]) -> list[list[tuple[int, float]]]:
    longest = max((length for tally in tallies for length in tally.lengths), default=0)
    width = 1 if longest <= _BARS else 2 * ceil(longest / _BARS / 2)  # Even, for both seats.
    series = []
    for tally in tallies:
        bars = Counter(length // width for length in tally.lengths)
        shown = range(min(bars), max(bars) + 1) if bars else ()
        series.append([(bar * width, 100 * bars[bar] / bars.total()) for bar in shown])
    return series


def _lines(title: str, series: Sequence[Sequence[tuple[int, float]]]) -> str:
    points, bottom = [point for line in series for point in line], _TOP + _HEIGHT
    across = _Axis.around([x for x, _ in points], _LEFT, _RIGHT)
    up = _Axis.around([0, *(y for _, y in points)], bottom, _TOP)
    marks = [
        f'<path class="rule" d="M{_LEFT} {up(tick)}H{_RIGHT}"/>'
        f'<text class="up" x="{_LEFT - 6}" y="{up(tick) + 4}">{tick:g}</text>'
        for tick in up.ticks()
    ]
    for number, line in enumerate(series):
        places = [f"{across(x)},{up(y)}" for x, y in line]
        # The first place is given twice, so that a line of one point shows as a dot.
        listed = " ".join([*places[:1], *places])
        marks.append(f'<polyline class="s{number % _SERIES}" points="{listed}"/>')
    return _plot(title, across, bottom, marks)


def _plot(title: str, across: _Axis, bottom: float, marks: Sequence[str]) -> str:
    rules = (
        f'<path class="rule" d="M{across(tick)} {_TOP}V{bottom}"/>'
        f'<text x="{across(tick)}" y="{bottom + 16}">{tick:g}</text>'
        for tick in across.ticks()
    )
    return (
        f"<figure><figcaption>{escape(title)}</figcaption>"
        f'<svg viewBox="0 0 {_RIGHT + 16} {bottom + 22}" role="img" aria-label="{escape(title)}">'
        f"{''.join(rules)}{''.join(marks)}</svg></figure>"
    )
