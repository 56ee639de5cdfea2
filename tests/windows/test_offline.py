"""The commands that need no server, on Windows."""

import json
import signal
from zipfile import ZipFile

import pytest

from tests.daemons import EXAMPLES, PATIENCE, eventually

CONNECT4 = "--game", "connect4"
PLAIN_BOT = """
import sys
print("@ready", flush=True)
for line in sys.stdin:
    if line.startswith("legal "):
        move = line.split()[1]
    elif line == "go\\n":
        print("@move", move, flush=True)
"""
PARENT = """
import pathlib, subprocess, sys
def choose(turn):
    subprocess.Popen([sys.executable, "-c", "import time; open('born', 'w'); time.sleep(600)"])
    while True:
        pass
"""


def test_a_duel_is_played_verified_and_replayed_under_any_name(windows):
    windows.write("bots/Жук 象.py", "def choose(t): print('думаю' * 30_000); return t.legal[0]")
    windows.write("my bots/plain.py", PLAIN_BOT)
    bots = "bots\\Жук 象.py", 'exec:python "my bots\\plain.py"'
    output = windows.run("duel", *bots, *CONNECT4, "--games", 4, "--out", "games")
    assert "Жук 象 against plain: 4 games" in output and "by the rules" in output
    first = min((windows.folder / "games").glob("*1*.json")).relative_to(windows.folder)
    assert "думаю" in json.dumps(
        json.loads((windows.folder / first).read_text()), ensure_ascii=False
    )
    windows.run("verify", first)
    assert "plays 1." in windows.run("replay", first, "--bot", bots[0], "--ply", 4)
    assert not windows.pythons()


IN_OWN_TEMPORARY_FOLDER = """
import os, runpy
os.mkdir("Temp")
os.environ["TMPDIR"] = os.path.abspath("Temp")
runpy.run_module("gamelobby", run_name="__main__")
"""


def test_a_gauntlet_takes_a_zip_with_parameters(windows):
    with ZipFile(windows.folder / "deep.zip", "w") as archive:
        archive.writestr("deep/bot.py", "def choose(turn, place=0): return turn.legal[place]")
    # In the shared temporary folder, it would clear away what another test's kill has left.
    words = "gauntlet", "deep.zip,place=-1", "--against", "house:easy", *CONNECT4, "--games", 2
    output = windows.output_of(windows.start_python("-c", IN_OWN_TEMPORARY_FOLDER, *words))
    assert "deep,place=-1" in output and "Removed" not in output


def test_a_contest_blames_each_failure_on_its_bot_and_resumes(windows):
    deeds = {
        "hangs": "time.sleep(600)",
        "dies": "os._exit(3)",
    }
    for name, deed in deeds.items():
        windows.write(f"class/{name}.py", f"import os, time\ndef choose(t):\n    {deed}")
    windows.write("class/plain/bot.txt", "exec:python3 .\\plain.py\r\n")
    windows.write("class/plain/plain.py", PLAIN_BOT)
    words = "contest", "class", *CONNECT4, "--games", 1, "--clock", "2s/move", "--out", "results"
    output = windows.run(*words)
    assert "exited with status 3" in output and "ran out of time" in output
    report = (windows.folder / "results" / "report.json").read_text()
    forfeits = {row["name"]: row["forfeits"] > 0 for row in json.loads(report)["standings"]}
    assert forfeits == {"plain": False, "hangs": True, "dies": True}
    records = "".join(file.read_text() for file in (windows.folder / "results").glob("*/*.json"))
    assert "when the time ran out" in records
    windows.run(*words)
    assert (windows.folder / "results" / "report.json").read_text() == report


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_no_bot_and_no_child_of_a_bot_outlives_a_contest(windows, ending):
    windows.write("class/parent.py", PARENT.replace("'born'", f"'Z:{windows.folder}/born'"))
    windows.write("class/other.py", "def choose(t): return t.legal[0]")
    words = "contest", "class", *CONNECT4, "--clock", "10m", "--out", "results"
    contest = windows.start(*words)
    eventually((windows.folder / "born").exists)
    assert len(windows.pythons()) >= 4
    if ending == signal.SIGINT:
        assert "played by another process" in windows.run(*words, status=1)
    contest.send_signal(ending)
    assert contest.wait(PATIENCE) == (130 if ending == signal.SIGINT else -signal.SIGKILL)
    eventually(lambda: not windows.pythons())


def test_the_sandbox_is_refused_in_words(windows):
    windows.write("class/ann.py", "def choose(t): return t.legal[0]")
    windows.write("class/bob.py", "def choose(t): return t.legal[0]")
    output = windows.run("contest", "class", *CONNECT4, "--wrap", "bubblewrap", status=1)
    assert "sandbox needs Linux" in output


def test_a_new_game_is_written_checked_measured_and_tried(windows):
    windows.run("new-game", "stones")
    assert "stones passes" in windows.run("check", "stones\\stones_rules.py")
    assert "stones" in windows.run(
        "balance", "stones\\stones_rules.py", "--matches", 4, "--jobs", 2
    )
    assert "Seat 0 played 1." in windows.run("try", EXAMPLES / "nim.py", typed="1\nquit\n")


def test_commands_are_split_and_quoted_as_windows_shells_have_them(windows):
    windows.write("Program Files/engine.exe", "")
    program = r"""
from gamelobby.common.shell import join_words, program_path, split_words
assert split_words(r'C:\O\'Neil\bot.exe "a b\" x="c d" ' + "'e f'") == [
    r"C:\O\'Neil\bot.exe", "a b\\", "x=c d", "e f"
]
assert split_words(r"Program Files\engine.exe") == [r"Program Files\engine.exe"]
assert program_path("./engine", "Program Files").endswith(r"Program Files\engine.exe")
assert program_path("./engine") is None
assert join_words(["a\\b.py", "a b\\", "x,y=1", ""]) == r'a\b.py "a b\\" "x,y=1" ""'
"""
    windows.write("shell.py", program)
    windows.output_of(windows.start_python("shell.py"))
