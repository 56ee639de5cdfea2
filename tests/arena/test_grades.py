"""A folder of hand-ins, from its download to its grades, and through appeals."""

import csv
import json
import os
import re
import shutil
import subprocess

import pytest

from gamelobby.common.archives import zipped
from tests.daemons import BIN
from tests.references import DOCS

from .helpers import FIRST, PATIENT, moves_of, shell_bot, write
from .test_contest import CONTEST, FROZEN, results_in, submit

FIRST_PY = "def choose(turn):\n    print('{}')\n    return turn.legal[0]\n"
ILLEGAL = shell_bot("echo @move 99")
CHEAT = "import random\ndef choose(t): return t.game.house_move(t, 'easy', random.Random(1))\n"


def rows(file):
    return list(csv.reader(file.read_text("utf-8-sig").splitlines()))


def records_in(folder):
    return {str(f.relative_to(folder)): json.loads(f.read_text()) for f in folder.rglob("*.json")}


def points_in(folder):
    return dict(rows(folder / "class-results/grades/grades.csv")[1:])


def test_a_canvas_download_becomes_a_gradebook_with_no_round_robin(tmp_path, command):
    files = {
        "leeann_21_700_bot.py": FIRST_PY.format("ann-thinks"),
        "roybob_LATE_22_701_bot-1.py": "from tools import choose",
        "roybob_LATE_22_702_tools-1.py": FIRST_PY.format("bob-thinks"),
        "foxcy_23_703_bot.py": CHEAT,
        "poedi_24_704_bot.rar": "",
        "gonegus_99_705_bot.py": "import numpyy",
    }
    (tmp_path / "class.zip").write_bytes(zipped({n: text.encode() for n, text in files.items()}))
    people = ['"Lee, Ann",21', '"Roy, Bob",22', '"Fox, Cy",23', '"Poe, Di",24', '"Wu, Ed",25']
    head = "Student,ID,Section,Bots (8)\nPoints Possible,,,50\n"
    write(tmp_path / "list.csv", head + "".join(f"{person},B,\n" for person in people))
    write(tmp_path / "weak/bot.txt", ILLEGAL)
    write(tmp_path / "ref.py", CHEAT.replace("easy", "medium"))
    scheme = "30 for 70% against weak; 20 for 70% against ref; -10% for each day late"
    words = "contest", "class.zip", "--game=connect4", *PATIENT, "--seed=1", "--points", scheme
    words += "--baseline=weak", "--baseline=ref.py", "--baseline-games=2"
    words += "--class=list.csv", "--title=Bots"
    printed = command(*words)

    out = tmp_path / "class-results"
    assert [row[-1] for row in rows(out / "grades/grades.csv")] == [
        *("Bots (8)", "50", "30", "27", "0", "0", "0")
    ]
    assert "8 games" in printed.err and not (out / "games").exists()
    assert "gonegus_99 joins no row" in printed.err and "gonegus_99, with 0 of 50" in printed.out
    assert "weak itself forfeited 4 games" in printed.out and "ref itself" not in printed.out
    problems = {row[0]: row[-3] for row in rows(out / "grades/details.csv")}
    assert "uses the house bot's code (house_move)" in problems["foxcy_23"]
    assert "bot.rar" in problems["poedi_24"] and problems["Wu_Ed"] == "Nothing was handed in."
    page = (out / "grades/feedback/leeann_21.html").read_text()
    assert "against ref" in page and "ann-thinks" in page and "with your bot as X" in page
    records = records_in(out / "baselines/ref")
    assert moves_of(records["leeann_21-2.json"]) == moves_of(records["roybob_22-2.json"])

    assert "roybob_22 27 -> 21" in command(*words, "--late=roybob_22=2d1h").out
    assert "changed" not in command(*words).out
    assert records_in(out / "baselines/ref") == records


def test_rank_counts_those_who_ran_and_no_page_has_a_rivals_prints(tmp_path, command):
    write(tmp_path / "class/ann.py", FIRST_PY.format("ann-thinks"))
    write(tmp_path / "class/bob.py", "def choose(turn):\n    print('bob-thinks')\n    1 / 0")
    write(tmp_path / "class/cy.py", "syntax error")
    write(tmp_path / "class/di.java", "")
    write(tmp_path / "class/list.csv", "name\nann\nbob\ncy\ndi\n")
    command(*CONTEST, "--points=20 for rank; 5 for running", "--class=class/list.csv")
    assert points_in(tmp_path) == {"ann": "25", "bob": "5", "cy": "0", "di": "0"}
    pages = tmp_path / "class-results/grades/feedback"
    page = (pages / "bob.html").read_text()
    assert "ZeroDivisionError" in page and "bob-thinks" in page and "ann-thinks" not in page
    assert "di.java is neither" in (pages / "di.html").read_text()


def test_a_repository_may_keep_its_bot_in_a_folder(tmp_path, command):
    write(tmp_path / "class/lab-ann/README.md", "")
    write(tmp_path / "class/lab-ann/src/bot.py", "from tools import choose")
    write(tmp_path / "class/lab-ann/src/tools.py", FIRST_PY)
    write(tmp_path / "class/lab-bob/README.md", "")
    command(*CONTEST, "--points=10 for running")
    assert points_in(tmp_path) == {"lab-ann": "10", "lab-bob": "0"}


def test_blackboards_times_are_held_against_the_deadline(tmp_path, command):
    for name, time in (("ann", "01-23-59-30"), ("bob", "03-00-00-30")):
        write(tmp_path / f"class/Lab_{name}_attempt_2031-05-{time}_bot.txt", FIRST)
    command(*CONTEST, "--points=10 for running; -1 for each day late", "--deadline=2031-05-01")
    assert points_in(tmp_path) == {"ann": "10", "bob": "8"}


def test_a_moodle_worksheet_says_who_was_late_and_its_download_does_not(tmp_path, command):
    statuses = {"Ann": "Graded", "Bob": "2 days 3 hours late - Graded", "Cy": "3 mins 31 secs late"}
    sheet = "Identifier,Full name,Status,Grade\n"
    for number, (name, status) in enumerate(statuses.items()):
        submit(tmp_path, **{f"{name} Lee_{number}_assignsubmission_file": FIRST})
        sheet += f"Participant {number},{name} Lee,Submitted for grading - {status},\n"
    words = *CONTEST, "--points=10 for running; -1 for each day late"
    assert "Nothing here says who was late" in command(*words).err
    assert "who was late" not in command(*words, "--class", write(tmp_path / "w.csv", sheet)).err
    _, *graded = rows(tmp_path / "class-results/grades/grades.csv")
    assert [row[-1] for row in graded] == ["10", "7", "9"]


def test_the_manuals_autograder_gives_gradescope_its_results(tmp_path):
    script = re.search(r"(?s)```sh\n(#!/bin/sh.*?)```", (DOCS / "grades.md").read_text())[1]
    script = script.replace("/autograder", str(tmp_path)).replace(" --clock 1s/move", "")
    write(tmp_path / "submission/main.py", "import tools.a\ndef choose(turn): return 99")
    write(tmp_path / "submission/tools/a.py", "")
    write(tmp_path / "submission/tests/b.py", "")
    (tmp_path / "results").mkdir()
    path = f"{BIN}{os.pathsep}{os.environ['PATH']}"
    subprocess.run(["sh", "-ec", script], env=os.environ | {"PATH": path}, check=True)
    results = json.loads((tmp_path / "results/results.json").read_text())
    assert results["score"] == 10 and "Against easy: 0 of 20" in results["output"]


def test_a_contest_flags_the_house_bots_code_and_later_grades_refuse_it(tmp_path, command):
    submit(tmp_path, ann=FIRST)
    write(tmp_path / "class/bob.py", CHEAT)
    assert "refuses:\n  bob: house_move" in command(*CONTEST).out
    assert {result["reason"] for result in results_in(tmp_path)} == {"rules"}
    command(*CONTEST, "--points=10 for rank")
    assert points_in(tmp_path) == {"ann": "10", "bob": "0"}


@pytest.fixture
def played(tmp_path, command):
    """A finished contest, in which cy's bot cannot be built."""
    submit(tmp_path, ann=FIRST, bob=FIRST, cy="exec:")
    write(tmp_path / "weak/bot.txt", ILLEGAL)
    words = *CONTEST, "--seed=1", "--points=10 for 50% against weak; 6 for rank", "--baseline=weak"
    command(*(words := (*words, "--baseline-games=2")))
    return words


def test_replaced_and_added_work_plays_only_its_own_games(tmp_path, command, played):
    out = tmp_path / "class-results"
    before, decided = records_in(out / "games"), len(results_in(tmp_path))
    submit(tmp_path, cy=FIRST, di=ILLEGAL)
    assert "di is new, cy was edited" in command(*played, status=1).err
    appeal = *played, "--replace=cy", "--add=di", "--note=A typo in bot.txt"
    command(*appeal, "--trials-only")
    printed = command(*appeal).out

    assert len(results_in(tmp_path)) - decided == 4 + 6
    assert records_in(out / "games").items() > before.items()
    changes = (out / "changes.txt").read_text()
    assert changes in printed and "Change 2" not in changes
    assert "cy is replaced; di is added.\n  Note: A typo in bot.txt" in changes
    assert "(no_show) -> " in changes and "di: points 0, rank 4" in changes
    assert "cy 0 -> " in printed and points_in(tmp_path).keys() == {"ann", "bob", "cy", "di"}
    command(*played)
    assert len(results_in(tmp_path)) - decided == 10
    assert "Only a run with --points" in command(*CONTEST).out


def test_a_replaced_bots_games_are_those_of_a_contest_that_had_it_at_first(tmp_path, command):
    submit(tmp_path, ann=FIRST, bob=FIRST, cy=ILLEGAL)
    words = *CONTEST, "--seed=1", "--baseline=easy", "--baseline-games=2", "--json"
    command(*words)
    submit(tmp_path, cy=FIRST)
    assert command(*words, "--replace=cy").out == command(*words, "--out=fresh").out
    for part in ("games", "baselines"):
        mended, fresh = (records_in(tmp_path / out / part) for out in ("class-results", "fresh"))
        assert {n: moves_of(r) for n, r in mended.items()} == {
            n: moves_of(r) for n, r in fresh.items()
        }


def test_a_rerun_keeps_its_opening_its_dice_and_the_old_records(tmp_path, command):
    submit(tmp_path, ann=FIRST, bob=FIRST, cy=FIRST)
    words = "contest", "class", "--game=pong", *PATIENT, "--baseline=easy", "--baseline-games=1"
    command(*words)
    printed = command(*words, "--rerun", "ann", "cy", "--rerun", "easy", "bob").out
    assert "Played again: 3 games" in printed and "No result has changed." in printed
    now, old = (records_in(tmp_path / "class-results" / f) for f in ("", "before-change-1"))
    assert len(old) == 3 and len(results_in(tmp_path)) == 6 + 2
    for name, record in old.items():
        assert (now[name]["seed"], moves_of(now[name])) == (record["seed"], moves_of(record))


def test_a_changed_baseline_is_met_again_only_when_that_is_asked(tmp_path, command, played):
    write(tmp_path / "weak/bot.txt", "house:medium")
    assert "weak was edited" in command(*played, status=1).err
    assert "ann against weak: 2 of 2 -> 0 of 2" in command(*played, "--replace=weak").out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--replace=anne"], "Did you mean ann?"),
        (["--replace=ann"], "In a knockout"),
        (["--add=ann"], "Give --replace ann"),
        (["--add=di"], "nobody can be added"),
        (["--rerun", "ann", "ann"], "have not been paired"),
        (["--class=x.csv"], "goes with --points"),
        (["--points=5 for 50% against ref"], 'No baseline is called "ref"'),
        (["--points=5 for rank", "--late=zed=1d"], 'no submission called "zed"'),
    ],
)
def test_an_appeal_that_cannot_be_met_changes_nothing(tmp_path, command, words, cause):
    shutil.copytree(FROZEN / "1", tmp_path / "class-results")
    shutil.copytree(FROZEN / "class", tmp_path / "class")
    write(tmp_path / "class/ann.py", FIRST_PY)
    submit(tmp_path, di=FIRST)
    assert cause in command(*CONTEST, "--format=knockout", *words, status=1).err
    files = (folder / "progress.jsonl" for folder in (FROZEN / "1", tmp_path / "class-results"))
    assert len({file.read_bytes() for file in files}) == 1


def test_a_stored_contest_with_baselines_and_an_appeal_is_finished(tmp_path, command):
    shutil.copytree(FROZEN / "1-graded", out := tmp_path / "class-results")
    shutil.copytree(FROZEN / "class", tmp_path / "class")
    before = (out / "progress.jsonl").read_text()
    points = "--points=10 for running; up to 4 for 100% against easy; 2 for rank; -1 a day late"
    printed = command(*CONTEST, points, "--baseline-games=2", "--games=1")
    assert "Resuming at 8 of 9 games" in printed.err and "cy is added" in printed.out
    added = (out / "progress.jsonl").read_text().removeprefix(before).splitlines()
    assert [json.loads(line)["type"] for line in added] == ["result"]
    late = {row[0]: row[7] for row in rows(out / "grades/details.csv")[1:]}
    assert late == {"ann": "0", "bob": "0", "cy": "-2"}


def test_the_first_releases_contest_keeps_the_names_that_it_gave_a_download(tmp_path, command):
    for file in ("leeann_21_700_bot.py", "roybob_22_701_bot.py"):
        write(tmp_path / "class" / file, FIRST_PY)
    first = command(*CONTEST, "--layout=plain", "--unbalanced", "--json").out
    file = tmp_path / "class-results/progress.jsonl"
    header, *lines = file.read_text().splitlines(keepends=True)
    released = {k: v for k, v in json.loads(header).items() if k not in ("layout", "is_unbalanced")}
    file.write_text("".join([json.dumps(released), "\n", *lines[:-1]]))
    assert command(*CONTEST, "--json").out == first and "leeann_21_700_bot" in first
