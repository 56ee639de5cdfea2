"""One hosted tournament: its students, their deadlines, and their versions.

An *entrant* is a student, or a team under one of its members. The version that plays for an
entrant is their latest good one.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable

from gamelobby.common.refusals import Refused
from gamelobby.contest.standings import Tally
from gamelobby.replies import Mark, Ok, Standing

from ..course_records import BASELINE, CourseGame, MemberRecord, VersionRecord
from ..outbox import Later, Query, Work
from ..runtime import Runtime
from ..tournaments.tournament import Tournament
from .scores import Scores
from .settings import Settings

_GAMES_A_READ = 1000
_MOST_BASELINES = 10


class Course:
    """It is its tournament's `Hosting`."""

    def __init__(self, tournament: Tournament, runtime: Runtime) -> None:
        self.tournament, self._runtime, self.id = tournament, runtime, tournament.id
        self.settings = Settings.stored_in(tournament.record.settings)
        self.versions: dict[int, VersionRecord] = {}
        self.members: dict[int, MemberRecord] = {}
        """By player."""
        self.waiting: dict[int, VersionRecord] = {}
        """The versions that await their trials."""
        self.playing: dict[int, VersionRecord] = {}
        """By entrant."""
        self._of_entrant: dict[int, list[VersionRecord]] = defaultdict(list)
        self.scores = Scores(runtime, tournament.posting.outdate)
        self.is_loaded = False
        self.is_settled = bool(tournament.record.settings.get("is_settled"))
        """Whether a runner has found nothing to play, and nothing has changed since."""
        self.trouble = ""
        """Why a runner has last given up its work."""
        self.last_served = 0
        tournament.hosting = self

    def configure(self, settings: Settings) -> None:
        self.settings = settings
        self.tournament.set_settings(hosted=settings.as_stored())
        self.stir()

    @property
    def is_archived(self) -> bool:
        return bool(self.tournament.record.settings.get("is_archived"))

    @property
    def is_frozen(self) -> bool:
        """Whether it can only be read."""
        return self.is_archived or self.tournament.status == "stopped"

    def stir(self) -> None:
        """There may be something to play."""
        self.is_settled = False
        if self.tournament.record.settings.get("is_settled"):
            self.tournament.set_settings(is_settled=False)

    def once_loaded(self, then: Callable[[], Ok | Later]) -> Ok | Later:
        """Its games are read on first use, so that a start reads no history."""
        if self.is_loaded:
            return then()
        after = next(reversed(self.scores.games), 0)

        def take(games: list[CourseGame]) -> Ok | Later:
            # Another command may have been quicker.
            if not self.is_loaded and after == next(reversed(self.scores.games), 0):
                for game in games:
                    self.scores.add(game)
                self.is_loaded = len(games) < _GAMES_A_READ
            return self.once_fitted(then) if self.is_loaded else self.once_loaded(then)

        return Query(lambda archive: archive.course_games(self.id, after, _GAMES_A_READ), take)

    def once_fitted(self, then: Callable[[], Ok | Later]) -> Ok | Later:
        self.scores.refit(even_for_few=True)
        fitting = self.scores.fitting
        return Work(fitting.work_off(), lambda _: then()) if fitting else then()

    # Versions

    def note(self, version: VersionRecord) -> None:
        """Take in a version that is new, or has a new status."""
        own = self._of_entrant[version.entrant]
        if version.id not in self.versions:
            self.versions[version.id] = version
            own.append(version)
        self.waiting.pop(version.id, None)
        if version.status == "waiting":
            self.waiting[version.id] = version
        if version.entrant != BASELINE:
            self.playing.pop(version.entrant, None)
            if good := next((each for each in reversed(own) if each.status == "good"), None):
                self.playing[version.entrant] = good
        self.tournament.posting.outdate()

    def save(self, version: VersionRecord) -> None:
        self.note(version)
        self._runtime.store(version)
        self.stir()

    def new_version(self, entrant: int, name: str, made_ms: int, sender: int) -> VersionRecord:
        place = self._runtime.fresh_id(), self.id, entrant, len(self.versions_of(entrant)) + 1
        return VersionRecord(*place, name, made_ms, sender, "waiting")

    def check_room_for_baselines(self, names: Iterable[str]) -> None:
        if len({*self.baselines, *names}) > _MOST_BASELINES:
            cause = f"A tournament is limited to {_MOST_BASELINES} baselines."
            raise Refused("bad_argument", cause)

    def add_house_baseline(self, level: str, sender: int) -> VersionRecord:
        if level not in self.baselines:
            version = self.new_version(BASELINE, level, self._runtime.now_ms(), sender)
            version.house, version.status, version.lateness = level, "good", "excused"
            self.save(version)
        return self.baselines[level]

    def versions_of(self, entrant: int) -> list[VersionRecord]:
        return self._of_entrant.get(entrant, [])

    @property
    def baselines(self) -> dict[str, VersionRecord]:
        """Those that play, by name."""
        return {each.name: each for each in self.versions_of(BASELINE) if each.status == "good"}

    def owner_of(self, version: int) -> str:
        if (found := self.versions.get(version)) is None:
            return "house:easy"
        if found.entrant != BASELINE:
            return self.tournament.entrants[found.entrant].name
        return f"house:{found.house}" if found.name == found.house else f"baseline:{found.name}"

    # Students

    def entrant_of(self, player: int) -> int:
        return self.members[player].entrant if player in self.members else player

    def team_of(self, entrant: int) -> list[int]:
        return [p for p, member in self.members.items() if member.entrant == entrant] or [entrant]

    def set_member(self, player: int, entrant: int, until_ms: int | None) -> None:
        number = self.members[player].id if player in self.members else self._runtime.fresh_id()
        self.members[player] = MemberRecord(number, self.id, player, entrant, until_ms)
        self._runtime.store(self.members[player])

    def extension_of(self, entrant: int) -> int | None:
        return self.members[entrant].until_ms if entrant in self.members else None

    def deadlines_of(self, entrant: int) -> tuple[int | None, int | None]:
        """The deadline, and the last moment for late work. An extension moves both."""
        deadline, late = self.settings.deadline_ms, self.settings.late_ms
        grace = late - deadline if late and deadline else 0
        own = max(deadline or 0, self.extension_of(entrant) or 0)
        return (own, own + grace) if own else (None, None)

    def lateness_of(self, version: VersionRecord) -> int:
        deadline = self.deadlines_of(version.entrant)[0] if version.lateness == "timed" else None
        return max(0, version.made_ms - deadline) if deadline else 0

    @property
    def is_closed(self) -> bool:
        """Whether every deadline has passed."""
        lasts = (self.deadlines_of(each)[1] or 0 for each in (BASELINE, *self.members))
        return self.settings.deadline_ms is not None and max(lasts) <= self._runtime.now_ms()

    # As its tournament sees it

    def ladder_standings(self) -> list[Standing]:
        tournament = self.tournament
        ratings = {e: self.scores.rating(version.id) for e, version in self.playing.items()}
        rated = {entrant: rating for entrant, rating in ratings.items() if rating}
        order = sorted(tournament.names, key=lambda e: -rated[e].rating if e in rated else 1e9)
        rows, ranks = [], dict[int | None, int]()
        for place, entrant in enumerate(order, 1):
            rating, tally = rated.get(entrant), self._tally(entrant)
            rows.append(
                Standing(
                    rank=ranks.setdefault(rating.rating if rating else None, place),
                    name=tournament.entrants[entrant].name,
                    points=tally.points,
                    wins=tally.wins,
                    draws=tally.draws,
                    losses=tally.losses,
                    forfeits=tally.forfeits,
                    byes=0,
                    tie_breaks={n: getattr(rating, n, 0) for n in ("rating", "low", "high")},
                    withdrawn=not tournament.has(entrant),
                )
            )
        return rows

    def marks(self) -> tuple[Mark, ...]:
        rated = ((name, self.scores.rating(each.id)) for name, each in self.baselines.items())
        marks = (Mark(name, found.rating, found.low, found.high) for name, found in rated if found)
        return tuple(sorted(marks, key=lambda mark: -mark.rating))

    def names_of_baselines(self) -> dict[int, str]:
        return {-each.id: self.owner_of(each.id) for each in self.versions_of(BASELINE)}

    def _tally(self, entrant: int) -> Tally:
        version = self.playing.get(entrant)
        return self.scores.tally(version.id) if version else Tally()
