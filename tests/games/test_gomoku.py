import csv
import json
import re
from collections import Counter
from itertools import chain
from random import Random
from string import ascii_lowercase

import pytest
from renju.check_forbid import get_foul_type

from gamelobby.games.gomoku import Gomoku
from gamelobby.games.gomoku.grid import grid_of, put
from gamelobby.games.gomoku.renju import fouls
from tests.games.playing import Board
from tests.records import record

GAME = Gomoku()
FAR = ["a1", "c1", "e1", "g1", "k1", "m1", "o1", "a15", "c15", "e15"]


def black_has(points, **options):
    """A board with black to move, and white's stones out of the way."""
    return Board(GAME, chain(*zip(points.split(), FAR, strict=False)), **options)


def name(x, y, size):
    return f"{ascii_lowercase[x]}{size - y}"


@pytest.mark.parametrize("rule", ["freestyle", "standard", "renju"])
@pytest.mark.parametrize("line", ["d8 e8 f8 g8 h8", "o11 o12 o13 o14 o15", "d4 e5 f6 g7 h8"])
def test_five_in_a_line_wins(rule, line):
    *four, fifth = line.split()
    board = black_has(" ".join(four), rule=rule)
    board.play(fifth)
    assert board.outcome.winner == 0


@pytest.mark.parametrize(("rule", "wins"), [("freestyle", True), ("standard", False)])
def test_six_in_a_line(rule, wins):
    board = black_has("c8 d8 e8 g8 h8", rule=rule)
    board.play("f8")
    assert (board.outcome is not None) == wins


def test_white_wins_renju_with_six():
    moves = chain(*zip(FAR, ["c8", "d8", "e8", "g8", "h8", "f8"], strict=False))
    assert Board(GAME, moves, rule="renju").outcome.winner == 1


@pytest.mark.parametrize(
    ("stones", "foul"),
    [
        ("e8 f8 g8 i8 j8", "overline"),
        ("e8 f8 g8 h5 h6 h7", "double four"),
        ("e8 g8 i8 k8", "double four"),
        ("f8 g8 h6 h7", "double three"),
    ],
)
def test_a_foul_is_left_out_and_refused_by_name(stones, foul):
    board = black_has(stones, rule="renju")
    assert "h8" not in board.legal
    assert foul in board.why_not("h8")
    assert "*" in GAME.board(board.view)
    assert "h8" in black_has(stones, rule="standard").legal


def test_a_five_is_no_foul():
    board = black_has("d8 e8 f8 g8 h6 h7 g7 f6", rule="renju")
    board.play("h8")
    assert board.outcome.winner == 0


def test_a_board_with_only_fouls_left_is_a_draw():
    picture = ["XXX.XXO", *["OOXXOOX", "XXOOXXO"] * 2, "OOXXOOX", "XOOOXOO"]
    black, white = (
        [name(x, y, 7) for y, row in enumerate(picture) for x in range(7) if row[x] == mark]
        for mark in "XO"
    )
    board = Board(GAME, chain(*zip(black, white, strict=True)), size=7, rule="renju")
    assert board.view["forbidden"] == {"d7": "overline"}
    assert board.outcome.winner is None


@pytest.mark.parametrize(
    ("text", "cause"), [("h8", "is taken"), ("p1", "a1 to o15"), ("a16", "off"), ("a0", "off")]
)
def test_a_bad_point_is_explained(text, cause):
    assert cause in Board(GAME, ["h8"]).why_not(text)


def test_the_board_has_coordinates_and_marks_the_last_stone():
    assert GAME.board(Board(GAME, ["c3", "a1"], size=5).view).splitlines() == [
        "   a b c d e",
        " 5 . . . . . 5",
        " 4 . . . . . 4",
        " 3 . . X . . 3",
        " 2 . . . . . 2",
        " 1(O). . . . 1",
        "   a b c d e",
    ]


def test_an_opening_is_state_and_the_next_colour_moves():
    board = Board(GAME, opening="h8i9,j10")
    assert board.options["opening"] == "h8,i9,j10"
    assert (board.seat, board.view["black"], board.view["stone"]) == (1, 0, "O")
    assert len(board.legal) == 222


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"opening": "h8,h8"}, "h8 is taken"),
        ({"opening": "h8", "size": 5}, "off the board"),
        ({"opening": "centre"}, "list of points"),
        ({"opening": "a1,b1,a2,b2,a3,b3,a4,b4,a5"}, "would end the match"),
        ({"opening": "f8,a1,g8,c1,h6,e1,h7,g1,h8", "rule": "renju"}, "double three"),
        ({"opening": "a1,a2,a3,a4", "swap2": True}, "at most three"),
    ],
)
def test_a_bad_opening_is_refused(options, cause):
    with pytest.raises(ValueError, match=cause):
        Board(GAME, **options)


@pytest.mark.parametrize(
    ("moves", "movers", "black"),
    [
        ("h8 h9 i9 white", "0001", 0),
        ("h8 h9 i9 black", "0001", 1),
        ("h8 h9 i9 add a1 b2 black", "0001110", 0),
        ("h8 h9 i9 add a1 b2 white", "0001110", 1),
    ],
)
def test_swap2_settles_the_colours_and_white_moves_next(moves, movers, black):
    board = Board(GAME, moves.split(), swap2=True)
    assert "".join(str(entry.seat) for entry in board.history) == movers
    assert (board.view["black"], board.seat, board.view["stone"]) == (black, 1 - black, "O")


def test_after_a_swap_the_win_goes_to_the_seat_with_that_colour():
    moves = ["a1", "h8", "a2", "black", "h9", "a3", "h10", "a4", "o1", "a5"]
    assert Board(GAME, moves, swap2=True).outcome.winner == 1


def test_an_opening_serves_as_the_first_stones_of_swap2():
    board = Board(GAME, opening="h8,h9,i9", swap2=True)
    assert (board.seat, board.legal, board.view["black"]) == (1, ("black", "white", "add"), None)


def test_all_gomocup_games_get_their_verdict_at_the_last_stone():
    games = list(csv.DictReader(record("gomoku/index.csv").read_text().splitlines()))
    assert len(games) == 208
    for game in games:
        size = int(game["size"])
        text = record(f"gomoku/{game['file']}").read_text(errors="replace")
        points = re.findall(r"^(\d+),(\d+)", text, re.MULTILINE)[: int(game["moves"])]
        moves = [name(int(x) - 1, int(y) - 1, size) for x, y in points]
        outcome = Board(GAME, moves, size=size, rule=game["rule"]).outcome
        verdict = {0: "black", 1: "white", None: "draw"}[outcome.winner] if outcome else "ongoing"
        assert verdict == game["board_verdict"], game["file"]


def test_all_fouls_from_gomocup_games_are_found_and_named():
    lines = record("gomoku/renju_forced_fouls.jsonl").read_text().splitlines()
    assert len(lines) == 141
    for position in map(json.loads, lines):
        board = Board(GAME, [name(x, y, 15) for x, y in position["moves"]], rule="renju")
        point = name(position["x"], position["y"], 15)
        assert board.view["forbidden"][point] == position["foul"], position["source"]
        assert point not in board.legal


def test_fouls_agree_with_the_renju_package_on_crowded_boards():
    kinds = {0: None, 1: "double_three", 2: "double_four", 3: "overline"}
    grid, seen = grid_of(15), Counter()
    for seed in range(120):
        rng = Random(seed)
        black, white = rng.uniform(0.2, 0.5), rng.uniform(0, 0.2)
        weights = (1 - black - white, black, white)
        theirs = [rng.choices((0, 1, 2), weights, k=15) for _ in range(15)]
        points = {name(x, y, 15): (x, y) for x in range(15) for y in range(15)}
        cells = grid.blank
        for point, (x, y) in points.items():
            cells = put(cells, grid.points[point], ".XO"[theirs[x][y]])
        ours = fouls(grid, cells)
        for point, (x, y) in points.items():
            if not theirs[x][y]:
                expected = kinds[get_foul_type(theirs, x, y)]
                assert ours.get(point) == expected, (seed, point)
                seen[expected] += 1
    assert min(seen[kind] for kind in kinds.values()) > 100


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_every_level_takes_a_win_before_it_blocks(level):
    board = Board(GAME, ["a1", "h8", "a2", "h9", "a3", "h10", "a4", "h11"])
    assert board.house_move(level) == "a5"


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_every_level_blocks_a_four(level):
    assert Board(GAME, ["a1", "h8", "a2", "h9", "a3", "c10", "a4"]).house_move(level) == "a5"


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_the_better_levels_answer_an_open_three(level):
    assert Board(GAME, ["g8", "a1", "h8", "o1", "i8"]).house_move(level) in ("f8", "j8")


@pytest.mark.parametrize("rule", ["freestyle", "standard", "renju"])
def test_the_bots_play_a_small_board_out_from_swap2(rule):
    board = Board(GAME, size=6, rule=rule, swap2=True)
    while board.outcome is None:
        board.play(board.house_move(("hard", "easy")[board.seat], len(board.history)))
    assert board.view["phase"] == "play"
