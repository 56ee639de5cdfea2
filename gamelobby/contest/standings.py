"""The table of a contest, with its tie-breaks, and the list of its results."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from msgspec import Struct

from gamelobby.replies import FixtureInfo, Standing

from .fixtures import VOID, Fixture, Plan, advancing, pairings_of, points_of
from .ratings import Rating

_OVER_THE_BOARD = frozenset({"rules", "resigned", "agreed"})


class Tally(Struct, array_like=True):
    wins: int = 0
    draws: int = 0
    losses: int = 0
    forfeits: int = 0
    """Those of the losses that were not by the rules or by resigning."""
    byes: int = 0

    @property
    def points(self) -> float:
        return self.wins + self.byes + self.draws / 2

    def add(self, fixture: Fixture, seat: int) -> None:
        if fixture.reason is None or fixture.reason in VOID:
            return
        points = fixture.points(seat)
        self.byes += fixture.reason == "bye"
        self.wins += points == 1 and fixture.reason != "bye"
        self.draws += points == 0.5
        self.losses += points == 0
        self.forfeits += points == 0 and fixture.reason not in _OVER_THE_BOARD


def standings(
    plan: Plan,
    names: Mapping[int, str],
    fixtures: Sequence[Fixture],
    withdrawn: Collection[int] = (),
) -> list[Standing]:
    """`names` has the entrants, best seed first."""
    tallies = {entrant: Tally() for entrant in names}
    for fixture in fixtures:
        for seat, entrant in enumerate(fixture.seats):
            if entrant is not None:
                tallies[entrant].add(fixture, seat)
    points = {entrant: tally.points for entrant, tally in tallies.items()}
    if plan.format == "knockout":
        breaks = {"round": _rounds_reached(list(names), fixtures, withdrawn)}
        keys: dict[int, tuple[float, ...]] = {e: (breaks["round"][e],) for e in names}
    else:
        breaks = _tie_breaks(plan, points, fixtures)
        keys = {e: (points[e], *(b[e] for b in breaks.values()), tallies[e].wins) for e in names}
    return _ranked(names, keys, tallies, breaks, withdrawn)


def ladder_standings(
    names: Mapping[int, str],
    tallies: Mapping[int, Tally],
    ratings: Mapping[int, Rating],
    withdrawn: Collection[int],
) -> list[Standing]:
    breaks: dict[str, dict[int, float]] = {
        "rating": {entrant: round(rating.mean) for entrant, rating in ratings.items()},
        "deviation": {entrant: round(rating.deviation) for entrant, rating in ratings.items()},
    }
    return _ranked(names, {e: (ratings[e].floor,) for e in names}, tallies, breaks, withdrawn)


def results(names: Mapping[int, str], fixtures: Iterable[Fixture]) -> list[FixtureInfo]:
    listed = []
    for fixture in fixtures:
        first, second = fixture.seats
        players = names[first], None if second is None else names[second]
        place = fixture.number, fixture.round, fixture.pairing
        listed.append(FixtureInfo(*place, players, fixture.winner, fixture.reason, fixture.match))
    return listed


def cross_points(entrants: Sequence[int], fixtures: Iterable[Fixture]) -> list[list[float | None]]:
    """What each of `entrants` has scored against each other."""
    scored: dict[tuple[int | None, int | None], float] = defaultdict(float)
    for fixture in fixtures:
        if fixture.reason is not None and fixture.reason not in VOID:
            first, second = fixture.seats
            scored[first, second] += fixture.points(0)
            scored[second, first] += fixture.points(1)
    return [[scored.get((entrant, other)) for other in entrants] for entrant in entrants]


def _tie_breaks(
    plan: Plan, points: Mapping[int, float], fixtures: Sequence[Fixture]
) -> dict[str, dict[int, float]]:
    """In the order in which they count."""
    direct, opposition, beaten = (dict.fromkeys(points, 0.0) for _ in range(3))
    for pairing in pairings_of(fixture for fixture in fixtures if fixture.reason is not None):
        scored = points_of(pairing)
        if len(scored) == 2:
            for entrant, other in (scored, reversed(scored)):
                direct[entrant] += scored[entrant] * (points[entrant] == points[other])
                opposition[entrant] += points[other]
                beaten[entrant] += scored[entrant] * points[other]
    first = {"buchholz": opposition} if plan.format == "swiss" else {"head_to_head": direct}
    return first | {"sonneborn_berger": beaten}


def _rounds_reached(
    entrants: Sequence[int], fixtures: Sequence[Fixture], withdrawn: Collection[int]
) -> dict[int, float]:
    """The winner of a round has reached the next, also when it was the final."""
    reached: dict[int, float] = defaultdict(int)
    for pairing in pairings_of(fixtures):
        for entrant in points_of(pairing):
            reached[entrant] = pairing[0].round
        if all(fixture.reason not in (None, "cancelled") for fixture in pairing) and any(
            fixture.reason != "aborted" for fixture in pairing
        ):
            reached[advancing(pairing, entrants, withdrawn)] += 1
    return reached


def _ranked(
    names: Mapping[int, str],
    keys: Mapping[int, tuple[float, ...]],
    tallies: Mapping[int, Tally],
    breaks: Mapping[str, Mapping[int, float]],
    withdrawn: Collection[int],
) -> list[Standing]:
    """Those who are level on every key share a rank."""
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
