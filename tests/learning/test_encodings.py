"""What the numbers of each built-in game mean, as docs/learning.md tells it."""

import re
from itertools import islice

import numpy as np
import pytest

from gamelobby.match.playthrough import Playthrough
from gamelobby.pettingzoo import env
from gamelobby.pettingzoo._codec import codec_for
from tests.learning.playing import BUILT_IN, play_out
from tests.references import DOCS


def shown(game, moves, **options):
    """The observation of the seat that is to move, and each legal move by its action's name."""
    match = Playthrough(BUILT_IN[game], options)
    for move in moves.split():
        match.play(move.replace("_", " "))
    codec, (seat,) = codec_for(match.game, match.options), match.to_move
    legal = codec.moves(match.view(seat), seat, match.legal(seat))
    return codec.array(match.view(seat), seat), {codec.actions[n]: m for n, m in legal.items()}


def ones(seen, layer):
    return np.argwhere(seen[..., layer]).tolist()


@pytest.mark.parametrize("game", BUILT_IN)
def test_the_manual_gives_each_games_sizes(game):
    row = re.search(rf"(?m)^\| `{game}` \| (.*?) \| (.*?) \|", (DOCS / "learning.md").read_text())
    made = env(game)
    shape = made.observation_space("player_0")["observation"].shape
    assert row.groups() == (f"{len(made.actions):,}", " \u00d7 ".join(f"{n:,}" for n in shape))


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("gomoku", {"size": 9}),
        ("go", {}),
        ("hex", {"size": 5, "swap": False}),
        ("reversi", {}),
    ],
)
def test_a_cells_action_is_its_place_in_the_observation(game, options):
    made, before = env(game, options=options), None
    for agent, _, action in islice(play_out(made), 12):
        if before and before[1] < (own := made.observe(before[0])["observation"][..., 0]).size:
            assert own.flat[before[1]] == 1
        before = agent, action


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("belot", {"duties": "strict", "target": 40}),
        ("chess", {"chess960": True}),
        ("go", {"size": 13, "handicap": 4, "counting": False}),
        ("gomoku", {"size": 7, "swap2": True, "rule": "renju", "opening": "d4"}),
        ("isles", {"ports": "fixed", "turns": 20}),
        ("pong", {"height": 160, "pace": "live", "target": 2}),
    ],
)
def test_other_options_fit_their_spaces(game, options):
    made = env(game, options=options)
    for agent, seen, _ in islice(play_out(made), 100):
        assert made.observation_space(agent).contains(seen)
        assert seen["action_mask"].any()


def test_black_sees_chess_as_white_would_see_its_mirror_image():
    white, whites = shown("chess", "", fen="4k3/1P6/8/3pP3/8/8/8/4K2R_w_K_d6_0_9")
    black, blacks = shown("chess", "", fen="4k2r/8/8/8/3Pp3/8/1p6/4K3_b_k_d3_0_9")
    assert np.unique(np.nonzero(white != black)[2]).tolist() == [14]
    assert (ones(black, 0), ones(black, 12), ones(black, 13)) == (
        [[1, 1], [3, 4]],
        [[7, 7]],
        [[2, 3]],
    )
    assert whites.keys() == blacks.keys()
    assert [blacks[name] for name in ("e1g1", "b7b8n", "e5d6")] == ["O-O", "b1=N", "exd3"]


def test_seat_1_sees_hex_with_its_rows_and_columns_exchanged():
    seen, legal = shown("hex", "c1", size=3)
    assert (ones(seen, 1), seen[..., 2].all()) == ([[2, 0]], True)
    assert (legal["b1"], legal["swap"], "a3" in legal) == ("a2", "swap", False)


def test_while_go_is_counted_a_points_action_marks_its_group():
    assert shown("go", "a9 j1 pass pass")[1]["a9"] == "dead a9"
    seen, legal = shown("go", "a9 j1 pass pass dead_j1")
    assert (ones(seen, 3), seen[..., 6].all()) == ([[8, 8]], True)
    assert legal.keys() == {"pass", "continue", "a9"}


def test_belot_shows_the_hand_and_the_led_card():
    seen, legal = shown("belot", "pass hearts 9h Ah 8h")
    cards = np.array(env("belot").actions[:28])
    hand, turned, _, led = (set(cards[part == 1]) for part in seen[:112].reshape(4, 28))
    assert hand == {"Qh", "9c", "10d", "Qd", "10s", "Ks", "Js"}
    assert (turned, led, list(legal)) == ({"Qh"}, {"8h"}, ["Qh"])


def test_a_ship_of_isles_sails_by_its_index():
    view = {"players": [{}, {"ships": ["f2-g2", "g2-g3"]}]}
    names = BUILT_IN["isles"].action_names(view, 1, ["sail g2-g3 f1-g1", "end"])
    assert names == ["sail 1 f1-g1", "end"]
    assert set(names) <= set(env("isles").actions)
