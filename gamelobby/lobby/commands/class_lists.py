"""Reading a class list for a client that has no reader of its own, such as the page."""

from collections.abc import Callable

from gamelobby.common.files import Unreadable
from gamelobby.common.refusals import Refused
from gamelobby.common.steps import Steps
from gamelobby.common.text import harmless, quoted
from gamelobby.contest import classlist
from gamelobby.match.terms import parsed
from gamelobby.replies import ClassListRow, ReadClassList
from gamelobby.rules import Flag

from ..identity import names
from ..outbox import Check, Work
from .call_kinds import OrganiserCall
from .calls import Answer, Call
from .registry import OPERATING, command
from .roster import MOST_NAMES
from .uploads import SMALL_FILE

_ADVICE = classlist.Advice(
    "Say which column has the names", "Say which of these has the names", "choose its encoding"
)
_TIDY = Flag("tidy", False)


@command("classlist [option=value ...]", OPERATING, organising=True)
def read_class_list(call: OrganiserCall, options: dict[str, str]) -> Answer:
    """Read the uploaded file as a class list, and say which of its names cannot be had. It takes
    column=, with commas between headings to be joined, encoding= and tidy=yes. No account is
    made, and the file is forgotten.
    """
    return with_uploaded_list(call, options, lambda listed: Work(_vet(call, listed)))


def with_uploaded_list(
    call: Call, options: dict[str, str], then: Callable[[classlist.ClassList], Answer]
) -> Answer:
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
            SMALL_FILE.check(len(data))
            return classlist.read(data, columns, encoding, tidy, _ADVICE)
        except Unreadable as error:
            return error

    def go_on(listed: classlist.ClassList | Unreadable) -> Answer:
        if isinstance(listed, Unreadable):
            raise _refusal(listed)
        if len(listed.rows) > MOST_NAMES:
            raise _refusal(Unreadable(f"has over {MOST_NAMES:,} names. Split it"))
        call.session.upload = None
        return then(listed)

    return Check(read, go_on)


def _vet(call: OrganiserCall, listed: classlist.ClassList) -> Steps[ReadClassList]:
    rows, vetted = [], names.vetted(row.name for row in listed.rows)
    for row, (name, why) in zip(listed.rows, vetted, strict=True):
        problem = row.problem or why or _why_taken(call, name)
        rows.append(ClassListRow(row.line, harmless(name), row.filled, problem))
        yield
    problems = [f"Line {row.line}: {row.problem}" for row in rows if row.problem]
    remarks = list(map(harmless, listed.remarks))
    message = "\n".join([*remarks, *problems, f"Names on the list: {len(rows)}."])
    return ReadClassList(listed.headings, rows, remarks, message=message)


def _why_taken(call: OrganiserCall, name: str) -> str:
    try:
        call.admission.check_name_free(name, call.session)
    except Refused as refusal:
        return refusal.cause
    return ""


def _refusal(error: Unreadable) -> Refused:
    return Refused("bad_argument", harmless(f"The list {error}."))
