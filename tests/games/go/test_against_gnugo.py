"""GNU Go referees seeded random matches."""

import os
import subprocess
from random import Random

import pytest

from gamelobby.games.go import Go
from tests.daemons import need
from tests.games.playing import Board

GAME = Go()
COLOURS = ("black", "white")


@pytest.fixture
def gnugo(monkeypatch):
    monkeypatch.setenv("PATH", "/usr/games", prepend=os.pathsep)
    command = [need("gnugo"), "--mode", "gtp", "--chinese-rules", "--positional-superko"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as engine:

        def ask(question):
            print(question, file=engine.stdin, flush=True)
            status, *words = "".join(iter(engine.stdout.readline, "\n")).lower().split()
            assert status == "=", words
            return words

        yield ask


def points_of(view, mark):
    return {
        f"{'abcdefghjklmnopqrst'[column]}{view['size'] - row}"
        for row, marks in enumerate(view["board"])
        for column, each in enumerate(marks)
        if each == mark
    }


def fills_an_eye(board, point):
    """Whether all of a point's neighbours are the mover's, and none of them is in atari."""
    position = board.state.position
    bit, empty = position.board.bits[point], position.empty
    in_atari = any(
        border & empty == bit for _, border in position.groups[board.seat] if border & bit
    )
    return not in_atari and not position.board.beside(bit) & ~position.stones[board.seat]


def play_out(gnugo, size, seed):
    """Gives the finished match, and how often a point was forbidden as a repetition."""
    rng, board, kos = Random(seed), Board(GAME, size=size, counting=False), 0
    for command in (f"boardsize {size}", "clear_board", "komi 7.5"):
        gnugo(command)
    while board.outcome is None:
        colour, view = COLOURS[board.seat], board.view
        assert set(board.legal) == {*gnugo(f"all_legal {colour}"), "pass"}
        assert set(gnugo("list_stones black")) == points_of(view, "X")
        assert set(gnugo("list_stones white")) == points_of(view, "O")
        kos += len(view["ko"])
        points = rng.sample(board.legal[:-1], len(board.legal) - 1)
        board.play(move := next((p for p in points if not fills_an_eye(board, p)), "pass"))
        gnugo(f"play {colour} {move}")
    return board, kos


@pytest.mark.parametrize(("size", "matches"), [(9, 12), (13, 3), (19, 1)])
def test_legal_moves_captures_and_scores_agree(gnugo, size, matches):
    all_kos = 0
    for seed in range(matches):
        board, kos = play_out(gnugo, size, seed)
        all_kos += kos
        assert board.view["captures"] == [int(gnugo(f"captures {c}")[0]) for c in COLOURS]
        black, white = board.outcome.scores
        assert gnugo("final_score") == [f"{'bw'[board.outcome.winner]}+{abs(black - white)}"]
    assert all_kos


@pytest.mark.parametrize("size", [9, 13, 19])
def test_handicap_stones_agree(gnugo, size):
    gnugo(f"boardsize {size}")
    for stones in range(2, 10):
        gnugo("clear_board")
        board = Board(GAME, size=size, handicap=stones)
        assert points_of(board.view, "X") == set(gnugo(f"fixed_handicap {stones}"))
        assert board.seat == 1
