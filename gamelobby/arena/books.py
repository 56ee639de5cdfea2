"""`--openings FILE`: reading a book, and checking it before any game. See docs/openings.md."""

from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from typing import Any

from attrs import frozen

from gamelobby.bots.failures import GameFailed
from gamelobby.common.files import MIB, Limit, Unreadable, read_bytes
from gamelobby.match.faults import RULE_FAULTS
from gamelobby.openings.book import BadLine, LineReader
from gamelobby.openings.book_files import Line, bad_line, drawn_from, lines_in, unreadable
from gamelobby.openings.opening import Opening

BOOK = Limit("a book", 64 * MIB)
_FEWEST_CHECKED = 2000


@frozen
class BookFile:
    openings: tuple[Opening, ...]
    digest: str
    """Of all its lines, however the file was saved."""


def read_book(path: Path, reader: LineReader, wanted: int, seed: str) -> BookFile:
    """Of a large book, a drawn part with at least `wanted` openings. Raises Refused, GameFailed."""
    reader.check_game()
    lines = lines_of(path, reader.options)
    chosen = drawn_from(lines, max(wanted, _FEWEST_CHECKED), seed)
    text = "\n".join(line.text for line in lines).encode(errors="replace")
    openings = tuple(_checked(path, line, reader) for line in chosen)
    return BookFile(openings, sha256(text).hexdigest()[:8])


def lines_of(path: Path, options: Mapping[str, Any]) -> list[Line]:
    """Raises Refused."""
    try:
        return lines_in(read_bytes(path, BOOK), str(path), options)
    except Unreadable as error:
        raise unreadable(str(path), error) from error


def _checked(path: Path, line: Line, reader: LineReader) -> Opening:
    try:
        return reader.read(line.text)
    except BadLine as error:
        way_out = " To use only the first N plies of a line, add --opening N." * error.is_too_long
        raise bad_line(str(path), line.number, f"{error}{way_out}") from None
    except RULE_FAULTS as fault:
        raise GameFailed.of_rules(fault) from fault
