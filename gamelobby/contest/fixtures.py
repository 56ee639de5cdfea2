"""Who meets whom, for tournaments on the server and contests in a folder alike.

A *pairing* is two entrants who meet for `Plan.games` matches, with the seats alternating. A
*fixture* is one of those matches, played or not. Entrants are numbers, listed best seed first.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import count, groupby

from attrs import define, frozen

from . import swiss

FORMATS = ("round-robin", "swiss", "knockout", "ladder")
VOID = frozenset({"aborted", "cancelled"})
"""Reasons for which a fixture counts for nothing."""
ABSENT = frozenset({"no_show", "withdrawn"})
"""Reasons for which no match was played. With no winner, both entrants lose."""
TIE_BREAKS = 4
"""How many more matches a level knockout pairing plays, two at a time. Then the seed decides."""

Pair = tuple[int, int | None]


@frozen
class Plan:
    format: str = "round-robin"
    games: int = 2
    rounds: int | None = None
    """Of a Swiss. By default, two more than a knockout would take."""

    def rounds_for(self, entrants: int) -> int | None:
        everyone = entrants - 1 + entrants % 2
        halvings = (entrants - 1).bit_length()
        return {
            "round-robin": everyone,
            "swiss": self.rounds or min(halvings + 2, everyone),
            "knockout": halvings,
        }.get(self.format)


@define
class Fixture:
    number: int
    round: int
    pairing: int
    """These three count from 1."""
    seats: Pair
    """The entrants by seat. A bye has None in seat 1."""
    winner: int | None = None
    """A seat."""
    reason: str | None = None
    """None until it is decided."""
    match: int | None = None

    def points(self, seat: int) -> float:
        if self.winner is not None:
            return float(self.winner == seat)
        return 0 if self.reason is None or self.reason in VOID | ABSENT else 0.5


def next_fixtures(
    plan: Plan,
    entrants: Sequence[int],
    fixtures: Sequence[Fixture],
    withdrawn: Collection[int] = (),
) -> list[Fixture]:
    """What follows `fixtures`: nothing while one is undecided, or when the contest is over.

    A bye comes back decided. The same arguments always give the same result.
    """
    if len(entrants) < 2 or any(fixture.reason is None for fixture in fixtures):
        return []
    book = Book(len(fixtures), max((fixture.pairing for fixture in fixtures), default=0))
    played = max((fixture.round for fixture in fixtures), default=0)
    lead = _leads(fixtures)
    if plan.format == "round-robin":
        rounds = [] if fixtures else _circle(entrants)
        return [
            fixture
            for number, pairs in enumerate(rounds, 1)
            for pair in pairs
            for fixture in book.pairing(number, pair, plan.games)
        ]
    if plan.format == "knockout":
        if tie_breaks := list(_tie_breaks(plan, fixtures, book)):
            return tie_breaks
        pairs = _knockout_pairs(entrants, fixtures, withdrawn)
    else:
        active = [entrant for entrant in entrants if entrant not in withdrawn]
        is_over = played >= (plan.rounds_for(len(entrants)) or 0) or len(active) < 2
        pairs = [] if is_over else _swiss_pairs(active, fixtures)
    return [
        fixture
        for pair in pairs
        for fixture in book.pairing(played + 1, balanced(pair, lead, played), plan.games)
    ]


class Book:
    """It numbers new fixtures and pairings."""

    def __init__(self, fixtures: int, pairings: int) -> None:
        self._fixtures, self._pairings = count(fixtures + 1), count(pairings + 1)

    def pairing(
        self, round_: int, pair: Pair, games: int, number: int | None = None
    ) -> list[Fixture]:
        (first, second), number = pair, number or next(self._pairings)
        if second is None:
            return [
                Fixture(next(self._fixtures), round_, number, pair, 0, "bye") for _ in range(games)
            ]
        return [
            Fixture(next(self._fixtures), round_, number, (second, first) if game % 2 else pair)
            for game in range(games)
        ]


def balanced(pair: Pair, lead: Counter[int], flip: int) -> Pair:
    """The first seat goes to whoever has had it less. `flip` decides between equals."""
    first, second = pair
    if second is None or (lead[first], flip % 2) <= (lead[second], 0):
        return pair
    return second, first


def points_of(fixtures: Iterable[Fixture]) -> dict[int, float]:
    points: dict[int, float] = {}
    for fixture in fixtures:
        for seat, entrant in enumerate(fixture.seats):
            if entrant is not None:
                points[entrant] = points.get(entrant, 0) + fixture.points(seat)
    return points


def pairings_of(fixtures: Iterable[Fixture]) -> list[list[Fixture]]:
    ordered = sorted(fixtures, key=lambda fixture: (fixture.pairing, fixture.number))
    return [list(group) for _, group in groupby(ordered, lambda fixture: fixture.pairing)]


def advancing(
    pairing: Sequence[Fixture], entrants: Sequence[int], withdrawn: Collection[int]
) -> int:
    """Who wins a knockout pairing."""
    points = points_of(pairing)
    return max(points, key=lambda e: (points[e], e not in withdrawn, -entrants.index(e)))


def _leads(fixtures: Iterable[Fixture]) -> Counter[int]:
    """How much more often each entrant has had seat 0 than seat 1."""
    lead: Counter[int] = Counter()
    for first, second in (fixture.seats for fixture in fixtures):
        if second is not None:
            lead[first] += 1
            lead[second] -= 1
    return lead


def _circle(entrants: Sequence[int]) -> Iterator[list[Pair]]:
    """Rounds in which everyone meets everyone, and has seat 0 in half of their pairings."""
    size = len(entrants)
    places = list(range(size + size % 2))
    for _ in places[1:]:
        meetings = (sorted((places[n], places[-1 - n])) for n in range(len(places) // 2))
        yield [
            (entrants[low], entrants[high]) if (low + high) % 2 else (entrants[high], entrants[low])
            for low, high in meetings
            if high < size
        ]
        places.insert(1, places.pop())


def _swiss_pairs(active: Sequence[int], fixtures: Sequence[Fixture]) -> list[Pair]:
    points = points_of(fixtures)
    met = Counter(frozenset(pairing[0].seats) for pairing in pairings_of(fixtures))
    return swiss.pair({entrant: points.get(entrant, 0) for entrant in active}, met)


def _knockout_pairs(
    entrants: Sequence[int], fixtures: Sequence[Fixture], withdrawn: Collection[int]
) -> list[Pair]:
    line: list[int | None]
    if fixtures:
        line = [advancing(pairing, entrants, withdrawn) for pairing in _latest_round(fixtures)]
    else:
        # The best two seeds can meet only in the final, and byes go to the best.
        seeds = [0]
        while len(seeds) < len(entrants):
            seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) - 1 - seed)]
        line = [entrants[seed] if seed < len(entrants) else None for seed in seeds]
    return [(a, b) for a, b in zip(line[::2], line[1::2], strict=False) if a is not None]


def _tie_breaks(plan: Plan, fixtures: Sequence[Fixture], book: Book) -> Iterator[Fixture]:
    for pairing in _latest_round(fixtures):
        last, points = pairing[-1], points_of(pairing)
        first, second = last.seats
        if second is None or points[first] != points[second] or last.reason in ABSENT:
            continue
        if len(pairing) < plan.games + TIE_BREAKS:
            yield from book.pairing(last.round, (second, first), 2, last.pairing)


def _latest_round(fixtures: Sequence[Fixture]) -> list[list[Fixture]]:
    latest = max((fixture.round for fixture in fixtures), default=0)
    return pairings_of(fixture for fixture in fixtures if fixture.round == latest)
