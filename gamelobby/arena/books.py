"""`--openings FILE`: a book of openings, as lines of text or as PGN. See docs/openings.md."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from hashlib import sha256
from pathlib import Path
from random import Random

from attrs import frozen

from gamelobby.bots.failures import GameFailed
from gamelobby.common.files import MIB, Limit, Unreadable, decoded, read_bytes
from gamelobby.common.refusals import Refused
from gamelobby.common.text import harmless
from gamelobby.match.faults import RULE_FAULTS
from gamelobby.openings.book import BadLine, LineReader, lines_in
from gamelobby.openings.opening import Opening

BOOK = Limit("a book", 64 * MIB)
_FEWEST_CHECKED = 2000
_PGN_TAG = re.compile(r'(?m)^\s*\[\w+\s+"')

_Entry = tuple[int, Callable[[], Opening]]
"""The number of a line, and what reads the opening there."""


@frozen
class BookFile:
    openings: tuple[Opening, ...]
    digest: str
    """Of the whole file, however it was saved."""


def read_book(path: Path, reader: LineReader, wanted: int, seed: str) -> BookFile:
    """Of a large book, a drawn part with at least `wanted` openings. Raises Refused, GameFailed."""
    reader.check_game()
    try:
        if (text := decoded(read_bytes(path, BOOK))) is None:
            raise Unreadable("is not text. Save it as UTF-8")
        content = re.sub(r"\r\n?", "\n", text.content)
        if not (entries := list(_entries(content, reader, path))):
            raise Unreadable("has no opening")
    except Unreadable as error:
        raise Refused("bad_argument", harmless(f"{path} {error}.")) from error
    size = min(len(entries), max(wanted, _FEWEST_CHECKED))
    chosen = sorted(Random(seed).sample(range(len(entries)), size))
    openings = tuple(_checked(path, *entries[place]) for place in chosen)
    return BookFile(openings, sha256(content.strip().encode(errors="replace")).hexdigest()[:8])


def _entries(text: str, reader: LineReader, path: Path) -> Iterator[_Entry]:
    return ((number, partial(reader.read, line)) for number, line in lines_in(text))


def _checked(path: Path, number: int, read: Callable[[], Opening]) -> Opening:
    try:
        return read()
    except BadLine as error:
        way_out = " To use only its first N plies, add --opening N." * error.is_too_long
        message = harmless(f"{path}, line {number}: {error}{way_out}")
        raise Refused("bad_argument", message) from None
    except RULE_FAULTS as fault:
        raise GameFailed.of_rules(fault) from fault
