"""Reading a class list for a client that has no reader of its own, such as the page."""

from base64 import b64decode
from functools import partial

from gamelobby.common.files import MIB, Limit, Unreadable
from gamelobby.common.refusals import Refused
from gamelobby.common.steps import Steps
from gamelobby.common.text import harmless, quoted
from gamelobby.contest import classlist
from gamelobby.match.terms import parsed
from gamelobby.replies import ClassListRow, Ok, ReadClassList
from gamelobby.rules import Flag

from ..identity import names
from ..outbox import Check, Work
from .calls import Answer, Call
from .registry import OPERATING, command
from .roster import MOST_NAMES

_UPLOAD = Limit("an upload", MIB, ". Leave out the columns that you do not need")
_ADVICE = classlist.Advice(
    "Say which column has the names", "Say which of these has the names", "choose its encoding"
)
_TIDY = Flag("tidy", False)


@command("upload [TEXT]", OPERATING, organising=True)
def upload(call: Call, text: str | None) -> Ok:
    """Add the next part of a file, in base64, to what this connection holds for classlist or book.
    Without any, forget the file.
    """
    held = call.session.upload or bytearray()
    try:
        part = b64decode((text or "").strip(), validate=True)
        _UPLOAD.check(len(held) + len(part))
    except ValueError:
        raise Refused("bad_argument", "That is not base64.") from None
    except Unreadable as error:
        raise _refusal(error) from None
    held += part
    call.session.upload = held if text else None
    return Ok(message=f"Bytes held: {len(call.session.upload or ()):,}. Try: classlist")


@command("classlist [option=value ...]", OPERATING, organising=True)
def read_class_list(call: Call, options: dict[str, str]) -> Answer:
    """Read the uploaded file as a class list, and say which of its names cannot be had. It takes
    column=, with commas between headings to be joined, encoding= and tidy=yes. No account is
    made, and the file is forgotten.
    """
    options = {name: value.casefold() for name, value in options.items()}
    columns = list(filter(None, options.pop("column", "").split(",")))
    encoding, tidy = options.pop("encoding", None), parsed(_TIDY, options.pop("tidy", "no"))
    if options:
        raise Refused(
            "bad_argument", f"There is no option {quoted(min(options))}.", "help classlist"
        )
    if call.session.upload is None:
        raise Refused("bad_argument", "No file is uploaded.", "upload TEXT")
    data = bytes(call.session.upload)

    def read() -> classlist.ClassList | Unreadable:
        try:
            return classlist.read(data, columns, encoding, tidy, _ADVICE)
        except Unreadable as error:
            return error

    return Check(read, partial(_answer, call))


def _answer(call: Call, listed: classlist.ClassList | Unreadable) -> Answer:
    if isinstance(listed, Unreadable):
        raise _refusal(listed)
    if len(listed.rows) > MOST_NAMES:
        raise _refusal(Unreadable(f"has over {MOST_NAMES:,} names. Split it"))
    call.session.upload = None
    return Work(_vet(call, listed))


def _vet(call: Call, listed: classlist.ClassList) -> Steps[ReadClassList]:
    rows, vetted = [], names.vetted(row.name for row in listed.rows)
    for row, (name, why) in zip(listed.rows, vetted, strict=True):
        problem = row.problem or why or _why_taken(call, name)
        rows.append(ClassListRow(row.line, harmless(name), row.filled, problem))
        yield
    problems = [f"Line {row.line}: {row.problem}" for row in rows if row.problem]
    remarks = list(map(harmless, listed.remarks))
    message = "\n".join([*remarks, *problems, f"Names on the list: {len(rows)}."])
    return ReadClassList(listed.headings, rows, remarks, message=message)


def _why_taken(call: Call, name: str) -> str:
    try:
        call.lobby.admission.check_name_free(name, call.session)
    except Refused as refusal:
        return refusal.cause
    return ""


def _refusal(error: Unreadable) -> Refused:
    return Refused("bad_argument", harmless(f"The list {error}."))
