from random import Random

import pyspiel
import pytest

from gamelobby.games.reversi import Reversi
from tests.games.playing import Board

GAME = Reversi()
WIPED_OUT = ["d3", "c3", "b3", "d2", "e1", "d6", "d7", "e3", "f4"]
BLACK_MUST_PASS = ["d3", "c3", "b3", "b2", "f5", "a3", "a1", "c1"]


def test_random_matches_agree_with_openspiel():
    passes = 0
    for seed in range(150):
        rng, board = Random(seed), Board(GAME)
        other = pyspiel.load_game("othello").new_initial_state()
        while not other.is_terminal():
            actions = {other.action_to_string(action): action for action in other.legal_actions()}
            assert (board.seat, sorted(board.legal)) == (other.current_player(), sorted(actions))
            board.play(move := rng.choice(board.legal))
            other.apply_action(actions[move])
            passes += move == "pass"
        assert board.outcome.winner == {1: 0, -1: 1, 0: None}[other.returns()[0]]
        rows = "".join(line for line in str(other).splitlines() if line[:1].isdigit())
        assert board.outcome.scores == (rows.count("x"), rows.count("o"))
    assert passes > 10


def test_the_match_ends_when_nobody_can_play():
    outcome = Board(GAME, WIPED_OUT).outcome
    assert (outcome.winner, outcome.scores) == (0, (13, 0))


def test_a_seat_that_cannot_play_is_told_to_pass():
    board = Board(GAME, BLACK_MUST_PASS)
    assert board.legal == ("pass",)
    assert GAME.hint(board.view, 0).startswith("pass")
    assert board.house_move("hard") == "pass"


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("d4", "d4 is taken."),
        ("a1", "A disc on a1 would turn no white disc."),
        ("i9", "i9 is off the board, which runs from a1 to h8."),
        ("pass", "You may pass only when you cannot play."),
    ],
)
def test_a_refusal_names_its_cause(text, why):
    assert Board(GAME).why_not(text) == why


def test_the_text_board_has_row_1_at_the_top():
    lines = GAME.board(Board(GAME, ["d3"]).view).splitlines()
    assert lines[3:6] == ["3  . . .(X). . . .", "4  . . . X X . . .", "5  . . . X O . . ."]
    assert lines[-1] == "Black: 4   White: 1"


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_the_better_levels_see_a_win(level):
    assert Board(GAME, WIPED_OUT[:-1]).house_move(level) == WIPED_OUT[-1]


def test_easy_takes_a_corner():
    assert {Board(GAME, BLACK_MUST_PASS[:6]).house_move("easy", seed) for seed in range(9)} == {
        "a1"
    }
