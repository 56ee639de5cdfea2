"""Reading a record's JSON, within limits that keep the memory of a replay under a gigabyte."""

import json
from pathlib import Path
from typing import Any

from gamelobby.common.files import MIB, Limit, Unreadable, read_bytes
from gamelobby.common.text import quoted

from .exports import FORMAT, FORMAT_KEY
from .verification import BadRecord

DEFAULT_MIB = 24
_VALUES_PER_MIB = 50_000
"""An empty list takes two bytes in the file and about a hundred in memory."""
_DEEPEST = 200
_WAY_OUT = "; if you have the memory, raise it with --max-mib"


def read(path: Path, most_mib: int = DEFAULT_MIB) -> dict[str, Any]:
    try:
        data = read_bytes(path, Limit("a record", most_mib * MIB, _WAY_OUT))
    except Unreadable as error:
        raise BadRecord(f"it {error}") from error
    # One of these marks comes before each key and each value.
    if sum(map(data.count, b"[{,:")) > (most := most_mib * _VALUES_PER_MIB):
        raise BadRecord(f"it has over {most:,} keys and values, the limit for a record{_WAY_OUT}")
    too_deep = BadRecord(f"it is not JSON within the limit of {_DEEPEST} levels of nesting")
    try:
        # Given bytes, it also reads the UTF-16 that a redirection in PowerShell writes.
        document = json.loads(data, object_pairs_hook=_without_repeats)
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        raise BadRecord(f"it is not JSON: {error}") from error
    if _is_too_deep(document):
        raise too_deep
    if not isinstance(document, dict) or type(document.get(FORMAT_KEY)) is not int:
        raise BadRecord("it is not a record from gamelobby export")
    if document[FORMAT_KEY] > FORMAT:
        raise BadRecord(f"it has format {document[FORMAT_KEY]}; upgrade gamelobby to read that")
    return document


def _is_too_deep(document: object) -> bool:
    level = [document]
    for _ in range(_DEEPEST):
        level = [
            inner
            for outer in level
            if isinstance(outer, dict | list)
            for inner in (outer.values() if isinstance(outer, dict) else outer)
        ]
    return any(isinstance(value, dict | list) for value in level)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A reader would believe the first of two values, and the checksums the second."""
    found: dict[str, Any] = {}
    for name, value in pairs:
        if name in found:
            raise BadRecord(f"{quoted(name)} was altered: it is given twice")
        found[name] = value
    return found
