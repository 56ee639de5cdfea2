"""Sending a file to the server, a line at a time, and fetching one."""

from base64 import b64decode

from gamelobby.common.files import MIB, Limit, Unreadable
from gamelobby.common.refusals import Refused
from gamelobby.common.text import harmless
from gamelobby.contest.course_replies import PART_BYTES, Part
from gamelobby.replies import Ok

from ..course_records import BASELINE, VersionRecord
from ..courses.settings import LARGEST_MIB
from ..outbox import Query
from .call_kinds import CourseCall
from .calls import Answer, Call
from .registry import command
from .syntax import whole_number

SMALL_FILE = Limit("an upload", MIB, ". Leave out the columns that you do not need")
_RECORDS = Limit("a runner's records", LARGEST_MIB * MIB)
_HELD_BY_ALL = 16 * LARGEST_MIB * MIB
_LONGEST_NAME = 300


@command("upload [TEXT]", "Courses")
def upload(call: CourseCall, text: str | None) -> Ok:
    """Add the next part of a file, in base64, to what this connection holds for another command,
    such as submit or classlist. Without any, forget all that it holds.
    """
    session, limit = call.session, _limit_for(call)
    if not text:
        session.upload, session.attached = None, None
        return Ok(message="Bytes held: 0.")
    try:
        part = b64decode(text.strip(), validate=True)
        limit.check(session.uploaded_bytes + len(part))
    except ValueError:
        raise Refused("bad_argument", "That is not base64.") from None
    except Unreadable as error:
        raise Refused("bad_argument", f"The upload {error}.") from None
    uploaders = call.courses.uploaders
    if session.upload is None and not (session.runner or call.may_organise):
        if sum(each.uploaded_bytes for each in uploaders) > _HELD_BY_ALL:
            cause = "The server holds as many uploads as it can."
            raise Refused("slow_down", cause, advice="Try again in a minute.")
        uploaders.add(session)
    session.upload = session.upload or bytearray()
    session.upload += part
    return Ok(message=f"Bytes held: {session.uploaded_bytes:,}.")


@command("attach TEXT", "Courses")
def attach(call: CourseCall, name: str) -> Ok:
    """Give what you have uploaded a file's name, with / after any folder, for submit. The next
    upload begins another file.
    """
    session, courses = call.session, call.courses.values()
    _limit_for(call)
    attached, most = (
        session.attached or {},
        max((each.settings.files for each in courses), default=0),
    )
    if len(attached) >= most:
        raise Refused("bad_argument", f"A submission here is limited to {most:,} files.")
    if len(name) > _LONGEST_NAME or harmless(name) != name:
        raise Refused("bad_argument", f"A file's name has up to {_LONGEST_NAME} plain characters.")
    attached[name.strip()], session.attached = bytes(session.upload or b""), attached
    session.upload = None
    return Ok(message=f"Files held: {len(attached)}.")


@command("fetch WHAT [part=N]", "Courses", repeatable=True)
def fetch(call: CourseCall, what: str, part: int | None) -> Answer:
    """Get a part of a zip, from part 1 on. WHAT is the id of one of your versions, or grades after
    that command. Organisers and runners can fetch any version.
    """
    index = (1 if part is None else part) - 1
    if what.casefold() == "grades" and (data := call.session.download):
        parts = -(-len(data) // PART_BYTES)
        _check_part(index, parts)
        return Part(data[index * PART_BYTES : (index + 1) * PART_BYTES], parts)
    ids = _own_version(call, whole_number(what) or 0).part_ids
    _check_part(index, len(ids))
    return Query(
        lambda archive: archive.file_parts([ids[index]]),
        lambda found: Part(found[0].data, len(ids)),
    )


def _own_version(call: CourseCall, number: int) -> VersionRecord:
    for course in call.courses.values():
        if (version := course.versions.get(number)) and version.size:
            is_own = version.entrant != BASELINE and version.entrant == course.entrant_of(
                call.viewer
            )
            if is_own or call.may_organise or call.session.runner:
                return version
    raise Refused("not_allowed", "You have no such file to fetch.", "versions TOURNAMENT")


def take_upload(call: Call) -> bytes | None:
    data, call.session.upload = call.session.upload, None
    return None if data is None else bytes(data)


def _check_part(index: int, parts: int) -> None:
    if not 0 <= index < parts:
        raise Refused("bad_argument", f"That file has the parts 1 to {parts}.")


def _limit_for(call: CourseCall) -> Limit:
    if call.session.runner:
        return _RECORDS
    courses = call.courses.values()
    limits = [each.settings.upload for each in courses if not each.is_frozen]
    if call.may_organise:
        return max([SMALL_FILE, *limits], key=lambda limit: limit.size)
    if not limits:
        raise Refused("not_allowed", "No tournament here takes submissions.", "tournaments")
    if call.player.account is None:
        raise Refused("not_allowed", "Only an account can submit.", f"register {call.player.name}")
    return max(limits, key=lambda limit: limit.size)
