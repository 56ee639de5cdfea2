"""A finished match as one self-contained JSON document. See docs/records.md.

What a release exported stays readable, so a change to this layout needs a new FORMAT.
"""

import json
from hashlib import sha256
from typing import Any

from msgspec import Struct
from msgspec.json import decode, encode, format

from gamelobby.replies import Ending
from gamelobby.rules import Notice

from . import seeds
from .journal import PlyRecord
from .match import Match

FORMAT = 1
FORMAT_KEY = "gamelobby_record"
SEALS = ("checksums", "fingerprint")


class Move(Struct, frozen=True, omit_defaults=True):
    ply: int
    seat: int
    move: str | None
    public: str | None = None
    notices: tuple[Notice, ...] = ()
    undoes: tuple[int, ...] = ()
    clock_ms: tuple[int, int] | None = None
    late: bool = False

    @classmethod
    def of(cls, ply: PlyRecord) -> "Move":
        return cls(*(getattr(ply, name) for name in cls.__struct_fields__))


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
        tuple(map(Move.of, match.log)),
        record.result,
    )
    return sealed({FORMAT_KEY: FORMAT, **decode(encode(content))})


def sealed(document: dict[str, Any]) -> dict[str, Any]:
    """`document` with a checksum for each field and move, and a fingerprint of them all."""
    content = {name: value for name, value in document.items() if name not in SEALS}
    checksums = {
        name: [_hash(move)[:8] for move in value] if name == "moves" else _hash(value)[:8]
        for name, value in content.items()
    }
    return content | {"checksums": checksums, "fingerprint": _hash(content)}


def as_text(document: dict[str, Any]) -> str:
    """JSON with a line for each field and each move, for people and for diff."""

    def line(value: object) -> str:
        return format(encode(value), indent=0).decode()

    def field(name: str, value: Any) -> str:
        if name != "moves" or not value:
            return f"  {line(name)}: {line(value)}"
        return '  "moves": [\n' + ",\n".join(f"    {line(move)}" for move in value) + "\n  ]"

    return "{\n" + ",\n".join(map(field, document, document.values())) + "\n}"


def _hash(value: object) -> str:
    # Tools that rewrite JSON reorder keys, and turn 1.0 into 1.
    plain = json.loads(json.dumps(value), parse_float=_number)
    return sha256(json.dumps(plain, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def _number(text: str) -> float:
    number = float(text)
    return int(number) if number.is_integer() else number
