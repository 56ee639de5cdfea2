"""Records in PostgreSQL. It blocks, so the daemon calls it from one thread of its own."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from operator import attrgetter
from typing import Any, NamedTuple

from msgspec import DecodeError
from msgspec.json import Decoder, encode

from gamelobby.common.parts import in_parts
from gamelobby.lobby.course_records import RunnerKey
from gamelobby.lobby.journal import NameErased, Snapshot, VerdictRecord
from gamelobby.lobby.waiting import PromotionRecord
from gamelobby.match.records import OffersRecord, PlyRecord, Record
from gamelobby.replies import Ending

from ..files import Fenced, StoreError, damaged
from ..reading import DELETIONS, ERASE_SANCTIONS, TABLES, AnyRecord, Reader
from . import leases
from .link import Link

_TABLES = TABLES | {PlyRecord: "plies", VerdictRecord: "verdicts"}
_COLUMNS = {
    "sanctions": ("kind target", "until_ms"),
    "tables": ("id", "match"),
    "matches": ("id", "seat0 seat1 game ended_ms is_private is_rated"),
    "slow_matches": ("id", "table_id asleep"),
    "letters": ("id", "player sender"),
    "plies": ("match ply", ""),
    "verdicts": ("match is_proposal", ""),
    "ratings": ("player game", ""),
    "rated": ("player game match", "ended_ms opponent score"),
    "entrants": ("tournament player", "seed"),
    "fixtures": ("tournament number", "reason match"),
    "course_games": ("id", "tournament"),
    "changes": ("id", "tournament"),
}
"""A table's key, and its other columns. Any other has only `id`."""
_TYPES = dict.fromkeys(("game", "kind", "reason", "target"), "text") | {
    "score": "float8",
    **dict.fromkeys(("asleep", "is_private", "is_proposal", "is_rated"), "boolean"),
}
_NUMBERED = (("accounts", "players"), ("tables",), ("matches",))
_AT_A_TIME = 5000
# Both leases stay locked until the write is done. If either is gone, `held` has no row, and nothing
# is written. The same goes for a try that a proxy delivers late, after its repeat has landed.
_HELD = f"""held AS (
    UPDATE nodes SET expires = {leases.EXPIRY}, writes = ?
    WHERE writes < ? AND id = ? AND EXISTS (
        SELECT FROM nodes AS host WHERE host.id = ?
        AND (host.id = nodes.id OR host.expires > clock_timestamp()) FOR KEY SHARE
    ) RETURNING id
)"""
_MARK = """UPDATE lobby SET last_player = greatest(last_player, ?),
    last_table = greatest(last_table, ?), last_match = greatest(last_match, ?)"""


class Sequel(NamedTuple):
    """What a match's next owner needs beside its record."""

    log: list[PlyRecord]
    offers: OffersRecord | None
    ending: Ending | None
    """How the match has ended or is to end, if the host has not stored that yet."""


class PostgresJournal(Reader):
    _match_columns = "seat0", "seat1", "is_private", "is_rated"
    _table_of_match = "split_part(record::text, ',', 2)::bigint"
    _is_listed = "= ANY(?)"

    def __init__(self, url: str, *, only_reads: bool = False) -> None:
        self.link = Link(url, only_reads=only_reads)
        self.name, self._tries = self.link.name, 0

    def write(self, records: Iterable[Record], node: int, host: int) -> None:
        """All or none, and none unless both nodes have their leases. It is safe to repeat.

        It is one statement, so no lock ever waits for this process.
        """
        records = list(records)
        rows, gone = _by_table(records)
        self._tries += 1
        steps, values = [_HELD], list(map(encode, (self._tries, self._tries, node, host)))
        last = [
            max(0, 0, *(key for t in tables for key in rows.get(t, ()))) for tables in _NUMBERED
        ]
        if any(last):
            steps.append(f"marked AS ({_MARK} FROM held)")
            values += map(encode, last)
        for table, ids in gone.items():
            steps.append(
                f"gone_{table} AS (DELETE FROM {table} USING held WHERE {table}.id = ANY(?))"
            )
            values.append(_array(ids))
            for each in ids:
                rows[table].pop(each, None)
        if "matches" in gone:
            steps.append("gone_plies AS (DELETE FROM plies USING held WHERE match = ANY(?))")
            values.append(_array(gone["matches"]))
        if names := [each.folded_name for each in records if type(each) is NameErased]:
            is_erased = "IN (SELECT json_array_elements_text(?::json))"
            steps.append(f"erased AS ({ERASE_SANCTIONS.format('USING held', is_erased)})")
            values.append(encode(names))
        if ended := [key for key, match in rows.get("matches", {}).items() if match.result]:
            steps.append("settled AS (DELETE FROM verdicts USING held WHERE match = ANY(?))")
            values.append(_array(ended))
        for table, latest in sorted(rows.items()):  # So there are few statements to prepare.
            statement, columns = _upsert(table)
            steps.append(f"new_{table} AS ({statement})")
            lists = [map(attrgetter(column), latest.values()) for column in columns]
            values += [encode(list(each)) for each in (*lists, latest.values())]
        if not self.link.count(f"WITH {', '.join(steps)} SELECT id FROM held", values):
            raise Fenced

    def snapshot(self, *, with_logs: bool = True) -> Snapshot:
        """Only the host writes what is in it, apart from the logs."""
        return self._snapshot(with_logs=with_logs)

    def sequels(self, matches: list[int]) -> dict[int, Sequel]:
        clause = "WHERE match = ANY(?) ORDER BY is_proposal DESC"
        endings = {each.match: each.ending for each in self._read(VerdictRecord, clause, matches)}
        offers = {each.id: each for each in self._by_id(OffersRecord, matches)}
        logs = self._logs(matches)
        return {each: Sequel(logs[each], offers.get(each), endings.get(each)) for each in matches}

    def last_ids(self) -> tuple[int, int, int]:
        (last,) = self._rows("SELECT last_player, last_table, last_match FROM lobby")
        return last  # type: ignore[no-any-return]

    def _rows(self, query: str, *values: object) -> list[Any]:
        return self.link.run(query, values)

    def _read(self, kind: type[AnyRecord], clause: str, *values: object) -> list[AnyRecord]:
        rows = self._rows(f"SELECT record::text FROM {_TABLES[kind]} {clause}", *values)
        decode = Decoder(kind).decode
        try:
            return [decode(text) for (text,) in rows]
        except DecodeError as error:
            raise damaged(self.name, error) from error

    def _logs(self, matches: list[int]) -> dict[int, list[PlyRecord]]:
        logs: dict[int, list[PlyRecord]] = {match: [] for match in matches}
        for ply in self._read(PlyRecord, "WHERE match = ANY(?) ORDER BY match, ply", matches):
            logs[ply.match].append(ply)
        return logs


class PostgresStore(PostgresJournal):
    """The journal of a database's only writer. Each commit renews its lease."""

    def __init__(self, url: str) -> None:
        super().__init__(url)
        try:
            self.link.migrate()
            self._node = leases.join(self.link, None)
        except StoreError:
            self.link.close()
            raise

    def close(self) -> None:
        with closing(self.link), suppress(StoreError):  # Or else it expires.
            leases.leave(self.link, self._node)

    def commit(self, records: Iterable[Record]) -> None:
        self.write(records, self._node, self._node)

    def fill(self, records: Iterator[Record], last_ids: tuple[int, int, int]) -> None:
        """Take in another database, whole or not at all."""
        with self.link.transaction():
            self.link.run("SET LOCAL idle_in_transaction_session_timeout = 0")
            if any(self.last_ids()):
                raise StoreError(f"{self.name} has been played on; migrate into a new database")
            for some in in_parts(records, _AT_A_TIME):
                self.commit(some)
            self.link.run(_MARK, last_ids)


def write_beside(url: str, record: PromotionRecord | RunnerKey) -> None:
    """The only writes that are made without a lease."""
    statement = f"""INSERT INTO {_TABLES[type(record)]} VALUES (?, ?)
        ON CONFLICT (id) DO UPDATE SET record = excluded.record"""
    with closing(Link(url)) as link:
        link.run(statement, [record.id, encode(record).decode()])


@contextmanager
def archive(url: str) -> Iterator[PostgresJournal]:
    journal = PostgresJournal(url, only_reads=True)
    with closing(journal.link):
        if not journal.link.checked_format():
            raise StoreError(f"{journal.name} holds no lobby")
        yield journal


def _array(ids: list[int]) -> bytes:
    return b"{%b}" % encode(ids)[1:-1]


def _by_table(
    records: Iterable[Record],
) -> tuple[dict[str, dict[Any, Any]], dict[str, list[int]]]:
    """The latest record for each key, and the ids to delete. An id is never used again."""
    rows: dict[str, dict[Any, Record]] = defaultdict(dict)
    gone: dict[str, list[Any]] = defaultdict(list)
    for record in records:
        if table := _TABLES.get(type(record)):
            rows[table][_KEYS[table](record)] = record
        elif table := DELETIONS.get(type(record)):
            gone[table].append(_KEYS[table](record))
    return rows, gone


@cache
def _upsert(table: str) -> tuple[str, list[str]]:
    key, others = (part.split() for part in _COLUMNS.get(table, ("id", "")))
    columns = key + others
    lists = "json_array_elements_text(?::json), " * len(columns) + "json_array_elements(?::json)"
    typed = ", ".join(f"given.{name}::{_TYPES.get(name, 'bigint')}" for name in columns)
    updates = ", ".join(f"{name} = excluded.{name}" for name in [*others, "record"])
    statement = f"""INSERT INTO {table} ({", ".join(columns)}, record)
        SELECT {typed}, given.record
        FROM held, ROWS FROM ({lists}) AS given ({", ".join(columns)}, record)
        ON CONFLICT ({", ".join(key)}) DO UPDATE SET {updates}"""
    return statement, columns


_KEYS = {t: attrgetter(*_COLUMNS.get(t, ("id",))[0].split()) for t in _TABLES.values()}
