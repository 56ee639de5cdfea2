"""The journal in SQLite. It blocks, so the daemon calls it from one thread of its own."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import Any, TypeVar

from msgspec import DecodeError
from msgspec.json import Decoder, decode, encode

from gamelobby.lobby.journal import (
    HOUSE,
    AccountRecord,
    Archive,
    EntrantRecord,
    FixtureRecord,
    MatchRecord,
    PlayerGone,
    PlayerRecord,
    PlyRecord,
    RatedRecord,
    RatingRecord,
    Record,
    SanctionRecord,
    Snapshot,
    StoredMatch,
    TableGone,
    TableRecord,
    TournamentRecord,
)

from . import files, schema
from .recent import Batch, Recent

_R = TypeVar("_R", bound=Record)
_TABLES: dict[type[Record], str] = {
    AccountRecord: "accounts",
    SanctionRecord: "sanctions",
    PlayerRecord: "players",
    TableRecord: "tables",
    MatchRecord: "matches",
    RatingRecord: "ratings",
    RatedRecord: "rated",
    TournamentRecord: "tournaments",
    EntrantRecord: "entrants",
    FixtureRecord: "fixtures",
}
_DELETIONS: dict[type[Record], str] = {PlayerGone: "players", TableGone: "tables"}
_JSON_COLUMNS = {
    *("ignoring", "invited", "joined", "names", "options"),
    *("players", "rating", "result", "salts", "seats", "settings", "tally", "tokens"),
    *("untold",),
}


def _insert(kind: type[Record]) -> str:
    columns = kind.__struct_fields__
    values = ", ".join(f"json_extract(value, '$[{index}]')" for index in range(len(columns)))
    return f"REPLACE INTO {_TABLES[kind]} ({', '.join(columns)}) SELECT {values} FROM json_each(?)"


def _delete(table: str) -> str:
    return f"DELETE FROM {table} WHERE id IN (SELECT json_extract(value, '$[0]') FROM json_each(?))"


# One statement takes all the rows of a kind, as JSON: with `executemany`, this thread would wait
# for the interpreter's lock after every row. Ids are never reused, so deletions can go last.
_WRITES = {kind: _insert(kind) for kind in _TABLES} | {
    kind: _delete(table) for kind, table in _DELETIONS.items()
}

_RECENT_BYTES = 512 << 10


def _json(value: object) -> str:
    return encode(value).decode()


class _Reader:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db, self._recent = db, Recent()
        for (text,) in db.execute("SELECT batch FROM recent ORDER BY id"):
            self._recent.add(decode(text, type=Batch), len(text))

    def match(self, match_id: int) -> StoredMatch | None:
        record = self._recent.matches.get(match_id)
        found = [record] if record else self._read(MatchRecord, "WHERE id = ?", match_id)
        return self._with_logs(found).get(match_id)

    def history(self, player: int, game: str, skip: int, most: int) -> list[RatedRecord]:
        clause = "WHERE player = ? AND game = ? ORDER BY ended_ms DESC, match DESC LIMIT ? OFFSET ?"
        return self._read(RatedRecord, clause, player, game, most, skip)

    def versus(self, player: int, opponent: int) -> list[tuple[str, int, int, int]]:
        return self._db.execute(
            "SELECT game, sum(score = 1), sum(score = 0.5), sum(score = 0) FROM rated "
            "WHERE player = ? AND opponent = ? GROUP BY game ORDER BY game",
            (player, opponent),
        ).fetchall()

    def fixtures(self, tournament: int, first: int, last: int) -> list[FixtureRecord]:
        clause = "WHERE tournament = ? AND number BETWEEN ? AND ? ORDER BY number"
        return self._read(FixtureRecord, clause, tournament, first, last)

    def _with_logs(self, records: list[MatchRecord]) -> dict[int, StoredMatch]:
        logs: dict[int, list[PlyRecord]] = {record.id: [] for record in records}
        query = "SELECT match, plies FROM logs WHERE match IN (SELECT value FROM json_each(?))"
        for match, text in self._db.execute(f"{query} ORDER BY id", (_json(list(logs)),)):
            logs[match] += decode(text, type=list[PlyRecord])
        return {r.id: StoredMatch(r, self._recent.log(r.id, logs[r.id])) for r in records}

    def _read(self, kind: type[_R], clause: str, *values: object) -> list[_R]:
        columns = (f"json({c})" if c in _JSON_COLUMNS else c for c in kind.__struct_fields__)
        query = f"SELECT json_array({', '.join(columns)}) FROM {_TABLES[kind]} {clause}"
        decode = Decoder(kind, strict=False).decode  # SQLite has 0 and 1 for booleans.
        return [decode(row) for (row,) in self._db.execute(query, values)]


class SQLiteStore(_Reader):
    def __init__(self, path: str) -> None:
        self._path = path
        files.check(path)
        with ExitStack() as stack:
            if path != files.MEMORY:
                stack.callback(files.claim(path).release)
            db = stack.enter_context(closing(schema.connect(path)))
            try:
                super().__init__(db)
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
        text = _json(batch)
        with self._db:
            if rows:  # A lone statement is a transaction by itself.
                self._begin_with(rows)
            self._db.execute("INSERT INTO recent (batch) VALUES (?)", (text,))
        self._recent.add(batch, len(text))

    def _sort_recent(self) -> None:
        recent = self._recent
        if not recent.size:
            return
        matches, tables = list(recent.matches.values()), list(recent.tables.values())
        with self._db:
            self._begin_with({MatchRecord: matches, TableRecord: tables, TableGone: recent.gone})
            statement = "INSERT INTO logs (match, plies) SELECT key, value FROM json_each(?)"
            self._db.execute(statement, (_json(recent.plies),))
            self._db.execute("DELETE FROM recent")
        self._recent = Recent()

    def _begin_with(self, rows: dict[type[Record], list[Any]]) -> None:
        self._db.execute("BEGIN IMMEDIATE")
        for kind, statement in _WRITES.items():
            if rows.get(kind):
                self._db.execute(statement, (_json(rows[kind]),))

    def snapshot(self) -> Snapshot:
        try:
            self._sort_recent()
        except sqlite3.Error as error:
            raise files.StoreError(f"{self._path} cannot be written: {error}") from error
        try:
            snapshot = self._snapshot()
        except (sqlite3.Error, DecodeError) as error:
            raise files.damaged(self._path, error) from error
        known = {HOUSE, None, *(each.id for each in snapshot.accounts + snapshot.players)}
        for table in snapshot.tables:
            has_match = table.match is None or table.match in snapshot.matches
            if not (has_match and known.issuperset(table.seats)):
                raise files.damaged(self._path, f"a player or match of table {table.id} is missing")
        return snapshot

    def _snapshot(self) -> Snapshot:
        last = dict(self._db.execute("SELECT name, seq FROM sqlite_sequence"))
        tournaments = self._read(TournamentRecord, "ORDER BY id")
        return Snapshot(
            accounts=self._read(AccountRecord, "ORDER BY id"),
            sanctions=self._read(SanctionRecord, "WHERE until_ms IS NOT 0"),
            players=self._read(PlayerRecord, "ORDER BY id"),
            tables=self._read(TableRecord, "ORDER BY id"),
            matches=self._with_logs(
                self._read(MatchRecord, "WHERE id IN (SELECT match FROM tables)")
            ),
            ratings=self._read(RatingRecord, ""),
            tournaments=tournaments,
            entrants=self._read(EntrantRecord, "ORDER BY tournament, seed"),
            fixtures=[fixture for each in tournaments for fixture in self._open_fixtures(each)],
            last_player=max(last.get("players", 0), last.get("accounts", 0)),
            last_table=last.get("tables", 0),
            last_match=last.get("matches", 0),
        )

    def _open_fixtures(self, tournament: TournamentRecord) -> list[FixtureRecord]:
        if tournament.status not in ("running", "paused"):
            return []
        if tournament.settings["format"] != "ladder":
            return self.fixtures(tournament.id, 1, tournament.fixtures)
        clause = "INDEXED BY undecided_fixtures WHERE tournament = ? AND reason IS NULL"
        return self._read(FixtureRecord, f"{clause} ORDER BY number", tournament.id)


@contextmanager
def archive(path: str) -> Iterator[Archive]:
    """A database to ask, as of one moment, even while a daemon writes to it."""
    try:
        with closing(schema.connect_to_read(path)) as db:
            db.execute("BEGIN")
            yield _Reader(db)
    except (sqlite3.Error, DecodeError) as error:
        raise files.damaged(path, error) from error
