"""Who meets whom, for tournaments on the server and contests in a folder alike.

A *pairing* is two entrants who meet for `Plan.games` matches, with the seats alternating. A
*fixture* is one of those matches, played or not. Entrants are numbers, listed best seed first.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import count, groupby

from attrs import frozen
from msgspec import Struct

from . import swiss

FORMATS = ("round-robin", "swiss", "knockout", "ladder")
VOID = frozenset({"aborted", "cancelled"})
"""Reasons for which a fixture scores nothing, through no fault of its entrants."""
ABSENT = frozenset({"no_show", "withdrawn"})
"""Reasons for which no match was played. With no winner, both entrants lose."""
TIE_BREAKS = 4
"""How many more matches a level knockout pairing plays, two at a time. Then the seed decides."""
FIDE = "fide-2026"
"""Unplayed matches rank as in FIDE's C.07 of 1 March 2026."""
AS_SCORED = "as-scored"
"""Unplayed matches rank as they scored. Contests that ended under this rule keep it."""

Pair = tuple[int, int | None]


@frozen
class Plan:
    format: str = "round-robin"
    games: int = 2
    rounds: int | None = None
    """Of a Swiss. By default, two more than a knockout would take."""
    tie_breaks: str = FIDE

    @property
    def pairs(self) -> int:
        """How many openings a pairing has, but for tie-breaks."""
        return (self.games + 1) // 2

    def opening_number(self, pairing: int, place: int) -> int:
        """For the fixture that has this place in its pairing, from 0. Two in a row share one."""
        pair = place // 2 if place < self.games else self.pairs + (place - self.games) // 2
        return (pairing - 1) * self.pairs + pair

    def rounds_for(self, entrants: int) -> int | None:
        everyone = entrants - 1 + entrants % 2
        halvings = (entrants - 1).bit_length()
        return {
            "round-robin": everyone,
            "swiss": self.rounds or min(halvings + 2, everyone),
            "knockout": halvings,
        }.get(self.format)


class Fixture(Struct, gc=False):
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


class History:
    """Who has been paired with whom. A round robin is paired at once, and needs little of it."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self.fixtures = self.pairings = self.round = 0
        self.rounds: dict[int, dict[int, list[Fixture]]] = defaultdict(dict)
        """The fixtures of each round, by pairing."""
        self.met: swiss.Meetings = defaultdict(dict)
        self.lead: Counter[int] = Counter()
        """How much more often each entrant has had seat 0 than seat 1."""

    def add(self, fixture: Fixture) -> None:
        """Fixtures come in the order of their numbers."""
        self.fixtures, self.round = fixture.number, fixture.round
        self.pairings = max(self.pairings, fixture.pairing)
        if self._plan.format == "round-robin":
            return
        first, second = fixture.seats
        pairing = self.rounds[fixture.round].setdefault(fixture.pairing, [])
        if not pairing:
            self.met[first][second] = self.met[second][first] = self.met[first].get(second, 0) + 1
        pairing.append(fixture)
        if second is not None:
            self.lead[first] += 1
            self.lead[second] -= 1

    def latest_round(self) -> list[list[Fixture]]:
        return list(self.rounds.get(self.round, {}).values())

    def byes(self) -> list[list[Fixture]]:
        """The pairings of the latest round that have one entrant."""
        return [pairing for pairing in self.latest_round() if pairing[0].seats[1] is None]


def next_fixtures(
    plan: Plan,
    entrants: Sequence[int],
    fixtures: Sequence[Fixture],
    withdrawn: Collection[int] = (),
) -> list[Fixture]:
    """What follows `fixtures`: nothing while one is undecided, or when the contest is over."""
    if any(fixture.reason is None for fixture in fixtures):
        return []
    history = History(plan)
    for fixture in fixtures:
        history.add(fixture)
    steps = next_pairings(plan, entrants, history, points_of(fixtures), withdrawn)
    return [fixture for pairing in steps if pairing for fixture in pairing]


def next_pairings(
    plan: Plan,
    entrants: Sequence[int],
    history: History,
    points: Mapping[int, float],
    withdrawn: Collection[int],
) -> Iterator[list[Fixture] | None]:
    """The pairings that follow a history in which all is decided. Each None is a place to pause.

    A bye comes back decided. The same arguments always give the same result. A caller may add
    each pairing to `history` as it comes.
    """
    book, played = Book(history.fixtures, history.pairings), history.round
    if len(entrants) < 2:
        return
    if plan.format == "round-robin":
        for number, meetings in enumerate(() if played else _circle(entrants), 1):
            yield from (book.pairing(number, pair, plan.games) for pair in meetings)
        return
    if plan.format == "knockout":
        latest = history.latest_round()
        if tie_breaks := list(_tie_breaks(plan, latest, book)):
            yield from tie_breaks
            return
        pairs = _knockout_pairs(plan, entrants, latest, withdrawn)
    else:
        active = [entrant for entrant in entrants if entrant not in withdrawn]
        if played >= (plan.rounds_for(len(entrants)) or 0) or len(active) < 2:
            return
        pairs = yield from swiss.pair({e: points.get(e, 0) for e in active}, history.met)
    for pair in pairs:
        yield book.pairing(played + 1, balanced(pair, history.lead, played), plan.games)


class Book:
    """The source of numbers for new fixtures and pairings."""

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
    plan: Plan, pairing: Sequence[Fixture], seeds: Mapping[int, int], withdrawn: Collection[int]
) -> int:
    """Who wins a knockout pairing. Of two who are level, it is not one who then stayed away."""
    wins, last = _wins(pairing), pairing[-1]
    came = _wins([last] if plan.tie_breaks == FIDE and last.reason in ABSENT else [])
    entrants = (entrant for entrant in last.seats if entrant is not None)
    return max(entrants, key=lambda e: (wins.count(e), e in came, e not in withdrawn, -seeds[e]))


def _wins(pairing: Sequence[Fixture]) -> list[int | None]:
    """The winner of each fixture that has one."""
    return [fixture.seats[fixture.winner] for fixture in pairing if fixture.winner is not None]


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


def _knockout_pairs(
    plan: Plan, entrants: Sequence[int], latest: list[list[Fixture]], withdrawn: Collection[int]
) -> list[Pair]:
    line: list[int | None]
    if latest:
        seed_of = {entrant: seed for seed, entrant in enumerate(entrants)}
        line = [advancing(plan, pairing, seed_of, withdrawn) for pairing in latest]
    else:
        # The best two seeds can meet only in the final, and byes go to the best.
        seeds = [0]
        while len(seeds) < len(entrants):
            seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) - 1 - seed)]
        line = [entrants[seed] if seed < len(entrants) else None for seed in seeds]
    return [(a, b) for a, b in zip(line[::2], line[1::2], strict=False) if a is not None]


def _tie_breaks(plan: Plan, latest: list[list[Fixture]], book: Book) -> Iterator[list[Fixture]]:
    for pairing in latest:
        last, wins = pairing[-1], _wins(pairing)
        first, second = last.seats
        if second is None or wins.count(first) != wins.count(second) or last.reason in ABSENT:
            continue
        if len(pairing) < plan.games + TIE_BREAKS:
            yield book.pairing(last.round, (second, first), 2, last.pairing)
