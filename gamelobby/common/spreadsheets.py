"""CSV that a spreadsheet shows as it was meant, and in which no text becomes a formula."""

import csv
import io
import re
from collections.abc import Iterable

from .text import harmless

_FORMULA = ("=", "+", "-", "@", "\uff1d", "\uff0b", "\uff0d", "\uff20")
_NO_FORMULA = re.compile(r"-([0-9]+([.,][0-9]+)?)?")
"""A negative grade, and Moodle's dash for none, must reach a gradebook as they left it."""


def as_csv(rows: Iterable[Iterable[object]]) -> bytes:
    """With a byte order mark, without which Excel misreads any letter beyond ASCII."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_cell, row) for row in rows)
    return text.getvalue().encode("utf-8-sig", "replace")


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if not isinstance(value, str) or _NO_FORMULA.fullmatch(value):
        return value
    # Where a spreadsheet splits at semicolons, each part may begin a cell.
    parts = harmless(value).split(";")
    return ";".join(f"'{p}" if p.lstrip(' "').startswith(_FORMULA) else p for p in parts)
