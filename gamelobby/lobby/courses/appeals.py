"""Changing a course that has been played: only what the change touches is played again."""

from collections.abc import Sequence

from attrs import frozen

from gamelobby.contest.fixtures import Book, Fixture

from ..course_records import ChangeRecord, CourseGame, VersionRecord
from ..runtime import Runtime
from ..tournaments.director import Director
from .course import Course
from .describing import summary_of
from .leases import Leases


@frozen
class Appeals:
    """A course's games and fixtures must be in memory, with no backlog."""

    _runtime: Runtime
    _director: Director
    _leases: Leases

    def replace_version(self, course: Course, version: VersionRecord, before: str) -> None:
        """`version` has just taken over, from a standing of `before`."""
        tournament, entrant = course.tournament, version.entrant
        if tournament.status == "open":
            return
        how = "is late work" if version.lateness == "timed" else "was handed in by an organiser"
        if tournament.is_ladder:
            deadline = course.settings.deadline_ms
            if version.lateness != "timed" or (deadline and version.made_ms > deadline):
                self.note(course, entrant, f"Version {version.number} {how}.", before)
        else:
            count = self._reopen(course, self._own_fixtures(course, entrant))
            count += self._add_to_round_robin(course, entrant)
            text = f"Version {version.number} {how}, so {count} games are played for it."
            self.note(course, entrant, text, before)
        self.go_on(course)

    def play_again(self, course: Course, game: CourseGame) -> int:
        """The pair that has this game. The result is how many games that is."""
        pair = list(course.scores.pair(game.seeding))
        entrants = filter(None, (course.versions[version].entrant for version in game.versions))
        listed = " and ".join(str(each.id) for each in pair)
        matches = "Matches" if len(pair) > 1 else "Match"
        for entrant in entrants:
            text = f"{matches} {listed}: played again, with the same opening and dice."
            self.note(course, entrant, text, summary_of(course, entrant))
        if course.tournament.is_ladder or game.fixture is None:
            for each in pair:
                course.scores.strike(each, again=True)
        else:
            fixtures = (
                course.tournament.fixtures[each.fixture - 1] for each in pair if each.fixture
            )
            self._reopen(course, [each for each in fixtures if each.reason])
        self.go_on(course)
        return len(pair)

    def note(self, course: Course, entrant: int, text: str, before: str) -> None:
        runtime = self._runtime
        runtime.store(
            ChangeRecord(runtime.fresh_id(), course.id, entrant, runtime.now_ms(), text, before)
        )

    def go_on(self, course: Course) -> None:
        course.stir()
        if course.tournament.status == "finished":
            self._director.set_status(course.tournament, "running", "has more to play")

    def _own_fixtures(self, course: Course, entrant: int) -> list[Fixture]:
        """In a knockout, earlier rounds have settled who plays now."""
        tournament = course.tournament
        since = tournament.record.round if tournament.plan.format == "knockout" else 0
        return [
            fixture
            for fixture in tournament.fixtures
            if entrant in fixture.seats
            and fixture.reason
            and fixture.round >= since
            and all(each is not None and tournament.has(each) for each in fixture.seats)
        ]

    def _reopen(self, course: Course, fixtures: Sequence[Fixture]) -> int:
        self._leases.revoke_fixtures(course)
        for fixture in fixtures:
            if game := course.scores.games.get(fixture.match or 0):
                course.scores.strike(game, again=False)
        course.tournament.reopen(fixtures)
        return len(fixtures)

    def _add_to_round_robin(self, course: Course, entrant: int) -> int:
        tournament = course.tournament
        if tournament.plan.format != "round-robin" or not tournament.fixtures:
            return 0
        drawn = {each for fixture in tournament.fixtures for each in fixture.seats}
        if entrant in drawn:
            return 0
        book = Book(tournament.record.fixtures, tournament.record.pairings)
        round_ = tournament.fixtures[-1].round + 1
        fixtures = [
            fixture
            for other in tournament.active
            if other in drawn
            for fixture in book.pairing(round_, (entrant, other), tournament.plan.games)
        ]
        if fixtures:
            tournament.draft(fixtures)
            tournament.publish(fixtures[0], fixtures[-1], decided=0)
        return len(fixtures)
