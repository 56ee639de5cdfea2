"""A finished match as one self-contained JSON document. See docs/fair-dice.md.

What a release exported stays readable, so any change but a new optional field needs a new FORMAT.
"""

import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from hashlib import sha256
from itertools import starmap
from operator import attrgetter
from typing import Any

from msgspec import Struct
from msgspec.json import Encoder, decode, encode, format

from gamelobby.common.parts import in_parts
from gamelobby.common.steps import Steps, run_at_once
from gamelobby.replies import Ending
from gamelobby.rules import Notice

from . import seeds
from .match import Match
from .records import PlyRecord

FORMAT = 1
FORMAT_KEY = "gamelobby_record"
SEALS = ("checksums", "fingerprint")
_MOVES_AT_A_TIME = 200
_FRACTION = re.compile(rb"[.e](?<=\d.)")
"""It finds every number that is not written as an integer, and some harmless text."""
_encode_sorted = Encoder(order="sorted").encode


class Move(Struct, frozen=True, omit_defaults=True):
    ply: int
    seat: int
    move: str | None
    public: str | None = None
    notices: tuple[Notice, ...] = ()
    undoes: tuple[int, ...] = ()
    clock_ms: tuple[int, int] | None = None
    late: bool = False
    shown: int | None = None

    @classmethod
    def of(cls, ply: PlyRecord) -> "Move":
        return cls(*_fields_of_a_move(ply))


_fields_of_a_move = attrgetter(*Move.__struct_fields__)


class Export(Struct, frozen=True):
    match: int
    game: str
    version: int
    options: dict[str, Any]
    players: tuple[str, str]
    started_ms: int
    ended_ms: int
    commitment: str
    seed: str
    salts: tuple[str, str]
    moves: tuple[Move, ...]
    result: Ending


def export(match: Match) -> dict[str, Any]:
    return run_at_once(exporting(match))


def exporting(match: Match) -> Steps[dict[str, Any]]:
    document = _heading(match)
    for plies in in_parts(match.log, _MOVES_AT_A_TIME):
        document["moves"] += decode(encode(list(map(Move.of, plies))))
        yield
    return (yield from _sealing(document, _canonical_quickly))


def exported_text(match: Match, more: Mapping[str, object]) -> str:
    """The record as `as_text` gives it, with further fields that are sealed with the rest."""
    moves = list(starmap(Move, map(_fields_of_a_move, match.log)))
    document = {**_heading(match), "moves": moves, **more}
    return as_text(run_at_once(_sealing(document, _canonical_quickly)))


def _heading(match: Match) -> dict[str, Any]:
    """The document with no moves and no seals."""
    record = match.record
    assert record.ended_ms is not None
    assert record.result is not None
    content = Export(
        record.id,
        record.game,
        record.version,
        record.options,
        record.names,
        record.started_ms,
        record.ended_ms,
        seeds.commitment(record.seed),
        record.seed,
        record.salts,
        (),
        record.result,
    )
    return {FORMAT_KEY: FORMAT, **decode(encode(content))}


def sealed(document: dict[str, Any]) -> dict[str, Any]:
    """`document` with a checksum for each field and move, and a fingerprint of them all."""
    return run_at_once(_sealing(document, _canonical))


def _sealing(
    document: dict[str, Any], canonical: Callable[[Sequence[object]], list[bytes]]
) -> Steps[dict[str, Any]]:
    content = {name: value for name, value in document.items() if name not in SEALS}
    texts: dict[str, bytes] = {}
    checksums: dict[str, Any] = {}
    for name, value in content.items():
        if name == "moves":
            moves, checksums[name] = list[bytes](), []
            for part in in_parts(value, _MOVES_AT_A_TIME):
                moves += (fresh := canonical(part))
                checksums[name] += [sha256(move).hexdigest()[:8] for move in fresh]
                yield
            texts[name] = b"[%b]" % b",".join(moves)
            yield
        else:
            (texts[name],) = canonical([value])
            checksums[name] = sha256(texts[name]).hexdigest()[:8]
    names = sorted(texts)
    fields = (key + b":" + texts[name] for name, key in zip(names, canonical(names), strict=True))
    fingerprint = sha256(b"{%b}" % b",".join(fields)).hexdigest()
    return content | {"checksums": checksums, "fingerprint": fingerprint}


def as_text(document: dict[str, Any]) -> str:
    """JSON with a line for each field and each move, for people and for diff."""
    return "\n".join(in_lines(document))


def in_lines(document: dict[str, Any]) -> Iterator[str]:
    """The lines of `as_text`, a few hundred at a time."""
    yield "{"
    for place, (name, value) in enumerate(document.items(), 1):
        comma = "," if place < len(document) else ""
        if name != "moves" or not value:
            yield f"  {_on_one_line(name)}: {_on_one_line(value)}{comma}"
            continue
        yield '  "moves": ['
        for first in range(0, len(value), _MOVES_AT_A_TIME):
            after = first + _MOVES_AT_A_TIME
            moves = _on_one_line(value[first:after])[1:-1].replace(
                '}, {"ply": ', '},\n    {"ply": '
            )
            yield f"    {moves}{',' if after < len(value) else ''}"
        yield f"  ]{comma}"
    yield "}"


def _on_one_line(value: object) -> str:
    return format(encode(value), indent=0).decode()


def _canonical(values: Sequence[object]) -> list[bytes]:
    """The texts that are hashed. Tools that rewrite JSON reorder keys, and turn 1.0 into 1."""
    plain = json.loads(json.dumps(values), parse_float=_number)
    return [json.dumps(each, sort_keys=True, separators=(",", ":")).encode() for each in plain]


def _canonical_quickly(values: Sequence[object]) -> list[bytes]:
    """For what msgspec is to write. It differs only in fractions, and beyond printable ASCII."""
    texts = list(map(_encode_sorted, values))
    whole = b"".join(texts)
    if whole.isascii() and b"\x7f" not in whole and not _FRACTION.search(whole):
        return texts
    return _canonical(decode(encode(values)))


def _number(text: str) -> float:
    number = float(text)
    return int(number) if number.is_integer() else number
