"""From the bytes of an SGF file to the main line of each of its games, and back."""

import codecs
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from attrs import frozen
from sgfmill import sgf_grammar

from gamelobby.common.files import Text
from gamelobby.match.verification import BadRecord

from .transcript import Warn, text_in

_CHARSET = re.compile(rb"CA\s*\[([\w. -]{1,30})\]")
_SUPERSETS = {
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "big5": "cp950",
    "shift_jis": "cp932",
    "euc_kr": "cp949",
    "iso8859-1": "cp1252",
}
"""Programs name the standard, and write what Windows has made of it."""
_START = re.compile(rb"\(\s*(?:;|(?=[A-Z]{2}\[))")
"""Sina leaves out the first semicolon."""
_BRACKET = re.compile(rb"\[(?:[^\\\]]++|\\.)*+\]?|[()]", re.DOTALL)
_MOST_MARKS = 1_000_000
"""Of ; and [ in one game. Each takes a few hundred bytes once it is parsed."""


@frozen
class Node:
    _properties: Mapping[str, Sequence[bytes]]

    def __contains__(self, name: str) -> bool:
        return name in self._properties

    def values(self, name: str) -> list[str]:
        raw = self._properties.get(name, ())
        return [sgf_grammar.text_value(value).decode(errors="replace").strip() for value in raw]

    def get(self, name: str) -> str:
        return next(iter(self.values(name)), "")


def text_of(data: bytes, encoding: str | None, warn: Warn) -> str:
    """It comes before any parsing, since half of a Chinese character can look like a bracket."""
    text = _as_declared(data, warn) if encoding is None else None
    text = text or text_in(data, encoding)
    if doubt := text.doubt():
        warn(doubt)
    return text.content


def split_games(text: str) -> Iterator[tuple[int, bytes]]:
    """Each with the number of its first line. Whatever stands between games is passed over."""
    data, place, line = text.encode(errors="replace"), 0, 1
    while start := _START.search(data, place):
        depth, end = 0, len(data)
        for bracket in _BRACKET.finditer(data, start.start()):
            depth += (bracket[0] == b"(") - (bracket[0] == b")")
            if not depth:
                end = bracket.end()
                break
        line += data.count(b"\n", place, start.start())
        yield line, b"(;" + data[start.end() : end]
        line, place = line + data.count(b"\n", start.start(), end), end


def main_line(game: bytes) -> list[Node]:
    """Raises BadRecord."""
    if game.count(b";") + game.count(b"[") > _MOST_MARKS:
        raise BadRecord(f"it is past the limit of {_MOST_MARKS:,} nodes and values")
    try:
        return list(map(Node, sgf_grammar.main_sequence_iter(sgf_grammar.parse_sgf_game(game))))
    except ValueError as error:
        raise BadRecord(f"it is not sound SGF: {error}") from error


def as_game(nodes: Sequence[Mapping[str, Sequence[str]]]) -> str:
    """One line of play. A property with no value is left out."""
    tree = sgf_grammar.Coarse_game_tree()
    tree.sequence = [
        {
            name: [sgf_grammar.escape_text(value.encode(errors="replace")) for value in values]
            for name, values in node.items()
            if values
        }
        for node in nodes
    ]
    data: bytes = sgf_grammar.serialise_game_tree(tree)
    return f"{data.decode().rstrip()}\n"


def _as_declared(data: bytes, warn: Warn) -> Text | None:
    """By the property CA, unless an editor has since saved the file as UTF-8."""
    if not (declared := _CHARSET.search(data)):
        return None
    try:
        name = codecs.lookup(declared[1].decode()).name
        candidates = "utf-8-sig", _SUPERSETS.get(name, name)
        for encoding in candidates:
            with suppress(UnicodeError):
                return Text(data.decode(encoding))
        damaged = data.decode(encoding, "replace")
    except (LookupError, UnicodeError):
        return None
    warn(f"It says that it is in {name}, and some of it is not. If that matters, give --encoding.")
    return Text(damaged)
