"""The class lists that course sites export: how each is known, and what its rows mean."""

import re
from collections.abc import Mapping
from enum import Enum

from attrs import frozen

Cells = Mapping[str, str]
"""A row, by the `heading_key` of each column."""

_LOGINS = (
    *("username", "login", "sisloginid", "githubusername", "emailaddress", "email", "mail"),
    *("sisuserid", "studentid", "idnumber", "rosteridentifier"),
)
_FIRST_NAMES, _LAST_NAMES = ("firstname", "givenname"), ("lastname", "surname", "familyname")
_WHOLE_NAMES = ("fullname", "studentname", "student", "name")
_TEAMS = ("team", "teamname", "group", "groupname")
_LABELS = ("date", "points", "pointspossible", "classaverage", "overallaverage", "average", "total")
_SECONDS = {"sec": 1, "min": 60, "hour": 3600, "day": 86_400, "year": 365 * 86_400}
_SPAN = re.compile(rf"([0-9]{{1,4}}) ({'|'.join(_SECONDS)})s? ")
_LATE = re.compile(rf"\b(?:{_SPAN.pattern}){{1,2}}late\b")


class Site(Enum):
    CANVAS = "Canvas"
    MOODLE_WORKSHEET = "a Moodle grading worksheet"
    BLACKBOARD = "Blackboard"
    GITHUB = "GitHub Classroom"
    NAMES_AND_MAIL = "Moodle or Google Classroom"
    """Moodle's gradebook and participants, and Google's grades, have the same columns."""


_HEADINGS = {
    Site.CANVAS: ("student id section", "lastname firstname id section"),
    Site.MOODLE_WORKSHEET: ("identifier status grade",),
    Site.BLACKBOARD: ("lastname firstname username studentid", "lastname username lastaccess"),
    Site.GITHUB: ("identifier githubusername", "rosteridentifier githubusername"),
    Site.NAMES_AND_MAIL: ("firstname lastname emailaddress", "firstname surname emailaddress"),
}


@frozen
class Identity:
    """What the name of a hand-in's file says of its student."""

    full_name: str = ""
    login: str = ""
    site: Site | None = None
    number: str = ""
    """By which `site` knows the student."""


@frozen
class Person:
    """What a row of a class list says of its student."""

    full_names: list[str]
    """In each order in which a site may write them."""
    logins: list[str]
    number: str
    team: str


def heading_key(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.casefold())


def site_of(headings: list[str]) -> Site | None:
    keys = set(map(heading_key, headings))
    fitting = (s for s, kinds in _HEADINGS.items() if any(keys >= set(k.split()) for k in kinds))
    return next(fitting, None)


def person_in(cells: Cells, site: Site | None) -> Person:
    first, last = _first_of(cells, _FIRST_NAMES), _first_of(cells, _LAST_NAMES)
    full_names = [f"{first} {last}".strip(), f"{last} {first}".strip()]
    logins = [cells.get(key, "") for key in _LOGINS]
    wholes = [_first_of(cells, _WHOLE_NAMES)]
    if site is Site.GITHUB:
        wholes.append(identifier := _first_of(cells, ("identifier", "rosteridentifier")))
        logins.append(identifier)
    for whole in wholes:
        last, _, first = whole.partition(",")
        full_names += [whole, f"{first} {last}".strip()]
    number = ""
    if site is Site.CANVAS:
        number = cells.get("id", "").removesuffix(".0")  # pandas saves 21 so, beside an empty cell.
    elif site is Site.MOODLE_WORKSHEET:
        number = re.sub(r"\D", "", cells.get("identifier", ""))  # It reads "Participant 501".
    team = _first_of(cells, _TEAMS)
    return Person(list(filter(None, full_names)), list(filter(None, logins)), number, team)


def own_name(cells: Cells, site: Site) -> str:
    """The student's name, where the usual headings mislead. Otherwise it is empty."""
    if site is not Site.GITHUB:
        return ""
    # GitHub's column "name" is the profile's, which is often empty or a nickname.
    name = _first_of(cells, ("identifier", "rosteridentifier", "githubusername"))
    return name.partition("@")[0]


def why_no_student(cells: Cells, site: Site) -> str:
    """What the row is instead, if it is not a person."""
    person = person_in(cells, site)
    names = set(map(heading_key, person.full_names))
    if not (person.number or person.logins) and names <= set(_LABELS):
        return "it describes the assignments, and is not a person"
    is_test = names & {"teststudent", "studenttest"} and not cells.get("sisuserid")
    if site is Site.CANVAS and is_test:
        return "it is Canvas's test student, and not a person"
    if site is Site.BLACKBOARD and cells.get("username", "").casefold().endswith("_previewuser"):
        return "it is Blackboard's preview user, and not a person"
    return ""


def lateness_in(cells: Cells) -> int:
    """In ms, from a Moodle worksheet's "Submitted for grading - 2 days 3 hours late"."""
    late = _LATE.search(cells.get("status", ""))
    spans = _SPAN.findall(late[0]) if late else []
    return 1000 * sum(int(number) * _SECONDS[unit] for number, unit in spans)


def says_who(heading: str) -> bool:
    """Whether a site knows a student by this column, which no grade may then overwrite."""
    names = *_FIRST_NAMES, *_LAST_NAMES, *_WHOLE_NAMES
    return heading_key(heading) in (*names, *_LOGINS, *_TEAMS, "id", "identifier", "section")


def _first_of(cells: Cells, keys: tuple[str, ...]) -> str:
    return next(filter(None, map(cells.get, keys)), "")
