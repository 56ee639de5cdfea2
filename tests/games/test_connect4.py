from collections import Counter
from itertools import pairwise

import pytest

from gamelobby.games.connect4 import Connect4
from tests.games.playing import Board
from tests.records import rows

GAME = Connect4()
PONS = ["Test_L1_R1", "Test_L2_R1", "Test_L2_R2", "Test_L3_R1"]


@pytest.mark.parametrize(
    ("moves", "winner"),
    [("1212121", 0), ("1122334", 0), ("12233434464", 0), ("76655454424", 0), ("12121272", 1)],
    ids=["up", "across", "rising", "falling", "second seat"],
)
def test_four_in_a_line_wins(moves, winner):
    assert Board(GAME, moves).outcome.winner == winner


def test_a_line_does_not_run_on_into_the_next_column():
    assert Board(GAME, "212111311").outcome is None


def test_a_full_board_is_a_draw():
    outcome = Board(GAME, "547125662261271266215743771576315353334444").outcome
    assert (outcome.winner, outcome.detail) == (None, "the board is full")


def test_a_full_column_is_not_legal_and_says_so():
    board = Board(GAME, "444444")
    assert board.legal == ("1", "2", "3", "5", "6", "7")
    assert board.why_not("4") == "Column 4 is full."


def test_the_board_has_coordinates_and_marks_the_last_disc():
    assert GAME.board(Board(GAME, "445").view).splitlines() == [
        "  1  2  3  4  5  6  7",
        *["| .  .  .  .  .  .  . |"] * 4,
        "| .  .  .  O  .  .  . |",
        "| .  .  .  X (X) .  . |",
        "+---------------------+",
    ]


def test_sequences_and_boards_match_the_published_counts_to_depth_7():
    layer = Counter([Board(GAME).state])
    sequences, boards = [], []
    for _ in range(8):
        sequences.append(layer.total())
        boards.append(len({state.rows for state in layer}))
        if len(sequences) == 8:
            break
        parents, layer = layer, Counter()
        for state, ways in parents.items():
            seat = GAME.to_move(state)
            for move in () if GAME.outcome(state) else GAME.legal(state, seat):
                layer[GAME.after(state, seat, move)] += ways
    assert sequences == [int(count) for _, count in rows("connect4/perft.txt")[:8]]
    assert boards == [int(count) for _, count in rows("connect4/positions_per_ply.txt")[:8]]


@pytest.mark.parametrize("name", PONS)
def test_every_pons_sequence_is_legal_and_unfinished(name):
    positions = rows(f"connect4/{name}")
    assert len(positions) == 1000
    assert [moves for moves, _ in positions if Board(GAME, moves).outcome] == []


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_every_level_takes_a_win(level):
    assert Board(GAME, "121212").house_move(level) == "1"


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_the_better_levels_block_a_four(level):
    assert Board(GAME, "12121").house_move(level) == "1"


def test_hard_prevents_an_open_three():
    assert Board(GAME, "445").house_move("hard") in "36"


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_the_bot_plays_the_last_cells_of_a_board(level):
    board = Board(GAME, "547125662261271266215743771576315353")
    while board.outcome is None:
        board.play(board.house_move(level))
    assert len(board.history) > 36


def test_the_same_seed_gives_the_same_move():
    moves = [[Board(GAME, "44").house_move("easy", seed) for seed in range(9)] for _ in range(2)]
    assert moves[0] == moves[1]
    assert any(one != other for one, other in pairwise(moves[0]))
