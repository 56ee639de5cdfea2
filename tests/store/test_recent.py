"""However plies are split among commits, sorted, repeated or cut off, each log reads the same."""

import sqlite3
from contextlib import closing, suppress
from random import Random

import pytest

from gamelobby.match.records import MatchRecord, PlyRecord
from gamelobby.rules import Notice
from gamelobby.store import sqlite
from gamelobby.store.sqlite import SQLiteStore, archive

MATCHES = (1, 2, 3)


@pytest.mark.parametrize("seed", range(5))
def test_the_latest_entry_of_each_ply_is_read_back(tmp_path, monkeypatch, seed):
    monkeypatch.setattr(sqlite, "_RECENT_BYTES", 400)
    monkeypatch.setattr(sqlite, "_ROWS_AT_A_TIME", 2)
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
