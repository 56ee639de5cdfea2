"""A turn and a record are encoded just as the environment is, so a policy can go between them."""

import re

import pytest

from gamelobby.arena import LoadError, play
from gamelobby.pettingzoo import decisions, env, move_for, observe
from tests.daemons import EXAMPLES, run
from tests.learning.playing import BUILT_IN, SHORT, play_out, same
from tests.learning.samples import Race
from tests.world import WIN_FOR_SEAT_0, alternate


@pytest.mark.parametrize("game", BUILT_IN)
def test_a_turn_and_a_record_look_as_the_environment_did(game):
    made = env(game, options=SHORT.get(game))
    steps = list(play_out(made, seed=3))
    script = iter(steps)

    def choose(turn):
        _, seen, action = next(script)
        assert same(observe(turn), seen)
        return move_for(turn, action)

    record = play(game, choose, choose, options=SHORT.get(game), seed=3)
    assert record["moves"] == made.record()["moves"]
    for (agent, seen, action), decision in zip(steps, decisions(record), strict=True):
        assert (f"player_{decision.seat}", decision.action) == (agent, action)
        assert decision.reward == made.rewards[agent]
        assert same(decision.observation, seen)


def test_an_action_that_is_not_legal_gives_no_move():
    with pytest.raises(ValueError, match='Action 0, "1", is not legal now'):
        play("connect4", *[lambda turn: move_for(turn, 0)] * 2)


def test_a_move_that_was_taken_back_is_no_decision(lobby):
    ann, bob = lobby.playing_pair()
    ann.send("move 7", "takeback")
    bob.ok("accept")
    alternate(ann, bob, WIN_FOR_SEAT_0)
    actions = [decision.action for decision in decisions(ann.ok("export")["record"])]
    assert actions == [int(move) - 1 for move in WIN_FOR_SEAT_0]


def test_a_record_that_cannot_be_replayed_is_refused():
    record = play(Race(), *[lambda turn: "2"] * 2)
    assert len(decisions(record, Race())) == len(record["moves"])
    with pytest.raises(LoadError, match="is not installed"):
        decisions(record | {"game": str(EXAMPLES / "nim.py")})
    with pytest.raises(LoadError, match="version 2 of race"):
        decisions(record | {"version": 2}, Race())
    record["moves"][1]["move"] = "3"
    with pytest.raises(ValueError, match="the move at ply 1 is not legal"):
        decisions(record, Race())
    with pytest.raises(ValueError, match="missing required field"):
        decisions({})


def test_the_example_learns_and_is_then_seated(server, tmp_path):
    example = EXAMPLES / "learn_connect4.py"
    trained = run("python", example, "--matches", 1000, cwd=tmp_path)
    assert int(re.search(r"it won (\d+)%", trained.stdout)[1]) > 25  # Random moves win a tenth.
    flags = "--game", "connect4", "--against", "easy", "--server", server.address
    seated = run("gamelobby", "bot", example, *flags, cwd=tmp_path)
    assert (seated.returncode, seated.stderr) == (0, "")
    assert "four in a line" in seated.stdout
