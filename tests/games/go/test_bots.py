from random import Random

import pytest

from gamelobby.games.go import Go
from gamelobby.games.go.board import board_of
from gamelobby.games.go.playouts import Playouts
from gamelobby.games.go.tactics import urgent_points
from tests.games.playing import Board

GAME = Go()
BOARD = board_of(9)
LEVELS = ["easy", "medium", "hard"]
BLACK = [
    "e1",
    "e2",
    "e3",
    "e4",
    "e5",
    "e6",
    "e7",
    "e8",
    "e9",
    "c3",
    "c5",
    "c7",
    "b4",
    "b6",
    "b8",
    "d2",
]
WHITE = [
    "f1",
    "f2",
    "f3",
    "f4",
    "f5",
    "f6",
    "f7",
    "f8",
    "f9",
    "h2",
    "h4",
    "h6",
    "h8",
    "g5",
    "j5",
    "a1",
]
FINISHED = [point for pair in zip(BLACK, WHITE, strict=True) for point in pair]
"""The borders are closed, and white has a dead stone on a1."""


def stones(names):
    return BOARD.named(names.split())


def test_playouts_favour_neither_side_and_spare_a_group_with_two_eyes():
    playouts = Playouts(BOARD, 256, Random(0))
    assert abs(playouts.lead(0, 0)) < 4
    shares = playouts.ownership(stones("a2 b2 c2 d2 d1 b1"), stones("a3 b3 c3 d3 e2 e1"))
    assert shares[stones("b1")] == shares[stones("a1")] == 1


def test_a_ladder_works_unless_a_stone_stands_in_its_way():
    black, white = stones("c4 d5 e3"), stones("d4")
    assert BOARD.names(sum(urgent_points(BOARD, black, white))) == ["e4", "d3"]
    assert BOARD.names(sum(urgent_points(BOARD, black, white | stones("b2 c2")))) == ["d3"]


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_the_better_levels_capture_stones_that_could_escape(level):
    board = Board(GAME, ["d5", "e5", "d6", "e6", "e7", "g3", "f6", "f3", "e4", "c3"])
    assert board.house_move(level) == "f5"


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("size", [9, 19])
def test_no_level_passes_on_an_open_board(level, size):
    assert Board(GAME, ["e5", "pass"], size=size).house_move(level) != "pass"


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_passes_when_all_is_settled_then_marks_what_is_dead(level):
    board = Board(GAME, [*FINISHED, "d8", "pass"])
    assert board.house_move(level) == "pass"
    board.play("pass", "pass")
    assert board.house_move(level) == "dead a1"
    board.play("dead a1")
    assert board.house_move(level) == "pass"


def test_a_bot_disputes_a_false_mark_and_then_captures_what_is_dead():
    board = Board(GAME, [*FINISHED, "d8", "pass", "pass", "dead e5", "pass"])
    assert board.house_move("easy") == "continue"
    while board.outcome is None:
        board.play("pass" if board.seat else board.house_move("easy"))
    assert board.outcome.scores == (45, 43.5)


def test_hard_opens_a_large_board_near_a_corner():
    assert Board(GAME, size=19).house_move("hard") in board_of(19).names(
        board_of(19).opening_corners
    )
