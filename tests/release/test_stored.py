"""What a release wrote opens whole today."""

import json
import re
import shutil
from socket import create_connection

import pytest

from tests.daemons import PATIENCE, Daemons, Wire, eventually, refusal
from tests.release.history import ACCOUNTS, GAMES, History, finish, ok
from tests.release.installations import PASSWORD, losses

NOT_STORED = {"message", "hint", "board", "clock_ms", "ready"}


@pytest.fixture(params=["sqlite", "backup", "postgres", "migrated", "cluster"])
def move(request, release, today, tmp_path):
    """The database that the release writes, and how today's server comes to have it."""
    way, file = request.param, tmp_path / "lobby.db"
    url = (
        None if way in ("sqlite", "backup") else request.getfixturevalue("postgres").new_database()
    )
    bus = ["--bus", request.getfixturevalue("redis").url] if way == "cluster" else []

    def carry_over():
        if way == "backup":
            release.run("gamelobby", "backup", tmp_path / "copy.db", "--db", file)
            return ["--db", tmp_path / "copy.db"]
        if way == "migrated":
            today.run("gamelobby", "migrate", file, url)
        return ["--db", url or file, *bus]

    return ["--db", url if way in ("postgres", "cluster") else file, *bus], carry_over


def test_a_killed_releases_database_answers_as_before_and_plays_on(release, today, daemons, move):
    flags, carry_over = move
    release.make_operator("root", flags[1])
    old = release.serve(daemons, *flags)
    history = History(old)
    before = history.answers(old)
    old.kill()

    new = today.serve(daemons, *carry_over())
    history.return_to(new)
    assert list(losses(before, history.answers(new), ignoring=NOT_STORED)) == []
    assert new.connect("login eve").replies[1]["code"] == "banned"

    ann = history.wires["ann"]
    clocked = next(iter(history.live))
    assert all(25 * 60_000 < ms < 31 * 60_000 for ms in ok(ann, f"#{clocked} look")["clock_ms"])
    for table, names in history.live.items():
        match = finish(history.pair(names), table)
        assert ok(ann, f"moves {match}")["result"]["reason"] in ("rules", "resigned")
    for game in GAMES:
        assert len(ok(ann, f"history {game}")["matches"]) == 2
    history.play_out_tournament(2)
    assert [result["reason"] for result in ok(ann, "results 2")["results"]] == ["rules"] * 6
    for name in ACCOUNTS:
        assert ok(new.connect(), f"login {name} {PASSWORD}")["registered"]
    assert "Traceback" not in new.log


def test_a_releases_records_verify_and_replay(release, today, daemons, tmp_path):
    release.make_operator("root", tmp_path / "gamelobby.db")
    daemon = release.serve(daemons)
    history = History(daemon)
    rules = release.rules_flags()
    for match in history.finished[: len(GAMES)]:
        file = tmp_path / f"{match}.json"
        release.run("gamelobby", "export", match, "-o", file, cwd=tmp_path)
        today.run("gamelobby", "verify", file, *rules)
        shown = [each.run("gamelobby", "replay", file, *rules) for each in (release, today)]
        assert set(shown[0].split()) <= set(shown[1].split())


def test_a_config_with_every_key_of_the_release_is_obeyed(release, today, tmp_path):
    usage = release.run("twistd", "gamelobby", "--help")
    limits = re.findall(r"(?s)--(\S+) N\n.*?Default:\s+(\d+)", usage)
    settings = {key: int(default) for key, default in limits} | {
        "max-player-tables": 1,
        "listen": [0],
        "web": 0,
        "public-url": "http://localhost/play/",
        "netconnect4": "off",
        "belot": "off",
        "lan": False,
        "db": "kept.db",
        "rules": ["nim.py"],
        "json-log": "log.jsonl",
        "join-password": "sesame",
        "no-guests": False,
        "no-registration": True,
    }
    assert set(re.findall(r"(?m)^  --(\S+)", usage)) - settings.keys() == {"config", "bus"}
    (folder := tmp_path / "etc").mkdir()
    shutil.copy(release.examples / "nim.py", folder)
    lines = (f"{key} = {json.dumps(value)}\n" for key, value in settings.items())
    (folder / "lobby.toml").write_text("".join(lines))
    commands = "login ann", f"register ann {PASSWORD}", "login ann sesame", *["create nim"] * 2
    log, flags = folder / "log.jsonl", ["--config", "etc/lobby.toml"]
    for each in (release, today):
        log.write_text("")
        with Daemons(tmp_path) as daemons:
            daemons.spawn(each.bin / "twistd", "-n", "--pidfile=", "gamelobby", *flags)
            port = eventually(lambda: re.search(r"Listening on 127.0.0.1:(\d+)", log.read_text()))
            wire = Wire(daemons.enter_context(create_connection(("127.0.0.1", port[1]), PATIENCE)))
            codes = [wire.ask(command).get("code") for command in ("mode json", *commands)]
            assert codes == [None, "bad_credentials", "not_allowed", None, None, "too_many_tables"]
            assert wire.ask("stand")["type"] == wire.ask("logout")["type"] == "ok"
    assert (folder / "kept.db").exists()


def test_the_releases_example_config_starts_a_server(release, today, daemons):
    """The flags keep it on loopback, and its database in this test's folder."""
    daemon = today.serve(daemons, "--config", release.examples / "gamelobby.toml", "--db", "a.db")
    ok(daemon.connect(), "login ann")


@pytest.mark.parametrize("shape", ["round-robin", "swiss", "knockout"])
def test_a_contest_that_a_release_left_half_played_is_finished(release, today, tmp_path, shape):
    (folder := tmp_path / "class").mkdir()
    shutil.copy(release.examples / "random_bot.py", folder / "ann.py")
    release.run("gamelobby", "starter", "python", folder / "bob")
    for name in ("cy", "dee"):
        (folder / name).mkdir()
        (folder / name / "bot.txt").write_text("house:easy\n")
    command = ["contest", folder, "--game=connect4", "--clock=60s/move", "--games=1", "--json"]
    command += [f"--format={shape}", *["--rounds=2"] * (shape == "swiss")]
    whole = json.loads(release.run("gamelobby", *command))
    assert list(losses(whole, json.loads(today.run("gamelobby", *command)))) == []

    openings = _openings_in(tmp_path / "class-results/games")

    # A kill leaves the first lines of the progress file.
    progress = tmp_path / "class-results/progress.jsonl"
    lines = progress.read_text().splitlines(keepends=True)
    second_result = [n for n, line in enumerate(lines) if '"type":"result"' in line][1]
    progress.write_text("".join(lines[: second_result + 1]))
    played = [
        tmp_path / f"class-results/games/game-{result['match']}.json"
        for result in map(json.loads, lines[: second_result + 1])
        if result.get("type") == "result"
    ]
    records = [file.read_text() for file in played]
    report = json.loads(today.run("gamelobby", *command))
    assert report["finished"] and report["seed"] == whole["seed"]
    assert {result["reason"] for result in report["results"]} == {"rules"}
    assert progress.read_text().startswith("".join(lines[: second_result + 1]))
    assert [file.read_text() for file in played] == records
    today.run("gamelobby", "replay", played[0])
    if shape == "round-robin":
        (folder / "bob/notes.txt").write_text("An appeal")
        today.run("gamelobby", *command, "--replace=bob")
        assert len(_openings_in(tmp_path / "class-results/before-change-1/games")) == 3
        assert _openings_in(tmp_path / "class-results/games") == openings


def _openings_in(folder):
    records = (json.loads(file.read_text()) for file in folder.glob("*.json"))
    return {r["match"]: (r["seed"], [move["move"] for move in r["moves"][:4]]) for r in records}


def test_a_cluster_is_upgraded_once_its_nodes_have_stopped(
    release, today, daemons, postgres, redis
):
    flags = "--db", postgres.new_database(), "--bus", redis.url
    release.make_operator("root", flags[1])
    old = release.serve(daemons, *flags)
    history = History(old)
    before = history.answers(old)
    assert "Stop every node" in refusal(daemons.folder, *flags)
    old.stop()
    new = today.serve(daemons, *flags)
    history.return_to(new)
    assert list(losses(before, history.answers(new), ignoring=NOT_STORED)) == []
    for table, names in history.live.items():
        finish(history.pair(names), table)
    history.play_out_tournament(2)
    results = ok(history.wires["ann"], "results 2")["results"]
    assert [result["reason"] for result in results] == ["rules"] * 6
    assert "Traceback" not in old.log + new.log
