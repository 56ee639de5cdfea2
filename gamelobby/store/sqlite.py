"""The journal in SQLite. It blocks, so the daemon calls it from one thread of its own."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from itertools import groupby
from typing import Any

from msgspec import DecodeError
from msgspec.json import Decoder, decode, encode

from gamelobby.common.parts import in_parts
from gamelobby.lobby.journal import NameErased, Snapshot, TableGone, TableRecord
from gamelobby.lobby.waiting import PromotionRecord
from gamelobby.match.records import MatchGone, MatchRecord, PlyRecord, Record

from . import files, schema
from .reading import DELETIONS, ERASE_SANCTIONS, TABLES, AnyRecord, Reader
from .recent import Batch, Key, Recent, as_list, plies_in

_JSON_COLUMNS = {
    *("ignoring", "invited", "joined", "names", "options"),
    *("players", "rating", "result", "salts", "seats", "settings", "tally", "tokens"),
    *("untold", "friends", "contact", "holidays", "offers", "chat", "versions", "output"),
}


def _insert(kind: type[Record]) -> str:
    columns = kind.__struct_fields__
    values = ", ".join(f"json_extract(value, '$[{index}]')" for index in range(len(columns)))
    # With an OFFSET, SQLite keeps the subquery, and writes each `value` out once for all columns.
    rows = "(SELECT value FROM json_each(?) LIMIT -1 OFFSET 0)"
    return f"REPLACE INTO {TABLES[kind]} ({', '.join(columns)}) SELECT {values} FROM {rows}"


_FIRST_FIELDS = "IN (SELECT json_extract(value, '$[0]') FROM json_each(?))"
# One statement takes many rows of a kind, as JSON: with `executemany`, this thread would wait
# for the interpreter's lock after every row. Ids are never reused, so deletions can go last.
_WRITES: list[tuple[type[Record], str]] = [
    *((kind, _insert(kind)) for kind in TABLES),
    *((kind, f"DELETE FROM {table} WHERE id {_FIRST_FIELDS}") for kind, table in DELETIONS.items()),
    (MatchGone, f"DELETE FROM logs WHERE match {_FIRST_FIELDS}"),
    (NameErased, ERASE_SANCTIONS.format("", _FIRST_FIELDS)),
]

_RECENT_KINDS = (PlyRecord, MatchRecord, TableRecord, TableGone)
_RECENT_BYTES = 3 << 20
_SORTED_IN_A_COMMIT = 32
"""And one more for each of the commit's own records, so that sorting keeps up with any load."""
_ROWS_AT_A_TIME = 1000
"""SQLite takes several times a statement's JSON in memory."""


def _json(value: object) -> str:
    return encode(value).decode()


class SQLiteReader(Reader):
    _by_undecided = "INDEXED BY undecided_fixtures"
    _match_columns = (
        "json_extract(players, '$[0]')",
        "json_extract(players, '$[1]')",
        "coalesce(json_extract(options, '$.private'), 0)",
        "coalesce(json_extract(options, '$.rated'), 0)",
    )
    _table_of_match = "table_id"
    _is_listed = "IN (SELECT value FROM json_each(?))"

    def __init__(self, db: sqlite3.Connection, path: str) -> None:
        self._db, self.name, self._recent = db, path, Recent()
        for (text,) in db.execute("SELECT batch FROM recent ORDER BY id"):
            self._recent.add(decode(text, type=Batch), len(text))

    def last_ids(self) -> tuple[int, int, int]:
        last = defaultdict(int, self._rows("SELECT * FROM sqlite_sequence"))
        return (
            max(last["players"], last["accounts"]),
            max([last["tables"], *self._recent.rows[TableRecord]]),
            max([last["matches"], *self._recent.rows[MatchRecord]]),
        )

    def everything(self) -> Iterator[Record]:
        """All that is stored. Where two records are of one thing, the later counts."""
        for kind in TABLES:
            yield from self._stream(kind, "")
        for (text,) in self._rows("SELECT plies FROM logs ORDER BY id"):
            yield from plies_in(text)
        yield from self._recent.records()

    def _listed(self, ids: list[int]) -> str:
        return _json(ids)

    def _by_id(self, kind: type[AnyRecord], ids: list[int]) -> list[AnyRecord]:
        recent, gone = self._recent.rows.get(kind, {}), self._recent.rows[TableGone]
        ids = [each for each in ids if not (kind is TableRecord and each in gone)]
        newer = [decode(recent[each], type=kind) for each in ids if each in recent]
        return super()._by_id(kind, [each for each in ids if each not in recent]) + newer

    def _unsorted_of(self, player: int) -> Iterator[MatchRecord]:
        first, second = b"[%d," % player, b",%d]" % player
        texts = self._recent.rows[MatchRecord].values()
        return (decode(text, type=MatchRecord) for text in texts if first in text or second in text)

    def _unsorted_at(self, table: int) -> Iterator[int]:
        texts = self._recent.rows[MatchRecord].items()
        return (match for match, text in texts if text.startswith(b"[%d,%d," % (match, table)))

    def _rows(self, query: str, *values: object) -> Iterable[Any]:
        return self._db.execute(query, values)

    def _read(self, kind: type[AnyRecord], clause: str, *values: object) -> list[AnyRecord]:
        return list(self._stream(kind, clause, *values))

    def _stream(self, kind: type[AnyRecord], clause: str, *values: object) -> Iterator[AnyRecord]:
        columns = (f"json({c})" if c in _JSON_COLUMNS else c for c in kind.__struct_fields__)
        query = f"SELECT json_array({', '.join(columns)}) FROM {TABLES[kind]} {clause}"
        decode = Decoder(kind, strict=False).decode  # SQLite has 0 and 1 for booleans.
        return (decode(row) for (row,) in self._rows(query, *values))

    def _logs(self, matches: list[int]) -> dict[int, list[PlyRecord]]:
        logs: dict[int, list[PlyRecord]] = {match: [] for match in matches}
        query = "SELECT match, plies FROM logs WHERE match IN (SELECT value FROM json_each(?))"
        for match, text in self._rows(f"{query} ORDER BY id", _json(matches)):
            logs[match] += plies_in(text)
        return {match: self._recent.log(match, older) for match, older in logs.items()}


class SQLiteStore(SQLiteReader):
    def __init__(self, path: str) -> None:
        files.check(path)
        with ExitStack() as stack:
            if path != files.MEMORY:
                stack.callback(files.claim(path).release)
            db = stack.enter_context(closing(schema.connect(path)))
            try:
                super().__init__(db, path)
            except (sqlite3.Error, DecodeError) as error:
                raise files.damaged(path, error) from error
            self._resources = stack.pop_all()
        self._unsorted: list[Key] = []
        """What is left to sort, before the rows of `recent` up to `_sorting_up_to` can go."""
        self._sorting_up_to: int | None = None

    def close(self) -> None:
        self._resources.close()

    def commit(self, records: Iterable[Record]) -> None:
        """Store all of the records or none. It is safe to call again after a failure."""
        if self._recent.size > _RECENT_BYTES and not self._sorting_up_to:
            self._begin_sorting()
        rows: dict[type[Record], list[Any]] = defaultdict(list)
        for kind, run in groupby(records, type):
            rows[kind] += run
        if NameErased in rows or MatchGone in rows:  # No older copy may stay among the recent.
            self._sort_all()
        to_sort = _SORTED_IN_A_COMMIT + sum(map(len, rows.values())) if self._sorting_up_to else 0
        batch = Batch(*[rows.pop(kind, []) for kind in _RECENT_KINDS])
        text = batch.as_json()
        with self._db:
            if rows or to_sort:  # A lone statement is a transaction by itself.
                self._db.execute("BEGIN IMMEDIATE")
                self._write({kind: list(map(encode, some)) for kind, some in rows.items()})
            if to_sort:
                self._sort(to_sort)
            self._db.execute("INSERT INTO recent (batch) VALUES (?)", (text,))
        if to_sort:
            self._forget_sorted(to_sort)
        self._recent.add(batch, len(text))

    def _begin_sorting(self) -> None:
        (self._sorting_up_to,) = self._db.execute("SELECT max(id) FROM recent").fetchone()
        self._unsorted, self._recent.size = self._recent.keys(), 0

    def _sort(self, count: int) -> None:
        """Write so many of the unsorted in their own tables, within a transaction."""
        logs, rows = self._recent.texts(self._unsorted[:count])
        self._write(rows)
        statement = "INSERT INTO logs (match, plies) SELECT key, value FROM json_each(?)"
        for some in in_parts(logs.items(), _ROWS_AT_A_TIME):
            self._db.execute(statement, (_json(dict(some)),))
        if count >= len(self._unsorted):
            self._db.execute("DELETE FROM recent WHERE id <= ?", (self._sorting_up_to,))

    def _forget_sorted(self, count: int) -> None:
        """Only after the transaction, which may fail."""
        self._recent.forget(self._unsorted[:count])
        del self._unsorted[:count]
        if not self._unsorted:
            self._sorting_up_to = None

    def _sort_all(self) -> None:
        self._begin_sorting()
        if self._sorting_up_to:
            with self._db:
                self._db.execute("BEGIN IMMEDIATE")
                self._sort(len(self._unsorted))
            self._forget_sorted(len(self._unsorted))

    def _write(self, rows: Mapping[type[Record], Iterable[bytes]]) -> None:
        for kind, statement in _WRITES:
            if kind in rows:
                for some in in_parts(rows[kind], _ROWS_AT_A_TIME):
                    self._db.execute(statement, (as_list(some),))

    def prunable(self, before_ms: int, after_match: int, most: int) -> list[int]:
        self._sort_all()  # A recent table may still need an old match.
        return super().prunable(before_ms, after_match, most)

    def snapshot(self) -> Snapshot:
        try:
            self._sort_all()
        except sqlite3.Error as error:
            raise files.StoreError(f"{self.name} cannot be written: {error}") from error
        try:
            return self._snapshot()
        except (sqlite3.Error, DecodeError) as error:
            raise files.damaged(self.name, error) from error


def request_promotion(path: str, request: PromotionRecord) -> None:
    """The one write that is made beside a running daemon."""
    try:
        with closing(sqlite3.connect(path, timeout=10, isolation_level=None)) as db:
            db.execute(_insert(PromotionRecord), (_json([request]),))
    except sqlite3.Error as error:
        raise files.StoreError(f"{path} cannot be written: {error}") from error


@contextmanager
def archive(path: str) -> Iterator[SQLiteReader]:
    """A database to ask, as of one moment, even while a daemon writes to it."""
    try:
        with closing(schema.connect_to_read(path)) as db:
            db.execute("BEGIN")
            yield SQLiteReader(db, path)
    except (sqlite3.Error, DecodeError) as error:
        raise files.damaged(path, error) from error
