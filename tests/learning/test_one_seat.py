"""The Gymnasium environment, and its opponents."""

import sys
from contextlib import closing
from random import Random

import psutil
import pytest

from gamelobby.arena import LoadError
from gamelobby.match.verification import verify
from gamelobby.pettingzoo import OpponentFailed, gym_env
from tests.daemons import EXAMPLES, ROOT, eventually
from tests.learning.playing import BUILT_IN, SHORT, any_action
from tests.learning.samples import Race

LAST_MOVE = """
import sys
print("@ready", flush=True)
for line in sys.stdin:
    if line.startswith("legal "):
        move = line.split()[-1]
    if line.strip() == "go":
        print("@move", move, flush=True)
"""
RESIGNS = """
import sys
for line in sys.stdin:
    print("= resign\\n" if "genmove" in line else "=\\n", flush=True)
"""


def finish(env, seed=0):
    rng, (seen, info), is_over = Random(seed), env.reset(seed=seed), False
    while not is_over:
        assert env.action_masks().tolist() == seen["action_mask"].tolist()
        seen, reward, is_over, _, info = env.step(any_action(seen, rng))
    return reward, info, env.record()


def moves_in(record):
    return [move["move"] for move in record["moves"]]


@pytest.mark.filterwarnings("error", "ignore:.*not having a spec")
@pytest.mark.parametrize("game", BUILT_IN)
def test_gymnasiums_own_check_passes(game):
    from gymnasium.utils.env_checker import check_env

    check_env(gym_env(game, render_mode="ansi"))


@pytest.mark.parametrize("game", ["belot", "connect4", "isles"])
def test_the_reward_is_that_of_the_learners_seat(game):
    env, seats = gym_env(game, options=SHORT.get(game)), set()
    for seed in range(4):
        reward, info, record = finish(env, seed)
        winner, seat = verify(record, BUILT_IN).result.winner, info["seat"]
        assert reward == {None: 0, seat: 1, 1 - seat: -1}[winner]
        assert record["players"][seat] == "learner"
        seats.add(seat)
    assert seats == {0, 1}


def test_a_function_gets_the_turns_of_its_own_seat_alone():
    turns = []

    def choose(turn):
        turns.append(turn)
        return turn.legal[0].upper()

    _, _, record = finish(gym_env("belot", choose, seat=1, options={"target": 1}))
    assert {(turn.seat, turn.view["seat"]) for turn in turns} == {(0, 0)}
    assert [turn.ply for turn in turns] == [m["ply"] for m in record["moves"] if m["seat"] == 0]


@pytest.mark.parametrize("opponent", ["house:medium", EXAMPLES / "random_bot.py"])
def test_a_seed_repeats_the_opponents_moves(opponent):
    with closing(gym_env("connect4", opponent)) as env:
        first, other, again = (moves_in(finish(env, seed)[2]) for seed in (1, 2, 1))
    assert first == again != other


def test_a_program_is_an_opponent_and_ends_with_the_environment(tmp_path):
    (tmp_path / "last.py").write_text(LAST_MOVE)
    before = set(psutil.Process().children(recursive=True))
    with closing(gym_env("connect4", f"exec:{sys.executable} {tmp_path}/last.py", seat=1)) as env:
        assert moves_in(finish(env)[2])[0] == "7"
    eventually(lambda: set(psutil.Process().children(recursive=True)) <= before)


def test_a_bot_in_its_own_process_finds_a_game_in_a_file(tmp_path):
    (tmp_path / "bot.py").write_text("def choose(turn): return turn.game.actions({})[1]")
    rules = [ROOT / "tests" / "learning" / "samples.py"]
    with closing(gym_env("race", tmp_path / "bot.py", seat=1, rules=rules)) as env:
        reward, _, record = finish(env)
    assert (reward, moves_in(record)[::2]) == (-1, ["2", "2"])


def test_an_opponent_that_fails_gives_no_reward_and_plays_the_next_match(tmp_path):
    (tmp_path / "bot.py").write_text("def choose(turn): return 7 // (turn.moves[0] != '1')")
    with closing(gym_env("connect4", tmp_path / "bot.py", seat=0)) as env:
        env.reset()
        with pytest.raises(OpponentFailed, match="ZeroDivisionError"):
            env.step(0)
        with pytest.raises(RuntimeError, match="Call reset"):
            env.step(0)
        env.reset()
        assert env.step(1)[0]["observation"][5, 6, 1] == 1


def test_an_opponent_gets_its_parameters_and_hears_the_end(tmp_path):
    (tmp_path / "bot.py").write_text(
        "from gamelobby.client import at_end\n"
        "def choose(turn, column=1): return column\n"
        f"@at_end\ndef note(end): open({str(tmp_path / 'won')!r}, 'w').write(str(end.won))"
    )
    with closing(gym_env("connect4", f"{tmp_path}/bot.py,column=5", seat=1)) as env:
        env.reset()
        assert [env.step(0)[1] for _ in range(3)] == [0, 0, -1]
        assert moves_in(env.record())[0] == "5"
    assert (tmp_path / "won").read_text() == "True"


def test_an_engine_that_resigns_has_lost(tmp_path):
    (tmp_path / "engine.py").write_text(RESIGNS)
    with closing(gym_env("go", f"gtp:{sys.executable} {tmp_path}/engine.py", seat=0)) as env:
        env.reset()
        _, reward, terminated, _, info = env.step(40)
    assert (reward, terminated, info["reason"]) == (1, True, "resigned")


def test_a_functions_illegal_move_is_named():
    with pytest.raises(OpponentFailed, match='opponent chose "9" at ply 0'):
        gym_env("connect4", lambda turn: 9, seat=1).reset()


@pytest.mark.parametrize("name", ["house:master", "absent.py", "exec:absent-program"])
def test_a_missing_opponent_is_named_at_once(name):
    with pytest.raises(LoadError, match=name.removeprefix("exec:")):
        gym_env("connect4", name)


def test_a_game_that_never_reaches_the_learner_is_refused():
    game = Race()
    game.to_move = lambda state: 0
    with pytest.raises(RuntimeError, match="before the learner could move"):
        gym_env(game, lambda turn: "2", seat=1).reset()


def test_a_step_after_the_end_is_refused():
    finish(env := gym_env("connect4"))
    with pytest.raises(RuntimeError, match="The match is over"):
        env.step(0)
