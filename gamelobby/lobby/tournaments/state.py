"""A tournament: its entrants and fixtures, and what each change to them must store."""

from collections import Counter, deque
from collections.abc import Callable, Iterable
from copy import copy

from attrs import astuple
from msgspec.structs import astuple as fields_of

from gamelobby.contest import standings
from gamelobby.contest.fixtures import VOID, Fixture, Plan
from gamelobby.contest.ratings import Rating, rated
from gamelobby.replies import Standing, TournamentInfo

from ..journal import EntrantRecord, FixtureRecord, Record, TournamentRecord
from ..outbox import Timer
from ..terms import Terms


def fixture_from(record: FixtureRecord) -> Fixture:
    return Fixture(*fields_of(record)[1:])


class Tournament:
    def __init__(self, record: TournamentRecord, store: Callable[[Record], None]) -> None:
        self.record, self._journal = record, store
        self._standings: list[Standing] | None = None
        self.terms = Terms(record.game, record.options)
        settings = record.settings
        self.plan = Plan(settings["format"], settings["games"], settings["rounds"] or None)
        self.entrants: dict[int, EntrantRecord] = {}
        """By player, in the order of their seeds."""
        self.fixtures: list[Fixture] = []
        """Empty for a ladder. Those of one that was over before a restart are read on first use."""
        self.waiting: dict[int, dict[int, deque[Fixture]]] = {}
        """Fixtures that are yet to start, under each of their two entrants, by the other."""
        self.live: dict[int, Fixture] = {}
        """By match."""
        self.wake: Callable[[], None] = lambda: None
        """Says that it may be able to go on."""

        # What a restart forgets. The times are play time.
        self.timer: tuple[float, Timer] | None = None
        self.awaited_until = 0.0
        """Before this, nobody is a no-show."""
        self.is_interrupted = False
        self.away_since: dict[int, float] = {}
        self.free_since: dict[int, float] = {}
        self.last_opponent: dict[int, int] = {}
        self.meetings: Counter[frozenset[int]] = Counter()

    @property
    def id(self) -> int:
        return self.record.id

    @property
    def status(self) -> str:
        return self.record.status

    @property
    def is_ladder(self) -> bool:
        return self.plan.format == "ladder"

    @property
    def is_under_way(self) -> bool:
        return self.status in ("running", "paused")

    @property
    def is_over(self) -> bool:
        return self.status in ("finished", "stopped")

    @property
    def takes_entries(self) -> bool:
        return self.status == "open" or (self.is_ladder and self.is_under_way)

    @property
    def is_loaded(self) -> bool:
        return self.is_ladder or len(self.fixtures) == self.record.fixtures

    @property
    def names(self) -> dict[int, str]:
        """Of all who are in the standings."""
        return {e.player: e.name for e in self.entrants.values() if e.status != "left"}

    @property
    def active(self) -> list[int]:
        return [e.player for e in self.entrants.values() if e.status == "entered"]

    @property
    def withdrawn(self) -> set[int]:
        return {e.player for e in self.entrants.values() if e.status == "withdrawn"}

    def has(self, player: int) -> bool:
        return player in self.entrants and self.entrants[player].status == "entered"

    def set_status(self, status: str) -> None:
        self.record.status = status
        self._store(self.record)

    def enter(self, player: int, name: str) -> None:
        fresh = EntrantRecord(self.id, player, name, len(self.entrants), "entered")
        self.set_entrant(self.entrants.setdefault(player, fresh), "entered")

    def set_entrant(self, entrant: EntrantRecord, status: str) -> None:
        entrant.status = status
        self._store(entrant)

    def draw(self, strength: Callable[[int], float]) -> None:
        """Seed the entrants: the strongest first, and equals as they entered."""
        order = sorted(self.entrants.values(), key=lambda entrant: -strength(entrant.player))
        self.entrants = {entrant.player: entrant for entrant in order}
        for seed, entrant in enumerate(order):
            entrant.seed = seed
            self._store(entrant)

    def load(self, fixtures: Iterable[Fixture]) -> None:
        for fixture in fixtures:
            if not self.is_ladder:
                self.fixtures.append(fixture)
            if fixture.reason is None and fixture.match is not None:
                self.live[fixture.match] = fixture
            elif fixture.reason is None:
                self._queue(fixture)

    def schedule(self, fixtures: list[Fixture]) -> None:
        self.load(fixtures)
        record = self.record
        record.round = fixtures[0].round
        record.fixtures += len(fixtures)
        record.pairings = max(record.pairings, *(fixture.pairing for fixture in fixtures))
        record.decided += sum(fixture.reason is not None for fixture in fixtures)
        self._save(*fixtures)

    def take(self, player: int, opponent: int) -> Fixture:
        """The next fixture of two entrants, which no longer waits."""
        fixture = self.waiting[player][opponent].popleft()
        if not self.waiting[player][opponent]:
            for one, other in ((player, opponent), (opponent, player)):
                del self.waiting[one][other]
                if not self.waiting[one]:
                    del self.waiting[one]
        return fixture

    def started(self, fixture: Fixture, match: int) -> None:
        fixture.match, self.live[match] = match, fixture
        self._save(fixture)

    def decide(self, fixture: Fixture, winner: int | None, reason: str) -> None:
        fixture.winner, fixture.reason = winner, reason
        self.record.decided += 1
        self._save(fixture)
        if self.is_ladder and reason not in VOID:
            self._climb(fixture)

    def reopen(self, fixtures: list[Fixture]) -> None:
        for fixture in fixtures:
            fixture.winner = fixture.reason = fixture.match = None
            self._queue(fixture)
        self.record.decided -= len(fixtures)
        self._save(*fixtures)

    def rating_of(self, player: int) -> Rating:
        """On a ladder."""
        return self.entrants[player].rating or Rating()

    def standings(self) -> list[Standing]:
        """Kept until something changes, since everyone asks at once when a tournament ends."""
        if self._standings is None:
            self._standings = self._rank()
        return self._standings

    def _rank(self) -> list[Standing]:
        names = self.names
        if not self.is_ladder:
            return standings.standings(self.plan, names, self.fixtures, self.withdrawn)
        tallies = {player: self.entrants[player].tally or standings.Tally() for player in names}
        ratings = {player: self.rating_of(player) for player in names}
        return standings.ladder_standings(names, tallies, ratings, self.withdrawn)

    def describe(self) -> TournamentInfo:
        record, entrants = self.record, len(self.names)
        return TournamentInfo(
            tournament=record.id,
            format=self.plan.format,
            game=record.game,
            options=record.options,
            games=self.plan.games,
            status=record.status,
            entrants=entrants,
            round=record.round,
            rounds=self.plan.rounds_for(max(2, entrants)),
            fixtures=record.fixtures,
            decided=record.decided,
        )

    def _store(self, record: Record) -> None:
        self._standings = None
        self._journal(record)

    def _queue(self, fixture: Fixture) -> None:
        first, second = fixture.seats
        assert second is not None
        queue = self.waiting.setdefault(first, {}).setdefault(second, deque())
        self.waiting.setdefault(second, {})[first] = queue
        queue.append(fixture)

    def _climb(self, fixture: Fixture) -> None:
        players = [player for player in fixture.seats if player is not None]
        ratings = rated(self.rating_of(players[0]), self.rating_of(players[1]), fixture.winner)
        for seat, entrant in enumerate(self.entrants[player] for player in players):
            # A new tally, since the store's thread may be reading the old one.
            entrant.tally, entrant.rating = copy(entrant.tally or standings.Tally()), ratings[seat]
            entrant.tally.add(fixture, seat)
            self._store(entrant)

    def _save(self, *fixtures: Fixture) -> None:
        self._store(self.record)
        for fixture in fixtures:
            self._store(FixtureRecord(self.id, *astuple(fixture, recurse=False)))
