"""What the lobby may expect of a store, of either kind."""

from contextlib import closing

import pytest
from msgspec.structs import replace

from gamelobby.contest.ratings import Rating
from gamelobby.lobby import journal
from gamelobby.lobby.journal import PlayerGone, PlayerRecord, TableGone
from gamelobby.match.records import MatchRecord, PlyRecord
from gamelobby.replies import Ending
from gamelobby.rules import Notice
from gamelobby.store.files import StoreError
from gamelobby.store.opening import open_archive, open_store
from gamelobby.store.sqlite import SQLiteStore
from tests.store.make_fixture import fill

MATCH = MatchRecord(7, 3, "nim", 1, {"size": 9}, "00", (1, 2), ("Zoë", "o'neil"), 1 << 41)
TABLE = journal.TableRecord(3, "nim", {"size": 9}, False, (1, None), (1,), 7)
ZOE = PlayerRecord(1, "Zoë", "hash", ("%s", "?"))


@pytest.fixture(params=["sqlite", "postgres"])
def db(request, tmp_path):
    is_file = request.param == "sqlite"
    return str(tmp_path / "db") if is_file else request.getfixturevalue("postgres").new_database()


@pytest.fixture
def store(db):
    with closing(open_store(db)) as opened:
        yield opened


def test_everything_that_a_lobby_stores_comes_back_after_a_restart(make_lobby, db):
    lobby, reference = (make_lobby(db=each, mail="smtp://127.0.0.1") for each in (db, ":memory:"))
    fill(lobby), fill(reference)
    lobby.store.close()
    lobby.store = open_store(db)
    kept, expected = lobby.store.snapshot(), reference.store.snapshot()
    for account in (*kept.accounts, *expected.accounts):
        account.password_hash = bool(account.password_hash)  # Its salt is not seeded.
    assert kept == expected
    assert len(kept.tables) > 5 and kept.fixtures and kept.ratings and kept.sanctions
    assert lobby.store.match(1) == reference.store.match(1)


def test_a_record_replaces_its_earlier_self_and_a_commit_can_be_repeated(store):
    held = PlyRecord(7, 0, 0, "a", held=True)
    played = replace(held, held=False, notices=(Notice("n", {"\0'\\": [0.1, None]}, to=(None,)),))
    ended = replace(MATCH, result=Ending(None, "rules", "", (1.5, -2.0)))
    for records in ([ZOE, MATCH, TABLE, held], *[[held, played, MATCH, ended]] * 2):
        store.commit(records)
    assert store.match(7) == journal.StoredMatch(ended, [played])
    assert (store.snapshot().players, store.match(8)) == ([ZOE], None)


def test_a_commit_is_all_or_nothing(store):
    broken = journal.EntrantRecord(1, 1, "ann", None, "entered")
    with pytest.raises(Exception, match=r"(?i)not.null"):
        store.commit([ZOE, MATCH, PlyRecord(7, 0, 0, "a"), broken])
    assert store.snapshot() == journal.Snapshot()


def test_an_id_is_remembered_after_its_row_is_gone_even_within_one_commit(store):
    store.commit([ZOE, MATCH, TABLE, replace(ZOE, id=9), PlayerGone(9)])
    store.commit([TableGone(3), PlayerGone(1)])
    assert store.snapshot() == journal.Snapshot(last_player=9, last_table=3, last_match=7)


def test_history_and_head_to_head(store):
    results = [(2, 1.0, "nim"), (2, 0.5, "nim"), (3, 0.0, "nim"), (2, 0.0, "go")]
    store.commit(
        journal.RatedRecord(1, game, match, 100 - match, opponent, score, Rating())
        for match, (opponent, score, game) in enumerate(results)
    )
    assert [each.match for each in store.history(1, "nim", 1, 5)] == [1, 2]
    assert store.history(1, "nim", 10**19, 5) == []
    assert store.versus(1, 2) == [("go", 0, 0, 1), ("nim", 1, 1, 0)]


def test_it_has_one_writer_and_any_number_of_readers(store, db, monkeypatch):
    if not isinstance(store, SQLiteStore):
        monkeypatch.setattr("gamelobby.store.postgres.leases._PATIENCE", 0)
    store.commit([MATCH])
    with pytest.raises(StoreError, match="in use by another gamelobby"):
        open_store(db)
    with open_archive(db) as reader:
        assert reader.match(7).record == MATCH
