"""What play writes to SQLite, at the cost of an append.

Put in their places at once, the plies, matches and tables of one commit would dirty a page each.
So they go into one row of `recent`, and are kept here too. When that has grown, they are sorted
into their own tables, a few with each commit, so that no move waits for all of them. Plies go to
`logs`: a row for each match, after any that it has.

Rows of `recent` are deleted oldest first, once all that they hold is sorted. So a record may be in
both places, and then the one in `recent` is never the older.

They are kept as JSON, which is made once, and is a fraction of the size of the records.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from msgspec import Raw, Struct
from msgspec.json import Decoder, Encoder, decode
from msgspec.structs import astuple

from gamelobby.lobby.journal import TableGone, TableRecord
from gamelobby.match.records import MatchRecord, PlyRecord, Record

_encode_lines = Encoder().encode_lines
_decode_ply, _split = Decoder(PlyRecord).decode, Decoder(list[Raw]).decode

Key = tuple[type[Record], int]
"""A kind of record, and its id. A ply has its match's."""


def as_list(texts: Iterable[bytes]) -> str:
    return f"[{b','.join(texts).decode()}]"


def _lines_as_list(lines: bytes | bytearray) -> str:
    items = lines[:-1].replace(b"\n", b",")
    return f"[{items.decode()}]"


def plies_in(text: str) -> list[PlyRecord]:
    """One at a time, since no other thread can run during a call to the decoder."""
    return [_decode_ply(each) for each in _split(text)]


class Batch(Struct, array_like=True, dict=True):
    """A row of `recent`."""

    plies: list[PlyRecord] = []
    matches: list[MatchRecord] = []
    tables: list[TableRecord] = []
    gone: list[TableGone] = []

    @cached_property
    def lines(self) -> list[bytes]:
        """For each field, a line of JSON for each record."""
        return list(map(_encode_lines, astuple(self)))

    def as_json(self) -> str:
        return f"[{','.join(map(_lines_as_list, self.lines))}]"


class Recent:
    def __init__(self) -> None:
        self.size = 0
        """The characters stored since sorting last began."""
        self._plies: dict[int, bytearray] = defaultdict(bytearray)
        """By match, a line for each."""
        self.rows: dict[type[Record], dict[int, bytes]] = {
            kind: {} for kind in (MatchRecord, TableRecord, TableGone)
        }
        """The latest for each id."""

    def add(self, batch: Batch, size: int) -> None:
        self.size += size
        plies, *others = batch.lines
        for ply, line in zip(batch.plies, plies.splitlines(keepends=True), strict=True):
            self._plies[ply.match].extend(line)
        matches, tables, gone = map(bytes.splitlines, others)
        for match, text in zip(batch.matches, matches, strict=True):
            self.rows[MatchRecord][match.id] = text
        for table, text in zip(batch.tables, tables, strict=True):
            self.rows[TableRecord][table.id] = text
        for closed, text in zip(batch.gone, gone, strict=True):
            self.rows[TableGone][closed.id] = text

    def keys(self) -> list[Key]:
        """All that is kept, in an order to sort it in: a table comes before its deletion."""
        kept: dict[type[Record], Iterable[int]] = {PlyRecord: self._plies, **self.rows}
        return [(kind, key) for kind, keys in kept.items() for key in sorted(keys)]

    def texts(self, keys: list[Key]) -> tuple[dict[int, str], dict[type[Record], list[bytes]]]:
        """The rows for `logs` by match, and the other rows by kind."""
        logs, rows = {}, defaultdict(list)
        for kind, key in keys:
            if kind is PlyRecord:
                logs[key] = _lines_as_list(self._plies[key])
            else:
                rows[kind].append(self.rows[kind][key])
        return logs, rows

    def forget(self, keys: list[Key]) -> None:
        for kind, key in keys:
            del (self._plies if kind is PlyRecord else self.rows[kind])[key]

    def log(self, match: int, older: list[PlyRecord]) -> list[PlyRecord]:
        """A ply's latest entry counts, which settles both a held move and a repeated commit."""
        by_ply = {entry.ply: entry for entry in older + self._plies_of(match)}
        return [by_ply[ply] for ply in sorted(by_ply)]

    def records(self) -> Iterator[Record]:
        for match in self._plies:
            yield from self._plies_of(match)
        for kind, rows in self.rows.items():
            yield from (decode(text, type=kind) for text in rows.values())

    def _plies_of(self, match: int) -> list[PlyRecord]:
        return [_decode_ply(text) for text in self._plies.get(match, b"").splitlines()]
