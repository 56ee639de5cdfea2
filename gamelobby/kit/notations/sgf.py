"""Records of Go and Hex from SGF."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

from gamelobby.common.files import MIB, Limit
from gamelobby.common.text import quoted
from gamelobby.match.verification import BadRecord
from gamelobby.rules import Game

from . import sgf_go, sgf_hex
from .sgf_moves import GAME_NUMBERS, KEPT_PROPERTIES, stated_ending
from .sgf_text import Node, main_line, split_games, text_of
from .transcript import Reading, Warn, content_of, installed

SGF = Limit("an .sgf", 64 * MIB)
_Find = Callable[[str], Game[Any]]


def read_sgf(path: Path, encoding: str | None, warn: Warn) -> Iterator[Reading]:
    """Raises BadRecord."""
    games, find = split_games(text_of(content_of(path, SGF), encoding, warn)), cache(installed)
    return (partial(_record, find, line, game, warn) for line, game in games)


def _record(find: _Find, line: int, game: bytes, warn: Warn) -> dict[str, Any]:
    try:
        nodes = main_line(game)
        name = _game_of(nodes)
        read = sgf_go.read if name == "go" else sgf_hex.read
        transcript, colours, resigned = read(find(name), nodes, warn)
    except BadRecord as error:
        raise BadRecord(f"line {line}: {error}") from error
    root = nodes[0]
    stated = resigned or stated_ending(root.get("RE"), colours)
    ending = transcript.ending or stated
    if stated.reason != "aborted" and stated.winner != ending.winner:
        warn(f"The game at line {line} says {quoted(root.get('RE'))}, but {ending.detail} wins.")
    first, second = (root.get(f"P{c}") or {"B": "Black", "W": "White"}[c] for c in colours)
    tags = {name: root.get(name) for name in KEPT_PROPERTIES if root.get(name)}
    return transcript.sealed((first, second), ending, tags)


def _game_of(nodes: Sequence[Node]) -> str:
    root = nodes[0]
    if sgf_hex.is_from_little_golem(nodes):
        return "hex"
    number = root.get("GM") or GAME_NUMBERS["go"]
    for name, known in GAME_NUMBERS.items():
        if re.fullmatch(f"0*{known}", number):
            return name
    raise BadRecord(f"its GM is {quoted(number)}, so it is neither Go (1) nor Hex (11)")
