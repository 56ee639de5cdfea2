import pytest

from gamelobby.games.go import Go
from tests.games.playing import Board

GAME = Go()
KO = ["b1", "c1", "a2", "d2", "b3", "c3", "c2", "b2"]
WALLS = [point for row in range(1, 10) for point in (f"e{row}", f"f{row}")]
"""Black has 45 points, and white 36."""
COUNTING = [*WALLS, "pass", "b2", "pass", "b3", "pass", "pass"]
"""White has two dead stones in black's area, and black is to move."""


def test_a_ko_is_not_taken_back_at_once():
    board = Board(GAME, KO)
    assert ("c2" in board.legal, board.view["ko"]) == (False, ["c2"])
    assert "earlier board" in board.why_not("c2")
    board.play("h8", "h2", "c2")
    assert board.view["captures"] == [1, 1]


def test_a_longer_cycle_is_forbidden_too():
    """Black gives two stones. To take one in return would bring back the board before that."""
    board = Board(GAME, ["c2", "a2", "d1", "b2", "b1", "h2"])
    board.play("a1", "c1")
    assert (board.view["captures"], board.view["ko"]) == ([0, 2], ["b1"])


def test_suicide_is_refused_unless_it_captures():
    board = Board(GAME, ["a2", "e5", "b1"])
    assert "a1" not in board.legal
    assert "no liberty" in board.why_not("a1")


def test_agreeing_to_no_marks_counts_every_stone_as_alive():
    assert Board(GAME, [*COUNTING, "pass", "pass"]).outcome.scores == (9, 45.5)


def test_a_mark_takes_the_whole_group_and_keeps_the_turn():
    board = Board(GAME, [*COUNTING, "dead b3"])
    assert (board.seat, board.view["count"]["dead"]) == (0, ["b3", "b2"])
    assert GAME.board(board.view).splitlines()[7] == "3  + o + + X O - - -"
    board.play("pass", "pass")
    assert (board.outcome.winner, board.outcome.scores) == (0, (45, 43.5))
    assert board.outcome.detail == "black is ahead by 1.5 points"


def test_a_new_mark_needs_agreeing_to_again():
    board = Board(GAME, [*COUNTING, "pass", "dead b2", "pass"])
    assert (board.outcome, board.seat) == (None, 0)


def test_after_a_dispute_two_passes_end_the_match_with_every_stone_alive():
    board = Board(GAME, [*COUNTING, "dead b2", "pass", "continue"])
    assert (board.seat, board.view["phase"], board.view["count"]) == (0, "play_out", None)
    board.play("pass", "pass")
    assert board.outcome.scores == (9, 45.5)


def test_a_group_with_two_eyes_cannot_be_marked():
    two_eyes = ["a2", "b2", "c2", "d2", "d1", "b1"]
    moves = [move for stone in two_eyes for move in (stone, "pass")]
    assert "dead a2" in Board(GAME, [*moves[:-2], "pass"]).legal
    board = Board(GAME, [*moves, "pass"])
    assert board.legal == ("pass", "continue")
    assert "two eyes" in board.why_not("dead a2")


def test_a_whole_komi_can_make_a_draw():
    assert Board(GAME, [*WALLS, "pass", "pass"], komi="9", counting=False).outcome.winner is None


def test_a_player_undoes_only_their_own_mark(lobby):
    ann, bob = lobby.playing_pair("go")
    for ply, move in enumerate(COUNTING):
        (ann, bob)[ply % 2].ok(f"move {move}")
    ann.ok("move dead b2")
    ann.ok("undo")
    assert ann.ok("look")["view"]["count"]["dead"] == []
    ann.send("move dead b2", "move pass")
    bob.send("undo")
    assert bob.ok("look")["view"]["count"]["dead"] == ["b3", "b2"]


@pytest.mark.parametrize(
    ("typed", "kept"), [("6.50", "6.5"), ("6,5", "6.5"), ("+7.0", "7"), (".5", "0.5"), ("-0", "0")]
)
def test_komi_has_one_spelling(typed, kept):
    assert Board(GAME, komi=typed).options["komi"] == kept


@pytest.mark.parametrize(
    "option", ["size=10", "handicap=1", "komi=6.3", "komi=nan", "komi=82", "komi=1e1", "komi=."]
)
def test_a_bad_option_is_refused_by_name(lobby, option):
    error = lobby.login("ann").error(f"create go {option}")
    assert f"{option.partition('=')[0]} must be" in error["message"]


@pytest.mark.parametrize(
    ("moves", "text", "why"),
    [
        ([], "i5", "no column i"),
        ([], "k1", "from a1 to j9"),
        ([], "dead e5", "after two passes"),
        (COUNTING, "a1", "first choose continue"),
        (COUNTING, "dead a1", "no stone on a1"),
        ([*COUNTING, "dead b2"], "dead b3", "marked already"),
    ],
)
def test_a_refusal_names_its_cause(moves, text, why):
    assert why in Board(GAME, moves).why_not(text)
