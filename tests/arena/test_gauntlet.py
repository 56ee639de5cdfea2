"""Whole gauntlets, as a user runs them."""

import json
import signal

import pytest

from gamelobby.match.verification import verify
from tests.daemons import PATIENCE, eventually

from .helpers import FIRST, GAMES, PATIENT, launch, moves_of, shell_bot, write

GAME = "--game=connect4", *PATIENT
TUNED = """
    def choose(turn, careful=0):
        return turn.legal[0] if careful else "nowhere"
"""


def test_versions_meet_the_field_and_all_are_rated(tmp_path, command):
    write(tmp_path / "bot.py", TUNED)
    words = "bot.py,careful=1", "bot.py", "--against", "house:medium", FIRST, "--games=6"
    report = json.loads(command("gauntlet", *words, *GAME, "--json", "--seed=1", "--jobs=2").out)
    duels = {(each["version"], each["opponent"]): each for each in report["duels"]}
    assert {bots: (each["games"], each["pairs"]) for bots, each in duels.items()} == {
        ("bot,careful=1", "house-medium"): (6, [3, 0, 0, 0, 0]),
        ("bot,careful=1", "sh"): (6, [0, 0, 3, 0, 0]),
        ("bot", "house-medium"): (6, [3, 0, 0, 0, 0]),
        ("bot", "sh"): (6, [3, 0, 0, 0, 0]),
    }
    level, lost = duels["bot,careful=1", "sh"], duels["bot", "sh"]
    assert level["score_low"] < level["score"] == 0.5 < level["score_high"]
    assert (lost["score"], lost["elo"], lost["losses_by_reason"]["illegal"]) == (0, None, 6)

    best, *_, worst = ratings = report["ratings"]
    assert (best["name"], best["points"], best["is_version"]) == ("house-medium", 12, False)
    assert (worst["bot"], worst["points"], worst["games"]) == ("bot.py", 0, 12)
    assert worst["elo_low"] < worst["elo"] < 0 < best["elo"] < best["elo_high"]
    assert [each["elo"] for each in ratings if each["name"] == "bot,careful=1"] == [0]

    records = [json.loads(file.read_text()) for file in (tmp_path / report["records"]).glob("*/*")]
    assert len(records) == report["games"] == 24 and all(verify(each, GAMES) for each in records)
    first, second = (
        json.loads((tmp_path / level["records"] / f"game-{n}.json").read_text()) for n in (1, 2)
    )
    assert first["players"] == second["players"][::-1] and moves_of(first) == moves_of(second)


def test_a_seed_repeats_the_report_whatever_the_jobs(command):
    words = "gauntlet", "house:easy", "house:easy", FIRST, *GAME, "--games=4", "--seed=1"
    first, second = (command(*words, f"--jobs={n}", f"--out={n}").out for n in (1, 3))
    assert first.replace("are in 1", "are in 3") == second
    assert first.startswith("house:easy-1: 8 games, ") and "with house:easy-1 at 0" in first


def test_the_text_shows_forfeits_and_tells_namesakes_apart(tmp_path, command):
    for folder in "v1", "v2":
        write(tmp_path / folder / "bot.py", TUNED)
    printed = command("gauntlet", "v1/bot.py", "v2/bot.py", "--against", FIRST, *GAME, "--games=3")
    lines = [" ".join(line.split()) for line in printed.out.splitlines()]
    assert lines[:4] == [
        "v1/bot.py: 3 games, 0% of the points",
        "",
        "Against W-D-L Score 95% interval Elo 95% interval Forfeits",
        "sh 0-0-3 0% 0% to 94% -infinity -infinity to +484 3 lost",
    ]
    assert "A last game that has no pair counts in no interval or rating." in lines
    assert "gamelobby replay gauntlets/v1_bot_py-1/2-v2_bot_py-vs-sh/game-1.json" in printed.err


@pytest.mark.parametrize(
    ("last", "cause"),
    [("broken.py", "numpyy"), ("exec:no-such-engine", "no program"), ("bot.py,dept=1", "dept")],
)
def test_a_bot_that_cannot_play_is_named_before_any_game(tmp_path, command, last, cause):
    write(tmp_path / "broken.py", "import numpyy")
    write(tmp_path / "bot.py", TUNED)
    assert cause in command("gauntlet", FIRST, FIRST, last, *GAME, status=1).err
    assert not (tmp_path / "gauntlets").exists()


def test_one_bot_is_no_gauntlet(command):
    assert "needs a field" in command("gauntlet", FIRST, *GAME, status=1).err


def test_ctrl_c_reports_the_games_so_far(tmp_path, daemons):
    hanger = shell_bot(f"touch {tmp_path}/hangs; sleep 600")
    words = FIRST, FIRST, FIRST, hanger, "--game=connect4", "--clock=off", "--games=8", "--jobs=1"
    runner = launch(daemons, "gauntlet", *words, "--json")
    eventually((tmp_path / "hangs").exists)
    runner.send_signal(signal.SIGINT)
    out, err = runner.communicate(timeout=PATIENCE)
    report = json.loads(out)
    assert (runner.returncode, "Stopped after 4 games." in err) == (130, True)
    assert [each["games"] for each in report["duels"]] == [2, 2, 0]
    assert [each["elo"] for each in report["ratings"]] == [0, 0, 0, None]
