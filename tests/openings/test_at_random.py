from functools import partial
from random import Random

import pytest

from gamelobby.catalog.discovery import games_in
from gamelobby.match.playthrough import Playthrough
from gamelobby.openings.at_random import draw_opening
from gamelobby.openings.opening import default_plies
from tests.arena.helpers import GAMES
from tests.daemons import EXAMPLES

(NIM,) = games_in(EXAMPLES / "nim.py")
(STANDOFF,) = games_in(EXAMPLES / "standoff.py")


@pytest.mark.parametrize("game", [*GAMES.values(), NIM, STANDOFF], ids=lambda game: game.name)
@pytest.mark.parametrize("plies", [1, 4, 30])
def test_an_opening_is_legal_and_leaves_a_move_to_play(game, plies):
    match = Playthrough(game)
    for move in draw_opening(partial(Playthrough, game), plies, Random(1)):
        match.play(move)
    assert match.to_move


def test_an_opening_hands_nobody_a_win():
    begin = partial(Playthrough, GAMES["connect4"])

    class Leaning(Random):
        """It first offers two in the bottom row, which an open three then wins with."""

        def choice(self, legal):
            return next(moves, None) or super().choice(legal)

    moves = iter("3344")
    opening = draw_opening(begin, 4, Leaning(1))
    assert len(opening) == 4 and opening != tuple("3344")


def test_openings_repeat_only_when_they_run_out():
    begin, used = partial(Playthrough, GAMES["connect4"]), set()
    for seed in range(9):
        used.add(draw_opening(begin, 1, Random(seed), used))
    assert used == {(column,) for column in "1234567"}


def test_dice_need_no_opening():
    assert (default_plies(GAMES["belot"]), default_plies(GAMES["gomoku"])) == (0, 4)
