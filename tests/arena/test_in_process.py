"""The public way to play with no server."""

import json
import subprocess
import sys
from random import Random

import pytest

from gamelobby.arena import LoadError, load_game, play
from gamelobby.client import Turn
from gamelobby.match.playthrough import Playthrough
from tests.daemons import EXAMPLES, SAMPLES

from .helpers import GAMES


def first(turn):
    return turn.legal[0]


def at_random(seed):
    rng = Random(seed)
    return lambda turn: rng.choice(turn.legal)


@pytest.mark.parametrize("name", [*GAMES, EXAMPLES / "standoff.py"], ids=lambda n: str(n)[-8:])
def test_any_game_is_played_to_a_record_that_verifies(tmp_path, command, name):
    record = play(load_game(name), at_random(1), at_random(2), players=("Zoë", "bob"))
    (tmp_path / "match.json").write_text(json.dumps(record))
    printed = command("verify", "match.json", "--rules", EXAMPLES / "standoff.py").out
    assert "Zoë against bob" in printed and "checksums hold" in printed
    assert record["result"]["reason"] == "rules" and record["ended_ms"] >= record["started_ms"] > 0


def test_a_bot_gets_the_clients_turn_with_only_what_its_seat_sees():
    shadow = Playthrough(GAMES["belot"], {"target": 100}, "deal")

    def choose(turn):
        seen = shadow.seen(turn.seat)
        assert isinstance(turn, Turn) and turn.game.to_move(turn.sample()) == turn.seat
        assert (turn.view, turn.history, turn.options) == (seen.view, seen.history, seen.options)
        shadow.play(turn.legal[-1])
        return turn.legal[-1].upper()

    record = play("belot", choose, choose, options={"target": 100}, seed="deal")
    assert record["result"]["winner"] == shadow.outcome.winner


def test_only_a_seed_repeats_the_dice():
    seeds = [
        play("belot", first, first, options={"target": 100}, seed=seed)["seed"]
        for seed in (0, 0, None, None)
    ]
    assert seeds[0] == seeds[1] and len(set(seeds)) == 3


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: load_game("conect4"), LoadError, "Did you mean connect4"),
        (lambda: play("missing.py", first, first), LoadError, "no such file"),
        (lambda: play("gomoku", first, first, options={"size": 99}), ValueError, "5 to 26"),
        (lambda: play("connect4", first, lambda _: 8), ValueError, 'second chose "8" at ply 1'),
        (lambda: play("connect4", lambda _: None, first), ValueError, 'first chose "None"'),
        (lambda: play("connect4", first, lambda _: 1 / 0), ZeroDivisionError, "zero"),
    ],
)
def test_a_mistake_is_raised(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_a_fault_of_the_rules_is_raised():
    class Faulty(type(GAMES["connect4"])):
        def play(self, state, seat, move, dice):
            raise KeyError("the fault")

    with pytest.raises(KeyError, match="the fault"):
        play(Faulty(), first, first)


def test_a_game_is_picked_from_a_file_of_several():
    assert load_game("pennies", rules=[SAMPLES]).name == "pennies"


def test_it_is_imported_without_a_server_a_client_or_the_bots_processes():
    program = "import sys, gamelobby.arena; print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    parts = "bots", "client", "daemon", "lobby", "net", "store"
    assert {"twisted", "psutil", *(f"gamelobby.{part}" for part in parts)}.isdisjoint(imported)
