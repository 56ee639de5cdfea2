from random import Random

import pyspiel
import pytest

from gamelobby.games.hex import Hex
from tests.games.playing import Board

GAME = Hex()


@pytest.mark.parametrize(("size", "swap"), [(3, True), (5, False), (11, True), (19, True)])
def test_random_matches_agree_with_openspiel(size, swap):
    game = pyspiel.load_game("hex", {"board_size": size, "swap": swap})
    for seed in range(400 // size**2 * 4):
        rng, board, other = (
            Random(seed),
            Board(GAME, size=size, swap=swap),
            game.new_initial_state(),
        )
        while not other.is_terminal():
            actions = {other.action_to_string(action): action for action in other.legal_actions()}
            assert (board.seat, board.legal) == (other.current_player(), tuple(actions))
            board.play(
                move := "swap" if "swap" in actions and seed % 2 else rng.choice(board.legal)
            )
            other.apply_action(actions[move])
        assert other.returns()[board.outcome.winner] == 1


def test_a_swap_mirrors_the_stone_and_seat_0_moves_again():
    board = Board(GAME, ["b1", "swap"], size=3)
    assert (board.view["board"], board.view["last"], board.seat) == (["...", "O..", "..."], "a2", 0)
    assert "swap" not in board.legal
    assert "Only the second move" in board.why_not("swap")


def test_the_winning_chain_is_marked_and_the_loser_scores_its_reach():
    board = Board(GAME, ["c1", "a1", "b2", "b1", "d4", "d1", "a3", "c3", "a4"], size=4)
    assert (board.outcome.winner, board.outcome.scores) == (0, (4, 2))
    assert GAME.board(board.view).splitlines() == [
        "   a b c d",
        "1  O O[X]O",
        " 2  .[X]. .",
        "  3 [X]. O .",
        "   4 (X). . X",
    ]


def test_a_refusal_names_its_cause():
    board = Board(GAME, ["f6"])
    assert board.why_not("f6") == "f6 is taken."
    assert board.why_not("l1") == "l1 is off the board, which runs from a1 to k11."


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_every_level_takes_a_win(level):
    assert (
        Board(GAME, ["c1", "a1", "b2", "b1", "d4", "d1", "a3", "c3"], size=4).house_move(level)
        == "a4"
    )


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_the_better_levels_answer_an_intrusion_into_a_bridge(level):
    board = Board(GAME, ["d2", "b2", "c4", "a4", "a1", "e2", "e5", "d4", "a5", "c3"], size=5)
    assert board.house_move(level) == "d3"


def test_a_bot_swaps_a_strong_stone_and_opens_with_one_that_it_would_not_swap():
    assert Board(GAME, ["f6"]).house_move("medium") == "swap"
    for seed in range(5):
        assert Board(GAME, [Board(GAME).house_move("medium", seed)]).house_move("medium") != "swap"


@pytest.mark.parametrize("size", [3, 19])
def test_medium_beats_easy_on_the_smallest_and_largest_board(size):
    board = Board(GAME, size=size, swap=False)
    while board.outcome is None:
        board.play(board.house_move("easy" if board.seat else "medium", len(board.history)))
    assert board.outcome.winner == 0
