"""Each thing that a runner does, with a real daemon and a real sandbox."""

import csv
import json
import os
import shutil
from zipfile import ZipFile

import pytest

from gamelobby.client import Refused, Turn, connect
from gamelobby.replies import AboutTournament, NewToken
from tests.bots import misbehaving
from tests.daemons import BIN, PATIENCE, SAMPLES, Daemons, eventually, need, refusal, run
from tests.records import hand_in

from .live import until

PLAIN = misbehaving.bot("")


class Host:
    """A server with a teacher, who has a bot of their own in each of its tournaments."""

    def __init__(self, daemons, *flags):
        need("bwrap")
        self.folder = daemons.folder
        run("gamelobby", "operator", "teacher", input="secret", cwd=self.folder, check=True)
        self.daemon = daemons.start(*flags)
        login = connect(self.daemon.address, name="teacher", password="secret")
        self.teacher = daemons.enter_context(login)
        self.token = self.teacher._question(NewToken, "token", "desk", "organise").token

    def organise(self, terms):
        words = *terms.split(), "hosted=yes", "ladder_games=2", "baseline_games=2"
        return self.teacher._question(AboutTournament, "organise", *words).info.tournament

    def command(self, *words):
        login = "--server", self.daemon.address, "--token", self.token
        return run("gamelobby", *words, *login, cwd=self.folder)

    def submit(self, number, bot=PLAIN, *flags):
        if isinstance(source := bot, str):
            (bot := self.folder / "bot.py").write_text(source)
        return self.command("submit", bot, "--tournament", number, *flags)

    def games(self, number, only):
        return until(lambda: self.teacher.played(number, only=only))


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with Daemons(tmp_path_factory.mktemp("course")) as daemons:
        yield Host(daemons, "--runners", "1")


@pytest.mark.parametrize(("language", "compiler"), [("java", "javac"), ("cpp", "g++")])
def test_a_starter_is_built_and_passes_its_trial(host, tmp_path, language, compiler):
    need(compiler)
    run("gamelobby", "starter", language, tmp_path / "bot", check=True)
    done = host.submit(host.organise("ladder connect4 clock=10s/move"), tmp_path / "bot")
    assert (done.returncode, done.stdout.splitlines()[-1]) == (
        0,
        "Version 1 of teacher has passed its trial, and now plays.",
    )


@pytest.mark.parametrize("game", ["cards", "pennies", "belot target=51"])
def test_any_game_is_hosted_and_its_matches_verify(host, tmp_path, game):
    number = host.organise(f"ladder {game}")
    host.teacher.operate("baseline", number, "easy")
    assert host.submit(number).returncode == 0
    record = host.teacher.export(host.games(number, "baseline")[0].match)
    (file := tmp_path / "match.json").write_text(json.dumps(record))
    done = run("gamelobby", "verify", file, "--rules", SAMPLES)
    assert done.returncode == 0, done.stdout + done.stderr


def test_a_course_of_a_game_with_secrets_is_archived_whole(host):
    number = host.organise("ladder cards")
    host.teacher.operate("baseline", number, "easy")
    host.teacher.operate("roster", "ann", "bob")
    tokens = host.teacher._issue(number).tokens
    host.submit(number, PLAIN, "--for", "ann")
    host.teacher.operate("arrange", number, "deadline=now")
    until(lambda: host.teacher.standings(number).info.status == "finished")
    assert host.command("archive", number).stderr == ""
    match = host.teacher.results(number)[0].match
    with ZipFile(host.folder / f"course-{number}.zip") as archive:
        assert json.loads(archive.read(f"games/game-{match}.json"))["game"] == "cards"
    with connect(host.daemon.address, token=tokens["bob"]) as bob, pytest.raises(Refused):
        bob.export(match)


def test_both_games_of_a_pair_begin_with_a_line_of_the_book(host):
    number = host.organise("ladder connect4")
    host.teacher.add_opening(number, "7 6 7")
    host.teacher.operate("baseline", number, "easy")
    host.submit(number)
    logs = [host.teacher.moves(game.match).moves for game in host.games(number, "baseline")]
    assert [[ply.move for ply in log[:3]] for log in logs] == [["7", "6", "7"]] * 2


def test_a_bot_that_asks_the_house_bot_fails(host):
    borrower = "import random\ndef choose(t): return t.game.house_move(t, 'hard', random.Random())"
    done = host.submit(host.organise("ladder connect4"), borrower)
    assert (done.returncode, "house" in done.stdout.splitlines()[-1]) == (1, True)


def test_a_student_tests_their_bot_and_plays_it(host):
    number, ann = host.organise("ladder connect4"), host.teacher
    ann.operate("baseline", number, "easy")
    host.submit(number, misbehaving.bot("print('thinking')"))
    ann.test(number, "easy")
    game, _ = host.games(number, "test")
    turns = ann.output(number, game.match)[game.seat].turns
    assert {turn.output for turn in turns} == {"thinking\n"}

    table = ann.spar(number).table
    while isinstance(turn := ann.wait(table, timeout=PATIENCE), Turn):
        ann.move(turn, "4")
    assert (turn.players, turn.winner, turn.reason) == (("teacher", "teacher-v1"), 0, "rules")


def test_a_course_sites_download_is_handed_in_for_its_class(host):
    number = host.organise("ladder connect4")
    host.command("accounts", hand_in("canvas.csv"), "--tournament", number)
    done = host.submit(number, hand_in("canvas"), "--class", "tokens.csv")
    assert (done.returncode, done.stdout.count("has passed its trial")) == (0, 2), done.stderr
    points = "10 for running; -5 for late"
    host.command("grades", number, "--points", points, "--class", hand_in("canvas.csv"))
    lines = (host.folder / "grades" / "grades.csv").read_text("utf-8-sig").splitlines()
    assert {row[0]: row[-1] for row in csv.reader(lines[2:4])} == {
        "One, Pupil": "10",
        "Two, Pupil": "5",
    }


def test_the_daemons_own_runner_leaves_it_a_core_and_is_started_again(host):
    def runners():
        return run("pgrep", "-P", host.daemon.process.pid, "-f", "gamelobby runner").stdout.split()

    (first,) = eventually(runners)
    cores = os.sched_getaffinity(0)
    eventually(lambda: os.sched_getaffinity(int(first)) == (cores - {min(cores)} or cores))
    os.kill(int(first), 9)
    assert host.submit(host.organise("ladder connect4")).returncode == 0
    assert "A runner has ended, and is started again" in host.daemon.log


def test_a_runner_elsewhere_says_which_game_it_lacks_and_ends_with_its_token(daemons):
    host = Host(daemons)
    token = host.teacher._question(NewToken, "runner", "lab").token
    login = "--server", host.daemon.address, "--token", token
    runner = daemons.spawn(BIN / "gamelobby", "runner", *login, "--jobs", "2")
    number = host.organise("ladder cards")
    host.teacher.operate("baseline", number, "easy")
    host.teacher.upload(PLAIN.encode())
    host.teacher.attach("bot.py")
    assert host.teacher.submit(number).status == "waiting"
    course = until(
        lambda: (now := host.teacher.course(number)).trouble and now.runners == 2 and now
    )
    assert "--rules" in course.trouble and course.trials_waiting == 1
    host.teacher.operate("runner", "lab", "off")
    assert runner.wait(PATIENCE) != 0


def test_without_a_sandbox_no_runner_starts_and_it_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert not shutil.which("bwrap")
    assert "apt install bubblewrap" in refusal(tmp_path, "--runners", "1")
