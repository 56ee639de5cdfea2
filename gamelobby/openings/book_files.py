"""A book as a user saved it, as lines of text or as PGN, taken apart into its lines."""

import re
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from gamelobby.common.files import Unreadable, decoded
from gamelobby.common.refusals import Refused
from gamelobby.common.text import harmless
from gamelobby.match.pgn_text import split_games

from .opening import MOST_PLIES

_MOST_LINES = 2_000_000
_PGN = re.compile(r'(?m)^[ \t]*\[\w+ ?"')
_REMARK = re.compile(r"(?:^|\s)#.*")


class Line(NamedTuple):
    number: int
    text: str
    """As `LineReader` takes it."""


def lines_in(data: bytes, name: str, options: Mapping[str, Any]) -> list[Line]:
    """One for each opening, not yet checked by the rules. `name` is the file's. Raises Refused."""
    if (text := decoded(data)) is None:
        raise unreadable(name, Unreadable("is not text. Save it as UTF-8"))
    content = re.sub(r"\r{1,9}\n|\r", "\n", text.content)
    if content.count("\n") > _MOST_LINES:
        raise unreadable(name, Unreadable(f"is over {_MOST_LINES:,} lines, the limit for a book"))
    is_pgn = name.lower().endswith(".pgn") or _PGN.search(content)
    if lines := list(_games(content, name, options) if is_pgn else _plain_lines(content)):
        return lines
    raise unreadable(name, Unreadable("has no opening"))


def drawn_from(lines: Sequence[Line], most: int, seed: str) -> list[Line]:
    """In the order of their file."""
    return sorted(Random(seed).sample(lines, min(len(lines), most)))


def unreadable(name: str, error: Unreadable) -> Refused:
    return Refused("bad_argument", harmless(f"{name} {error}."))


def bad_line(name: str, number: int, cause: str) -> Refused:
    return Refused("bad_argument", harmless(f"{name}, line {number}: {cause}"))


def _plain_lines(text: str) -> Iterator[Line]:
    for number, line in enumerate(text.split("\n"), 1):
        # A spreadsheet leaves quotes and empty cells, and cmd.exe an end-of-file mark.
        if words := _REMARK.sub("", line).strip(' \t\xa0\ufeff\x1a,;"'):
            yield Line(number, words)


def _games(text: str, name: str, options: Mapping[str, Any]) -> Iterator[Line]:
    for game in split_games(text):
        if game.fault:
            raise Refused("bad_argument", harmless(f"{name}, {game.fault}."))
        if game.is_chess960 and not options.get("chess960"):
            raise bad_line(name, game.line, "It is Chess960, which needs the option chess960=yes.")
        moves = " ".join(move.text for move in game.moves[: MOST_PLIES + 1])
        yield Line(game.line, f"{game.fen} moves {moves}" if game.fen else moves)
