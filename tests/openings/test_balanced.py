"""Drawn openings. benchmarks/openings has the verdicts of strong judges."""

from random import Random
from statistics import fmean

import pytest

from gamelobby.catalog.discovery import games_in
from gamelobby.common.steps import run_at_once
from gamelobby.match.playthrough import Playthrough
from gamelobby.openings.at_random import is_decided
from gamelobby.openings.balanced import Balanced
from gamelobby.openings.opening import default_plies
from gamelobby.rules import Game, Outcome
from tests.arena.helpers import GAMES
from tests.daemons import EXAMPLES

OWN = [games_in(EXAMPLES / f"{name}.py")[0] for name in ("nim", "standoff", "battleship")]
WITHOUT_DICE = [game for game in (*GAMES.values(), *OWN) if not game.has_dice]


class Race(Game):
    """Each move adds to its seat's distance, so the first four give one seat a start."""

    name = "race"

    def start(self, options, dice):
        return ()

    def to_move(self, state):
        return len(state) % 2

    def legal(self, state, seat):
        return [*"123456789", "pass"]

    def play(self, state, seat, move, dice):
        return (*state, 0 if move == "pass" else int(move))

    def outcome(self, state):
        return Outcome(int(sum(state[1::2]) > sum(state[::2]))) if len(state) == 10 else None

    def view(self, state, viewer):
        return state

    def board(self, view):
        return ""


def drawn(game, count, plies=4, **options):
    series = Balanced(game, options, plies, b"secret")
    return [run_at_once(series.opening(number)) for number in range(count)]


def after(game, opening, **options):
    match = Playthrough(game, options, opening.dice or 0)
    for seat, move in opening.plies:
        match.play(move, seat)
    return match


@pytest.mark.parametrize("game", WITHOUT_DICE, ids=lambda game: game.name)
@pytest.mark.parametrize("plies", [1, 4, 30])
def test_an_opening_is_legal_and_leaves_a_move_to_play(game, plies):
    assert all(after(game, opening).to_move for opening in drawn(game, 2, plies))


@pytest.mark.parametrize("name", ["chess", "connect4", "go", "gomoku", "hex", "reversi"])
def test_openings_are_whole_distinct_and_undecided(name):
    openings = drawn(game := GAMES[name], 30)
    assert {len(opening.plies) for opening in openings} == {4}
    assert len({frozenset(opening.plies) for opening in openings}) >= 28
    assert len({opening.moves for opening in openings}) == 30
    assert not any(is_decided(after(game, opening)) for opening in openings)


@pytest.mark.parametrize(
    ("game", "options"), [(GAMES["hex"], {"size": 4}), (GAMES["go"], {}), (Race(), {})]
)
def test_nobody_passes_or_swaps(game, options):
    moves = {move for opening in drawn(game, 60, **options) for move in opening.moves}
    assert moves and not moves & {"pass", "swap"}


def test_a_game_that_says_nothing_of_its_openings_is_levelled_by_playouts():
    def start_of_seat_0(moves):
        return abs(int(moves[0]) + int(moves[2]) - int(moves[1]) - int(moves[3]))

    rng = Random(1)
    at_random = fmean(start_of_seat_0(rng.choices("123456789", k=4)) for _ in range(1000))
    assert fmean(start_of_seat_0(each.moves) for each in drawn(Race(), 100)) < at_random / 2


def test_white_has_the_better_stones_in_gomoku_since_black_is_to_move():
    def from_the_edge(name):
        return 7 - max(abs(ord(name[0]) - ord("h")), abs(int(name[1:]) - 8))

    stones = [list(map(from_the_edge, each.moves)) for each in drawn(GAMES["gomoku"], 100)]
    assert fmean(sum(each[1::2]) - sum(each[::2]) for each in stones) > 1


def test_the_pick_of_a_colour_in_swap2_is_left_to_the_bot():
    (opening,) = drawn(GAMES["gomoku"], 1, swap2=True)
    assert after(GAMES["gomoku"], opening, swap2=True).legal(1) == ("black", "white", "add")


def test_only_chess960_has_a_first_position_that_goes_with_its_opening():
    chess = GAMES["chess"]
    assert {opening.dice for opening in drawn(chess, 2)} == {None}
    starts = {
        after(chess, each, chess960=True).view(0)["first_fen"]
        for each in drawn(chess, 3, chess960=True)
    }
    assert len(starts) == 3


def test_the_number_alone_decides_an_opening():
    series = Balanced(GAMES["connect4"], {}, 4, b"secret")
    assert run_at_once(series.opening(9)) == drawn(GAMES["connect4"], 10)[9]


def test_a_small_game_goes_through_its_openings_again():
    moves = [opening.moves for opening in drawn(GAMES["connect4"], 14, 1)]
    assert len(set(moves[:7])) == len(set(moves[7:])) == 7


def test_a_position_that_is_given_gets_no_plies():
    assert default_plies(GAMES["gomoku"], {"opening": "h8"}) == 0
    assert default_plies(GAMES["chess"], {"fen": "4k3/8/8/8/8/8/8/R3K3_w_-_-_0_1"}) == 0
    assert default_plies(GAMES["chess"], {"fen": "", "chess960": True}) == 4
