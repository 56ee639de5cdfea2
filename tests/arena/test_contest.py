"""Folders of submissions, as a teacher gets them."""

import csv
import json
import os
import shutil
import socket
from pathlib import Path

import pytest
from msgspec import to_builtins

from gamelobby.arena.progress_file import open_progress_file
from gamelobby.bots.submissions import entries_of, submissions_among
from gamelobby.common.refusals import Refused
from gamelobby.contest.fixtures import AS_SCORED, FIDE, Plan
from gamelobby.contest.standings import standings
from tests.daemons import PATIENCE, eventually, need

from .helpers import FIRST, PATIENT, launch, moves_of, shell_bot, write

FROZEN = Path(__file__).parent / "formats"
CONTEST = "contest", "class", "--game=connect4", *PATIENT


def submit(folder, **bots):
    for name, bot in bots.items():
        write(folder / "class" / name / "bot.txt", bot)


def results_in(folder):
    return [line for line in map(json.loads, _lines(folder)) if line.get("type") == "result"]


def _lines(folder):
    return (folder / "class-results" / "progress.jsonl").read_text().split("\n")[:-1]


def test_a_class_plays_in_three_languages_whoever_fails(tmp_path, command):
    need("javac"), need("g++")
    for language in ("python", "java", "cpp"):
        command("starter", language, f"class/{language}")
    submit(tmp_path, illegal=shell_bot("echo @move 99"), unbuilt=FIRST)
    write(tmp_path / "class/unbuilt/build.sh", "echo no compiler >&2; exit 2")
    write(tmp_path / "class/=1+1\x1b.py", "import numpyy")
    write(tmp_path / "class/essay.docx", "")
    printed = command(*CONTEST, "--games=1", "--jobs=2", "--json")
    assert "essay.docx" in printed.err and "15 games: about" in printed.err
    assert "no compiler" in printed.err and "No module named 'numpyy'" in printed.err
    assert "\x1b" not in printed.err

    report = json.loads(printed.out)
    assert report == json.loads((tmp_path / "class-results/report.json").read_text())
    failed = {trial["name"]: trial["starts"] for trial in report["failed_trials"]}
    assert failed == {"=1+1 ": False, "illegal": True, "unbuilt": False}
    with (tmp_path / "class-results/standings.csv").open(encoding="utf-8-sig") as file:
        forfeits = {row["name"]: int(row["forfeits"]) for row in csv.DictReader(file)}
    assert forfeits == {"python": 0, "java": 0, "cpp": 0, "illegal": 3, "unbuilt": 5, "'=1+1 ": 5}
    table = (tmp_path / "class-results/standings.csv").read_text()
    assert "It cannot be built: build.sh exited with status 2" in table
    assert not (tmp_path / "class/java/Bot.class").exists()


def test_a_killed_contest_resumes_and_repeats_no_game(tmp_path, daemons, command):
    played = tmp_path / "class-results/games/game-3.json"
    stall = f"while [ -e {played} -a -e {tmp_path}/stall ]; do sleep 0.05; done"
    submit(tmp_path, **dict.fromkeys("abcde", shell_bot(f'{stall}; echo "@move $first"')))
    (tmp_path / "stall").touch()
    words = *CONTEST, "--format=swiss", "--rounds=3", "--jobs=1"
    runner = launch(daemons, *words)
    eventually(lambda: played.exists() and any(r["match"] == 3 for r in results_in(tmp_path)))
    assert "another process" in command(*words, status=1).err
    runner.kill()
    runner.wait(PATIENCE)
    (tmp_path / "stall").unlink()
    before = results_in(tmp_path)
    saved = [played.with_name(f"game-{r['match']}.json") for r in before if r["match"]]
    contents = [file.read_text() for file in saved]
    with (tmp_path / "class-results/progress.jsonl").open("a") as file:
        file.write('{"type":"resu')

    assert f"Resuming at {len(saved)} of 12 games" in command(*words, "--jobs=2").err
    after = results_in(tmp_path)
    assert after[: len(before)] == before
    assert sorted(result["number"] for result in after) == list(range(1, 19))
    assert [file.read_text() for file in saved] == contents
    assert "Points" in command(*words).out and results_in(tmp_path) == after


@pytest.fixture
def frozen(tmp_path):
    """A knockout that the first release left half played."""
    shutil.copytree(FROZEN / "1", tmp_path / "class-results")
    shutil.copytree(FROZEN / "class", tmp_path / "class")
    return *CONTEST, "--format=knockout"


def test_the_first_releases_progress_file_is_resumed(tmp_path, command, frozen):
    before = results_in(tmp_path)
    report = json.loads(command(*frozen, "--json").out)
    assert report["finished"] and report["seed"] == "frozen"
    assert [standing["rank"] for standing in report["standings"]] == [1, 2, 3]
    assert results_in(tmp_path)[: len(before)] == before


def test_a_contest_that_has_changed_says_how(tmp_path, command, frozen):
    (tmp_path / "class/ann.py").rename(tmp_path / "class/anne.py")
    write(tmp_path / "class/bob/notes.txt", "more")
    write(tmp_path / "class/cy/.DS_Store", "junk")
    lines = _lines(tmp_path)
    (line,) = command(*frozen, "--clock=1s/move", status=1).err.splitlines()
    assert ": --clock was 1m/move, anne is new, ann is gone, bob was edited. " in line
    assert _lines(tmp_path) == lines


@pytest.mark.parametrize(
    ("content", "cause"),
    [('{"gamelobby_contest":2}\n', "later release"), ("\0\n", "damaged at line 1")],
)
def test_a_progress_file_that_cannot_be_read_is_left_alone(tmp_path, content, cause):
    write(tmp_path / "progress.jsonl", content)
    with pytest.raises(Refused, match=cause), open_progress_file(tmp_path):
        pass
    assert (tmp_path / "progress.jsonl").read_text() == content


def test_what_counts_as_a_submission(tmp_path):
    junk = "__MACOSX/a.py", "__pycache__/a.pyc", "._a.py"
    for file in ("a.py", "a/bot.py", "b/b/x.py", "C.java", "rules.py", *junk):
        write(tmp_path / file, "")
    write(tmp_path / os.fsdecode(b"\xe9.py"), "")
    found, strays = submissions_among(entries_of(tmp_path, [str(tmp_path / "rules.py")]), ())
    assert ([each.name for each in found], strays) == (["a", "a'", "b", "\ufffd"], ["C.java"])


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--out=class/results"], "among the submissions"),
        (["--out=."], "holds something else"),
        (["--rounds=3"], "--format swiss"),
        (["--wrap=no-such-jail"], "no program called no-such-jail"),
        (["--wrap=bubblewrap", "--out=venv/results"], "a sandboxed bot must be able to read"),
    ],
)
def test_bad_input_gets_one_line(tmp_path, command, monkeypatch, words, cause):
    monkeypatch.setattr("sys.prefix", str(tmp_path / "venv"))
    submit(tmp_path, ann=FIRST, bob=FIRST)
    (line,) = command(*CONTEST, *words, status=1).err.splitlines()
    assert cause in line


def probing_class(tmp_path, port):
    """Two bots that print what they can reach of this test's own files and listener."""
    places = {
        "rival": "class/rival.py",
        "results": "class-results/progress.jsonl",
        "home": "home/key",
    }
    source = f"""
        import glob, os, socket
        reached = [name for name, path in {places}.items() if os.path.exists("{tmp_path}/" + path)]
        reached += ["copies"] * (len(glob.glob("../*/*.py")) > 1)
        reached += ["environment"] * ("CANARY" in os.environ)
        with socket.socket() as probe:
            reached += ["network"] * (probe.connect_ex(("127.0.0.1", {port})) == 0)
        print(*reached, os.environ.get("OWN", "") == os.getcwd())
        def choose(turn):
            return turn.game.legal(turn.sample(), turn.seat)[0]
    """
    write(tmp_path / "home/key", "secret")
    write(tmp_path / "class/rival.py", "def choose(turn):\n    return turn.legal[0]")
    write(tmp_path / "class/probe/nested/main.py", source)
    (tmp_path / "class/probe/nested/link.py").symlink_to(tmp_path / "class/rival.py")


@pytest.mark.parametrize(
    ("wrap", "reached"),
    [
        ("env OWN={folder}", "rival results home copies environment network True\n"),
        ("bubblewrap", "False\n"),
    ],
)
def test_what_a_wrapped_bot_can_reach(tmp_path, command, monkeypatch, wrap, reached):
    need("bwrap" if wrap == "bubblewrap" else "env")
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("CANARY", "1")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        probing_class(tmp_path, listener.getsockname()[1])
        printed = command(*CONTEST, "--wrap", wrap, "--trials-only", "--jobs=2")
    assert "Every submission passed" in printed.out
    trial = json.loads((tmp_path / "class-results/trials/probe.json").read_text())
    assert trial["arena"]["turns"][0]["output"] == reached
    assert not (tmp_path / "class-results/games").exists()


def test_a_seed_gives_the_game_that_it_gave_in_the_first_release(tmp_path, command, frozen):
    shutil.rmtree(tmp_path / "class-results")
    command(*frozen, "--seed=frozen", "--unbalanced")
    old, new = (
        json.loads((folder / "games/game-3.json").read_text())
        for folder in (FROZEN / "1", tmp_path / "class-results")
    )
    assert moves_of(new) == moves_of(old) and list(new) == list(old)
    for field in ("options", "players", "seed", "salts", "result"):
        assert new[field] == old[field]


def test_a_new_contest_ranks_as_fide_does_and_an_old_one_as_it_did(tmp_path, command):
    submit(tmp_path, **dict.fromkeys("abc", FIRST))
    words = *CONTEST, "--format=swiss", "--rounds=2", "--games=1", "--seed=1", "--json"
    new = json.loads(command(*words).out)["standings"]
    header, *lines = _lines(tmp_path)
    released = {key: value for key, value in json.loads(header).items() if key != "tie_breaks"}
    write(tmp_path / "class-results/progress.jsonl", "\n".join([json.dumps(released), *lines, ""]))
    old = json.loads(command(*words).out)["standings"]

    with open_progress_file(tmp_path / "class-results") as progress:
        names = dict(enumerate(progress.header.submissions))
    for table, rule in ((new, FIDE), (old, AS_SCORED)):
        assert table == to_builtins(standings(Plan("swiss", 1, 2, rule), names, progress.fixtures))
    assert new != old
