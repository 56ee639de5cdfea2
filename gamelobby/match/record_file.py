"""Reading records' JSON, within limits that keep the memory of a replay under a gigabyte."""

import codecs
import io
import json
import os
from collections.abc import Generator, Iterator
from itertools import islice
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
SUFFIXES_OF_LINES = (".jsonl", ".ndjson")


class NotARecord(BadRecord):
    """It is sound JSON of some other kind."""


def read(path: Path, most_mib: int = DEFAULT_MIB) -> dict[str, Any]:
    try:
        data = read_bytes(path, _limit(most_mib))
    except Unreadable as error:
        raise BadRecord(f"it {error}") from error
    return _parsed(data, most_mib)


def read_each(
    path: Path, most_mib: int = DEFAULT_MIB
) -> Generator[tuple[str, dict[str, Any] | BadRecord], None, None]:
    """A file's one record, or that of each of its lines, each after its place: "" or "line 3: ".

    What is wrong with a record is given in its stead, so that the lines after it are still read.
    """
    try:
        if not _has_json_lines(path, most_mib):
            yield "", read(path, most_mib)
            return
        for number, line in _lines(path, most_mib):
            try:
                yield f"line {number}: ", _parsed(line, most_mib)
            except BadRecord as error:
                yield f"line {number}: ", error
    except BadRecord as error:
        yield "", error


def _has_json_lines(path: Path, most_mib: int) -> bool:
    """By its first two lines, unless it can be read only once. If they leave it open, by name."""
    try:
        lines = islice(_lines(path, most_mib), 2) if os.path.isfile(path) else ()  # noqa: PTH113
        ends = [line[:1] + line[-1:] for _, line in lines]
    except BadRecord:
        ends = []
    if ends[:1] in ([b"{{"], [b"[["]):  # It is indented JSON, whatever it is called.
        return False
    return ends == [b"{}", b"{}"] or path.suffix.lower() in SUFFIXES_OF_LINES


def _lines(path: Path, most_mib: int) -> Iterator[tuple[int, bytes]]:
    """Those that are not blank, in UTF-8. A line that is too long ends the reading."""
    limit, number = _limit(most_mib), 0
    try:
        with path.open("rb") as file:
            encoding = json.detect_encoding(file.peek(4)[:4])
            faults = "surrogateescape" if encoding.startswith("utf-8") else "replace"
            text = io.TextIOWrapper(file, encoding, faults)
            while line := text.readline(limit.size + 1):
                number += 1
                limit.check(len(data := line.encode(errors="surrogateescape")))
                # Files that were joined have a byte order mark at each seam.
                if data := data.removeprefix(codecs.BOM_UTF8).strip():
                    yield number, data
    except OSError as error:
        raise BadRecord(f"it cannot be read: {error.strerror}") from error
    except Unreadable as error:
        raise BadRecord(f"line {number} {error}") from error


def _limit(most_mib: int) -> Limit:
    return Limit("a record", most_mib * MIB, _WAY_OUT)


def _parsed(data: bytes, most_mib: int) -> dict[str, Any]:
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
        raise NotARecord("it is not a record from gamelobby export")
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
