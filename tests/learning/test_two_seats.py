"""The PettingZoo environment."""

import copy
import pickle
import re
import sys
from itertools import islice
from random import Random

import numpy as np
import pytest

from gamelobby.arena import LoadError, play
from gamelobby.games.belot.sampling import Guesser
from gamelobby.games.belot.views import known_state
from gamelobby.games.isles.views import state_of
from gamelobby.match.positions import survey
from gamelobby.match.room import Regulations
from gamelobby.match.verification import verify
from gamelobby.pettingzoo import _episode, env
from gamelobby.rules import Encoded
from tests.daemons import EXAMPLES, run
from tests.learning.playing import BUILT_IN, SHORT, any_action, play_out, same
from tests.learning.samples import Leap, Race
from tests.references import DOCS
from tests.samples import Pennies


class EncodedPennies(Pennies, Encoded):
    def actions(self, options):
        return ["Heads", "Tails"]

    def encode(self, view, seat):
        return [view[ply : ply + 1] == [side] for ply in range(4) for side in ("Heads", "Tails")]


def name_of(game):
    return getattr(game, "name", game)


def begun(game, *actions, **settings):
    made = env(game, **settings)
    made.reset(seed=0)
    for action in actions:
        made.step(action)
    return made


@pytest.mark.filterwarnings("ignore:Observation numpy array is all zeros")
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize("game", [*BUILT_IN, EncodedPennies(), Race(), Leap()], ids=name_of)
def test_pettingzoos_own_tests_pass(game):
    from pettingzoo.test import api_test, seed_test

    api_test(env(game), num_cycles=150)
    seed_test(lambda: env(game), num_cycles=50)


@pytest.mark.parametrize("game", BUILT_IN)
def test_a_finished_match_rewards_its_winner_and_its_record_verifies(game):
    made = env(game, options=SHORT.get(game))
    steps = list(play_out(made))
    record = verify(made.record(), BUILT_IN)
    rewards = {None: [0, 0], 0: [1, -1], 1: [-1, 1]}[record.result.winner]
    assert (record.result.reason, len(record.moves)) == ("rules", len(steps))
    assert list(made.rewards.values()) == rewards
    for agent in made.possible_agents:
        assert made.observation_space(agent).contains(made.observe(agent))
        assert not made.observe(agent)["action_mask"].any()


WITH_OTHER_SECRETS = {
    "belot": lambda view, seat: Guesser(known_state(view), seat).state(Random(0)),
    "isles": lambda view, seat: state_of(view),
}


@pytest.mark.parametrize("game", [name for name, game in BUILT_IN.items() if game.has_secrets])
def test_no_secret_reaches_an_observation(game):
    """Whatever is hidden from a seat is replaced. Only the other seat may notice."""
    made, rules, noticed = env(game, options=SHORT[game]), BUILT_IN[game], 0
    for agent, before, _ in islice(play_out(made), 0, 150, 5):
        twin, seat = copy.deepcopy(made), made.possible_agents.index(agent)
        episode, other = twin._episode, made.possible_agents[1 - seat]
        view = rules.view(episode.match.state, seat)
        episode.match.at = survey(rules, WITH_OTHER_SECRETS[game](view, seat))
        episode._ask(seat)
        assert same(twin.observe(agent), before)
        assert made.infos[agent] == {"seat": seat}
        assert not made.observe(other)["action_mask"].any()
        noticed += not same(twin.observe(other), made.observe(other))
    assert noticed > 3


def test_of_two_moves_made_at_once_the_first_is_not_shown():
    heads, tails = (begun(EncodedPennies(), action) for action in (0, 1))
    assert heads.agent_selection == "player_1"
    assert same(heads.observe("player_1"), tails.observe("player_1"))
    for made in (heads, tails):
        made.step(0)
    assert not same(heads.observe("player_1"), tails.observe("player_1"))


def test_seats_that_move_at_their_own_pace_are_asked_by_turns():
    assert [agent for agent, _, _ in play_out(env(Race()))][:3] == [f"player_{n}" for n in "010"]


def test_one_action_can_stand_for_a_wide_move():
    assert begun(Leap(), 2).record()["moves"][0]["move"].endswith("00")


def test_connect_four_shows_a_seat_its_own_discs_first():
    made = begun("connect4", 3, 0, 3, render_mode="ansi")
    discs = made.observe("player_1")["observation"]
    assert np.argwhere(discs).tolist() == [[4, 3, 1], [5, 0, 0], [5, 3, 1]]
    assert "| O  .  .  X " in made.render()
    assert begun("connect4", *[2] * 6).last()[0]["action_mask"].tolist() == [1, 1, 0, 1, 1, 1, 1]


def test_a_seed_gives_the_dice_of_a_table_with_that_seed():
    made = env("belot", options={"target": 1})
    list(play_out(made, seed=7))
    moves = iter(move["move"] for move in made.record()["moves"])
    again = play("belot", *[lambda turn: next(moves)] * 2, options={"target": 1}, seed=7)
    assert again["moves"] == made.record()["moves"]


def test_the_matches_after_a_seed_differ_and_repeat():
    def hands(made):
        for _ in range(3):
            yield made.observe("player_0")["observation"].tobytes()
            made.reset()

    first = list(hands(begun("belot")))
    assert len(set(first)) == 3
    assert first == list(hands(begun("belot")))


def test_an_illegal_action_loses():
    made = begun("connect4", *[2] * 7)
    assert made.rewards == {"player_0": -1, "player_1": 1}
    assert made.infos["player_0"]["reason"] == "illegal"
    assert all(made.terminations.values())


@pytest.mark.parametrize("action", [7, -1, None, "4", 1.0, np.array([1, 2])])
def test_what_is_no_action_is_refused_and_the_match_goes_on(action):
    made = begun("connect4")
    with pytest.raises(ValueError, match="An action is a whole number from 0 to 6"):
        made.step(action)
    made.step(np.array(3))
    assert made.agent_selection == "player_1"


def test_the_limit_of_plies_truncates(monkeypatch):
    monkeypatch.setattr(_episode, "_REGULATIONS", Regulations(max_plies=2))
    assert begun("connect4", 0, 0).last()[1:4] == (0, False, True)


def test_calls_out_of_order_say_what_to_do():
    for call in (lambda e: e.step(0), lambda e: e.observe("player_0"), lambda e: e.agent_iter()):
        with pytest.raises(RuntimeError, match="Call reset"):
            call(env("connect4"))
    with pytest.raises(RuntimeError, match="The match is over"):
        begun("connect4", *[2] * 7, None, None, None)
    with pytest.raises(RuntimeError, match="must be over first"):
        begun("belot").record()


@pytest.mark.parametrize("game", ["belot", EncodedPennies(), Race()], ids=name_of)
def test_a_copy_goes_on_by_itself_from_the_same_position(game):
    made, rng = begun(game), Random(0)
    made.step(any_action(made.last()[0], rng))
    twin = pickle.loads(pickle.dumps(made))
    action, before = any_action(made.last()[0], rng), made.last()[0]
    twin.step(action)
    assert same(made.last()[0], before)
    made.step(action)
    assert twin.agent_selection == made.agent_selection
    assert same(twin.last()[0], made.last()[0])


@pytest.mark.parametrize(
    ("game", "settings", "error", "words"),
    [
        ("conect4", {}, LoadError, "Did you mean connect4"),
        (Pennies(), {}, LoadError, "pennies does not say how it is encoded"),
        ("gomoku", {"options": {"size": 99}}, ValueError, "size must be 5 to 26"),
        ("gomoku", {"options": {"sides": 9}}, ValueError, "no option sides"),
        ("gomoku", {"render_mode": "rgb_array"}, ValueError, "ansi, human or None"),
    ],
)
def test_a_bad_request_is_named(game, settings, error, words):
    with pytest.raises(error, match=words):
        env(game, **settings)


@pytest.mark.parametrize(
    ("method", "broken", "words"),
    [
        ("actions", lambda options: ["1"], 'actions lacks the legal move "2"'),
        ("actions", lambda options: ["1", "2", "1"], "none twice"),
        ("action_names", lambda view, seat, legal: ["1", "1"], "a name of its own"),
        ("encode", lambda view, seat: view, "numbers from 0 to 1"),
        ("encode", lambda view, seat: bytearray(view), "numbers from 0 to 1"),
        ("encode", lambda view, seat: [float("nan")], "numbers from 0 to 1"),
        ("encode", lambda view, seat: [0] * (1 + sum(view)), "gave 3 numbers for the shape"),
        ("shape", lambda options: (2, 2), "gave 2 numbers for the shape"),
        ("play", lambda *_: 1 / 0, "division by zero"),
    ],
)
def test_a_fault_in_a_games_encoding_is_named(method, broken, words):
    game = Race()
    setattr(game, method, broken)
    with pytest.raises((ValueError, LoadError, ZeroDivisionError), match=words):
        begun(game, 1).last()


def test_nim_has_an_environment_once_it_is_changed_as_the_manual_says(tmp_path):
    added = re.search(r"(?s)```py\n(    def actions.*?)```", (DOCS / "learning.md").read_text())[1]
    nim = (EXAMPLES / "nim.py").read_text().replace("Game", "Encoded")
    (tmp_path / "nim.py").write_text(f"{nim}\n{added}")
    seen = begun(tmp_path / "nim.py", 2, options={"sticks": 5}).last()[0]
    assert seen["action_mask"].tolist() == [1, 1, 0]
    assert np.flatnonzero(seen["observation"]).tolist() == [2]


@pytest.mark.parametrize(
    ("missing", "call"), [("numpy", "observe"), ("pettingzoo", "env('connect4')")]
)
def test_without_the_extra_the_games_load_and_learning_names_it(missing, call):
    program = f"""if True:
        import sys; sys.modules[{missing!r}] = None
        from gamelobby.arena import load_game; print(load_game("isles").name)
        import gamelobby.pettingzoo; gamelobby.pettingzoo.{call}"""
    done = run(sys.executable, "-c", program)
    assert done.stdout == "isles\n"
    assert done.stderr.endswith("pip install '.[pettingzoo]'\n")
