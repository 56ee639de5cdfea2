"""Whole duels, as a user runs them."""

import json
import os
import signal
from zlib import crc32

import psutil
import pytest

from gamelobby.match.playthrough import Playthrough
from gamelobby.match.verification import verify
from tests.daemons import EXAMPLES, PATIENCE, eventually, is_running

from .helpers import (
    FIRST,
    GAMES,
    ONE_GAME,
    PATIENT,
    duel,
    gamelobby,
    launch,
    moves_of,
    shell_bot,
    write,
)

ILLEGAL = shell_bot("echo @move nowhere")


def test_two_deterministic_bots_play_pairs_from_different_openings(tmp_path):
    (tmp_path / "duels" / "sh-A-vs-sh-B-1").mkdir(parents=True)
    report, records = duel(tmp_path, FIRST, FIRST, "--game=connect4", "--games=21", "--seed=1")
    assert report["records"] == "duels/sh-A-vs-sh-B-2"
    assert report["wins"] + report["draws"] + report["losses"] == 21
    assert (report["pairs"], report["distinct_games"]) == ([0, 0, 10, 0, 0], 11)
    assert report["elo_low"] < report["elo"] == 0 < report["elo_high"]
    for first, second in zip(records[::2], records[1::2], strict=False):
        assert first["players"] == second["players"][::-1] == ["sh-A", "sh-B"]
        assert moves_of(first) == moves_of(second)
        assert verify(first, GAMES)


def test_a_seed_repeats_a_run_whatever_the_jobs(tmp_path):
    source = """
        import random
        calls = random.randrange(100)
        def choose(turn):
            global calls
            calls += random.randrange(3) + hash("salted") % 7 + turn.match
            return turn.legal[calls % len(turn.legal)]
    """
    words = write(tmp_path / "a.py", source), "house:easy", "--game=connect4", "--games=4"
    (report, records), (again, repeats) = (
        duel(tmp_path, *words, "--seed=x", f"--jobs={jobs}") for jobs in (1, 2)
    )
    assert report | {"records": ""} == again | {"records": ""}
    assert list(map(moves_of, records)) == list(map(moves_of, repeats))


def test_the_sprt_stops_at_the_deciding_pair_whatever_the_jobs(tmp_path):
    report, _ = duel(
        tmp_path, FIRST, ILLEGAL, "--game=connect4", "--sprt", "--margin=100", "--jobs=3"
    )
    assert (report["sprt"], report["games"], report["wins_by_reason"]["illegal"]) == (
        "stronger",
        26,
        26,
    )
    assert (report["elo"], report["elo_high"]) == (None, None) and report["elo_low"] > 0
    assert len(list((tmp_path / report["records"]).iterdir())) == 26


@pytest.mark.parametrize(("flags", "deals", "processes"), [((), 4, 2), (("--duplicate",), 2, 4)])
def test_only_a_duplicate_duel_shares_deals(tmp_path, flags, deals, processes):
    telling = shell_bot(before=f"echo $$ >> {tmp_path}/processes")
    words = "--game=belot", "--option=target=100", "--games=4", *flags
    _, records = duel(tmp_path, telling, FIRST, *words)
    assert len({record["seed"] for record in records}) == deals
    assert (records[0]["seed"] == records[1]["seed"]) == bool(flags)
    assert len((tmp_path / "processes").read_text().split()) == processes


def test_a_failure_loses_one_game_and_can_be_replayed(tmp_path, command):
    source = """
        import random
        def choose(turn):
            print("\\x1b[2J[bold]mine")
            if turn.match == 1 and turn.ply > 5:
                breakpoint()
                raise ValueError(f"unlucky {random.random()}")
            return "9" if turn.match == 2 else turn.legal[0]
    """
    write(tmp_path / "a.py", source)
    words = "duel", "a.py", FIRST, "--game=connect4", "--games=3", "--seed=1", "--out=o", *PATIENT
    done = gamelobby(tmp_path, *words, env=os.environ | {"PYTHONBREAKPOINT": "0"})
    assert "1 by a crash, 1 by an illegal move" in done.stdout
    assert "line 7, in choose" in done.stderr and "[bold]mine" in done.stderr
    assert "\x1b" not in done.stdout + done.stderr
    assert "gamelobby replay o/game-1.json --bot a.py" in done.stderr
    first, _, third = (json.loads((tmp_path / f"o/game-{n}.json").read_text()) for n in (1, 2, 3))
    assert (first["result"]["reason"], third["result"]["reason"]) == ("crash", "rules")
    assert first["arena"]["turns"][0]["output"] == "\x1b[2J[bold]mine\n"
    assert "checksums hold" in command("verify", "o/game-1.json").out

    typed = "p (turn.ply, isinstance(turn, __import__('gamelobby.client').client.Turn))\nc\n"
    replay = gamelobby(tmp_path, "replay", "o/game-1.json", "--bot=a.py", input=typed, status=1)
    assert "(6, True)" in replay.stdout
    assert replay.stderr.splitlines()[-1] == first["arena"]["forfeit"]["detail"].splitlines()[-1]


def test_a_hang_loses_on_time_and_a_slow_start_does_not(tmp_path):
    slow_starter, hanger = shell_bot(before="sleep 1.5"), shell_bot("sleep 600")
    words = "--game=connect4", "--games=1", "--opening=0", "--clock=1s/move"
    report, (record,) = duel(tmp_path, slow_starter, hanger, *words)
    assert report["wins_by_reason"]["timeout"] == 1
    assert (moves_of(record), record["arena"]["forfeit"]["ply"]) == (["1"], 1)


def test_both_seats_think_at_once_in_a_game_from_a_file(tmp_path):
    """Neither answers until the other has been asked."""
    a, b = (
        shell_bot(f': > {mine}; until [ -e {theirs} ]; do sleep 0.01; done; echo "@move $first"')
        for mine, theirs in ("ab", "ba")
    )
    rules = "--rules", EXAMPLES / "standoff.py"
    _, (record,) = duel(tmp_path, a, b, "--game=standoff", *rules, "--games=1", "--opening=0")
    assert record["result"]["reason"] == "rules"


def test_a_fault_in_the_rules_is_shown_and_blamed_on_neither_bot(tmp_path):
    source = """
        from gamelobby.games.connect4 import Connect4
        class Faulty(Connect4):
            name = "faulty"
            def play(self, state, seat, move, dice):
                raise KeyError("the fault")
    """
    write(tmp_path / "rules.py", source)
    words = "--game=faulty", "--rules=rules.py", "--games=1", *PATIENT
    for opening in ("--opening=0", "--opening=4"):
        done = gamelobby(tmp_path, "duel", FIRST, FIRST, *words, opening, status=1)
        assert "the fault" in done.stderr and done.stdout == ""
        assert done.stderr.endswith("the game's rules failed. The duel has no verdict.\n")


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_nothing_listens_and_nothing_outlives_the_command(daemons, tmp_path, ending):
    (scratch := tmp_path / "scratch").mkdir()
    hanger = shell_bot("sleep 600 & echo $$ $! > pids.$$; mv pids.$$ pids; wait")
    write(tmp_path / "a.py", "import time\ndef choose(turn): time.sleep(600)")
    words = "duel", hanger, "a.py", "--game=connect4", "--clock=off", "--jobs=2", "--games=4"
    runner = launch(daemons, *words, env=os.environ | {"TMPDIR": str(scratch)})
    eventually((tmp_path / "pids").exists)
    hung = {*map(int, (tmp_path / "pids").read_text().split())}
    referee = psutil.Process(runner.pid)
    family = [process.pid for process in referee.children(recursive=True)]
    assert hung < set(family)
    assert referee.net_connections("inet") == []

    runner.send_signal(ending)
    _, complaints = runner.communicate(timeout=PATIENCE)
    assert "Traceback" not in complaints
    eventually(lambda: not any(map(is_running, family)) and not any(scratch.iterdir()))


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--game=chekers"], "no game called chekers"),
        (["--game=gomoku", "--option=size=99"], "size must be 5 to 26"),
        (["--game=gomoku", "--option=clock=1m"], "--clock"),
        (["--game=gomoku", "--margin=5"], "--margin goes with --sprt"),
        (["--game=gomoku", "--out=used"], "is in use"),
    ],
)
def test_bad_input_gets_one_line(tmp_path, command, words, cause):
    write(tmp_path / "used/game-1.json", "")
    (line,) = command("duel", "house:easy", "house:easy", *words, status=1).err.splitlines()
    assert cause in line


def test_a_bot_that_cannot_start_ends_the_duel_at_once(tmp_path, command):
    write(tmp_path / "typo.py", "def choose(turn:\n")
    printed = command("duel", FIRST, "typo.py", "--game=connect4", status=1)
    assert "typo cannot be loaded" in printed.err.splitlines()[-1]
    assert "SyntaxError" in printed.err and not printed.out


def test_a_folder_is_built_and_played_as_a_contest_would_even_as_windows_saves_it(tmp_path):
    write(tmp_path / "ann" / "source", "def choose(turn): return turn.legal[0]")
    (tmp_path / "ann" / "build.sh").write_bytes(b"\xef\xbb\xbfcp source made.py\r\n")
    write(tmp_path / "ann" / "bot.txt", "exec:sh -c 'test -f made.py && exec sh play'")
    write(tmp_path / "ann" / "play", FIRST.removeprefix("exec:"))
    write(tmp_path / "bob" / "Bot.PY", "def choose(turn): return turn.legal[-1]")
    _, records = duel(tmp_path, "ann", "bob", "--game", "connect4", "--games", 1)
    assert (records[0]["players"], records[0]["result"]["reason"]) == (["ann", "bob"], "rules")
    write(tmp_path / "ann" / "build.sh", "echo no compiler; exit 3")
    done = gamelobby(tmp_path, "duel", "ann", "bob", "--game", "connect4", status=1)
    assert done.stderr.endswith("build.sh exited with status 3\nno compiler\n")


def test_a_seed_gives_the_games_that_it_gave_in_the_first_release(tmp_path):
    write(tmp_path / "a.py", "import random\ndef choose(turn): return random.choice(turn.legal)")
    words = "--game=connect4", "--games=4", "--seed=x", "--unbalanced"
    _, records = duel(tmp_path, "a.py", "house:easy", *words)
    assert ["".join(moves_of(record)) for record in records] == [
        "1334116614744117733245",
        "133432571456161",
        "25416475543667",
        "254141167421344211325",
    ]


def test_a_bot_is_sent_only_what_its_seat_sees(tmp_path):
    source = """
        import zlib
        def choose(turn):
            print(zlib.crc32(repr((turn.view, turn.history, turn.legal)).encode()))
            return turn.legal[-1]
    """
    write(tmp_path / "a.py", source)
    _, (record,) = duel(
        tmp_path, "a.py", "a.py", "--game=belot", "--option=target=100", "--games=1"
    )
    shadow = Playthrough(GAMES["belot"], {"target": 100}, record["seed"])
    for turn, move in zip(record["arena"]["turns"], moves_of(record), strict=True):
        seen = shadow.seen(turn["seat"])
        assert int(turn["output"]) == crc32(repr((seen.view, seen.history, seen.legal)).encode())
        shadow.play(move)


def test_a_deadline_moves_for_a_slow_bot_whose_late_answer_is_dropped(tmp_path):
    rules = """
        from gamelobby.games.connect4 import Connect4
        from gamelobby.rules import Deadline
        class Hasty(Connect4):
            name = "hasty"
            def deadline(self, state, seat):
                return Deadline(60_000, state.open_columns[0], exact=True) if state.last else FIRST
        FIRST = Deadline(50, "7")
    """
    source = """
        import time
        def choose(turn):
            print(turn.deadline_ms)
            time.sleep(0 if turn.ply else 1)
            return turn.legal[0]
    """
    write(tmp_path / "hasty.py", rules), write(tmp_path / "a.py", source)
    _, (record,) = duel(tmp_path, "a.py", FIRST, "--game=hasty.py", "--games=1", "--opening=0")
    assert [move.get("late", False) for move in record["moves"][:3]] == [True, False, False]
    assert moves_of(record)[:3] == ["7", "1", "1"] and record["result"]["reason"] == "rules"
    assert record["arena"]["turns"][0]["output"] == "50\n"


def test_a_bot_that_ends_well_gets_to_save_its_work(tmp_path):
    source = """
        import atexit, pathlib
        diary = open("diary", "w")
        atexit.register(pathlib.Path("goodbye").touch)
        def choose(turn):
            diary.write("x")
            return turn.legal[0]
    """
    _, (record,) = duel(tmp_path, write(tmp_path / "a.py", source), FIRST, *ONE_GAME)
    assert len((tmp_path / "diary").read_text()) == (len(record["moves"]) + 1) // 2
    assert (tmp_path / "goodbye").exists()


def test_a_bot_may_flood_its_output_while_its_opponent_starts(tmp_path):
    flooder = FIRST.replace("echo @ready;", "echo @ready; yes | head -c 900000;")
    slow_starter = shell_bot(before="sleep 0.5")
    _, (record,) = duel(tmp_path, slow_starter, flooder, *ONE_GAME)
    assert record["result"]["reason"] == "rules"
    assert "bytes left out" in record["arena"]["turns"][1]["output"]
