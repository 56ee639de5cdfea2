"""What is not a bot's doing costs it no time, and a failure that is not its own costs no game."""

import json
import os
import resource
import signal
import sys
import time
from types import SimpleNamespace

import psutil
import pytest

from gamelobby.arena import scheduler
from tests.daemons import PATIENCE, eventually

from .helpers import FIRST, ONE_GAME, PATIENT, duel, gamelobby, launch, shell_bot, write
from .test_contest import CONTEST, results_in, submit

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells a bot's waits")


def connect4_with(tmp_path, *lines):
    """The flags for a game that has these lines in its class."""
    head = "import os, time\nfrom gamelobby.games.connect4 import Connect4\nclass Odd(Connect4):"
    write(tmp_path / "odd.py", "\n    ".join([head, "name = 'odd'", *lines]))
    return "--game=odd", "--rules=odd.py"


def computing(tmp_path, seconds, before="pass"):
    source = f"""
        import os, time
        def choose(turn):
            if turn.ply == 0:
                {before}
                until = time.process_time() + {seconds}
                while time.process_time() < until:
                    pass
            return turn.legal[0]
    """
    return write(tmp_path / "a.py", source)


def test_a_house_bots_clock_does_not_run(tmp_path):
    game = connect4_with(
        tmp_path,
        "def house_move(self, seen, level, rng):",
        "    time.sleep(0 if seen.history else 1)",
        "    return seen.legal[0]",
    )
    words = *game, "--games=1", "--opening=0", "--clock=500ms+0s"
    _, (record,) = duel(tmp_path, "house:easy", FIRST, *words)
    assert record["result"]["reason"] == "rules" and record["arena"]["turns"][0]["ms"] >= 1000
    assert {move["clock_ms"][0] for move in record["moves"]} == {500}


def test_a_bot_is_charged_for_computing_and_its_record_has_both_times(tmp_path):
    _, (record,) = duel(tmp_path, computing(tmp_path, 0.3), FIRST, *ONE_GAME, "--clock=1m+0s")
    first = record["arena"]["turns"][0]
    assert 280 <= first["cpu_ms"] <= first["ms"] + 10
    assert 60_000 - record["moves"][0]["clock_ms"][0] >= 280

    _, (record,) = duel(tmp_path, computing(tmp_path, 9), FIRST, *ONE_GAME, "--clock=50ms/move")
    assert record["result"]["detail"] == "a ran out of time"
    assert "in choose" in record["arena"]["forfeit"]["detail"]


def test_the_cpu_time_of_a_bots_own_child_counts(tmp_path):
    work = f"{sys.executable} -S -c 'import time\nwhile time.process_time() < 0.4: pass'"
    bot = shell_bot(f'[ -e done ] || {work}; : > done; echo "@move $first"')
    _, (record,) = duel(tmp_path, bot, FIRST, *ONE_GAME)
    assert record["arena"]["turns"][0]["cpu_ms"] >= 300


@on_linux
def test_waiting_for_a_core_is_not_charged(tmp_path, daemons):
    core = {min(os.sched_getaffinity(0))}
    for _ in range(6):  # Linux may share a core out by session.
        rival = daemons.spawn("sh", "-c", "while :; do :; done", start_new_session=True)
        os.sched_setaffinity(rival.pid, core)
    bot = computing(tmp_path, 0.15, f"os.sched_setaffinity(0, {core})")
    _, (record,) = duel(tmp_path, bot, FIRST, *ONE_GAME, "--clock=200ms/move")
    assert record["arena"]["turns"][0]["ms"] > 200 + 250
    assert record["result"]["reason"] == "rules"


@pytest.mark.parametrize("with_bots", [True, False], ids=["everything", "as Ctrl-Z does"])
def test_a_pause_is_not_charged(tmp_path, daemons, with_bots):
    bot = shell_bot(': > asked; until [ -e go ]; do sleep 0.01; done; echo "@move $first"')
    runner = launch(daemons, "duel", bot, FIRST, *ONE_GAME, "--clock=2s/move", "--out=o")
    eventually((tmp_path / "asked").exists)
    referee = psutil.Process(runner.pid)
    paused = [referee, *referee.children() * with_bots]
    for process in paused:
        process.send_signal(signal.SIGSTOP)
    time.sleep(2.5)  # The real clock is what is being tested.
    for process in paused:
        process.send_signal(signal.SIGCONT)
    time.sleep(0.1)
    (tmp_path / "go").touch()
    assert runner.wait(PATIENCE) == 0
    record = json.loads((tmp_path / "o/game-1.json").read_text())
    assert record["arena"]["turns"][0]["ms"] >= 2500 and record["result"]["reason"] == "rules"


def test_a_referee_that_is_busy_with_another_game_costs_a_bot_nothing(tmp_path):
    game = connect4_with(
        tmp_path,
        "def play(self, state, seat, move, dice):",
        "    time.sleep(0 if state.last else 1)",
        "    return super().play(state, seat, move, dice)",
    )
    words = *game, "--games=2", "--duplicate", "--jobs=2", "--opening=0", "--clock=200ms/move"
    _, records = duel(tmp_path, FIRST, FIRST, *words)
    assert max(turn["ms"] for record in records for turn in record["arena"]["turns"]) >= 1000
    assert [record["result"]["reason"] for record in records] == ["rules", "rules"]


@pytest.mark.parametrize(
    ("deed", "cause"),
    [
        ("return 1 / 0", "the house bot house-easy raised ZeroDivisionError"),
        ("return 'nowhere'", 'the house bot house-easy played "nowhere"'),
        ("os.kill(os.getpid(), 9)", "house-easy was killed from outside"),
    ],
)
def test_a_house_bot_that_fails_gives_nobody_a_win(tmp_path, deed, cause):
    game = connect4_with(tmp_path, "def house_move(self, seen, level, rng):", f"    {deed}")
    done = gamelobby(tmp_path, "duel", FIRST, "house:easy", *game, "--json", status=1)
    assert cause in done.stderr and "no verdict" in done.stderr and done.stdout == ""
    assert list(tmp_path.glob("duels/*")) == []


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["def board(self, view): return 1 / 0"], "rules failed"),
        (["def play(self, *_):", "    while True: pass"], "rules ran for too long"),
    ],
)
def test_rules_that_cannot_draw_or_that_loop_stop_the_duel(
    tmp_path, command, monkeypatch, lines, cause
):
    monkeypatch.setattr(scheduler, "RULES_SECONDS", 1)
    game = connect4_with(tmp_path, *lines)
    assert cause in command("duel", FIRST, FIRST, *game, "--opening=0", status=1).err


@pytest.mark.parametrize("most", [7, 10, 13, 16, 19])
def test_a_lack_of_descriptors_is_no_bots_fault(tmp_path, most):
    def limit():
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))

    words = "duel", FIRST, "house:easy", "--game=connect4", "--games=4", "--jobs=2"
    done = gamelobby(tmp_path, *words, status=1, preexec_fn=limit)
    assert "Too many open files" in done.stderr and "Traceback" not in done.stderr
    assert done.stdout == ""


@pytest.mark.parametrize(
    ("gauge", "reading", "cause"),
    [
        ("psutil.virtual_memory", SimpleNamespace(available=0), "out of memory"),
        ("shutil.disk_usage", SimpleNamespace(free=0, total=1 << 40), "is full"),
    ],
)
def test_a_crash_on_an_exhausted_machine_is_no_loss(command, monkeypatch, gauge, reading, cause):
    words = "duel", shell_bot("exit 1"), FIRST, *ONE_GAME
    assert "1 by a crash" in command(*words).out
    monkeypatch.setattr(gauge, lambda *_: reading)
    printed = command(*words, status=1)
    assert cause in printed.err and printed.out == ""


def test_a_full_disk_stops_a_contest_which_then_resumes(tmp_path):
    submit(tmp_path, ann=FIRST, bob=FIRST)
    gamelobby(tmp_path, *CONTEST, "--trials-only")
    room = (tmp_path / "class-results/progress.jsonl").stat().st_size + 10

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    done = gamelobby(tmp_path, *CONTEST, status=1, preexec_fn=limit)
    assert "progress.jsonl cannot be written" in done.stderr and "Traceback" not in done.stderr
    gamelobby(tmp_path, *CONTEST)
    assert [result["reason"] for result in results_in(tmp_path)] == ["rules"] * 2


@pytest.mark.parametrize("kind", ["exec", "python", "built"])
def test_a_broken_sandbox_stops_a_contest_which_then_resumes(tmp_path, command, kind):
    jail = write(
        tmp_path / "jail", f'[ -e {tmp_path}/broken ] && echo no room && exit 1\nexec "$@"'
    )
    submit(tmp_path, ann="a.py" if kind == "python" else FIRST, bob=FIRST)
    write(tmp_path / "class/ann/a.py", "def choose(turn): return turn.legal[0]")
    if kind == "built":
        write(tmp_path / "class/ann/build.sh", ":")
    words = *CONTEST, f"--wrap=sh {jail}", "--games=1"
    command(*words, "--trials-only")
    (tmp_path / "broken").touch()
    complaint = command(*words, status=1).err
    assert "| no room" in complaint and "Stopped at 0 of 1 games" in complaint
    assert results_in(tmp_path) == []
    (tmp_path / "broken").unlink()
    assert json.loads(command(*words, "--json").out)["failed_trials"] == []
    assert [result["reason"] for result in results_in(tmp_path)] == ["rules"]


def test_a_kill_stops_a_contest_once_and_then_is_the_bots_own(tmp_path, command):
    doomed = shell_bot(f'[ -e {tmp_path}/doom ] && kill -9 $$; echo "@move $first"')
    submit(tmp_path, ann=doomed, bob=FIRST)
    command(*CONTEST, "--trials-only")
    (tmp_path / "doom").touch()
    assert "ann was killed from outside" in command(*CONTEST, status=1).err
    assert results_in(tmp_path) == []
    command(*CONTEST)
    assert [result["reason"] for result in results_in(tmp_path)] == ["crash"] * 2


def test_a_contest_goes_on_with_rules_that_were_mended_after_a_fault(tmp_path):
    submit(tmp_path, ann=FIRST, bob=FIRST)
    fault = "def outcome(self, state): return 1 / 0 if os.path.exists('fault') else state.outcome"
    words = "contest", "class", *connect4_with(tmp_path, fault), *PATIENT
    gamelobby(tmp_path, *words, "--trials-only")
    (tmp_path / "fault").touch()
    assert "ZeroDivisionError" in gamelobby(tmp_path, *words, status=1).stderr
    assert results_in(tmp_path) == []
    connect4_with(tmp_path)
    gamelobby(tmp_path, *words)
    assert [result["reason"] for result in results_in(tmp_path)] == ["rules"] * 2
