import json

import pytest

from gamelobby.match.exports import as_text
from tests.daemons import ROOT

from .helpers import FIRST, write

EXPORTED = sorted((ROOT / "tests" / "kit" / "records").glob("*.json"))
SAVED = ROOT / "tests" / "arena" / "formats" / "1" / "games" / "game-3.json"


@pytest.mark.parametrize("record", EXPORTED, ids=lambda path: path.stem)
def test_a_bot_can_be_called_on_any_exported_record(command, tmp_path, record):
    moves = json.loads(record.read_text())["moves"]
    assert f"{len(moves) - 1:>4}  " in command("replay", record).out
    bot = write(tmp_path / "b.py", "def choose(turn):\n    turn.sample()\n    return turn.legal[0]")
    printed = command("replay", record, "--ply=1", "--bot", bot).out
    assert "Ply 1:" in printed and "b plays " in printed


def test_a_record_that_the_first_release_saved_shows_times_and_output(command):
    printed = command("replay", SAVED).out
    assert "opening" in printed and " ms\n" in printed and "    | thinking" in printed


def test_a_psq_file_is_replayed_and_any_kind_of_bot_can_be_asked(command, tmp_path):
    write(tmp_path / "g.psq", "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,9,0\n")
    assert "(X)" in command("replay", "g.psq", "--ply=1").out
    printed = command("replay", "g.psq", "--bot", FIRST).out
    assert "Ply 2:" in printed and "sh plays " in printed


def test_a_take_back_is_replayed(lobby, command, tmp_path):
    ann, bob = lobby.playing_pair("connect4")
    ann.send("move 1", "takeback")
    bob.send("accept")
    ann.send("move 2", "resign")
    write(tmp_path / "m.json", as_text(ann.ok("export 1")["record"]))
    write(tmp_path / "b.py", "def choose(turn):\n    return turn.moves")
    assert "(takes back)" in command("replay", "m.json").out
    assert (
        "returns ['2'], which is not legal"
        in command("replay", "m.json", "--bot=b.py", status=1).out
    )


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["missing.json"], "cannot be read"),
        ([ROOT / "README.md"], "not JSON"),
        ([SAVED, "--ply=900"], "There is no ply 900"),
        ([SAVED, "--bot=missing.py"], "no such file"),
    ],
)
def test_bad_input_gets_one_line(command, words, cause):
    (line,) = command("replay", *words, status=1).err.splitlines()
    assert cause in line


def test_a_folder_with_parameters_is_asked_and_may_spell_its_move_in_any_way(command, tmp_path):
    write(tmp_path / "g.pgn", "1. e4 f5 *")
    write(tmp_path / "ann/moves.txt", "d1h5 Qh5+ Qh6")
    source = "def choose(turn, n=0):\n    return open('moves.txt').read().split()[n]"
    write(tmp_path / "ann/bot.py", source)
    assert "ann plays Qh5." in command("replay", "g.pgn", "--bot=ann").out
    assert "bot,n=1 plays Qh5." in command("replay", "g.pgn", "--bot=ann/bot.py,n=1").out
    assert "'Qh6', which is not" in command("replay", "g.pgn", "--bot=ann,n=2", status=1).out


def test_odds_and_what_a_bot_did_after_the_match_are_shown(command, tmp_path):
    source = """
        from gamelobby.client import at_end
        at_end(lambda result: print("learnt") or 1 / 0)
        def choose(turn):
            print(turn.increment)
            return turn.legal[0]
    """
    bot = write(tmp_path / "b.py", source)
    command("duel", f"{bot},clock=1m+2s", FIRST, "--game=connect4", "--games=1", "--out=out")
    printed = command("replay", "out/game-1.json").out
    assert "clocks 1m+2s and 5s/move" in printed
    assert "raised ZeroDivisionError: division by zero:\n    | learnt\n" in printed
    assert "\n2.0\n" in command("replay", "out/game-1.json", "--ply=4", "--bot", bot).out
    assert "add --web" in command("replay", "out", status=1).err
