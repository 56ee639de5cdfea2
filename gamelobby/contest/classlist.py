"""A class list in CSV, as spreadsheets really save it."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from attrs import evolve, field, frozen

from gamelobby.common.files import Text, Unreadable, decoded
from gamelobby.common.text import quoted, some_of

from .course_sites import (
    Cells,
    Person,
    Site,
    heading_key,
    own_name,
    person_in,
    site_of,
    why_no_student,
)

_DELIMITERS = ",;\t|"
_ROWS_ABOVE_THE_HEADINGS = 20
_MOST_ROWS, _MOST_COLUMNS = 100_000, 16_384
_LONGEST_NAME, _LONGEST_SUFFIX = 24, 10
_MOST_NAMED_AS_SKIPPED = 100
_NO_NAME = "It has no name."
_NO_WESTERN_NAME = re.compile(r"[\0\x80-\x9f]|[^\x00-\x7f]{3}")
"""Whole words of accents are another script, in another code page."""
_NAME_COLUMNS = (
    *(["username"], ["login"], ["account"], ["user"], ["handle"], ["nickname"]),
    *(["name"], ["fullname"], ["studentname"], ["student"], ["player"], ["team"], ["bot"]),
    *(["firstname", "lastname"], ["firstname", "surname"], ["givenname", "familyname"]),
    *(["githubusername"], ["identifier"]),
)
"""The likeliest first. The cells of two columns are joined."""


@frozen
class Row:
    line: int
    name: str
    filled: list[str]
    _width: int
    problem: str = ""

    @property
    def cells(self) -> list[str]:
        """One for each heading, at least."""
        return [*self.filled, *[""] * (self._width - len(self.filled))]


_Line = tuple[int, list[str]]
"""A row's first line, and its cells."""


class _Table(NamedTuple):
    headings: list[str]
    places: list[int]
    """Of the name's parts."""
    above: list[_Line]
    body: list[_Line]


@frozen
class ClassList:
    headings: list[str]
    rows: list[Row]
    remarks: list[str]
    """What was assumed in reading it, and which rows were skipped."""
    site: Site | None = None
    skipped: list[Row] = field(factory=list)
    """The rows that are not a student's own. The `problem` of each says why."""

    def by_heading(self, rows: Iterable[Row]) -> Iterator[Cells]:
        """Of two columns with one heading, the first counts."""
        keys = list(map(heading_key, self.headings))
        for row in rows:
            yield dict(reversed(list(zip(keys, row.filled, strict=False))))


class Advice(NamedTuple):
    """How the user settles a doubt, in the words of the tool that they use."""

    column: str
    column_among: str
    """The headings that were found follow this."""
    encoding: str


def read(
    data: bytes, columns: Sequence[str], encoding: str | None, tidy: bool, advice: Advice
) -> ClassList:
    """Raises Unreadable."""
    remarks: list[str] = []
    text = _text(data, encoding, remarks, advice)
    attempts = [_rows(text, delimiter) for delimiter in _DELIMITERS]
    wanted = [list(map(heading_key, columns))] if columns else _NAME_COLUMNS
    readings = [rows for rows in attempts if rows]
    tables = [table for rows in readings if (table := _below_headings(rows, wanted))]
    is_one_column = all(len(cells) == 1 for rows in readings for _, cells in rows)
    if not tables and is_one_column and None in attempts:
        raise Unreadable("has a quote that is never closed, or text after one")
    if not readings:
        raise Unreadable("has no names")
    if tables:
        headings, places, above, body = max(tables, key=lambda table: len(table.headings))
        is_sure = columns or "name" in heading_key(headings[places[0]])
        if not is_sure and any(len(cells) >= len(headings) for _, cells in above):
            doubt = f"has {quoted(headings[places[0]])} below line {above[-1][0]}"
            raise Unreadable(f"{doubt}, which may be a heading or a name. {advice.column}")
        if above:
            remarks.append(f"Line {above[-1][0]} and all above it are taken for a title.")
    elif is_one_column and not columns:
        headings, places, body = ["name"], [0], readings[0]
        remarks.append("It has no heading such as name, so every line is taken for a name.")
    else:
        widest = max((cells for rows in readings for _, cells in rows[:5]), key=len)
        missing = " and ".join(columns) or "name or username"
        found = some_of(map(quoted, widest))
        raise Unreadable(f"has no column {missing}. {advice.column_among}: {found}")
    if not body:
        raise Unreadable("has no names")
    rows = [_row(line, cells, len(headings), places, tidy) for line, cells in body]
    listed = ClassList(headings, rows, remarks, site_of(headings))
    return _students_of(listed, listed.site, may_name=not columns) if listed.site else listed


def tidied(name: str) -> str:
    words = unicodedata.normalize("NFC", name[:1000]).replace(",", " ").split()
    kept = (c for c in "_".join(words) if c in "_-" or unicodedata.category(c)[0] in "LMN")
    return "".join(kept)[:_LONGEST_NAME]


def _students_of(listed: ClassList, site: Site, may_name: bool) -> ClassList:
    """One row for each student of a course site's export, under a name that can be an account."""
    students, people, skipped = [], [], []
    first_lines: dict[tuple[str, ...], int] = {}
    for row, cells in zip(listed.rows, listed.by_heading(listed.rows), strict=True):
        person = person_in(cells, site)
        ids = list(filter(None, (person.number, *person.logins)))
        first_line = first_lines.setdefault((*ids, *person.full_names), row.line)
        why = why_no_student(cells, site)
        if not why and ids and first_line != row.line:
            why = f"it is the student of line {first_line} again"
        if why:
            skipped.append(evolve(row, problem=why))
            continue
        if may_name and (name := _as_account(own_name(cells, site) or row.name)):
            row = evolve(row, name=name, problem="" if row.problem == _NO_NAME else row.problem)
        students.append(row)
        people.append(person)
    if not students:
        raise Unreadable("has no names")
    remarks = [*listed.remarks, *_on_skipped(skipped)]
    if may_name:
        students = list(_told_apart(students, people))
    return ClassList(listed.headings, students, remarks, site, skipped)


def _on_skipped(rows: list[Row]) -> Iterator[str]:
    for row in rows[:_MOST_NAMED_AS_SKIPPED]:
        label = quoted(next(filter(None, row.filled), ""))
        yield f"Line {row.line}, {label}, is skipped: {row.problem}."
    if len(rows) > _MOST_NAMED_AS_SKIPPED:
        yield f"So are {len(rows) - _MOST_NAMED_AS_SKIPPED:,} more lines."


def _told_apart(rows: list[Row], people: list[Person]) -> Iterator[Row]:
    """Namesakes all get their suffix, so that no name depends on the order of the rows."""
    uses = Counter(row.name.casefold() for row in rows)
    for row, person in zip(rows, people, strict=True):
        name = row.name
        login = _as_account(person.logins[0].partition("@")[0]) if person.logins else ""
        suffix = (_as_account(person.number) or login)[-_LONGEST_SUFFIX:]
        if name and suffix and uses[name.casefold()] > 1:
            name = f"{name[: _LONGEST_NAME - len(suffix) - 1].rstrip('_')}_{suffix}"
        yield evolve(row, name=login if login and _mixes_alphabets(name) else name)


def _as_account(name: str) -> str:
    """An account's name can have no letter that stands for others, as in the Spanish Mª."""
    return tidied(unicodedata.normalize("NFKC", name[:1000]))


def _mixes_alphabets(name: str) -> bool:
    """As "Li, Wei 伟" does, which no account's name may."""
    letters = (c for c in name if unicodedata.category(c) in ("Lu", "Ll", "Lo"))
    return len({unicodedata.name(c, "").startswith("LATIN") for c in letters}) > 1


def _text(data: bytes, encoding: str | None, remarks: list[str], advice: Advice) -> str:
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise Unreadable("is a workbook. Save it as CSV UTF-8")
    text = decoded(data, encoding)
    if text is None or not _is_plausible(text):
        raise Unreadable(
            f"is neither UTF-8 nor Western European. Save it as CSV UTF-8, or {advice.encoding}, "
            "such as cp1251 for Cyrillic, cp1250 for Central European or cp1253 for Greek"
        )
    if doubt := text.doubt(advice.encoding):
        remarks.append(doubt)
    return text.content


def _is_plausible(text: Text) -> bool:
    """A guess that gives unlikely names must not become accounts."""
    if text.guessed in ("cp1252", "latin_1"):
        return not _NO_WESTERN_NAME.search(text.content)
    # Any two bytes are a letter of UTF-16, but a line end or a delimiter is no accident.
    return not text.guessed or any(map(str.isascii, text.content))


def _rows(text: str, delimiter: str) -> list[_Line] | None:
    """Those that are not empty, without empty cells at their ends, each with its first line."""
    lines = io.StringIO(text.rstrip("\x1a"), newline="")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)

    def numbered() -> Iterator[_Line]:
        line = 1
        for row in reader:
            cells = [cell.strip().strip("\u200b\ufeff") for cell in row]
            while cells and not cells[-1]:
                cells.pop()
            if len(cells) > _MOST_COLUMNS:
                raise Unreadable(f"has over {_MOST_COLUMNS:,} columns, the limit for a class list")
            if cells:
                yield line, cells
            line = reader.line_num + 1

    try:
        rows = list(islice(numbered(), _MOST_ROWS + 1))
    except csv.Error:
        return None
    if len(rows) > _MOST_ROWS:
        raise Unreadable(f"has over {_MOST_ROWS:,} rows, the limit for a class list")
    return rows


def _below_headings(rows: list[_Line], wanted: Sequence[list[str]]) -> _Table | None:
    top = [list(map(heading_key, cells)) for _, cells in rows[:_ROWS_ABOVE_THE_HEADINGS]]
    found = [
        (len(keys), -number, -rank, [keys.index(key) for key in choice])
        for number, keys in enumerate(top)
        for rank, choice in enumerate(wanted)
        if all(key in keys for key in choice)
    ]
    if not found:
        return None
    _, number, _, places = max(found)  # A title such as "Team" has fewer cells than the headings.
    headings = rows[-number][1]
    body = [row for row in rows[1 - number :] if row[1] != headings]
    return _Table(headings, places, rows[:-number] if number else [], body)


def _row(line: int, cells: list[str], width: int, places: list[int], tidy: bool) -> Row:
    name = " ".join(filter(None, (cells[place] for place in places if place < len(cells))))
    if tidy or len(places) > 1:
        name = tidied(name) if tidy else name.replace(" ", "_")
    if len(cells) > width:
        return Row(line, name, cells, width, "It has more cells than there are headings.")
    return Row(line, name, cells, width, "" if name else _NO_NAME)
