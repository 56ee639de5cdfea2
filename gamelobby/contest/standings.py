"""The table of a contest, with its tie-breaks, and the list of its results."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from msgspec import Struct

from gamelobby.replies import FixtureInfo, Standing

from . import tiebreaks
from .fixtures import FIDE, VOID, Fixture, History, Plan
from .ratings import Rating

OVER_THE_BOARD = frozenset({"rules", "resigned", "agreed"})


class Tally(Struct, array_like=True):
    wins: int = 0
    draws: int = 0
    losses: int = 0
    forfeits: int = 0
    """The losses that were not by the rules or by resigning."""
    byes: int = 0

    @property
    def points(self) -> float:
        return self.wins + self.byes + self.draws / 2

    def add(self, fixture: Fixture, seat: int, times: int = 1) -> None:
        if fixture.reason is None or fixture.reason in VOID:
            return
        points = fixture.points(seat)
        if fixture.reason == "bye":
            self.byes += times
        elif points == 1:
            self.wins += times
        elif points:
            self.draws += times
        else:
            self.losses += times
            self.forfeits += times * (fixture.reason not in OVER_THE_BOARD)


class Scorebook:
    """A contest's sums, kept up a result at a time, so that a table reads no fixture again."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self.history = History(plan)
        self._tallies: dict[int, Tally] = defaultdict(Tally)
        self._cards: dict[int, tiebreaks.Card] = defaultdict(tiebreaks.Card)
        self._grid = tiebreaks.Grid(plan)

    def add(self, fixture: Fixture) -> None:
        """Take the next fixture, decided or not."""
        self.history.add(fixture)
        if self._plan.format == "swiss":
            for entrant in fixture.seats:
                if entrant is not None:
                    self._cards[entrant].rounds[fixture.round] += 1
        self.count(fixture)

    def count(self, fixture: Fixture, times: int = 1) -> None:
        """Count the result of a fixture that was added, if it has one. -1 times takes it back."""
        if fixture.reason is None:
            return
        for seat, entrant in enumerate(fixture.seats):
            if entrant is not None:
                self._tallies[entrant].add(fixture, seat, times)
                self._cards[entrant].add(fixture, seat, times)
                if self._plan.format == "swiss":
                    self._cards[entrant].add_for_swiss(fixture, seat, times, self._plan.games)
                elif self._plan.format == "round-robin":
                    self._grid.add(fixture, seat, times)

    def points(self) -> dict[int, float]:
        return {entrant: tally.points for entrant, tally in self._tallies.items()}

    def standings(self, names: Mapping[int, str], withdrawn: Collection[int]) -> list[Standing]:
        """`names` has the entrants, best seed first."""
        plan, tallies = self._plan, {entrant: self._tallies[entrant] for entrant in names}
        keys: dict[int, tuple[float, ...]]
        if plan.format == "knockout":
            reached = tiebreaks.rounds_reached(plan, list(names), self.history, withdrawn)
            keys = {entrant: (reached[entrant],) for entrant in names}
            return _ranked(names, keys, tallies, {"round": reached}, withdrawn)
        points = {entrant: tally.points for entrant, tally in tallies.items()}
        if plan.format == "swiss":
            breaks = tiebreaks.of_swiss(plan, points, self._cards, self.history)
        else:
            breaks = self._grid.tie_breaks(points)
        first, second = breaks.values()
        bye = plan.tie_breaks == FIDE  # Article 7.1 counts wins with or without playing.
        keys = {
            e: (points[e], first[e], second[e], t.wins + bye * t.byes) for e, t in tallies.items()
        }
        return _ranked(names, keys, tallies, breaks, withdrawn)

    def cross_points(self, entrants: Sequence[int]) -> list[list[float | None]]:
        """What each of `entrants` has scored against each other."""
        return [self._cards[entrant].points_against(entrants) for entrant in entrants]


def standings(
    plan: Plan,
    names: Mapping[int, str],
    fixtures: Sequence[Fixture],
    withdrawn: Collection[int] = (),
) -> list[Standing]:
    """`names` has the entrants, best seed first."""
    scorebook = Scorebook(plan)
    for fixture in fixtures:
        scorebook.add(fixture)
    return scorebook.standings(names, withdrawn)


def ladder_standings(
    plan: Plan,
    names: Mapping[int, str],
    tallies: Mapping[int, Tally],
    ratings: Mapping[int, Rating],
    withdrawn: Collection[int],
) -> list[Standing]:
    breaks: dict[str, dict[int, float]] = {
        "rating": {entrant: round(rating.mean) for entrant, rating in ratings.items()},
        "deviation": {entrant: round(rating.deviation) for entrant, rating in ratings.items()},
    }
    # A rating that no match has tested would rank above those who came and lost.
    is_untested = {e: plan.tie_breaks == FIDE and tallies[e] == Tally() for e in names}
    keys = {entrant: (not is_untested[entrant], ratings[entrant].floor) for entrant in names}
    return _ranked(names, keys, tallies, breaks, withdrawn)


def results(names: Mapping[int, str], fixtures: Iterable[Fixture]) -> list[FixtureInfo]:
    listed = []
    for fixture in fixtures:
        first, second = fixture.seats
        players = names[first], None if second is None else names[second]
        place = fixture.number, fixture.round, fixture.pairing
        listed.append(FixtureInfo(*place, players, fixture.winner, fixture.reason, fixture.match))
    return listed


def _ranked(
    names: Mapping[int, str],
    keys: Mapping[int, tuple[float, ...]],
    tallies: Mapping[int, Tally],
    breaks: Mapping[str, Mapping[int, float]],
    withdrawn: Collection[int],
) -> list[Standing]:
    """Entrants who are level on every key share a rank."""
    ranks: dict[tuple[float, ...], int] = {}
    return [
        Standing(
            rank=ranks.setdefault(keys[entrant], place),
            name=names[entrant],
            points=(tally := tallies[entrant]).points,
            wins=tally.wins,
            draws=tally.draws,
            losses=tally.losses,
            forfeits=tally.forfeits,
            byes=tally.byes,
            tie_breaks={name: values[entrant] for name, values in breaks.items()},
            withdrawn=entrant in withdrawn,
        )
        for place, entrant in enumerate(sorted(names, key=keys.__getitem__, reverse=True), 1)
    ]
