"""Finding the records in a file or a folder, whatever their format."""

import argparse
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

from gamelobby.common.refusals import Refused
from gamelobby.common.text import harmless
from gamelobby.kit.formats import FORMATS, games_in
from gamelobby.kit.notations.transcript import Reading
from gamelobby.match.record_file import SUFFIXES_OF_LINES, read, read_each
from gamelobby.match.verification import BadRecord

from .arguments import remark_on

JSON = (".json", *SUFFIXES_OF_LINES)
_REPORTS = ("report.json", "progress.jsonl")
"""What a contest keeps beside its records."""


def readings_of(path: Path, args: argparse.Namespace) -> Iterator[Reading]:
    """At least one. Raises BadRecord."""
    if path.suffix.lower() in FORMATS:
        return games_in(path, args.encoding, partial(remark_on, path))
    return json_readings(path, args.max_mib)


def json_readings(path: Path, most_mib: int) -> Iterator[Reading]:
    """At least one. Raises BadRecord."""
    if path.suffix.lower() == ".json":  # A folder may have thousands, of which few are looked at.
        yield partial(read, path, most_mib)
        return
    found = None
    for place, found in read_each(path, most_mib):
        yield partial(_sound, place, found)
    if found is None:
        raise BadRecord("it holds no record")


def numbered(readings: Iterator[Reading]) -> Iterator[tuple[int | None, Reading]]:
    """From 1. A file's only game has no number."""
    first_two = list(islice(readings, 2))
    for number, reading in enumerate(chain(first_two, readings), 1):
        yield number if len(first_two) > 1 else None, reading


def records_in(folder: Path, suffixes: tuple[str, ...]) -> list[Path]:
    """Raises Refused if there is none."""
    if not (found := [file for file in files_in(folder, suffixes) if file.name not in _REPORTS]):
        raise Refused("bad_argument", harmless(f"{folder} holds no record."))
    return found


def files_in(folder: Path, suffixes: tuple[str, ...]) -> list[Path]:
    """Those of its subfolders too, with game-2 before game-10, and none that is hidden."""

    def unreadable(error: OSError) -> None:
        message = f"{error.filename} cannot be read: {error.strerror}."
        raise Refused("bad_argument", harmless(message))

    files = (
        Path(parent, name)
        for parent, _, names in os.walk(folder, onerror=unreadable)
        for name in names
        if name.lower().endswith(suffixes) and not name.startswith(".")
    )
    return sorted(
        filter(Path.is_file, files),
        key=lambda file: re.sub("[0-9]+", lambda digits: digits[0].zfill(20), str(file)),
    )


@contextmanager
def naming(file: Path | str) -> Iterator[None]:
    """Turn a BadRecord into a refusal that says where it is."""
    try:
        yield
    except BadRecord as error:
        raise Refused("bad_argument", harmless(f"{file}: {error}")) from error


def _sound(place: str, found: dict[str, Any] | BadRecord) -> dict[str, Any]:
    if isinstance(found, BadRecord):
        raise BadRecord(f"{place}{found}") from found
    return found
