from pathlib import Path

import pytest

from gamelobby.bots.failures import BotFailed
from gamelobby.bots.solo import open_bot
from tests.arena.helpers import FIRST, duel, script, turn_of


def engine(*quirk):
    return "gomocup:" + script(Path(__file__).with_name("engine.py"), *quirk)


def heard(bot):
    lines = bot.take_output().splitlines()
    return [line.removeprefix("DEBUG ") for line in lines if line.startswith("DEBUG")]


@pytest.mark.parametrize("quirk", ["", "cr"])
def test_an_engine_is_told_the_rule_and_the_clock_and_then_each_move(quirk):
    with open_bot(engine(quirk), "gomoku") as bot:
        assert bot.choose(turn_of("gomoku", ms=60_000, clock="1m+1s", rule="renju")) == "a15"
        assert heard(bot) == [
            "START 15",
            "INFO rule 4",
            "INFO timeout_match 60000",
            "INFO timeout_turn 60000",
            "INFO time_left 60000",
            "BEGIN",
        ]
        turn = turn_of("gomoku", ["a15", "c1"], ms=59_000, clock="1m+1s", rule="renju")
        assert bot.choose(turn) == "b15"
        assert heard(bot)[-2:] == ["INFO time_left 59000", "TURN 2,14"]


def test_a_time_for_each_move_is_no_limit_on_the_match():
    with open_bot(engine(), "gomoku") as bot:
        bot.choose(turn_of("gomoku", ms=2000, clock="2s/move", rule="standard"))
        assert {"INFO rule 1", "INFO timeout_turn 2000", "INFO timeout_match 0"} < set(heard(bot))


def test_a_suggestion_is_taken_up():
    with open_bot(engine("suggests"), "gomoku") as bot:
        assert bot.choose(turn_of("gomoku")) == "a15"
        assert heard(bot)[-1] == "PLAY 0,0"
        assert bot.choose(turn_of("gomoku", ["a15", "b15"])) == "c15"


def test_parameters_are_sent_as_info():
    with open_bot(engine() + " ,timeout_turn=30,max_memory=9,INFO style=2", "gomoku") as bot:
        bot.choose(turn_of("gomoku"))
        assert {"INFO timeout_turn 30", "INFO max_memory 9", "INFO style 2"} < set(heard(bot))


def test_an_opening_is_sent_as_a_board():
    with open_bot(engine(), "gomoku") as bot:
        assert bot.choose(turn_of("gomoku", ["c9"], size=9, opening="a9,b9")) == "d9"
        assert heard(bot)[-5:] == ["BOARD", "0,0,2", "1,0,1", "2,0,2", "DONE"]


@pytest.mark.parametrize(("quirk", "starts"), [("", 1), ("once", 2)])
def test_an_engine_restarts_or_else_is_launched_again(quirk, starts):
    with open_bot(engine(quirk), "gomoku") as bot:
        assert [bot.choose(turn_of("gomoku", match=match)) for match in (1, 2)] == ["a15", "a15"]
        assert heard(bot).count("START 15") == starts


@pytest.mark.parametrize(
    ("quirk", "options", "message"),
    [
        ("outside", {}, "15,0, which is off the board"),
        ("refuses", {}, "ERROR no such rule"),
        ("", {"size": 5}, "START 5 with ERROR too small"),
        ("", {"swap2": True}, "cannot play swap2"),
    ],
)
def test_an_engine_that_cannot_play_says_why(quirk, options, message):
    with open_bot(engine(quirk), "gomoku") as bot, pytest.raises(BotFailed, match=message):
        bot.choose(turn_of("gomoku", **options))


def test_an_engine_plays_a_duel(tmp_path):
    report, records = duel(
        tmp_path, engine(), FIRST, "--game=gomoku", "--option=size=9", "--games=4"
    )
    assert [record["result"]["reason"] for record in records] == ["rules"] * 4
    assert report["distinct_games"] == 4
