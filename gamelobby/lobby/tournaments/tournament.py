"""A tournament: its entrants and fixtures, and what each change to them must store."""

from collections import Counter
from collections.abc import Callable, Container, Iterator, Sequence
from copy import copy
from typing import Protocol

from attrs import evolve
from msgspec.structs import astuple, replace

from gamelobby.common.refusals import Refused
from gamelobby.common.timers import Timer
from gamelobby.contest import standings
from gamelobby.contest.fixtures import AS_SCORED, FIDE, VOID, Fixture, Plan
from gamelobby.contest.ratings import Rating, rated
from gamelobby.events import TableInfo
from gamelobby.match.records import Record
from gamelobby.match.terms import Terms
from gamelobby.replies import Crosstable, Mark, Ok, Standing, Standings, TournamentInfo

from ..journal import Archive, EntrantRecord, FixtureRecord, TournamentRecord
from ..outbox import Later
from ..runtime import Runtime
from .backlog import Backlog
from .posting import Posting

FIXTURES_A_STEP = 100
_FIXTURES_A_READ = 2_000
_CROSSED = 64
_MOST_FIXTURES = 100_000


class Hosting(Protocol):
    """What a hosted tournament asks of its course."""

    def once_loaded(self, then: Callable[[], Ok | Later]) -> Ok | Later: ...

    def ladder_standings(self) -> list[Standing]: ...

    def marks(self) -> tuple[Mark, ...]: ...

    def names_of_baselines(self) -> dict[int, str]: ...


class Tournament:
    def __init__(
        self,
        record: TournamentRecord,
        runtime: Runtime,
        table_of: Callable[["Tournament", int], TableInfo],
        available: Container[int],
    ) -> None:
        """`table_of` describes the table of a live match."""
        self._table_of = table_of
        self.record, self._journal = record, runtime.store
        self.terms = Terms(record.game, record.options)
        self.is_slow = self.terms.is_slow
        self.is_hosted = "hosted" in record.settings
        self.hosting: Hosting | None = None
        self.seats_at_once = not (self.is_slow or self.is_hosted)
        """Whether its entrants must be here, and free, for their matches."""
        self.attending: Container[int] = available if self.seats_at_once else self
        """Who counts as being here."""
        # A record may name no rule for ties. If it is over, it keeps the ranks that it announced.
        rule = AS_SCORED if self.is_over else FIDE
        settings = record.settings = {"tie_breaks": rule} | record.settings
        self.plan = Plan(
            settings["format"],
            settings["games"],
            settings["rounds"] or None,
            settings["tie_breaks"],
        )
        self.scorebook = standings.Scorebook(self.plan)
        """The sums of `fixtures`."""
        self.entrants: dict[int, EntrantRecord] = {}
        """By player, in the order of their seeds."""
        self.fixtures: list[Fixture] = []
        """Empty for a ladder. Those of one that was over before a restart are read on first use."""
        self.waiting: dict[int, dict[int, list[Fixture]]] = {}
        """Fixtures that are yet to start, under each of their two entrants, by the other."""
        self.live: dict[int, Fixture] = {}
        """By match."""
        self.wake: Callable[[], None] = lambda: None
        """Says that it may be able to go on."""
        self.backlog = Backlog(runtime, lambda: self.wake())
        self.posting = Posting(self._work_out_tables)
        """The standings and the cross-table, which a page asks for together."""
        self._last_read: tuple[int, list[FixtureRecord]] = 0, []

        # What a restart forgets. The times are play time.
        self.timer: tuple[float, Timer] | None = None
        self.awaited_until = 0.0
        """Before this, nobody is a no-show."""
        self.is_interrupted = False
        self.round_in_hand = record.round
        """The latest round, counted from when its pairing begins."""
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
        if self.is_hosted and self.plan.format in ("ladder", "round-robin"):
            return self.status != "stopped"  # Late work may come even when it is over.
        return self.status == "open" or (self.is_ladder and self.is_under_way)

    @property
    def rounds(self) -> int | None:
        return self.plan.rounds_for(max(2, len(self.names)))

    @property
    def takes_latecomers(self) -> bool:
        """Whether it is a Swiss with a round yet to be paired."""
        is_swiss = self.plan.format == "swiss"
        return is_swiss and self.is_under_way and self.round_in_hand < (self.rounds or 0)

    @property
    def is_loaded(self) -> bool:
        return self.is_ladder or len(self.fixtures) >= self.record.fixtures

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

    def __contains__(self, player: object) -> bool:
        return player in self.entrants

    def has(self, player: int) -> bool:
        return player in self.entrants and self.entrants[player].status == "entered"

    def set_status(self, status: str) -> None:
        self.record.status = status
        self._store(self.record)
        self.posting.take_down()

    def set_settings(self, **changes: object) -> None:
        self.record.settings = self.record.settings | changes
        self._store(self.record)
        self.posting.take_down()

    def check_size(self, rounds: int | None, entrants: int) -> None:
        if (fixtures := (rounds or 0) * (entrants // 2) * self.plan.games) > _MOST_FIXTURES:
            raise Refused(
                "server_full",
                f"That is {fixtures:,} matches, over the limit of {_MOST_FIXTURES:,}.",
                advice="" if self.plan.format == "swiss" else "Try a swiss.",
            )

    def enter(self, player: int, name: str) -> None:
        if self.plan.format == "swiss" and self.is_under_way and not self.plan.rounds:
            # The number of rounds was announced, so a larger field must not raise it.
            self.plan = evolve(self.plan, rounds=self.rounds)
            self.set_settings(rounds=self.plan.rounds)
        fresh = EntrantRecord(self.id, player, name, len(self.entrants), "entered")
        self.set_entrant(self.entrants.setdefault(player, fresh), "entered")

    def set_entrant(self, entrant: EntrantRecord, status: str) -> None:
        entrant.status = status
        self._store(entrant)
        self.posting.take_down()

    def draw(self, strength: Callable[[int], float]) -> None:
        """Seed the entrants: the strongest first, and equals as they entered."""
        order = sorted(self.entrants.values(), key=lambda entrant: -strength(entrant.player))
        self.entrants = {entrant.player: entrant for entrant in order}
        for seed, entrant in enumerate(order):
            entrant.seed = seed
            self._store(entrant)

    def fixture_from(self, record: FixtureRecord) -> Fixture:
        fixture = Fixture(*astuple(record)[1:])
        if fixture.reason is None and self.status == "stopped":
            fixture.reason = "cancelled"  # A stop stores its status, and not each of these.
        return fixture

    def read_from(self, first: int, archive: Archive) -> list[FixtureRecord]:
        """Some fixtures to `load`. It runs in the store's thread, where a crowd shares a read."""
        read = self._last_read
        if read[0] != first:
            last = min(first + _FIXTURES_A_READ - 1, self.record.fixtures)
            read = self._last_read = first, archive.fixtures(self.id, first, last)
        if not read[1]:
            raise LookupError(f"Fixture {first} of tournament {self.id} is not in the database.")
        return read[1]

    def load(self, records: Sequence[FixtureRecord]) -> None:
        """Live fixtures are known at once, since their matches may end before the rest is in."""
        undecided = (self.fixture_from(r) for r in records if r.match and r.reason is None)
        live = {fixture.number: fixture for fixture in undecided if fixture.reason is None}
        self.live |= {fixture.match: fixture for fixture in live.values() if fixture.match}

        def add_up() -> Iterator[None]:
            for count, record in enumerate(records, 1):
                self._add(live.get(record.number) or self.fixture_from(record))
                if count % FIXTURES_A_STEP == 0:
                    yield

        self.backlog.add(add_up())

    def draft(self, fixtures: list[Fixture]) -> None:
        """Store new fixtures. A restart reads none beyond the count that `publish` stores."""
        for fixture in fixtures:
            self._add(fixture)
            self._store(FixtureRecord(self.id, *astuple(fixture)))

    def publish(self, first: Fixture, last: Fixture, decided: int) -> None:
        """Make all that was drafted count, in one commit."""
        record = self.record
        record.round, record.fixtures = first.round, last.number
        record.pairings = max(record.pairings, last.pairing)
        record.decided += decided
        self._store(record)

    def take(self, player: int, opponent: int) -> Fixture:
        """The next fixture of two entrants, which no longer waits."""
        fixture = self.waiting[player][opponent].pop(0)
        if not self.waiting[player][opponent]:
            for one, other in ((player, opponent), (opponent, player)):
                del self.waiting[one][other]
                if not self.waiting[one]:
                    del self.waiting[one]
        return fixture

    def place_of(self, fixture: Fixture) -> int:
        """In its pairing, from 0. Only a knockout's tie-breaks make pairings differ in length."""
        if self.plan.format != "knockout":
            return (fixture.number - 1) % self.plan.games
        return self.scorebook.history.rounds[fixture.round][fixture.pairing].index(fixture)

    def started(self, fixture: Fixture, match: int) -> None:
        fixture.match, self.live[match] = match, fixture
        self._save(fixture)

    def decide(self, fixture: Fixture, winner: int | None, reason: str) -> None:
        self._set_result(fixture, winner, reason)
        self.record.decided += 1
        self._save(fixture)
        if self.is_ladder and reason not in VOID:
            self._climb(fixture)

    def settle(self, fixture: Fixture, match: int, winner: int | None, reason: str) -> None:
        """A runner has played it. A hosted ladder lists a fixture only now."""
        fixture.match, record = match, self.record
        if self.is_ladder:
            fixture.winner, fixture.reason = winner, reason
            record.fixtures = record.decided = max(record.fixtures, fixture.number)
            record.round, record.pairings = 1, max(record.pairings, fixture.pairing)
            self._save(fixture)
            return
        first, second = fixture.seats
        assert second is not None
        self.waiting[first][second].sort(key=lambda each: each is not fixture)
        self.decide(self.take(first, second), winner, reason)
        self.wake()

    def amend(self, fixtures: list[Fixture], winner: int | None, reason: str) -> None:
        """Change results that were decided with no match."""
        for fixture in fixtures:
            self._set_result(fixture, winner, reason)
        self._save(*fixtures)

    def call_off(self, player: int, opponent: int) -> None:
        """Cancel what two entrants of a stopped tournament had left, as `fixture_from` would."""
        while opponent in self.waiting.get(player, ()):
            self._set_result(self.take(player, opponent), None, "cancelled")

    def reopen(self, fixtures: Sequence[Fixture]) -> None:
        for fixture in fixtures:
            self._set_result(fixture, None, None)
            fixture.match = None
            self._queue(fixture)
        self.record.decided -= len(fixtures)
        self._save(*fixtures)

    def rating_of(self, player: int) -> Rating:
        """On a ladder."""
        return self.entrants[player].rating or Rating()

    def leaders(self) -> list[str]:
        return [each.name for each in self.rank() if each.rank == 1]

    def rank(self) -> list[Standing]:
        names = self.names
        if not self.is_ladder:
            return self.scorebook.standings(names, self.withdrawn)
        if self.hosting:
            return self.hosting.ladder_standings()
        tallies = {player: self.entrants[player].tally or standings.Tally() for player in names}
        ratings = {player: self.rating_of(player) for player in names}
        return standings.ladder_standings(self.plan, names, tallies, ratings, self.withdrawn)

    def _work_out_tables(self) -> tuple[Standings, Crosstable]:
        live = [self._table_of(self, match) for match in self.live]
        if self.is_ladder:
            marks = self.hosting.marks() if self.hosting else ()
            return Standings(self.describe(), self.rank(), marks), Crosstable([], [], live)
        names = self.names  # Entrants rank by id here, since guests may have had one name in turn.
        rows = self.scorebook.standings({player: str(player) for player in names}, self.withdrawn)
        first = [int(row.name) for row in rows[:_CROSSED]]
        named = [replace(row, name=names[int(row.name)]) for row in rows]
        points = self.scorebook.cross_points(first)
        return Standings(self.describe(), named), Crosstable(
            [names[p] for p in first], points, live
        )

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
            decided=record.fixtures if record.status == "stopped" else record.decided,
            name=record.settings.get("name", ""),
            starts_ms=record.settings.get("starts_ms"),
            weekly=record.settings.get("weekly", False),
            entry="enrolled" if record.settings["entry"] == "enrolled" else "",
            openings=record.settings.get("openings", 0),
            book=len(record.settings.get("book", ())),
            hosted=self.is_hosted,
        )

    def _store(self, record: Record) -> None:
        self.posting.outdate()
        self._journal(record)

    def _add(self, fixture: Fixture) -> None:
        if not self.is_ladder:
            self.fixtures.append(fixture)
            self.scorebook.add(fixture)
        if fixture.reason is None and fixture.match is None:
            self._queue(fixture)

    def _set_result(self, fixture: Fixture, winner: int | None, reason: str | None) -> None:
        is_added_up = fixture.number <= len(self.fixtures)
        if is_added_up:
            self.scorebook.count(fixture, -1)
        fixture.winner, fixture.reason = winner, reason
        if is_added_up:
            self.scorebook.count(fixture)

    def _queue(self, fixture: Fixture) -> None:
        first, second = fixture.seats
        assert second is not None
        queue = self.waiting.setdefault(first, {}).setdefault(second, [])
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
            self._store(FixtureRecord(self.id, *astuple(fixture)))
