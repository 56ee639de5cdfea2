"""Moving to PostgreSQL, and a lone server on it."""

import json
import shutil
from contextlib import closing

import pytest

from gamelobby.client import connect
from gamelobby.lobby.journal import PlayerRecord
from gamelobby.store.files import StoreError
from gamelobby.store.names import shown
from gamelobby.store.opening import open_store
from tests.daemons import PATIENCE, eventually, refusal, run
from tests.services import sql
from tests.store.make_fixture import FORMATS
from tests.world import PASSWORD


def migrate(source, url):
    return run("gamelobby", "migrate", source, url)


def all_of(db):
    with closing(open_store(str(db))) as store:
        snapshot = store.snapshot()
        players = range(snapshot.last_player + 1)
        return (
            snapshot,
            [store.match(n) for n in range(snapshot.last_match + 1)],
            [store.history(player, "connect4", 0, 99) for player in players],
            [store.fixtures(each.id, 0, 99) for each in snapshot.tournaments],
            [store.course_games(each.id, 0, 99) for each in snapshot.tournaments],
            [store.changes(each.id) for each in snapshot.tournaments],
            [store.file_parts(list(each.part_ids)) for each in snapshot.versions],
            store.outputs(list(range(2 * snapshot.last_match + 2))),
            store.runner_keys(),
        )


@pytest.mark.parametrize("version", sorted(file.stem for file in FORMATS.glob("*.db")))
def test_every_sqlite_format_migrates_whole_and_is_left_as_it_was(tmp_path, postgres, version):
    source, url = shutil.copy(FORMATS / f"{version}.db", tmp_path / "a.db"), postgres.new_database()
    before = source.read_bytes()
    done = migrate(source, url)
    assert (done.returncode, done.stderr, "hunter2" in done.stdout) == (0, "", False)
    assert source.read_bytes() == before
    assert all_of(url) == all_of(source)
    assert "has been played on" in migrate(source, url).stderr


def test_a_migration_that_fails_half_way_leaves_nothing(tmp_path, postgres):
    source, url = shutil.copy(FORMATS / "2.db", tmp_path / "a.db"), postgres.new_database()
    empty = all_of(url)
    sql(url, "ALTER TABLE lobby ADD CHECK (last_match = 0)")
    assert migrate(source, url).returncode == 1
    assert (all_of(url), sql(url, "SELECT count(*) FROM accounts")) == (empty, [(0,)])
    assert "cannot be read" in migrate(tmp_path / "none.db", url).stderr
    with closing(open_store(str(source))):
        assert "in use" in migrate(source, url).stderr


@pytest.mark.parametrize("dump", sorted(FORMATS.glob("postgres-*.sql")), ids=lambda dump: dump.stem)
def test_every_postgres_format_opens_whole(tmp_path, postgres, dump):
    """Each is what `migrate` made of the SQLite fixture that its first line names."""
    url, text = postgres.new_database(), dump.read_text()
    sql(url, text)
    assert all_of(url) == all_of(shutil.copy(FORMATS / text.split()[1], tmp_path / "a.db"))


def test_a_link_keeps_few_statements_prepared_and_goes_on_after_one_fails(postgres):
    with closing(open_store(postgres.new_database())) as store:
        link, statements = store.link, [f"SELECT generate_series(?, {n})" for n in range(150)] * 2
        assert [link.count(each, [b"1"]) for each in statements] == [*range(150)] * 2
        assert link.run("SELECT count(*) FROM pg_prepared_statements") == [(100,)]
        with pytest.raises(StoreError, match=r"lobby\d+: invalid input syntax"):
            link.count(statements[2], [b"one"])
        assert link.count(statements[2], [b"1"]) == 2


def test_a_newer_format_is_refused(postgres):
    all_of(url := postgres.new_database())
    sql(url, "UPDATE lobby SET format = 99")
    with pytest.raises(StoreError, match="from a newer gamelobby"):
        open_store(url)


def test_a_lone_server_outlives_postgres_and_stops_if_it_is_replaced(daemons, postgres):
    url = postgres.new_database()
    (daemons.folder / "lobby.toml").write_text(f'db = "{url}"')
    run("gamelobby", "operator", "root", "--db", url, input=PASSWORD)
    daemon = daemons.start("--config", "lobby.toml")

    def choose(turn):
        if turn.ply == 2:
            postgres.stop()
            try:
                eventually(lambda: "Play is paused" in daemon.log)
            finally:
                postgres.start()
        return turn.legal[0]

    with connect(daemon.address, name="root", password=PASSWORD) as lobby:
        result = lobby.play("connect4", choose, bot="easy")
    exported = run("gamelobby", "export", 1, "--db", url, "-o", "-")
    assert json.loads(exported.stdout)["result"]["winner"] == result.winner
    sql(url, "DELETE FROM nodes")
    assert daemon.process.wait(PATIENCE) == 1
    assert ("has taken over" in daemon.log, "hunter2" in daemon.log) == (True, False)


def test_a_try_that_arrives_after_its_repeat_writes_nothing(postgres):
    with closing(open_store(postgres.new_database())) as store:
        store.commit([PlayerRecord(1, "new", "", ())])
        store._tries = 0
        with pytest.raises(StoreError):
            store.commit([PlayerRecord(1, "old", "", ())])
        assert store.snapshot().players[0].name == "new"


@pytest.mark.parametrize(
    "db",
    [
        "postgresql://test:hun@ter2@localhost/db",
        "postgresql://test:hun/ter2@localhost/db",
        "postgresql+psycopg://test:hunter2@localhost/db",
        "host=localhost password=hunter2",
    ],
)
def test_an_address_that_is_nearly_right_is_refused_and_not_repeated(tmp_path, db):
    lines = refusal(tmp_path, "--db", db), run("gamelobby", "export", 1, "--db", db).stderr
    assert [("--db" in line, "ter2" in line) for line in lines] == [(True, False)] * 2
    assert "ter2" not in shown("postgresql://localhost/db?password=hun@ter2")
