"""The commands with `--wrap bubblewrap`. tests/bots/test_sandbox.py tries the limits themselves."""

import json
import os
import signal
from contextlib import suppress

import psutil
import pytest

from gamelobby.match.verification import verify
from tests.bots.misbehaving import SOURCES, bot
from tests.bots.test_sandbox import is_dead
from tests.daemons import eventually, need

from .helpers import FIRST, GAMES, ONE_GAME, PATIENT, launch, write
from .test_contest import CONTEST, submit
from .test_duel import EXAMPLES

WRAP = "--wrap=bubblewrap"


@pytest.fixture(autouse=True)
def _bubblewrap():
    need("bwrap")


def first_record(tmp_path, command, a, b, *words):
    write(tmp_path / "a.py", a), write(tmp_path / "b.py", b)
    command("duel", "a.py", "b.py", *PATIENT, WRAP, "--out=out", *words)
    return json.loads((tmp_path / "out/game-1.json").read_text())


def prints_of(record, seat):
    return [t.get("output", "").strip() for t in record["arena"]["turns"] if t["seat"] == seat]


def test_a_duel_reports_a_breach_and_replay_repeats_it(tmp_path, command):
    write(tmp_path / "hog.py", SOURCES["eats_memory"])
    words = "duel", "hog.py", "house:easy", *ONE_GAME, *PATIENT, WRAP, "--memory=100"
    printed = command(*words, "--out=out")
    assert "(1 by using too much memory)" in printed.out
    assert "hog used more than 100 MB of memory" in printed.err
    record = json.loads((tmp_path / "out/game-1.json").read_text())
    assert record["result"]["reason"] == record["arena"]["forfeit"]["reason"] == "memory"
    assert verify(record, GAMES)

    replay = "replay", "out/game-1.json", "--bot=hog.py"
    assert "hog used more than 64 MB" in command(*replay, WRAP, "--memory=64", status=1).err
    assert "--memory goes with --wrap bubblewrap" in command(*replay, "--memory=64", status=1).err


def test_a_late_bot_is_shown_where_it_was(tmp_path, command):
    record = first_record(
        tmp_path, command, SOURCES["loops"], bot(""), *ONE_GAME, "--clock=1s/move"
    )
    forfeit = record["arena"]["forfeit"]
    assert forfeit["reason"] == "timeout"
    assert forfeit["detail"].count("File") == forfeit["detail"].count('File "a.py"') == 1


@pytest.mark.parametrize("flags", [(), ("--ponder",)])
def test_only_a_bot_that_may_ponder_thinks_in_its_opponents_time(tmp_path, command, flags):
    slow = bot("time.sleep(0.4)")
    record = first_record(tmp_path, command, SOURCES["thinks_off_turn"], slow, *ONE_GAME, *flags)
    gained = min(map(float, filter(None, prints_of(record, 0))))
    assert (gained > 0.02) == bool(flags)


def test_work_in_processes_that_soon_end_is_on_the_clock(tmp_path, command):
    """Its first process is always waiting for the core, which is otherwise not charged."""
    delegating = bot("""
        for _ in range(40):
            for _ in range(10):
                if not os.fork():
                    while time.process_time() < 0.005:
                        pass
                    os._exit(0)
            for _ in range(10):
                while not os.waitpid(-1, os.WNOHANG)[0]:
                    os.sched_yield()
        raise SystemExit("It has had two seconds.")
    """)
    record = first_record(tmp_path, command, delegating, bot(""), *ONE_GAME, "--clock=1s/move")
    assert record["result"]["reason"] == "timeout"


def test_opponents_that_take_turns_share_a_core(tmp_path, command):
    telling = SOURCES["widens_its_cores"]
    record = first_record(tmp_path, command, telling, telling, *ONE_GAME)
    assert len({*prints_of(record, 0), *prints_of(record, 1)}) == 1


def test_opponents_that_think_at_once_have_a_core_each(tmp_path, command, monkeypatch):
    monkeypatch.setattr("gamelobby.bots.processes.cores._CLAIMS", f"\0test-{os.getpid()}")
    telling, game = SOURCES["widens_its_cores"], f"--game={EXAMPLES / 'standoff.py'}"
    record = first_record(tmp_path, command, telling, telling, game, "--games=1", "--opening=0")
    cores = {*prints_of(record, 0), *prints_of(record, 1)}
    assert len(cores) == min(2, len(os.sched_getaffinity(0)))


def test_the_starters_play_within_the_defaults_and_a_breach_is_a_forfeit(tmp_path, command):
    need("javac"), need("g++")
    for language in ("python", "java", "cpp"):
        command("starter", language, f"class/{language}")
    write(tmp_path / "class/filler.py", SOURCES["fills_disk"])
    report = json.loads(command(*CONTEST, WRAP, "--games=1", "--json").out)
    forfeits = {row["name"]: row["forfeits"] for row in report["standings"]}
    assert forfeits == {"python": 0, "java": 0, "cpp": 0, "filler": 3}


def test_a_contest_keeps_its_limits_unless_it_began_before_there_were_any(tmp_path, command):
    submit(tmp_path, ann=FIRST, bob=FIRST)
    command(*CONTEST, WRAP, "--disk=8")
    assert "--disk was 8" in command(*CONTEST, WRAP, status=1).err

    progress = tmp_path / "class-results/progress.jsonl"
    header, *lines, last = progress.read_text().splitlines()
    released = json.loads(header)
    for flag in ("memory", "processes", "disk", "output", "ponder"):
        del released["settings"][flag]
    for flags in ((), ("--memory=900",)):
        write(progress, "\n".join([json.dumps(released), *lines, ""]))
        command(*CONTEST, WRAP, *flags)
        assert progress.read_text().splitlines()[-1] == last


def test_no_bot_outlives_a_referee_that_is_killed(tmp_path, daemons):
    write(tmp_path / "a.py", SOURCES["loops"])
    referee = launch(daemons, "duel", "a.py", "a.py", *ONE_GAME, *PATIENT, WRAP)

    def family_with_a_frozen_bot():
        with suppress(psutil.NoSuchProcess):
            family = psutil.Process(referee.pid).children(recursive=True)
            return any(each.status() == psutil.STATUS_STOPPED for each in family) and family

    family = eventually(family_with_a_frozen_bot)
    referee.send_signal(signal.SIGKILL)
    eventually(lambda: all(map(is_dead, family)))
