"""The formats of other programs that records come in and go out as, by the ending of a name."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from attrs import frozen

from gamelobby.match.verification import BadRecord

from .notations.pgn import read_pgn
from .notations.pgn_writing import as_pgn
from .notations.sgf import read_sgf
from .notations.sgf_writing import as_sgf
from .notations.transcript import Reading, Warn
from .psq import as_psq, read_psq


@frozen
class Format:
    games: str
    write: Callable[[dict[str, Any]], str]
    """It takes a record that has been verified. Raises BadRecord."""
    holds_several: bool = True


FORMATS = {
    ".pgn": Format("chess", as_pgn),
    ".sgf": Format("Go and Hex", as_sgf),
    ".hsgf": Format("Hex", as_sgf),
    ".psq": Format("gomoku", as_psq, holds_several=False),
}


def games_in(
    path: Path, encoding: str | None, warn: Warn, rule: str | None = None
) -> Iterator[Reading]:
    """At least one. A name with an unknown ending is taken for a .psq. Raises BadRecord."""
    suffix = path.suffix.lower()
    if suffix not in FORMATS or suffix == ".psq":
        yield partial(read_psq, path, rule, encoding, warn)
        return
    games = (read_pgn if suffix == ".pgn" else read_sgf)(path, encoding, warn)
    if (first := next(games, None)) is None:
        raise BadRecord("it holds no game")
    yield first
    yield from games
