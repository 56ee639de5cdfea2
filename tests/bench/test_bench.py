"""`gamelobby bench` reports what it saw. How fast that was is not tested."""

import json

import pytest

from tests.arena.helpers import gamelobby
from tests.daemons import EXAMPLES, SAMPLES


@pytest.mark.parametrize(
    "game",
    [
        ["connect4", "--watchers", 2],
        ["belot", "--rate", 20, "--option", "clock=5+3"],
        ["pennies", "--rules", SAMPLES],
    ],
    ids=lambda game: game[0],
)
def test_it_plays_any_game_and_leaves_nothing_behind(tmp_path, game):
    done = gamelobby(tmp_path, "bench", "--tables", 3, "--seconds", 1, "--json", "--game", *game)
    facts = json.loads(done.stdout)
    assert facts["connections"] == (12 if "--watchers" in game else 6)
    assert 0 < facts["moves"] <= (66 if "--rate" in game else facts["moves_per_second"] * 60)
    assert (
        0 < facts["latency_ms"]["p50"] <= facts["latency_ms"]["p99"] <= facts["latency_ms"]["max"]
    )
    assert list(tmp_path.iterdir()) == []


def test_the_report_is_for_a_person(tmp_path):
    done = gamelobby(
        tmp_path, "bench", "--game", EXAMPLES / "nim.py", "--tables", 2, "--seconds", 1
    )
    heading, _, *rows = done.stdout.splitlines()
    assert heading == "nim: 2 tables, 4 connections, moving flat out"
    assert [row.split()[0] for row in rows[:4]] == ["Moves", "CPU", "Latency", "Memory"]


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--option", "size=9"], "no option"),
        (["--option", "bot=easy"], "seats its own players"),
        (["--folder", "nowhere"], "nowhere cannot be written"),
    ],
)
def test_a_mistake_is_named(tmp_path, flags, words):
    assert words in gamelobby(tmp_path, "bench", "--game", "connect4", *flags, status=1).stderr
