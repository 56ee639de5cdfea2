import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from gamelobby.match.records import PlyRecord
from gamelobby.store import files
from gamelobby.store.files import StoreError
from gamelobby.store.sqlite import SQLiteStore
from tests.courses.school import ScriptedRunner, fetched
from tests.store.make_fixture import FORMATS
from tests.world import PASSWORD, WIN_FOR_SEAT_0

CURRENT = len(files.SCRIPTS)


@pytest.fixture
def db(tmp_path):
    return shutil.copy(FORMATS / f"{CURRENT}.db", tmp_path / "lobby.db")


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def assert_refused_untouched(path, words):
    before = path.read_bytes()
    with pytest.raises(StoreError, match=f"{path.name}.*{words}"):
        SQLiteStore(str(path))
    assert path.read_bytes() == before


@pytest.mark.parametrize("version", range(1, CURRENT + 1))
def test_every_format_opens_whole(make_lobby, tmp_path, version):
    lobby = make_lobby(db=str(shutil.copy(FORMATS / f"{version}.db", tmp_path / "lobby.db")))
    tokens = json.loads((FORMATS / f"{version}.json").read_text())
    root, zoe, cards, pennies, bot = (lobby.connect() for _ in range(5))

    assert bot.ok(f"resume {tokens['bot']}")["name"] == "root"
    root.ok(f"login root {PASSWORD}")
    assert "".join(entry["move"] for entry in root.ok("moves 1")["moves"]) == WIN_FOR_SEAT_0
    assert root.ok("moves 1")["result"]["winner"] == 0
    assert [line.split()[:2] for line in root.ok("sanctions")["message"].splitlines()] == [
        ["ban", "eve"],
        ["mute", "pest"],
    ]
    assert "pest" in root.ok("ignore")["message"]

    zoe.ok(f"resume {tokens['Zoë']}")
    turn = zoe.last("turn")
    assert (turn["ply"], turn["clock_ms"], turn["view"]["last"]) == (3, [296_000, 300_000], "b2")
    assert sum(row.count(".") for row in turn["view"]["board"]) == 222

    cards.ok(f"resume {tokens['cards']}")
    start = cards.last("start")
    assert start["view"] == start["moves"][0]["notices"][0]["data"]
    assert cards.refused("watch 2") == "no_such_table"

    pennies.ok(f"resume {tokens['pennies']}")
    lobby.house_thinks()
    assert pennies.received("moved")[0]["move"] == "Tails"
    table = pennies.ok("play connect4 bot=easy")["table"]
    assert (table, pennies.last("start")["match"]) == {1: (5, 5), 2: (11, 10), 3: (12, 27)}[version]

    promised = cards.last("over")["next_commitment"]
    cards.ok("ready")
    assert cards.last("start")["commitment"] == promised


@pytest.mark.parametrize("version", range(2, CURRENT + 1))
def test_seeds_salts_late_moves_and_classic_guests_open_whole(make_lobby, tmp_path, version):
    lobby = make_lobby(db=str(shutil.copy(FORMATS / f"{version}.db", tmp_path / "lobby.db")))
    facts = json.loads((FORMATS / f"{version}.json").read_text())
    modern, sealed, salty = (lobby.connect() for _ in range(3))
    modern.ok(f"resume {facts['modern']}")
    assert modern.last("over")["reason"] == "aborted"
    sealed.send(f"resume {facts['sealed']}", "ready")
    assert sealed.last("start")["commitment"] == facts["commitment"]
    salty.ok(f"resume {facts['salty']}")
    start = salty.last("start")
    assert (start["salts"], start["view"]) == (["pepper", ""], facts["view"])
    assert salty.refused("move 240 ply=0") == "stale"


@pytest.mark.parametrize("version", range(2, CURRENT + 1))
def test_ratings_and_tournaments_open_whole_and_go_on(make_lobby, tmp_path, version):
    lobby = make_lobby(db=str(shutil.copy(FORMATS / f"{version}.db", tmp_path / "lobby.db")))
    tokens = json.loads((FORMATS / f"{version}.json").read_text())
    first, second, third = (lobby.connect() for _ in range(3))
    for client, name in ((first, "r1"), (second, "r2"), (third, "r3")):
        client.ok(f"resume {tokens[name]}")
    ladder = first.ok("standings 2")
    assert (ladder["info"]["status"], ladder["standings"][0]["wins"]) == ("paused", 1)
    assert ladder["standings"][0]["tie_breaks"]["rating"] == 1619
    assert [(m["opponent"], m["rating"]) for m in first.ok("history connect4")["matches"]] == [
        ("r3", 1619)
    ]
    for loser in (third, second):
        loser.ok("resign")
    table = first.ok("standings 1")
    assert table["info"]["status"] == "finished"
    assert [(s["name"], s["points"]) for s in table["standings"]] == [
        ("r1", 2),
        ("r2", 1),
        ("r3", 0),
    ]
    assert first.ok("leaderboard connect4")["ratings"][0]["wins"] == 2


@pytest.mark.parametrize("version", range(3, CURRENT + 1))
def test_what_waits_for_members_opens_whole(make_lobby, tmp_path, version):
    lobby = make_lobby(db=str(shutil.copy(FORMATS / f"{version}.db", tmp_path / "lobby.db")))
    tokens, bob = json.loads((FORMATS / f"{version}.json").read_text()), lobby.connect()
    assert lobby.dispatches[0].subject.endswith("against ann, and 2 more")
    bob.ok(f"resume {tokens['bob']}")
    assert {"turn", "offer", "chat", "challenge"} <= {line["type"] for line in bob.lines}
    data = bob.ok("mydata")["data"]
    assert (data["friends"], data["reports"]) == (["ann"], [{"about": "ann", "text": "slow"}])
    assert bob.ok("holiday")["left_ms"] == 7 * 86_400_000
    assert lobby.connect().ok(f"resume {tokens['deep']}")["name"] == "deep"


@pytest.mark.parametrize("version", range(3, CURRENT + 1))
def test_a_course_opens_whole_and_goes_on(make_lobby, tmp_path, version):
    lobby = make_lobby(db=str(shutil.copy(FORMATS / f"{version}.db", tmp_path / "lobby.db")))
    tokens, teacher = json.loads((FORMATS / f"{version}.json").read_text()), lobby.connect()
    teacher.ok(f"resume {tokens['teach']}")
    course = teacher.ok("course 3")
    assert (course["teams"], list(course["extensions"])) == ({"duo": ["s2", "s3"]}, ["duo"])
    assert (course["zone"], course["points"]) == ("Asia/Tokyo", "9 for 50% against easy")
    assert fetched(teacher, teacher.ok("versions 3 s1")["versions"][1]["id"]) == {"bot.py": b"5"}
    lost = teacher.ok("played 3 s1 only=losses")["games"][0]["match"]
    assert "secret of s1" in str(teacher.ok(f"output 3 {lost}"))
    assert "played again" in teacher.ok("changes 3")["changes"][0]["text"]
    assert ScriptedRunner(lobby, tokens["runner"]).work()[0]["kind"] == "trial"
    scores = [each["baselines"] for each in teacher.ok("versions 3 s1")["versions"]]
    assert scores == [[{"baseline": "easy", "points": won, "games": 2}] for won in (2, 0)]


@pytest.mark.parametrize("version", range(1, CURRENT + 1))
def test_matches_lists_those_of_every_format(make_lobby, tmp_path, version):
    lobby = make_lobby(db=str(shutil.copy(FORMATS / f"{version}.db", tmp_path / "lobby.db")))
    root = lobby.connect()
    root.send(f"login root {PASSWORD}", "resign")
    assert [each["players"] for each in root.ok("matches")["matches"]] == [["root", "Zoë"]]


def test_it_writes_ahead_and_syncs_fully(db):
    with closing(SQLiteStore(str(db))) as store:
        pragmas = [
            store._db.execute(f"PRAGMA {p}").fetchone() for p in ("journal_mode", "synchronous")
        ]
    assert pragmas == [("wal",), (2,)]


def test_it_asks_macos_to_flush_the_drive(db):
    with closing(SQLiteStore(str(db))) as store:
        for pragma in ("fullfsync", "checkpoint_fullfsync"):
            assert store._db.execute(f"PRAGMA {pragma}").fetchone() == (1,)


def test_a_migration_backs_up_first(db, monkeypatch):
    added = ["ALTER TABLE matches ADD note TEXT;", "UPDATE matches SET note = 'kept';"]
    monkeypatch.setattr(files, "SCRIPTS", files.SCRIPTS + added)
    for _ in range(2):
        SQLiteStore(str(db)).close()
    (backup,) = db.parent.glob("*.bak")
    assert backup.name == f"lobby.db.v{CURRENT}.bak"
    assert sql(backup, "PRAGMA user_version") == [(CURRENT,)]
    assert sql(db, "PRAGMA user_version") == [(CURRENT + 2,)]
    assert sql(db, "SELECT id, note FROM matches") == sorted(
        sql(backup, "SELECT id, 'kept' FROM matches")
    )


def test_a_failed_migration_changes_nothing(db, monkeypatch):
    monkeypatch.setattr(files, "SCRIPTS", [*files.SCRIPTS, "DELETE FROM matches;", "NONSENSE;"])
    assert_refused_untouched(db, "is unchanged")


def test_a_newer_database_is_refused(db):
    sql(db, f"PRAGMA user_version = {CURRENT + 1}")
    assert_refused_untouched(db, "from a newer gamelobby")


def test_a_foreign_database_is_refused_and_nothing_is_put_beside_it(tmp_path):
    sql(tmp_path / "grades.db", "PRAGMA journal_mode = WAL")
    sql(tmp_path / "grades.db", "CREATE TABLE grades (name)")
    assert_refused_untouched(tmp_path / "grades.db", "another program's")
    assert [file.name for file in tmp_path.iterdir()] == ["grades.db"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"name,grade\n",
        lambda data: data[: len(data) // 2],
        lambda data: data[:-4096] + b"\xa5" * 4096,
        lambda data: data[:100] + bytes(3996) + data[4096:],
    ],
    ids=["text", "cut short", "last page", "schema"],
)
def test_a_damaged_database_is_refused(db, damage):
    db.write_bytes(damage(db.read_bytes()))
    assert_refused_untouched(db, "damaged")


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE recent SET batch = '['",
        "UPDATE tables SET seats = '[1'",
        "DELETE FROM matches",
        "DELETE FROM players",
    ],
)
def test_rows_that_do_not_fit_together_are_named_as_damage(db, damage):
    sql(db, damage)
    with pytest.raises(StoreError, match="is damaged"), closing(SQLiteStore(str(db))) as store:
        store.snapshot()


def test_a_live_match_that_cannot_be_replayed_never_blocks_start_up(make_lobby, db, failures):
    with closing(SQLiteStore(str(db))) as store:
        store.commit([PlyRecord(2, 2, 0, "z99")])
    root = make_lobby(db=str(db)).connect()
    root.ok(f"login root {PASSWORD}")
    assert root.last("over")["reason"] == "aborted"
    assert "ply 2 is not legal" in failures.pop()
    assert root.ok("moves 2")["moves"][-1]["move"] == "z99"


def test_a_database_in_use_is_refused_by_any_path(db):
    link = db.with_name("link.db")
    link.symlink_to(db)
    with closing(SQLiteStore(str(db))):
        assert_refused_untouched(link, "in use by another gamelobby")
