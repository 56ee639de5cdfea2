"""What one bot of a duel can have for itself: a clock, a sandbox, calls, and its own pace."""

import json

import pytest

from gamelobby.catalog.discovery import games_in
from gamelobby.match.verification import verify
from tests.daemons import EXAMPLES, need

from .helpers import FIRST, ONE_GAME, PATIENT, duel, script, write

TELLER = """
    import time
    def choose(turn, nap=0.0):
        print(turn.time_left and round(turn.time_left, -1), turn.increment)
        time.sleep(nap if turn.ply < 2 else 0)
        return turn.legal[0]
"""


def said(record, seat):
    return [turn.get("output") for turn in record["arena"]["turns"] if turn["seat"] == seat]


def test_each_bot_keeps_its_own_clock_in_either_seat(tmp_path, command):
    write(tmp_path / "a.py", TELLER)
    words = "a.py,clock=100s+20s", "a.py", "--game=connect4", "--games=2", "--opening=0"
    report, records = duel(tmp_path, *words)
    assert report["clocks"] == records[0]["arena"]["clocks"] == ["100s+20s", "1m/move"]
    assert records[1]["arena"]["clocks"] == ["1m/move", "100s+20s"]
    for seat, record in enumerate(records):
        assert said(record, seat)[:2] == ["100.0 20.0\n", "120.0 20.0\n"]
        assert {line.split()[0] for line in said(record, 1 - seat)} == {"60.0"}
    text = command("duel", *words).out
    assert "Clocks: a,clock=100s+20s has 100s+20s; a has 5s/move" in text


@pytest.mark.parametrize(
    ("own", "common", "nap", "reason"),
    [
        ("50ms/move", "1m/move", 20, "timeout"),
        ("50ms/move", "off", 20, "timeout"),
        ("off", "50ms/move", 0.6, "rules"),
    ],
)
def test_only_its_own_clock_makes_a_bot_late(tmp_path, own, common, nap, reason):
    write(tmp_path / "a.py", TELLER)
    _, (record,) = duel(
        tmp_path, f"a.py,nap={nap},clock={own}", FIRST, *ONE_GAME, f"--clock={common}"
    )
    assert record["result"]["reason"] == reason


@pytest.mark.parametrize("verb", ["duel", "gauntlet"])
@pytest.mark.parametrize(("flags", "finds"), [((), True), (("--wrap=bubblewrap",), False)])
def test_the_sandbox_hides_the_users_files(tmp_path, command, verb, flags, finds):
    need("bwrap")
    secret = write(tmp_path / "secret.txt", "")
    source = f"import os\ndef choose(turn):\n    print(os.path.exists({secret!r}))\n    return '9'"
    write(tmp_path / "a.py", source)
    command(verb, "a.py", "house:easy", *ONE_GAME, *PATIENT, *flags, "--out=o")
    (file,) = (tmp_path / "o").rglob("game-1.json")
    assert said(json.loads(file.read_text()), 0) == [f"{finds}\n"]


def test_a_failure_after_the_end_is_shown_and_changes_no_result(tmp_path, command):
    source = """
        from gamelobby.client import at_end, at_start
        at_start(lambda start: print("seat", start.seat))
        @at_end
        def learn(end):
            print(end.won, len(end.moves))
            raise KeyError("lesson")
        def choose(turn): return turn.legal[0]
    """
    write(tmp_path / "a.py", source)
    printed = command("duel", "a.py", FIRST, *ONE_GAME, *PATIENT, "--out=o")
    assert "After game 1: a " in printed.err and "lesson" in printed.err
    record = json.loads((tmp_path / "o/game-1.json").read_text())
    assert (record["result"]["winner"], said(record, 0)[0]) == (0, "seat 0\n")
    assert record["arena"]["afterwords"][0]["output"] == "True 19\n"


def test_an_engine_that_resigns_has_lost_and_not_failed(tmp_path, command):
    source = """
        import sys
        for line in sys.stdin:
            number, _, rest = line.partition(" ") if line[0].isdigit() else ("", "", line)
            print(f"={number}", "resign" * rest.startswith("genmove"), end="\\n\\n", flush=True)
    """
    engine = f"gtp:{script(write(tmp_path / 'meek.py', source))}"
    printed = command("duel", engine, FIRST, "--game=go", "--games=2", *PATIENT)
    assert "(2 by resignation)" in printed.out and "To see it" not in printed.err


def test_bots_lay_out_their_fleets_at_their_own_pace(tmp_path):
    source = """
        import random
        def choose(turn):
            wide = turn.game.random_move(turn.view, turn.seat, random)
            return wide.upper() if wide else random.choice(turn.legal)
    """
    write(tmp_path / "a.py", source)
    rules = EXAMPLES / "battleship.py"
    report, records = duel(tmp_path, "a.py", "a.py", f"--game={rules}", "--games=2")
    assert report["wins_by_reason"]["rules"] + report["losses_by_reason"]["rules"] == 2
    for record in records:
        assert verify(record, {game.name: game for game in games_in(rules)})
        thoughts = [(turn["ply"], turn["seat"]) for turn in record["arena"]["turns"]]
        assert thoughts == [(move["ply"], move["seat"]) for move in record["moves"][4:]]


def test_both_games_of_a_pair_have_one_position_of_chess960(tmp_path):
    words = "--game=chess", "--option=chess960=yes", "--games=4", "--opening=0"
    write(tmp_path / "a.py", "def choose(turn): print(turn.view['fen'])")
    _, records = duel(tmp_path, "a.py", "a.py", *words)
    first, second, third, fourth = (record["seed"] for record in records)
    assert first == second != third == fourth
