"""Handing in a bot: a student's version, or an organiser's baseline."""

from collections.abc import Callable
from hashlib import sha256
from pathlib import PurePosixPath

from attrs import frozen

from gamelobby.common.archives import check_zip, zipped
from gamelobby.common.files import Unreadable
from gamelobby.common.refusals import Refused
from gamelobby.common.text import harmless, quoted
from gamelobby.contest.course_replies import PART_BYTES, Submitted
from gamelobby.replies import Ok
from gamelobby.rules.hosting import LEVELS

from ..course_records import BASELINE, FilePart, VersionRecord
from ..courses.course import Course
from ..courses.describing import describe_version
from ..courses.settings import Settings
from ..identity import names
from ..journal import AccountRecord
from ..outbox import Check
from .call_kinds import CourseCall
from .calls import Answer, Call
from .registry import OPERATING, command
from .tournaments import admit, check_room

_DAY_MS = 86_400_000


@frozen
class _Packed:
    name: str
    data: bytes
    sha256: str


@command("submit TOURNAMENT [NAME] [late|excused] [bytes=N]", "Courses")
def submit(
    call: CourseCall, number: int, name: str | None, late: str | None, size: int | None
) -> Answer:
    """Hand in the attached files as your bot's next version, and enter the tournament. Once it has
    passed a trial, it plays in place of your last. An organiser can hand in for NAME at any time:
    that counts as on time, or with the word late as a day late. bytes= is the size of all the
    files, by which the server knows that none is missing.
    """
    course = call.courses.to_change(number)
    if name is not None and not call.may_organise:
        raise Refused("not_allowed", "Only an organiser gives a name.", f"submit {number}")
    student = call.player.account if name is None else account_named(call, name)
    if student is None:
        raise Refused("not_allowed", "Only an account can submit.", f"register {call.player.name}")
    # The time of the command counts, however long its files take to check.
    made_ms = call.runtime.now_ms()

    def check() -> None:
        _check_entry(call, course, student, is_organisers=name is not None)
        if name is None:
            _check_time(course, course.entrant_of(student.id), made_ms)

    def keep(packed: _Packed) -> Submitted:
        check()
        entrant = course.entrant_of(student.id)
        earlier = course.versions_of(entrant)
        # So a lost reply costs nothing. One that has failed may have failed by chance.
        if (
            earlier
            and earlier[-1].sha256 == packed.sha256
            and earlier[-1].status in ("waiting", "good")
        ):
            message = f"That is version {earlier[-1].number}, which was handed in before."
            return Submitted(describe_version(course, earlier[-1]), message=message)
        if name is None:
            _check_rate(course.settings, earlier, made_ms, len(packed.data))
        if not course.tournament.has(entrant):
            admit(call, course.tournament, {entrant: _name_of(course, entrant) or student.name})
        version = _store(call, course, entrant, packed, made_ms)
        if name is not None:
            version.lateness = "marked" if late == "late" else "excused"
            call.log_action("submit", f"{number} {student.name}")
        course.save(version)
        remark = " It is late." * bool(course.lateness_of(version))
        message = f"Version {version.number} is kept, and waits for its trial.{remark}"
        return Submitted(describe_version(course, version), message=message)

    check()
    return _with_packed_files(call, course, size, keep)


@command("baseline TOURNAMENT NAME [off] [bytes=N]", OPERATING, organising=True)
def baseline(call: CourseCall, number: int, name: str, off: str | None, size: int | None) -> Answer:
    """Give a hosted tournament a fixed opponent, which every version meets: the house bot easy,
    medium or hard, or else the attached files, which no student can fetch. One of the same name
    is replaced. With off, it is removed.
    """
    course = call.courses.to_change(number)
    name = names.checked(name.removeprefix("house:")).casefold()
    if off is not None:
        if off.casefold() != "off" or name not in course.baselines:
            raise Refused(
                "bad_argument", f"There is no baseline {name} to take off.", f"course {number}"
            )
        call.courses.retire_baseline(course, name)
        call.log_action("baseline off", f"{number} {name}")
        return Ok(message=f"The baseline {name} is removed.")
    course.check_room_for_baselines([name])

    def reply(version: VersionRecord) -> Submitted:
        call.log_action("baseline", f"{number} {name}")
        state = "plays" if version.house else "waits for its trial"
        return Submitted(describe_version(course, version), message=f"The baseline {name} {state}.")

    def keep(packed: _Packed) -> Submitted:
        version = _store(call, course, BASELINE, packed, call.runtime.now_ms())
        version.name, version.lateness = name, "excused"
        course.save(version)
        return reply(version)

    if name not in LEVELS:
        return _with_packed_files(call, course, size, keep)
    if call.session.attached:
        raise Refused("bad_argument", f"{name} is a house bot. Give your own another name.")
    return course.once_loaded(lambda: reply(course.add_house_baseline(name, call.viewer)))


def account_named(call: Call, name: str) -> AccountRecord:
    if (account := call.accounts.named(name)) is None:
        raise Refused(
            "no_such_player", f"There is no account {quoted(name)}.", advice="Check its spelling."
        )
    return account


def _with_packed_files(
    call: Call, course: Course, size: int | None, then: Callable[[_Packed], Ok]
) -> Answer:
    """After a refusal the files are still held, so that they need not be sent again."""
    if not (files := call.session.attached):
        advice = "Use the page, or the program gamelobby submit."
        raise Refused("bad_argument", "No file is attached.", advice=advice)
    if size not in (None, sum(map(len, files.values()))):  # As when a cluster's host has changed.
        raise Refused("stale", "A part of the upload was lost.", advice="Send it again.")

    def pack() -> _Packed | Unreadable:
        try:
            return _packed(files, course.settings)
        except Unreadable as error:
            return error

    def go_on(packed: _Packed | Unreadable) -> Ok:
        if isinstance(packed, Unreadable):
            raise Refused("bad_argument", harmless(f"The submission {packed}."))
        reply, call.session.attached = then(packed), None
        return reply

    return Check(pack, lambda packed: course.once_loaded(lambda: go_on(packed)))


def _packed(files: dict[str, bytes], settings: Settings) -> _Packed:
    settings.upload.check(sum(map(len, files.values())))
    (first, content), *others = files.items()
    data = content if first.lower().endswith(".zip") and not others else zipped(files)
    check_zip(data, settings.unpacked, settings.files)
    name = f"{len(files)} files" if others else PurePosixPath(first).name
    return _Packed(name, data, sha256(data).hexdigest())


def _store(
    call: Call, course: Course, entrant: int, packed: _Packed, made_ms: int
) -> VersionRecord:
    """The version is yet to be saved, in the same commit as its files."""
    version = course.new_version(entrant, packed.name, made_ms, call.viewer)
    version.files, version.size, version.sha256 = version.id, len(packed.data), packed.sha256
    for place, part in enumerate(version.part_ids):
        data = packed.data[place * PART_BYTES : (place + 1) * PART_BYTES]
        call.runtime.store(FilePart(part, data))
    return version


def _name_of(course: Course, entrant: int) -> str | None:
    return found.name if (found := course.tournament.entrants.get(entrant)) else None


def _check_entry(
    call: CourseCall, course: Course, student: AccountRecord, *, is_organisers: bool
) -> None:
    tournament = call.courses.to_change(course.id).tournament
    if tournament.has(course.entrant_of(student.id)):
        return
    if tournament.record.settings["entry"] != "open" and not is_organisers:
        raise Refused(
            "not_allowed", f"Its organiser enrols the entrants of tournament {course.id}."
        )
    check_room(tournament, 1, call.limits.max_entrants)


def _check_time(course: Course, entrant: int, now_ms: int) -> None:
    advice = "Its organiser can give you an extension."
    if (last := course.deadlines_of(entrant)[1]) and now_ms > last:
        which = "late deadline" if course.settings.late_ms else "deadline"
        cause = f"It is too late: the {which} was {course.settings.spell(last)}."
        raise Refused("too_late", cause, advice=advice)
    tournament = course.tournament
    if not (tournament.is_ladder or tournament.status == "open" or course.extension_of(entrant)):
        raise Refused(
            "too_late", f"It is too late: tournament {course.id} has started.", advice=advice
        )


def _check_rate(settings: Settings, earlier: list[VersionRecord], now_ms: int, size: int) -> None:
    recent = [each.made_ms for each in earlier if each.made_ms > now_ms - _DAY_MS]
    if len(recent) >= settings.daily:
        cause = f"Submissions are limited to {settings.daily} in 24 hours."
        again = settings.spell(recent[-settings.daily] + _DAY_MS + 60_000)
        raise Refused("slow_down", cause, advice=f"Try again at {again}.")
    try:
        settings.kept.check(size + sum(each.size for each in earlier))
    except Unreadable as error:
        raise Refused("bad_argument", f"With this one, your total {error}.") from None
