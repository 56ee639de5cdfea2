"""However plies are split among commits, sorted, repeated or cut off, each log reads the same."""

import sqlite3
from contextlib import closing, suppress
from random import Random

import pytest
from msgspec.structs import replace

from gamelobby.lobby.journal import TableGone
from gamelobby.match.records import MatchRecord, PlyRecord
from gamelobby.rules import Notice
from gamelobby.store import sqlite
from gamelobby.store.sqlite import SQLiteStore, archive

MATCHES = (1, 2, 3)


@pytest.mark.parametrize("seed", range(5))
def test_the_latest_entry_of_each_ply_is_read_back(tmp_path, monkeypatch, seed):
    monkeypatch.setattr(sqlite, "_RECENT_BYTES", 400)
    monkeypatch.setattr(sqlite, "_ROWS_AT_A_TIME", 2)
    monkeypatch.setattr(sqlite, "_SORTED_IN_A_COMMIT", 1)
    rng, path = Random(seed), str(tmp_path / "db")
    logs = {match: {} for match in MATCHES}
    store = SQLiteStore(path)
    store.commit(MatchRecord(n, n, "nim", 1, {}, "", (1, 2), ("a", "b"), 0) for n in MATCHES)
    for step in range(60):
        batch = []
        for match in rng.choices(MATCHES, k=rng.randrange(4)):
            ply, notice = len(logs[match]) - rng.randrange(2), Notice("n", {"é\0": [0.1, 2**70]})
            notices = (notice,) * (step % 2)
            batch.append(
                PlyRecord(match, max(0, ply), 0, f"{step}", None, notices, (), step % 3 == 0)
            )
            logs[match][batch[-1].ply] = batch[-1]
        for _ in range(rng.randint(1, 2)):
            store.commit(batch)
        if rng.random() < 0.2:
            store.close()
            store = SQLiteStore(path)
        with archive(path) as outsider:
            for reader in (store, outsider):
                assert {n: dict(enumerate(reader.match(n).plies)) for n in MATCHES} == logs
    assert store._db.execute("SELECT count(*) > 6 FROM logs").fetchone() == (1,)
    store.close()


def test_plies_that_could_not_be_written_are_not_remembered(tmp_path):
    with closing(SQLiteStore(str(tmp_path / "db"))) as store:
        store.commit([MatchRecord(1, 1, "nim", 1, {}, "", (1, 2), ("a", "b"), 0)])
        store._db.execute("PRAGMA query_only = ON")
        with suppress(sqlite3.OperationalError):
            store.commit([PlyRecord(1, 0, 0, "1")])
        assert store.match(1).plies == []


def match_record(number, ended_ms=None):
    return MatchRecord(number, number, "nim", 1, {}, "", (1, 2), ("a", "b"), 0, ended_ms)


def count(store, table):
    return store._db.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


def test_no_commit_sorts_much_more_than_it_brings(monkeypatch):
    monkeypatch.setattr(sqlite, "_RECENT_BYTES", 10_000)
    with closing(SQLiteStore(":memory:")) as store:
        store.commit(map(match_record, range(1, 1001)))
        sorted_so_far = []
        for ply in range(31):
            store.commit([PlyRecord(1, ply, 0, "1")])
            sorted_so_far.append(count(store, "matches"))
        assert sorted_so_far == [*range(33, 1000, 33), 1000]
        assert count(store, "recent") == 31


@pytest.mark.parametrize("seed", range(10))
def test_a_failure_or_a_restart_in_the_middle_of_sorting_changes_nothing(
    tmp_path, monkeypatch, lobby, seed
):
    monkeypatch.setattr(sqlite, "_RECENT_BYTES", 1000)
    monkeypatch.setattr(sqlite, "_SORTED_IN_A_COMMIT", 1)
    lobby.login("ann").ok("create connect4")
    table = replace(lobby.store.snapshot().tables[0], seats=(None, None))
    rng, path = Random(seed), str(tmp_path / "db")
    store, matches, tables, interrupted = SQLiteStore(path), {}, {}, 0
    for step in range(1, 120):
        number = rng.randint(max(1, step - 9), step)
        matches[number] = match_record(number, ended_ms=step)
        tables[step] = replace(table, id=step)
        changed = rng.choice(list(tables))
        tables[changed] = replace(table, id=changed, match=number)
        batch = [matches[number], tables[step], tables[changed]]
        if step % 2:
            batch.append(TableGone(tables.pop(rng.choice(list(tables))).id))
        if rng.random() < 0.2:
            refuse = (
                "CREATE TEMP TRIGGER no BEFORE INSERT ON recent BEGIN SELECT RAISE(FAIL, ''); END"
            )
            store._db.execute(refuse)
            with pytest.raises(sqlite3.Error):
                store.commit(batch)
            store._db.execute("DROP TRIGGER no")
        store.commit(batch)
        if rng.random() < 0.1:
            interrupted += bool(store._unsorted)
            store.close()
            store = SQLiteStore(path)
        assert {number: store.match(number).record for number in matches} == matches
    assert store.snapshot().tables == list(tables.values())
    assert (interrupted > 0, count(store, "recent")) == (True, 0)
    store.close()
