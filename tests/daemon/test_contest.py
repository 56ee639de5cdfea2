"""A class's contest on a real server, from the class list to the grades."""

import csv
import json
import os
import stat
import subprocess
from collections import Counter

import pytest

from gamelobby.client import connect
from tests.daemons import BIN, EXAMPLES, PATIENCE, eventually, run
from tests.world import PASSWORD

GATED = """
import os, random, time

def choose(turn):
    while turn.match > 6 and not os.path.exists("go"):
        time.sleep(0.01)
    return random.choice(turn.legal)
"""


class School:
    def __init__(self, daemons):
        self.daemons, self.folder = daemons, daemons.folder
        self.gamelobby("operator", "root", input=PASSWORD)
        (self.folder / "lobby.toml").touch()
        self.daemon = daemons.start("--config", "lobby.toml")

    def gamelobby(self, *words, **options):
        return run("gamelobby", *words, cwd=self.folder, **options)

    def on_server(self, *words, **options):
        return self.gamelobby(*words, "--server", self.daemon.address, **options)

    def operate(self, line):
        with connect(self.daemon.address, name="root", password=PASSWORD) as lobby:
            return lobby.operate(*line.split())

    def accounts(self, content, *flags):
        (self.folder / "class.csv").write_text(content, "utf-8-sig")
        return self.on_server("accounts", "class.csv", "--operator", "root", *flags, input=PASSWORD)

    def rows(self, name):
        with (self.folder / name).open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def enter(self, bot, token=""):
        return self.daemons.spawn(
            *(BIN / "gamelobby", "bot", bot, "--tournament", "1", "--server", self.daemon.address),
            env=os.environ | {"GAMELOBBY_TOKEN": token},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )


@pytest.fixture
def school(daemons):
    return School(daemons)


def test_a_round_robin_survives_a_kill_and_a_dead_entrant(school):
    school.operate("organise round-robin connect4 rated=yes entry=enrolled clock=off absence=1s")
    made = school.accounts(
        "Class 7b\nID;Name\n1;ann\n2;bob\n3;cy\n4;-dee\n5;dead\n", "--tournament", 1
    )
    assert made.stdout.startswith("Made 5 accounts"), made.stderr
    assert stat.S_IMODE((school.folder / "tokens.csv").stat().st_mode) == 0o600
    (school.folder / "gated.py").write_text(GATED)
    bots = [school.enter("gated.py", row["token"]) for row in school.rows("tokens.csv")[:4]]
    for bot in bots:
        assert "Waiting for it to start" in bot.stdout.readline()
    school.operate("tournament 1 start")

    with connect(school.daemon.address) as visitor:
        eventually(lambda: any(r.match and r.match > 6 for r in visitor.results(1)))
        school.daemon.kill()
        school.daemon.start()
        (school.folder / "go").touch()
        eventually(lambda: visitor.standings(1).info.decided == 12)

        # A second restart cuts short the five minutes for which the dead entrant is awaited.
        school.operate("tournament 1 pause")
        school.daemon.stop()
        (school.folder / "lobby.toml").write_text("restart-seconds = 1")
        school.daemon.start()
        eventually(lambda: sum(player.status != "away" for player in visitor.who()) == 5)
        school.operate("tournament 1 resume")
        for bot in bots:
            out, err = bot.communicate(timeout=PATIENCE)
            assert (bot.returncode, err, out.count("Match "), "Forfeits" in out) == (0, "", 6, True)
        rated = [
            m.match
            for r in visitor.leaderboard("connect4")
            for m in visitor.history("connect4", r.name)
        ]

    assert school.on_server("standings", 1, "-o", "grades").returncode == 0
    results = school.rows("grades/results.csv")
    assert Counter(row["reason"] for row in results) == {"rules": 12, "no_show": 8}
    assert len({(row["seat_0"], row["seat_1"]) for row in results}) == 20
    assert sorted(int(row["match"]) for row in results if row["match"]) == list(range(1, 13))
    assert Counter(rated) == dict.fromkeys(range(1, 13), 2)
    standings = {row["name"]: row for row in school.rows("grades/standings.csv")}
    assert standings.keys() == {"ann", "bob", "cy", "'-dee", "dead"}
    assert (standings["dead"]["rank"], standings["dead"]["forfeits"]) == ("5", "8")
    report = json.loads((school.folder / "grades" / "report.json").read_text())
    assert report == json.loads(school.on_server("standings", 1, "--json").stdout)
    assert (report["tournament"]["status"], len(report["results"])) == ("finished", 20)


def test_guests_of_any_kind_enter_and_a_crash_costs_one_match(school):
    school.operate("organise round-robin connect4")
    (school.folder / "shaky.py").write_text("def choose(t): return t.legal[0 // (t.match != 1)]")
    shaky, house = school.enter("shaky.py"), school.enter("house:easy")
    for bot in (shaky, house):
        bot.stdout.readline()
        assert "GAMELOBBY_TOKEN=" in bot.stdout.readline()
    school.operate("tournament 1 start")
    live = school.on_server("standings", 1, "--live")
    assert "finished, 2 entered, 2 of 2 matches decided" in " ".join(live.stdout.split())
    assert shaky.communicate(timeout=PATIENCE)[1].count("Traceback") == 1
    assert (shaky.returncode, house.wait(PATIENCE)) == (0, 0)
    results = json.loads(school.on_server("standings", 1, "--json").stdout)["results"]
    assert [result["reason"] for result in results] == ["crash", "rules"]


def test_nothing_is_half_imported_and_no_tokens_are_overwritten(school):
    refused = school.accounts("name\nann\n\nROOT\n")
    assert "line 4: The name ROOT is registered." in refused.stderr
    assert (refused.returncode, (school.folder / "tokens.csv").exists()) == (1, False)
    assert "no tournament 7" in school.accounts("name\nann\n", "--tournament", 7).stderr
    many = "name,id\n" + "".join(f"pupil-{n}-{'x' * 12},{n}\n" for n in range(300))
    assert school.accounts(f"{many}ann,=1\n").returncode == 0
    last = school.rows("tokens.csv")[-1]
    assert "File exists" in school.accounts("name\nbob\n").stderr
    assert (last, last["id"]) == (school.rows("tokens.csv")[300], "'=1")

    with connect(school.daemon.address, token=last["token"]) as ann:
        as_ann = os.environ | {"GAMELOBBY_TOKEN": last["token"]}
        assert "no tournament 1" in school.on_server("standings", 1, env=as_ann).stderr
        ann.ping()  # Her bot was not displaced.
    done = school.on_server("bot", EXAMPLES / "random_bot.py", "--tournament", 1)
    assert (done.returncode, "no tournament 1" in done.stderr) == (1, True)


MOODY = """
def choose(turn):
    print("thinking in match", turn.match)
    while turn.match == 1:
        pass
    return {2: lambda: 1 / 0, 3: lambda: "9"}.get(turn.match, lambda: turn.legal[0])()
"""


def test_a_hang_a_crash_and_an_illegal_move_each_forfeit_one_match(school):
    school.operate("organise round-robin connect4 games=4 clock=3s/move")
    (school.folder / "moody.py").write_text(MOODY)
    bots = [school.enter(bot) for bot in ("moody.py", EXAMPLES / "random_bot.py")]
    for bot in bots:
        assert "Waiting for it to start" in bot.stdout.readline()
    assert "not final" in school.on_server("standings", 1, "-o", "grades").stderr
    school.operate("tournament 1 start")
    out, err = bots[0].communicate(timeout=PATIENCE)
    assert "thinking in match 4" in out
    assert "when the time ran out" in err and "ZeroDivisionError" in err
    assert school.on_server("standings", 1, "-o", "grades").stderr == ""
    reasons = [row["reason"] for row in school.rows("grades/results.csv")]
    assert reasons == ["timeout", "crash", "illegal", "rules"]
    assert {row["forfeits"] for row in school.rows("grades/standings.csv")} == {"0", "3"}


def test_a_latecomer_is_enrolled_in_a_running_swiss_from_the_shell(school):
    school.operate("organise swiss connect4 rounds=3")
    school.accounts("ann\nbob\n", "--tournament", 1)
    school.operate("tournament 1 start")
    with connect(school.daemon.address, name="cy") as late:
        enrolled = school.on_server("enrol", 1, "cy", "--operator", "root", input=PASSWORD)
        assert (enrolled.returncode, enrolled.stdout) == (
            0,
            "cy is in tournament 1 from round 2.\n",
        )
        assert late.enter(1).entrants == 3
    unknown = school.on_server("enrol", 1, "dee", "--operator", "root", input=PASSWORD)
    assert (unknown.returncode, "There is no account" in unknown.stderr) == (1, True)


@pytest.mark.parametrize(("deed", "reason"), [("1 / 0", "crash"), ("time.sleep(600)", "timeout")])
def test_a_failed_bots_restart_is_not_on_its_next_matchs_clock(school, deed, reason):
    school.operate("organise round-robin connect4 clock=2s/move")
    (school.folder / "heavy.py").write_text(
        f"import time\ntime.sleep(5)\ndef choose(t): return {deed} if t.match == 1 else t.legal[0]"
    )
    bots = school.enter("heavy.py"), school.enter(EXAMPLES / "random_bot.py")
    for bot in bots:
        assert "Waiting for it to start" in bot.stdout.readline()
    school.operate("tournament 1 start")
    assert [bot.wait(PATIENCE) for bot in bots] == [0, 0]
    results = json.loads(school.on_server("standings", 1, "--json").stdout)["results"]
    assert [result["reason"] for result in results] == [reason, "rules"]


def test_a_book_is_given_from_the_shell_and_played_by_bots(school):
    school.operate("organise round-robin connect4 games=4")
    book, words = school.folder / "book.txt", ("book", 1, "book.txt", "--operator", "root")
    book.write_text("# Two lines\n4453\n1 2 8\n")
    refused = school.on_server(*words, input=PASSWORD)
    assert (refused.returncode, 'book.txt, line 3: Move 3, "8"' in refused.stderr) == (1, True)
    book.write_text("# Two lines\n4453\n1 2 7\n")
    assert "has 2 openings" in school.on_server(*words, input=PASSWORD).stdout
    (school.folder / "teller.py").write_text(
        "def choose(turn):\n    print('after', ''.join(turn.moves))\n    return turn.legal[0]"
    )
    bots = school.enter("teller.py"), school.enter(EXAMPLES / "random_bot.py")
    for bot in bots:
        assert "Waiting for it to start" in bot.stdout.readline()
    school.operate("tournament 1 start")
    out, _ = bots[0].communicate(timeout=PATIENCE)
    assert {line[:9] for line in out.splitlines() if "after " in line} == {"after 445", "after 127"}
