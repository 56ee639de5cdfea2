"""All hosted tournaments, and what becomes of each as its work is done."""

from collections.abc import Iterable
from contextlib import suppress
from weakref import WeakSet

from gamelobby.common.refusals import Refused
from gamelobby.common.text import harmless

from ..course_records import BASELINE, FilePartGone, MemberRecord, VersionRecord
from ..identity.ratings import Ratings
from ..identity.sessions import Session, Sessions
from ..runtime import Runtime
from ..tournaments.director import Director
from ..tournaments.news import tell
from ..tournaments.tournament import Tournament
from ..tournaments.tournaments import Tournaments
from .appeals import Appeals
from .course import Course
from .delivery import cleaned
from .describing import summary_of
from .leases import Leases


class Courses(dict[int, Course]):
    """By the id of their tournament."""

    def __init__(
        self,
        runtime: Runtime,
        sessions: Sessions,
        ratings: Ratings,
        tournaments: Tournaments,
        director: Director,
    ) -> None:
        self._runtime, self._sessions, self._ratings = runtime, sessions, ratings
        self._tournaments, self._director = tournaments, director
        self.leases = Leases(runtime, sessions)
        self.appeals = Appeals(runtime, director, self.leases)
        self.uploaders: WeakSet[Session] = WeakSet()
        """The connections that may hold part of a file."""

    def add(self, tournament: Tournament) -> Course:
        self[tournament.id] = Course(tournament, self._runtime)
        return self[tournament.id]

    def restore(self, versions: Iterable[VersionRecord], members: Iterable[MemberRecord]) -> None:
        for tournament in self._tournaments.values():
            if tournament.is_hosted:
                self.add(tournament)
        for version in versions:
            self[version.tournament].note(version)
        for member in members:
            self[member.tournament].members[member.player] = member

    def find(self, number: int) -> Course:
        self._tournaments.find(number)
        if number not in self:
            cause = f"Tournament {number} is not hosted: its entrants play from their own machines."
            raise Refused("not_allowed", cause, f"enter {number}")
        return self[number]

    def to_change(self, number: int) -> Course:
        if (course := self.find(number)).is_frozen:
            state = "is archived" if course.is_archived else "was stopped for good"
            raise Refused("not_allowed", f"Tournament {number} {state}.", "tournaments")
        return course

    def with_work(self) -> list[Course]:
        """A finished course is left unread until something stirs it."""
        return [
            course
            for course in self.values()
            if not course.is_frozen and not (course.tournament.is_over and course.is_settled)
        ]

    def give_verdict(
        self, course: Course, version: VersionRecord, failure: str, detail: str
    ) -> None:
        if version.status != "waiting":
            return  # It was removed during its trial.
        is_students = version.entrant != BASELINE
        before = summary_of(course, version.entrant) if is_students and not failure else ""
        if not (failure or is_students):
            self.retire_baseline(course, version.name)
        version.status = "failed" if failure else "good"
        version.message, version.detail = harmless(failure[:300]), cleaned(detail)
        course.save(version)
        verdict = (
            f"has failed its trial: it {version.message}" if failure else "has passed its trial"
        )
        what = f"Version {version.number}" if is_students else f"The baseline {version.name}"
        told = course.team_of(version.entrant) if is_students else [version.sender]
        tell(self._sessions, course.tournament, told, f"{what} {verdict}.")
        if is_students and not failure:
            self.appeals.replace_version(course, version, before)
            if course.tournament.is_ladder and course.tournament.status == "open":
                self._director.start(course.tournament, self._ratings)

    def retire_baseline(self, course: Course, name: str) -> None:
        if earlier := course.baselines.get(name):
            earlier.status = "removed"
            course.save(earlier)

    def tend(self, course: Course) -> None:
        """A runner has found nothing to do. Past its deadlines, a course starts or ends."""
        tournament = course.tournament
        course.is_settled = not (tournament.backlog or self.leases.has_work(course))
        if course.is_closed and tournament.status == "open" and not course.waiting:
            with suppress(Refused):  # With too few entrants, it stays open for appeals.
                self._director.start(tournament, self._ratings)
                course.stir()
        if not course.is_settled:
            return
        course.scores.refit(even_for_few=True)
        if tournament.is_ladder and tournament.status == "running" and course.is_closed:
            self._director.set_status(tournament, "finished", "is over")
        if tournament.is_over:
            tournament.set_settings(is_settled=True)

    def erase(self, player: int) -> None:
        """An account is deleted, and its submissions go with it."""
        for course in self.values():
            for version in course.versions_of(course.entrant_of(player)):
                if player == version.sender or course.team_of(version.entrant) == [player]:
                    self._runtime.outbox.records += map(FilePartGone, version.part_ids)
                    version.status, version.size = "removed", 0
                    version.name = version.message = version.detail = ""
                    course.save(version)
