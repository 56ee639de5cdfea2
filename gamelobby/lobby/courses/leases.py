"""Which runner plays what. A lease lives only in memory: after a restart, its work is due again.

A result counts only with its lease, which it ends. So each pairing counts once.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import chain

from attrs import define, frozen

from gamelobby.common.refusals import Refused

from ..identity.credentials import GUEST_TOKEN_LETTERS, make_token
from ..identity.sessions import Session, Sessions
from ..runtime import Runtime
from . import work
from .course import Course
from .work import Task

LEASE_SECONDS = 30
_TRIES_IN_A_ROW, _REST_SECONDS = 3, 60


@define(eq=False)
class Lease:
    id: str
    course: Course
    task: Task
    session: Session
    until: float
    is_retry: bool


@frozen
class Spar:
    """A student waits at a table for their own bot."""

    course: Course
    version: int
    table: int


class Leases:
    def __init__(self, runtime: Runtime, sessions: Sessions) -> None:
        self._runtime, self._sessions = runtime, sessions
        self._held: dict[str, Lease] = {}
        self.tests: list[tuple[Course, Task]] = []
        """Test matches that have been asked for. A restart forgets them."""
        self.spars: list[Spar] = []
        self._failures: Counter[tuple[int, tuple[int, int]]] = Counter()
        """By course and pair of versions, since their last success."""
        self._resting: dict[tuple[int, tuple[int, int]], float] = {}

    def under_way(self, course: Course) -> list[Task]:
        now = self._runtime.play_time()
        for lease in list(self._held.values()):
            if lease.until < now or self._sessions.get(lease.session.id) is not lease.session:
                del self._held[lease.id]
        return [lease.task for lease in self._held.values() if lease.course is course]

    def grant(self, session: Session, courses: list[Course]) -> Lease | None:
        """Trials come first, then tests, then the games of the course with fewest under way."""
        held = {course: self.under_way(course) for course in courses}
        taken = {(course, task.seeding) for course, tasks in held.items() for task in tasks}
        now = self._runtime.play_time()
        due = chain(
            ((course, task) for course in courses for task in work.trials(course)),
            (test for test in self.tests if test[0] in held),
            self._games(held),
        )
        for course, task in due:
            key = course.id, task.versions
            if (course, task.seeding) not in taken and self._resting.get(key, 0) <= now:
                name = make_token(self._runtime.environment.random_bytes(GUEST_TOKEN_LETTERS))
                until, is_retry = now + LEASE_SECONDS, key in self._failures
                self._held[name] = Lease(name, course, task, session, until, is_retry)
                return self._held[name]
        return None

    def has_work(self, course: Course) -> bool:
        tests = (task for each, task in self.tests if each is course)
        due = chain(work.trials(course), tests, work.games(course, (), self._runtime.fresh_id))
        return bool(self.under_way(course) or next(due, None) or course.tournament.waiting)

    def find(self, session: Session, name: str) -> Lease:
        """It is renewed. Raises Refused."""
        lease = self._held.get(name)
        if lease is None or lease.session is not session:
            raise Refused("stale", "That lease has ended.", "lease")
        lease.until = self._runtime.play_time() + LEASE_SECONDS
        return lease

    def fulfil(self, lease: Lease) -> None:
        del self._held[lease.id]
        self.tests = [test for test in self.tests if test[1] is not lease.task]
        if self._failures.pop((lease.course.id, lease.task.versions), None):
            lease.course.trouble = ""

    def fail(self, lease: Lease, cause: str) -> None:
        """What fails again and again waits a while, so that it holds up nothing else."""
        del self._held[lease.id]
        key, lease.course.trouble = (lease.course.id, lease.task.versions), cause
        self._failures[key] += 1
        if self._failures[key] >= _TRIES_IN_A_ROW:
            self._resting[key] = self._runtime.play_time() + _REST_SECONDS

    def revoke_fixtures(self, course: Course) -> None:
        """Their fixtures, or the versions that should play them, have changed."""
        for lease in list(self._held.values()):
            if lease.course is course and lease.task.fixtures:
                del self._held[lease.id]

    def _games(self, held: dict[Course, list[Task]]) -> Iterator[tuple[Course, Task]]:
        for course in sorted(held, key=lambda each: (len(held[each]), each.last_served)):
            if course.tournament.status != "paused":
                course.last_served = self._runtime.fresh_id()
                for task in work.games(course, held[course], self._runtime.fresh_id):
                    yield course, task
