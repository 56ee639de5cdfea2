"""A class list in CSV, as spreadsheets really save it."""

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from attrs import frozen

from gamelobby.lobby.wording import Refused, quoted, some_of

_DELIMITERS = ",;\t|"
_ROWS_ABOVE_THE_HEADINGS = 20
_NAME_COLUMNS = (
    *(["username"], ["login"], ["account"], ["user"], ["handle"], ["nickname"]),
    *(["name"], ["fullname"], ["studentname"], ["student"], ["player"], ["team"], ["bot"]),
    *(["firstname", "lastname"], ["firstname", "surname"], ["givenname", "familyname"]),
)
"""The likeliest first. The cells of two columns are joined."""


@frozen
class Row:
    line: int
    name: str
    cells: list[str]
    problem: str = ""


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
    """What was assumed in reading it."""


def read(path: Path, columns: Sequence[str], encoding: str | None, tidy: bool) -> ClassList:
    remarks: list[str] = []
    text = _text(path, encoding, remarks)
    wanted = [list(map(_key, columns))] if columns else _NAME_COLUMNS
    attempts = [_rows(text, delimiter) for delimiter in _DELIMITERS]
    readings = [rows for rows in attempts if rows]
    tables = [table for rows in readings if (table := _below_headings(rows, wanted))]
    is_one_column = all(len(cells) == 1 for rows in readings for _, cells in rows)
    if not tables and is_one_column and None in attempts:
        raise _bad(path, "has a quote that is never closed, or text after one")
    if not readings:
        raise _bad(path, "has no names")
    if tables:
        headings, places, above, body = max(tables, key=lambda table: len(table.headings))
        is_sure = columns or "name" in _key(headings[places[0]])
        if not is_sure and any(len(cells) >= len(headings) for _, cells in above):
            doubt = f"has {quoted(headings[places[0]])} below line {above[-1][0]}"
            raise _bad(path, f"{doubt}, which may be a heading or a name. Give --column")
        if above:
            remarks.append(f"Line {above[-1][0]} and all above it are taken for a title.")
    elif is_one_column and not columns:
        headings, places, body = ["name"], [0], readings[0]
        remarks.append("It has no heading such as name, so every line is taken for a name.")
    else:
        widest = max((cells for rows in readings for _, cells in rows[:5]), key=len)
        missing = " and ".join(columns) or "name or username"
        found = some_of(map(quoted, widest))
        raise _bad(path, f"has no column {missing}. Give --column and one of: {found}")
    if not body:
        raise _bad(path, "has no names")
    people = [_row(line, cells, len(headings), places, tidy) for line, cells in body]
    return ClassList(headings, people, remarks)


def _text(path: Path, encoding: str | None, remarks: list[str]) -> str:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise _bad(path, f"cannot be read: {error.strerror}") from error
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise _bad(path, "is a workbook. Save it as CSV UTF-8")
    try:
        return data.decode(encoding or _unicode_form(data)).removeprefix("\ufeff")
    except LookupError:
        raise _bad(path, f"cannot be read as {encoding}, which is no known encoding") from None
    except UnicodeError:
        if encoding:
            raise _bad(path, f"is not in {encoding}") from None
    # No byte says which of Windows' code pages it is. Whole words of accents are another script.
    text = data.decode("cp1252", "replace")
    if re.search(r"\ufffd|\0|[^\x00-\x7f]{3}", text):
        raise _bad(
            path,
            "is neither UTF-8 nor Western European. Save it as CSV UTF-8, or give --encoding, "
            "such as cp1251 for Cyrillic, cp1250 for Central European or cp1253 for Greek",
        )
    examples = some_of(dict.fromkeys(re.findall(r"\w*[^\x00-\x7f]\w*", text)), 4)
    remarks.append(f"It is read as Windows-1252 ({examples}). If that is wrong, give --encoding.")
    return text


def _unicode_form(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if data[:80].count(0) > len(data[:80]) // 4:
        return "utf-16-le" if data[1:80:2].count(0) > data[:80:2].count(0) else "utf-16-be"
    return "utf-8"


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
            if cells:
                yield line, cells
            line = reader.line_num + 1

    try:
        return list(numbered())
    except csv.Error:
        return None


def _below_headings(rows: list[_Line], wanted: Sequence[list[str]]) -> _Table | None:
    found = [
        (len(cells), -number, -rank, [keys.index(key) for key in choice])
        for number, (_, cells) in enumerate(rows[:_ROWS_ABOVE_THE_HEADINGS])
        for rank, choice in enumerate(wanted)
        if set(choice) <= set(keys := list(map(_key, cells)))
    ]
    if not found:
        return None
    _, number, _, places = max(found)  # A title such as "Team" has fewer cells than the headings.
    headings = rows[-number][1]
    body = [row for row in rows[1 - number :] if row[1] != headings]
    return _Table(headings, places, rows[:-number] if number else [], body)


def _row(line: int, cells: list[str], width: int, places: list[int], tidy: bool) -> Row:
    padded = [*cells, *[""] * (width - len(cells))]
    name = " ".join(filter(None, (padded[place] for place in places)))
    if tidy or len(places) > 1:
        name = _tidied(name) if tidy else name.replace(" ", "_")
    if len(cells) > width:
        return Row(line, name, padded, "It has more cells than there are headings.")
    return Row(line, name, padded, "" if name else "It has no name.")


def _tidied(name: str) -> str:
    words = unicodedata.normalize("NFC", name).replace(",", " ").split()
    kept = (c for c in "_".join(words) if c in "_-" or unicodedata.category(c)[0] in "LMN")
    return "".join(kept)[:24]


def _key(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.casefold())


def _bad(path: Path, cause: str) -> Refused:
    return Refused("bad_argument", f"{path} {cause}.")
