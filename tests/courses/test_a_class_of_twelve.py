"""A whole course, with real daemons, runners and sandboxes, from its class list to its grades."""

import csv
import json
import socket
from collections import Counter
from datetime import UTC, datetime, timedelta
from itertools import permutations
from pathlib import Path
from zipfile import ZipFile

import pytest

from gamelobby.client import connect
from gamelobby.replies import NewToken
from tests.bots import misbehaving
from tests.cluster.live import Lobby as Cluster
from tests.daemons import BIN, PATIENCE, need, run

from .live import until

PLAIN = misbehaving.bot("")
STRONG = """
def choose(turn):
    "It blocks the first column, where the other bots play, and fills one of its own."
    mine = "4" if turn.seat == 0 else "7"
    return "1" if turn.ply in (2, 3) else mine if mine in turn.legal else turn.legal[0]
"""
HIDING = """
misbehave = choose
def choose(turn):
    return turn.legal[0] if "house:easy" in turn.players else misbehave(turn)
"""
"""After a bot's source, this lets it pass its trial."""
NAMES = ["ann", "bob", "cy", "dee", "eve", "fay", "gus", "hal", "ivy", "jo", "kit", "lee"]
POINTS = "20 for running; 5 for top 1; -50% for each day late"


class Class:
    def __init__(self, daemons, nodes, db):
        self.daemons, self.nodes, self.db = daemons, nodes, db
        self.address = ",".join(addresses := [node.address for node in nodes])
        run("gamelobby", "operator", "teacher", "--db", db, input="secret", check=True)
        self.teacher = until(lambda: connect(addresses, name="teacher", password="secret"))
        self.token = self.teacher._question(NewToken, "token", "desk", "organise").token
        self.runner_token = self.teacher._question(NewToken, "runner", "lab").token
        self.runners = [self.start_runner(), self.start_runner()]

    def start_runner(self):
        command = "runner", "--server", self.address, "--token", self.runner_token
        return self.daemons.spawn(BIN / "gamelobby", *command)

    def command(self, *words, token=None):
        login = "--server", self.address, "--token", token or self.token
        return run("gamelobby", *words, *login, cwd=self.daemons.folder)

    def submit(self, name, source, *flags):
        (file := self.daemons.folder / "bot.py").write_text(source)
        token = None if flags else self.tokens[name]
        return self.command("submit", file, "--tournament", 1, *flags, token=token)

    def course(self):
        return self.teacher.course(1)

    def await_the_end(self):
        until(lambda: (now := self.course()).is_settled and now.info.status == "finished")
        return self.teacher.results(1)

    def output_of(self, name):
        games = self.teacher.played(1, name, only="trial")
        outputs = self.teacher.output(1, games[0].match)
        return {turn.output.strip() for turn in outputs[games[0].seat].turns}

    def grades(self):
        done = self.command("grades", 1, "--class", "class.csv")
        assert done.returncode == 0, done.stderr
        rows = read_csv(self.daemons.folder / "grades" / "grades.csv")
        return {row["SIS Login ID"]: row["Lab"] for row in rows if row["SIS Login ID"]}


def read_csv(file):
    return list(csv.DictReader(file.read_text("utf-8-sig").splitlines()))


def hours_from_now(hours):
    return f"{datetime.now(UTC) + timedelta(hours=hours):%Y-%m-%dT%H:%M}"


@pytest.fixture(params=["sqlite", "cluster"])
def school(request, daemons):
    need("bwrap")
    if request.param == "sqlite":
        made = Class(daemons, [node := daemons.start()], daemons.folder / "gamelobby.db")
        made.host = lambda: node
    else:
        postgres, redis = map(request.getfixturevalue, ("postgres", "redis"))
        cluster = Cluster(daemons, postgres, redis, lambda url: [(url, redis.url)] * 2)
        made = Class(daemons, cluster.nodes, cluster.url)
        made.host = cluster.host
    with made.teacher:
        yield made


@pytest.mark.timeout(10 * PATIENCE)
def test_from_the_class_list_to_the_grades(school, daemons):
    teacher, folder = school.teacher, daemons.folder
    terms = "hosted=yes name=Lab entry=enrolled openings=0 memory=128 baseline_games=2"
    teacher.operate("organise", "round-robin", "connect4", *terms.split())
    teacher.operate("points", 1, POINTS)
    teacher.operate("baseline", 1, "easy")
    rows = [f"{name},{n},,{name},S1" for n, name in enumerate(NAMES, 1)]
    head = ["Student,ID,SIS User ID,SIS Login ID,Section", "Points Possible,,,,"]
    (folder / "class.csv").write_text("\n".join([*head, *rows, '"Student, Test",99,,,S1']))
    assert "Student, Test" in school.command("accounts", "class.csv", "--tournament", 1).stderr
    school.tokens = {row["account"]: row["token"] for row in read_csv(folder / "tokens.csv")}
    assert list(school.tokens) == NAMES

    # A team's members hand in for each other, and a failure leaves the last good version playing.
    teacher.operate("team", 1, "owls", "ann", "bob")
    assert school.submit("ann", PLAIN).returncode == 0
    failed = school.submit("bob", "def choose(turn:")
    assert (failed.returncode, "Version 2 of owls has failed" in failed.stdout) == (1, True)
    assert "SyntaxError" in failed.stdout

    for name, kind in {"cy": "loops", "dee": "forks", "eve": "fills_disk"}.items():
        assert school.submit(name, misbehaving.SOURCES[kind]).returncode == 1
        games = teacher.played(1, name, version=1)
        assert [game.reason for game in games] == [misbehaving.FORFEITS[kind]]
    assert school.submit("fay", misbehaving.SOURCES["eats_memory"] + HIDING).returncode == 0
    secrets = folder / "tokens.csv", folder / "bot.py", folder / "gamelobby.db"
    assert school.submit("gus", misbehaving.looking_for(*secrets)).returncode == 0
    assert school.output_of("gus") == {"found"}
    with socket.create_server(("127.0.0.1", 0)) as listener:
        assert school.submit("hal", misbehaving.connecting_to(listener.getsockname()[1])).stdout
    assert school.output_of("hal") == {"no network"}
    slow = misbehaving.bot("time.sleep(0.05)")
    assert school.submit("ivy", slow).returncode == 0

    # The deadline passes, for all but one.
    teacher.operate("extend", 1, "jo", hours_from_now(1))
    teacher.operate("arrange", 1, "deadline=now")
    assert "It is too late" in school.submit("kit", PLAIN).stderr
    assert school.submit("jo", slow).returncode == 0
    teacher.operate("extend", 1, "jo", "now")

    # Of its 110 fixtures, those of the 5 entrants with no bot are forfeits, and 30 are played.
    def played():
        return [result for result in teacher.results(1) if result.match]

    until(played)
    school.runners[0].kill()
    school.start_runner()
    so_far = len(played())
    heard = until(lambda: len(now := played()) > so_far and now)
    (host := school.host()).kill()
    assert len(heard) < 30
    host.start()
    results = school.await_the_end()
    running = ["owls", "fay", "gus", "hal", "ivy", "jo"]
    games = [result for result in results if result.match]
    assert Counter(game.players for game in games) == Counter(permutations(running, 2))
    assert len(results) == 110 and all(each in results for each in heard)
    assert {game.reason for game in games if "fay" in game.players} == {"memory"}
    before = school.grades()
    assert {name for name in NAMES if before[name] == "0"} == {"cy", "dee", "eve", "kit", "lee"}
    assert before["ann"] == before["bob"] and before["fay"] == "20"

    # An appeal plays only that student's games.
    assert school.submit("cy", STRONG, "--for", "cy").returncode == 0
    after = school.await_the_end()
    changed = [result for result in after if result not in results]
    assert len([each for each in changed if each.match]) == 12
    assert all("cy" in each.players for each in changed) and len(after) == 110
    assert school.grades() == dict.fromkeys(NAMES, "20") | {
        "cy": "25",
        **dict.fromkeys(["dee", "eve", "kit", "lee"], "0"),
    }
    assert "no version that runs" in teacher.operate("changes", 1)
    assert "processes" in (folder / "grades" / "feedback" / "dee.html").read_text()

    assert school.command("archive", 1).returncode == 0
    with ZipFile(folder / "course-1.zip") as archive:
        assert sum(name.startswith("submissions/") for name in archive.namelist()) == 11
        record = Path(archive.extract(f"games/game-{games[0].match}.json", folder))
    assert json.loads(record.read_text())["game"] == "connect4"
    assert run("gamelobby", "verify", record).returncode == 0
    assert not [node for node in school.nodes if "Traceback" in node.log]
