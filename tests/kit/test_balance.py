"""`gamelobby balance`."""

import json
import signal
from random import Random
from subprocess import PIPE

import psutil
import pytest

from gamelobby.kit.balance.figures import Tally
from gamelobby.kit.balance.self_play import Played
from tests.daemons import BIN, EXAMPLES, eventually, run

NIM = EXAMPLES / "nim.py"


def balance(*words):
    done = run("gamelobby", "balance", *words)
    assert done.returncode == 0, done.stderr
    return done.stdout


def holds(figure, truth):
    return figure["low"] <= truth <= figure["high"]


def test_it_finds_what_is_known_of_nim_whatever_the_number_of_jobs():
    words = NIM, "--compare", "sticks=2,3", "--player=random", "--matches=600", "--seed=1", "--json"
    report = balance(*words, "--jobs=2")
    assert report == balance(*words, "--jobs=1")
    two, three = json.loads(report)["variants"]
    assert (two["label"], two["matches"], two["skill_matches"]) == ("sticks=2", 600, 60)
    # At random, seat 0 wins half of the matches from two sticks, and half from three.
    assert holds(two["first_seat"], 1 / 2) and holds(three["first_seat"], 1 / 2)
    assert holds(two["length"], 3 / 2) and holds(three["length"], 11 / 6)
    assert holds(three["against_the_first"]["length"], 1 / 3)
    assert (two["draws"]["value"], three["branching_by_ply"][0]) == (0, 3)
    assert three["skill"]["low"] > 0.5


def test_two_files_stand_side_by_side_in_text_and_on_a_page(tmp_path):
    other, page = tmp_path / "<b>nim.py", tmp_path / "nim.html"
    other.write_text(NIM.read_text())
    text = balance(NIM, other, "--option=sticks=3", "--matches=40", "--html", page)
    assert text.count("100.0%") == 2 and text.count("Seat 0 has a clear advantage.") >= 1
    assert "no clear difference" in " ".join(text.split())
    html = page.read_text()
    assert (html.count("<svg"), "<b>" in html, "&lt;b&gt;nim.py" in html) == (7, False, True)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--compare", "stick=2,3"], "nim has no option stick"),
        (["--compare", "sticks=2,x"], "sticks must be"),
        (["--html", "/no/such/folder/nim.html"], "cannot be written"),
    ],
)
def test_a_slip_is_named_before_any_match(words, cause):
    done = run("gamelobby", "balance", NIM, "--matches=100000000", *words)
    assert (done.returncode, cause in done.stderr) == (1, True)


def test_rules_that_fail_stop_the_run_with_their_traceback(tmp_path):
    (tmp_path / "bad.py").write_text(NIM.read_text().replace("int(move)", "int(move) // 0"))
    done = run("gamelobby", "balance", tmp_path / "bad.py")
    assert (done.returncode, done.stdout, "ZeroDivisionError" in done.stderr) == (1, "", True)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_no_worker_outlives_it_and_ctrl_c_gives_a_report(daemons, how):
    command = BIN / "gamelobby", "balance", NIM, "--matches=100000000", "--jobs=1"
    process = daemons.spawn(*command, stdout=PIPE, stderr=PIPE, text=True)
    children = psutil.Process(process.pid).children
    eventually(lambda: any(child.num_threads() > 1 for child in children()))
    process.send_signal(how)
    output, _ = process.communicate()  # Its children have its standard error too.
    assert ("Seat 0 scores" in output) == (how == signal.SIGINT)


def test_the_intervals_hold_their_rate():
    rng, truths = Random(1), {"first_seat": 0.6, "draws": 0.2, "length": 10, "skill": 0.6}
    held = dict.fromkeys(truths, 0)

    def match(weights):
        points = rng.choices([0, 0.5, 1], weights)[0]
        return Played(points, False, (2,) * rng.randint(5, 15), False, b"")

    for _ in range(150):
        tally = Tally("")
        for _ in range(60):
            tally.add([match([3, 2, 5])])
            tally.add([match([3, 2, 5]), match([5, 2, 3])])
        figures = tally.figures()
        for key, truth in truths.items():
            held[key] += figures[key].low <= truth <= figures[key].high
    assert all(135 <= count < 150 for count in held.values()), held
