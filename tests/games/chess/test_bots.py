from random import Random

import pytest

from gamelobby.games.chess import Chess
from gamelobby.match.playthrough import Playthrough
from tests.games.playing import Board

GAME = Chess()


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_every_level_mates_in_one(level):
    board = Board(GAME, ["f3", "e5", "g4"])
    assert {board.house_move(level, seed) for seed in range(5)} == {"Qh4"}


def test_hard_gives_up_its_queen_to_mate_in_two():
    assert Board(GAME, fen="5r1k/6pp/7N/3Q4/8/8/8/6K1 w").house_move("hard") == "Qg8"


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_the_better_levels_leave_a_guarded_pawn(level):
    assert Board(GAME, ["e4", "e5", "Qh5", "Nc6"]).house_move(level) not in ("Qxe5", "Qxf7", "Qxh7")


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_no_level_takes_a_last_pawn_that_stalemates(level):
    board = Board(GAME, fen="k7/8/1p6/1Q6/8/8/8/7K w")
    assert "Qxb6" not in {board.house_move(level, seed) for seed in range(3)}


@pytest.mark.parametrize(("level", "piece"), [("medium", "Q"), ("hard", "R")])
def test_a_bare_king_is_mated(level, piece):
    board = Board(GAME, fen=f"8/8/8/4k3/8/8/8/K{piece}6 w")
    while board.outcome is None:
        board.play(board.house_move("medium" if board.seat else level, len(board.history)))
    assert board.outcome.winner == 0


def test_a_bot_that_is_behind_repeats_a_position_and_one_that_is_ahead_does_not():
    fen, round_trip = "qr5k/6pp/8/8/8/8/6PP/4N2K w", ["Nf3", "Rc8", "Ne1", "Rb8"]
    assert Board(GAME, round_trip, fen=fen).house_move("medium") == "Nf3"
    assert Board(GAME, round_trip[:3], fen=fen).house_move("medium") != "Rb8"


def test_a_bot_plays_chess960_from_what_it_has_seen():
    match = Playthrough(GAME, {"chess960": True}, seed=3)
    for _ in range(6):
        seen = match.seen(match.to_move[0])
        assert GAME.sample(seen, Random(0)).fen == seen.view["fen"]
        match.play(GAME.house_move(seen, "easy", Random(0)))
