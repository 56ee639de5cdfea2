"""Which row of a class list is whose. A doubt is reported, and never settled by a guess."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from attrs import frozen

from gamelobby.common.text import some_of
from gamelobby.contest.classlist import ClassList, tidied
from gamelobby.contest.course_sites import Site, person_in

from .students import Student

_EVIDENCE = ("stated", "number", "row name", "login", "mailbox", "full name", "team")
"""The strongest first."""
_Key = tuple[str, str]
"""A kind of evidence, and its value."""


@frozen
class Joined:
    students: dict[int, int]
    """By a row's line, the place of its student in the sequence that was given."""
    strays: dict[int, str]
    """By place, why a student joins no row."""
    in_doubt: set[int]
    """The lines of the rows that may be a stray's."""


def join(students: Sequence[Student], listed: ClassList) -> Joined:
    lines = _lines_by_key(listed)
    prefix = _repository_prefix(students, lines) if listed.site is Site.GITHUB else ""
    claims: dict[int, list[tuple[int, int]]] = defaultdict(list)
    strays, in_doubt = {}, set()
    for place, student in enumerate(students):
        key = next((key for key in _keys_of(student, listed.site, prefix) if key in lines), None)
        if key is None:
            number = student.identity.number if student.identity.site is listed.site else ""
            strays[place] = f"no row has the number {number}" if number else "no row has that name"
        elif len(lines[key]) > 1 and key[0] != "team":
            strays[place] = f"lines {some_of(map(str, lines[key]))} all fit it"
            in_doubt.update(lines[key])
        else:
            for line in lines[key]:
                claims[line].append((_EVIDENCE.index(key[0]), place))
    joined: dict[int, int] = {}
    outdone: dict[int, str] = {}
    for line, claimed in claims.items():
        (strength, best), *others = sorted(claimed)
        if others and others[0][0] == strength:
            in_doubt.add(line)
        else:
            joined[line] = best
        if others:
            rivals = some_of(students[place].name for _, place in claimed)
            outdone |= {place: f"line {line} fits each of {rivals}" for _, place in claimed}
    placed = set(joined.values())
    strays |= {place: why for place, why in outdone.items() if place not in placed}
    return Joined(joined, strays, in_doubt - joined.keys())


def _lines_by_key(listed: ClassList) -> dict[_Key, list[int]]:
    lines = defaultdict(list)
    for row, cells in zip(listed.rows, listed.by_heading(listed.rows), strict=True):
        person = person_in(cells, listed.site)
        keys = {
            ("stated", _folded(cells.get("handin", ""))),
            ("number", person.number),
            *(("row name", _folded(name)) for name in (row.name, tidied(row.name))),
            *(("login", _folded(login)) for login in person.logins),
            *(("mailbox", _folded(login.partition("@")[0])) for login in person.logins),
            *(("full name", _letters(name)) for name in (*person.full_names, row.name)),
            ("team", _letters(person.team)),
        }
        for key in keys:
            if key[1]:
                lines[key].append(row.line)
    return lines


def _keys_of(student: Student, site: Site | None, prefix: str) -> Iterator[_Key]:
    identity, name = student.identity, _folded(student.name)
    yield "stated", name
    if identity.number and identity.site is site:
        # A namesake who has left the course must not be taken for the one who stayed.
        yield "number", identity.number
    elif identity.full_name:
        yield "full name", _letters(identity.full_name)
    if not identity.full_name or identity.login:
        login = _folded(identity.login) or name.removeprefix(prefix)
        yield from ((kind, login) for kind in ("row name", "login", "mailbox"))
    if not identity.full_name:
        yield "full name", _letters(name)
    yield "team", _letters(identity.full_name or name.removeprefix(prefix))


def _repository_prefix(students: Sequence[Student], lines: dict[_Key, list[int]]) -> str:
    """GitHub Classroom calls a repository ASSIGNMENT-USER, and either part may have dashes."""
    prefixes = Counter(
        name[:cut]
        for name in (_folded(student.name) for student in students)
        for cut in (0, *(place + 1 for place, letter in enumerate(name) if letter == "-"))
        if ("login", name[cut:]) in lines or ("team", _letters(name[cut:])) in lines
    )
    return max(prefixes, key=lambda prefix: (prefixes[prefix], -len(prefix)), default="")


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def _letters(text: str) -> str:
    return "".join(c for c in _folded(text) if unicodedata.category(c)[0] in "LMN")
