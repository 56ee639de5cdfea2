"""What a killed command leaves behind is removed by the next one, which says so."""

import fcntl
import os
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

from gamelobby.arena.progress_file import open_progress_file
from gamelobby.arena.progress_lines import Header
from gamelobby.cli import main
from gamelobby.common import writing
from tests.daemons import run
from tests.kit.make_records import RECORDS
from tests.store.make_fixture import FORMATS

STOP_AT_A_CALL = """
import os, sys
from gamelobby.cli import main

def stop(frame, event, called):
    if sys.argv[1] == (called.__name__ if event == "c_call" else frame.f_code.co_name):
        print("reached", flush=True)
        sys.setprofile(None)
        sys.stdin.readline()

sys.setprofile(stop)
sys.exit(main(sys.argv[2:]))
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@contextmanager
def stopped_at(function, *words):
    """A real command, held where it first calls a function, and killed at the end."""
    command = [sys.executable, "-c", STOP_AT_A_CALL, function, *map(str, words)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, start_new_session=True, **pipes) as process:
        try:
            assert "reached\n" in process.stdout
            yield process
        finally:
            process.kill()


def kill_at(function, *words):
    with stopped_at(function, *words):
        pass


def large_files(folder):
    """All but locks, and the files that SQLite keeps beside a database."""
    files = (file for file in folder.rglob("*") if file.is_file() and file.stat().st_size > 100)
    return sorted(file.name for file in files if not file.name.endswith(("-wal", "-shm")))


@pytest.mark.parametrize(
    ("words", "made"),
    [(["backup", "tuesday.db"], ["tuesday.db"]), (["operator", "root"], [])],
)
def test_the_copy_of_a_killed_backup_is_removed(folder, capsys, words, made):
    shutil.copy(FORMATS / "2.db", "gamelobby.db")
    assert main(["operator", "root"]) == 0
    before = large_files(folder)
    kill_at("_check_pages", "backup", "monday.db")
    assert len(large_files(folder)) == len(before) + 1
    assert main(words) == 0
    assert large_files(folder) == before + made
    assert "which a killed run left" in capsys.readouterr().err


def test_a_backup_that_is_still_running_is_left_alone(folder):
    shutil.copy(FORMATS / "2.db", "gamelobby.db")
    with stopped_at("_check_pages", "backup", "slow.db") as slow:
        assert main(["backup", "quick.db"]) == 0
        slow.communicate("\n")
    assert large_files(folder) == ["gamelobby.db", "quick.db", "slow.db"]


@pytest.mark.parametrize("moment", ["publish", "executescript"])
def test_killed_upgrades_leave_one_copy_which_is_named(folder, moment):
    shutil.copy(FORMATS / "1.db", "gamelobby.db")
    for _ in range(2):
        kill_at(moment, "operator", "root")
    done = run("gamelobby", "operator", "root")
    assert large_files(folder) == ["gamelobby.db", "gamelobby.db.v1.bak"]
    assert "gamelobby.db.v1.bak is yours to remove" in done.stderr


def test_an_upgrade_keeps_an_earlier_copy_that_differs(folder):
    shutil.copy(FORMATS / "1.db", "gamelobby.db")
    earlier = shutil.copy(FORMATS / "2.db", folder / "gamelobby.db.v1.bak")
    assert main(["operator", "root"]) == 0
    assert large_files(folder) == ["gamelobby.db", "gamelobby.db.v1.1.bak", earlier.name]
    assert earlier.read_bytes() == (FORMATS / "2.db").read_bytes()


def test_an_earlier_releases_leftover_is_removed_but_not_a_strangers_file(folder):
    shutil.copy(FORMATS / "2.db", "gamelobby.db")
    with subprocess.Popen(["true"]) as ended:
        pass
    shutil.copy(FORMATS / "2.db", f"whole.db.{ended.pid}.partial")
    (folder / f"half.db.{ended.pid}.partial").write_bytes(bytes(8192))
    (folder / f"half.db.{ended.pid}.partial-journal").write_bytes(bytes(512))
    running = shutil.copy(FORMATS / "2.db", f"running.db.{os.getpid()}.partial")
    (download := folder / f"video.{ended.pid}.partial").write_bytes(bytes(8192))
    assert main(["backup", "copy.db"]) == 0
    assert large_files(folder) == ["copy.db", "gamelobby.db", running, download.name]


@pytest.mark.parametrize(
    "words",
    [
        ["export", "1", "--db", "../gamelobby.db"],
        ["psq", RECORDS / "gomoku-1.json"],
        ["import", "../game.psq"],
    ],
    ids=lambda words: words[0],
)
def test_a_record_is_whole_or_absent_after_a_kill(folder, monkeypatch, words):
    shutil.copy(FORMATS / "2.db", "gamelobby.db")
    (folder / "game.psq").write_text("8,8\n9,9\n")
    (out := folder / "out").mkdir()
    monkeypatch.chdir(out)
    kill_at("fsync", *words)
    assert [entry for entry in out.iterdir() if entry.is_file()] == []
    done = run("gamelobby", *words)
    assert (done.returncode, "which a killed run left" in done.stderr) == (0, True)
    assert [entry.is_file() for entry in out.iterdir()] == [True]


def test_a_duels_scratch_folder_is_removed_even_if_its_warden_is_killed(folder, monkeypatch):
    (scratch := folder / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    (folder / "ann").mkdir()
    (folder / "ann" / "bot.py").write_text(
        "def choose(turn):\n    return turn.legal[0]" + 100 * " "
    )
    words = "duel", "ann", "house:easy", "--game=connect4", "--games=1", "--clock=off"
    with stopped_at("play_and_save", *words) as duel:
        for warden in run("pgrep", "-P", duel.pid).stdout.split():
            os.kill(int(warden), signal.SIGKILL)
    assert large_files(scratch) == ["bot.py"]
    assert "which a killed run left" in run("gamelobby", *words).stderr
    assert large_files(scratch) == []


@pytest.mark.parametrize("is_offered", [True, False])
def test_on_macos_a_contests_progress_is_flushed_from_the_drive(folder, monkeypatch, is_offered):
    """Linux lacks F_FULLFSYNC, so the two system calls are only recorded."""
    calls = []

    def control(descriptor, command):
        calls.append(command)
        if not is_offered:
            raise OSError("not supported")

    monkeypatch.setattr(writing.sys, "platform", "darwin")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", "full", raising=False)
    monkeypatch.setattr(fcntl, "fcntl", control)
    monkeypatch.setattr(os, "fsync", lambda descriptor: calls.append("plain"))
    with open_progress_file(folder) as progress:
        progress.begin(Header(1, {}, {}))
    assert calls == (["full"] if is_offered else ["full", "plain"]) * 2  # The file, and its name.
