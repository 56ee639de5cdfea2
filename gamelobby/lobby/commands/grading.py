"""The points of a hosted tournament, and its grades."""

from collections.abc import Iterator
from functools import partial
from zipfile import ZIP_DEFLATED

from msgspec.structs import replace

from gamelobby.common.archives import zipped
from gamelobby.common.refusals import Refused
from gamelobby.common.text import quoted
from gamelobby.contest.classlist import ClassList
from gamelobby.contest.course_replies import PART_BYTES, Graded
from gamelobby.contest.grading import grade, parse_scheme
from gamelobby.replies import Ok
from gamelobby.rules.hosting import LEVELS

from ..course_records import ChangeRecord
from ..courses.course import Course
from ..courses.marking import Marking, evidence_of
from ..outbox import Check, Query, Work
from .call_kinds import CourseCall
from .calls import Answer, Call
from .class_lists import with_uploaded_list
from .registry import OPERATING, command
from .tournaments import when_ready

_EXAMPLE = "60 for 70% against medium; 40 for rank; -10% for each day late"


@command("points TOURNAMENT TEXT", OPERATING, organising=True, repeatable=True)
def points(call: CourseCall, number: int, text: str) -> Ok:
    """Say what earns points in a hosted tournament, such as: 60 for 70% against medium; 40 for
    rank; -10% for each day late. A house bot that it names becomes a baseline.
    """
    course, scheme = call.courses.to_change(number), parse_scheme(text)
    own = {version.name for version in course.waiting.values()} | course.baselines.keys()
    if unknown := [name for name in scheme.baselines if name not in own and name not in LEVELS]:
        cause = f"Tournament {number} has no baseline {quoted(unknown[0])}."
        raise Refused("bad_argument", cause, f"course {number}")
    course.check_room_for_baselines(scheme.baselines)
    for level in (name for name in scheme.baselines if name in LEVELS):
        course.add_house_baseline(level, call.viewer)
    course.configure(replace(course.settings, points=str(scheme)))
    call.log_action("points", number)
    return Ok(message=f"Tournament {number} gives up to {scheme.total:f} points: {scheme}")


@command("grades TOURNAMENT [option=value ...]", OPERATING, organising=True)
def grades(call: CourseCall, number: int, options: dict[str, str]) -> Answer:
    """Work out a hosted tournament's grades and feedback as they stand, for fetch. If you have
    uploaded a class list, the grades follow its rows and keep its columns; the options are those
    of classlist.
    """
    course = call.courses.find(number)
    if not course.settings.points:
        cause = f"Tournament {number} gives no points yet."
        raise Refused("too_soon", cause, f"points {number} {_EXAMPLE}")

    def begin(listed: ClassList | None) -> Answer:
        def mark(changes: list[ChangeRecord]) -> Answer:
            marking = Marking(course, changes, call.players.name_of)
            return _mark_next(call, course, marking, marking.entrants(), listed)

        changes = Query(lambda archive: archive.changes(number), mark)
        return when_ready(course.tournament, lambda: course.once_fitted(lambda: changes))

    return begin(None) if call.session.upload is None else with_uploaded_list(call, options, begin)


def _mark_next(
    call: Call, course: Course, marking: Marking, entrants: Iterator[int], listed: ClassList | None
) -> Answer:
    """One entrant at a time, so that no move waits for a whole class to be read."""
    if (entrant := next(entrants, None)) is None:
        return _pack(call, course, marking, listed)
    losses, rules_of = marking.telling_losses(entrant), call.menu.games.at_version
    return Query(
        partial(evidence_of, losses),
        lambda evidence: Work(
            marking.add(entrant, losses, evidence, rules_of),
            lambda _: _mark_next(call, course, marking, entrants, listed),
        ),
    )


def _pack(call: Call, course: Course, marking: Marking, listed: ClassList | None) -> Answer:
    info, scheme = course.tournament.describe(), parse_scheme(course.settings.points)
    is_final = course.is_frozen or (course.is_settled and course.tournament.is_over)

    def work() -> tuple[bytes, list[str]]:
        given = grade(info.name or f"Tournament {course.id}", scheme, marking.students, listed)
        return zipped(given.files, ZIP_DEFLATED), list(given.notes)

    def reply(made: tuple[bytes, list[str]]) -> Graded:
        call.session.download, remarks = made
        if not is_final:
            remarks.insert(0, "The tournament is not over, so these grades may still change.")
        call.log_action("grades", course.id)
        how = f"To save the files, use the page, or the program: gamelobby grades {course.id}"
        message = "\n".join([*remarks, how])
        return Graded(-(-len(made[0]) // PART_BYTES), remarks, message=message)

    return Check(work, reply)
