"""One Bradley-Terry fit to all the games of thousands of bots. See docs/hosted-ladder.md.

The gauntlet's fit inverts a matrix, which is exact and cubic in the bots. This one solves on the
sparse network of meetings, and samples the variances. It also has a prior where that one has
Firth's correction, since opponents who are chosen by their ratings stretch a fit without one.

The prior is part of the network. Bots form cohorts by their numbers, each bot is linked to a node
for its cohort's mean, and each of those to the next. One mean for all would squeeze a class that
improves through the month.
"""

from array import array
from collections.abc import Mapping, Sequence
from hashlib import blake2b
from math import sqrt, tanh
from operator import mul, sub

from attrs import Factory, frozen

from gamelobby.common.steps import Steps

from ..statistics import ELO_PER_UNIT
from .model import Field, Meetings, Rating, shortened, slope
from .network import Network, Vector, centred

ANCHORS = 16
"""So many bots, those with the lowest numbers, have a mean strength of 0."""

_COHORT = 60
_MOST_ROUNDS, _SETTLED_MOVE, _SETTLED_FIELD = 40, 0.5 / ELO_PER_UNIT, 0.005
_MOVE_TOLERANCE, _SAMPLE_TOLERANCE = 0.05, 0.02
_SAMPLES = 16
_PRESUMED_BOTS, _PRESUMED_VARIANCE = 3, 5.0
"""How much evidence the default spread and the default luck are worth."""
_WIDEST_SPREAD, _LEAST_LUCK = 1000 / ELO_PER_UNIT, 0.2


@frozen
class Fit:
    field: Field = Factory(Field)
    ratings: dict[int, Rating] = Factory(dict)
    errors: Sequence[Sequence[float]] = ((),) * _SAMPLES
    """Samples of how wrong the strengths may be, in the order of `ratings`, to start the next."""


def fit(
    meetings: Mapping[int, Meetings], squared_leads: float, start: Mapping[int, Rating], last: Fit
) -> Steps[Fit]:
    """`squared_leads` is summed over all pairs. `start` and `last` only save time."""
    if not meetings:
        return Fit()
    fitting = _Fitting(sorted(meetings), last.field)
    yield from fitting.link(meetings, start)
    for _ in range(_MOST_ROUNDS):
        if (yield from fitting.improve(squared_leads)):
            break
    return (yield from fitting.result(last))


class _Fitting:
    """The nodes are the bots in order, and then the cohorts."""

    def __init__(self, bots: list[int], field: Field) -> None:
        self._bots, self._field = bots, field
        self._anchors = min(ANCHORS, len(bots))
        self._network = Network()
        self._strengths: Vector = []
        self._doubts: Vector = []
        """The variance of each strength, if all the others were known."""
        self._pairs: list[Sequence[float]] = []
        """For each bot, against each of its opponents."""
        self._leads: list[Sequence[float]] = []

    def link(self, meetings: Mapping[int, Meetings], start: Mapping[int, Rating]) -> Steps[None]:
        count = len(self._bots)
        nodes = {bot: node for node, bot in enumerate(self._bots)}
        # The last cohort takes the bots that are too few for one of their own.
        firsts = range(0, max(1, count - _COHORT + 1), _COHORT)
        cohorts = dict(enumerate(map(range, firsts, [*firsts[1:], count]), count))
        for cohort, members in cohorts.items():
            for node in members:
                met = meetings[self._bots[node]]
                if self._network.add_node([*map(nodes.__getitem__, met), cohort]):
                    yield
                self._pairs.append(array("d", [pairs for pairs, _ in met.values()]))
                self._leads.append(array("d", [lead for _, lead in met.values()]))
                self._strengths.append(start[self._bots[node]].strength)
                self._doubts.append(1 / start[self._bots[node]].precision)
        for cohort, members in cohorts.items():
            yield
            beside = [each for each in (cohort - 1, cohort + 1) if each in cohorts]
            self._network.add_node([*members, *beside])
            self._strengths.append(sum(self._strengths[node] for node in members) / len(members))
            self._doubts.append(0.0)
            self._pairs.append(())
            self._leads.append(())

    def improve(self, squared_leads: float) -> Steps[bool]:
        """One round of Newton's method, and a new field. Returns whether both have settled."""
        network, strengths, luck = self._network, self._strengths, self._field.luck
        presumed = self._field.spread**-2
        pulls = []
        # Each of these sums meets every link twice, once from each end.
        played = explained = modelled = squared_gaps = 0.0
        for batch in network.batches():
            yield
            for node in batch:
                own, others = strengths[node], network.neighbours[node](strengths)
                pairs, leads = self._pairs[node], self._leads[node]
                doubt, doubts = self._doubts[node], network.neighbours[node](self._doubts)
                slopes = [slope(doubt + each) for each in doubts[: len(pairs)]]
                expected = [
                    tanh((own - other) * each) for other, each in zip(others, slopes, strict=False)
                ]
                due = list(map(mul, pairs, expected))
                squares = list(map(mul, due, expected))
                weights = [each / luck for each in map(mul, slopes, map(sub, pairs, squares))]
                gaps = [other - own for other in others[len(pairs) :]]
                network.weigh(node, weights + [presumed] * len(gaps))
                pulls.append((sum(leads) - sum(due)) / luck + presumed * sum(gaps))
                played += sum(pairs)
                explained += 2 * sum(map(mul, leads, expected)) - sum(squares)
                modelled += luck * sum(weights)
                squared_gaps += sum(map(mul, gaps, gaps))
        moves = yield from network.solve(pulls, [0.0] * len(pulls), _MOVE_TOLERANCE)
        moves = centred(moves, len(moves))
        yield
        moved = [own + shortened(move) for own, move in zip(strengths, moves, strict=True)]
        yield
        self._strengths = centred(moved, self._anchors)
        self._doubts = [1 / precision for precision in network.precisions]
        scatter = squared_leads - explained / 2
        old, self._field = (
            self._field,
            self._next_field(played / 2, scatter, modelled / 2, squared_gaps / 2),
        )
        changes = self._field.luck / old.luck - 1, self._field.spread / old.spread - 1
        return max(map(abs, moves)) < _SETTLED_MOVE and max(map(abs, changes)) < _SETTLED_FIELD

    def _next_field(self, pairs: float, scatter: float, modelled: float, gaps: float) -> Field:
        """The spread and the luck that were seen, allowing for what the fit itself absorbs."""
        presumed = self._field.spread**-2
        fitted = sum(1 - presumed / each for each in self._network.precisions[: len(self._bots)])
        variance = (gaps + _PRESUMED_BOTS * Field().spread ** 2) / (fitted + _PRESUMED_BOTS)
        unexplained = modelled * max(0, 1 - fitted / pairs)
        luck = (scatter + _PRESUMED_VARIANCE) / (unexplained + _PRESUMED_VARIANCE)
        return Field(
            self._strengths[-1], min(sqrt(variance), _WIDEST_SPREAD), max(luck, _LEAST_LUCK)
        )

    def result(self, last: Fit) -> Steps[Fit]:
        """Adds the variances. A bot's own part is exact, and only the shared part is sampled."""
        network, count = self._network, len(self._bots)
        # An anchor's own error moves the scale's middle with it, so less of that error shows.
        shown = [1 - 1 / self._anchors] * self._anchors + [1.0] * (count - self._anchors)
        cohorts = len(self._strengths) - count
        coins = []
        for batch in network.batches():
            yield
            coins += [
                _coins(self._bots[node] if node < count else f"+{node - count}") for node in batch
            ]
        shared, samples = [0.0] * count, []
        for sample, earlier in enumerate(last.errors):
            noise = yield from network.noise(
                [1.0 if each >> sample & 1 else -1.0 for each in coins]
            )
            known = dict(zip(last.ratings, earlier, strict=True))
            start = [known.get(bot, 0.0) for bot in self._bots] + [0.0] * cohorts
            errors = yield from network.solve(noise, start, _SAMPLE_TOLERANCE)
            errors = centred(errors, self._anchors)
            samples.append(array("d", errors[:count]))
            yield
            shared = [
                total + (error - part * pull / precision) ** 2 / _SAMPLES
                for total, error, part, pull, precision in zip(
                    shared, errors, shown, noise, network.precisions, strict=False
                )
            ]
            yield
        ratings = {}
        for batch in network.batches():
            yield
            for node in range(batch.start, min(batch.stop, count)):
                precision = network.precisions[node] / shown[node] ** 2
                ratings[self._bots[node]] = Rating(self._strengths[node], precision, shared[node])
        return Fit(self._field, ratings, samples)


def _coins(name: object) -> int:
    """A random bit for each sample, the same in every fit."""
    return int.from_bytes(blake2b(str(name).encode(), digest_size=8).digest())
