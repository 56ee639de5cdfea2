"""The journal in SQLite. It blocks, so the daemon calls it from one thread of its own."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from typing import Any

from msgspec import DecodeError
from msgspec.json import Decoder, decode, encode

from gamelobby.common.parts import in_parts
from gamelobby.lobby.journal import Snapshot, TableGone, TableRecord
from gamelobby.match.records import MatchRecord, PlyRecord, Record, StoredMatch

from . import files, schema
from .reading import DELETIONS, TABLES, AnyRecord, Reader
from .recent import Batch, Recent, as_list

_JSON_COLUMNS = {
    *("ignoring", "invited", "joined", "names", "options"),
    *("players", "rating", "result", "salts", "seats", "settings", "tally", "tokens"),
    *("untold",),
}


def _insert(kind: type[Record]) -> str:
    columns = kind.__struct_fields__
    values = ", ".join(f"json_extract(value, '$[{index}]')" for index in range(len(columns)))
    return f"REPLACE INTO {TABLES[kind]} ({', '.join(columns)}) SELECT {values} FROM json_each(?)"


def _delete(table: str) -> str:
    return f"DELETE FROM {table} WHERE id IN (SELECT json_extract(value, '$[0]') FROM json_each(?))"


# One statement takes many rows of a kind, as JSON: with `executemany`, this thread would wait
# for the interpreter's lock after every row. Ids are never reused, so deletions can go last.
_WRITES = {kind: _insert(kind) for kind in TABLES} | {
    kind: _delete(table) for kind, table in DELETIONS.items()
}

_RECENT_BYTES = 3 << 19
_ROWS_AT_A_TIME = 1000
"""SQLite takes several times a statement's JSON in memory."""


def _json(value: object) -> str:
    return encode(value).decode()


class SQLiteReader(Reader):
    _by_undecided = "INDEXED BY undecided_fixtures"

    def __init__(self, db: sqlite3.Connection, path: str) -> None:
        self._db, self.name, self._recent = db, path, Recent()
        for (text,) in db.execute("SELECT batch FROM recent ORDER BY id"):
            self._recent.add(decode(text, type=Batch), len(text))

    def match(self, match_id: int) -> StoredMatch | None:
        if record := self._recent.match(match_id):
            return self._with_logs([record])[match_id]
        return super().match(match_id)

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
            yield from decode(text, type=list[PlyRecord])
        yield from self._recent.records()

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
            logs[match] += decode(text, type=list[PlyRecord])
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

    def close(self) -> None:
        self._resources.close()

    def commit(self, records: Iterable[Record]) -> None:
        """Store all of the records or none. It is safe to call again after a failure."""
        if self._recent.size > _RECENT_BYTES:
            self._sort_recent()
        rows: dict[type[Record], list[Any]] = defaultdict(list)
        for record in records:
            rows[type(record)].append(record)
        kinds = (PlyRecord, MatchRecord, TableRecord, TableGone)
        batch = Batch(*(rows.pop(kind, []) for kind in kinds))
        text = batch.as_json()
        with self._db:
            if rows:  # A lone statement is a transaction by itself.
                self._begin_with({kind: map(encode, some) for kind, some in rows.items()})
            self._db.execute("INSERT INTO recent (batch) VALUES (?)", (text,))
        self._recent.add(batch, len(text))

    def _sort_recent(self) -> None:
        recent = self._recent
        if not recent.size:
            return
        with self._db:
            self._begin_with({kind: rows.values() for kind, rows in recent.rows.items()})
            statement = "INSERT INTO logs (match, plies) SELECT key, value FROM json_each(?)"
            for some in in_parts(recent.logs(), _ROWS_AT_A_TIME):
                self._db.execute(statement, (_json(dict(some)),))
            self._db.execute("DELETE FROM recent")
        self._recent = Recent()

    def _begin_with(self, rows: Mapping[type[Record], Iterable[bytes]]) -> None:
        self._db.execute("BEGIN IMMEDIATE")
        for kind, statement in _WRITES.items():
            for some in in_parts(rows.get(kind, ()), _ROWS_AT_A_TIME):
                self._db.execute(statement, (as_list(some),))

    def snapshot(self) -> Snapshot:
        try:
            self._sort_recent()
        except sqlite3.Error as error:
            raise files.StoreError(f"{self.name} cannot be written: {error}") from error
        try:
            return self._snapshot()
        except (sqlite3.Error, DecodeError) as error:
            raise files.damaged(self.name, error) from error


@contextmanager
def archive(path: str) -> Iterator[SQLiteReader]:
    """A database to ask, as of one moment, even while a daemon writes to it."""
    try:
        with closing(schema.connect_to_read(path)) as db:
            db.execute("BEGIN")
            yield SQLiteReader(db, path)
    except (sqlite3.Error, DecodeError) as error:
        raise files.damaged(path, error) from error
