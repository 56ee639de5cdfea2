"""A described board, as text and as the page gets it."""

import pytest

from gamelobby.match.pictures import for_the_page
from gamelobby.rules import Drawn
from gamelobby.rules.drawing import Grid, Picture, Piece
from gamelobby.rules.hosting import text_board
from tests.bending import Stakes


class Shown(Stakes):
    def __init__(self, *parts, **more):
        self._picture = Picture(*parts, **more)

    def picture(self, view):
        return self._picture


def test_a_grid_has_coordinates_and_brackets_and_is_turned_to_its_viewer():
    game = Shown(Grid(["k..", ".P.", "..K"], last=["a2", "b2"], marked="a3", faces=0))
    assert game.board({}).splitlines() == ["   a b c", "3 [k]. .", "2 (. P).", "1  . . K"]
    assert text_board(game, {}, 1).splitlines() == [
        "   c b a",
        "1  K . .",
        "2  .(P .)",
        "3  . .[k]",
    ]
    assert text_board(game, {}, None) == text_board(game, {}, 0)


def test_hexagons_slant_and_grids_that_fit_stand_side_by_side():
    rhombus = Grid(["X.", ".O"], kind="hexagons", numbers="12", title="Hex")
    lines = Shown(rhombus, Grid([["車", "."]], title="Wide")).board({}).splitlines()
    assert lines == ["Hex         Wide", "   a b          a  b", "1  X .      1  車  .", " 2  . O"]
    assert len(Shown(*[Grid(["." * 19])] * 2).board({}).splitlines()) == 5


def test_cards_dice_and_counters_are_lines():
    assert Stakes().board({"stake": 2}).splitlines()[-3:] == [
        "Your hand: 7♥  K♠  ?  Free parking",
        "Dice: 5  12 (used)",
        "<i>Plain</i> words.",
    ]


def test_a_game_that_has_its_own_text_board_keeps_it():
    class Own(Shown):
        def board(self, view):
            return "mine"

    assert text_board(Own(Grid(["."])), {}, 1) == "mine"
    assert issubclass(Own, Drawn)


def test_moves_are_tied_to_the_places_that_they_name():
    moves = ["a10", "a1a10", "a1-b2", "a10xb1", "a1 to b1", "pass", "c1"]
    ties = for_the_page(Shown(Grid([".."] * 10)), {}, 0, moves)["ties"]
    assert ties == {
        "a10": ("a10",),
        "a1a10": ("a1", "a10"),
        "a1-b2": ("a1", "b2"),
        "a10xb1": ("a10", "b1"),
        "a1 to b1": ("a1", "b1"),
    }


@pytest.mark.parametrize(
    ("describe", "cause"),
    [
        (lambda: Grid("X.O"), "list of rows"),
        (lambda: Grid(["..", "."]), "equally long"),
        (lambda: Grid(["." * 27]), "a label for each"),
        (lambda: Grid(["."], kind="hex"), "kind is one of squares"),
        (lambda: Grid(["."], edges=("red", "pink")), "an edge is one of"),
        (lambda: Piece("circle"), "shape is one of disc"),
        (lambda: Picture(["X.O"]), "a part of a picture cannot be"),
        (lambda: for_the_page(Shown(Grid(["."]), moves=str.upper), {}, 0, ["a1"]), "ties 'a1'"),
    ],
)
def test_a_slip_in_a_description_is_named(describe, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        describe()
