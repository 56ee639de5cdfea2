"""`check`: what a game opts into, its board.js, its time, and the shortest way to a fault."""

import itertools

import pytest

from gamelobby.catalog.finding import find_game
from gamelobby.kit import CheckFailed, check, checking
from gamelobby.rules import Game, Outcome, Undoable
from tests.bending import Grab, Stakes
from tests.daemons import EXAMPLES, need

Battleship = type(find_game(str(EXAMPLES / "battleship.py")))


class UndoesAShot(Battleship):
    def can_undo(self, state, seat):
        return bool(state[seat].ships)


class Peek(Undoable):
    name, has_dice = "peek", True

    def start(self, options, dice):
        return ()

    def to_move(self, state):
        return 0

    def legal(self, state, seat):
        return ["roll"]

    def play(self, state, seat, move, dice):
        return (*state, dice.roll())

    def outcome(self, state):
        return Outcome(0) if len(state) > 2 else None

    def view(self, state, viewer):
        return state

    def board(self, view):
        return str(view)

    def sample(self, seen, rng):
        return tuple(seen.view)

    def can_undo(self, state, seat):
        return bool(state)


class PeeksAtASecret(Peek):
    has_secrets = True

    def start(self, options, dice):
        return (dice.roll(),)

    def play(self, state, seat, move, dice):
        return (*state, state[0])

    def view(self, state, viewer):
        return state[1:]

    def sample(self, seen, rng):
        return (seen.view[0] if seen.view else rng.randint(1, 6), *seen.view)

    def can_undo(self, state, seat):
        return len(state) > 1


class ChokesOnReading(Battleship):
    def read(self, view, seat, text):
        return text.split()[1]


class DrawsAnIllegalFleet(Battleship):
    def random_move(self, view, seat, rng):
        return "fleet a1-a5"


class RewardsTheLoser(Stakes):
    def forfeit(self, state, loser, reason):
        return Outcome(loser)


class TiesToNowhere(Grab):
    def picture(self, view):
        return type(picture := super().picture(view))(*picture.parts, moves=lambda move: "z9")


@pytest.mark.parametrize(
    ("game", "problem"),
    [
        (UndoesAShot, "has made no step in this turn"),
        (Peek, "draws from the dice"),
        (PeeksAtASecret, "shows the seat a secret"),
        (ChokesOnReading, "reading a move fails when 'x' is typed"),
        (DrawsAnIllegalFleet, "which allows does not take"),
        (RewardsTheLoser, "not a draw or the other seat's win"),
        (TiesToNowhere, "to 'z9', not to one or two of its places"),
    ],
)
def test_a_broken_promise_is_found(game, problem):
    with pytest.raises(CheckFailed, match=problem):
        check(game)


def test_the_manuals_battleship_passes_with_no_leak():
    assert check(Battleship, matches=2).leaks_checked


def test_a_clash_deep_in_a_match_of_chess_is_shown_by_a_few_moves():
    chess = pytest.importorskip("chess")

    class PlainChess(Game):
        name = "plain-chess"

        def start(self, options, dice):
            return chess.STARTING_FEN

        def to_move(self, state):
            return int(" b " in state)

        def legal(self, state, seat):
            board = chess.Board(state)
            return [board.san(move) for move in board.legal_moves]

        def play(self, state, seat, move, dice):
            (board := chess.Board(state)).push_san(move)
            return board.fen()

        def outcome(self, state):
            return Outcome(None) if chess.Board(state).is_game_over() else None

        def view(self, state, viewer):
            return state

        def board(self, view):
            return view

    with pytest.raises(CheckFailed, match="To let letter case count") as failure:
        check(PlainChess)
    assert len(failure.value.moves) <= 10


def test_it_ends_in_its_time_and_says_what_it_had_no_time_for(monkeypatch):
    monkeypatch.setattr(checking, "monotonic", itertools.count().__next__)
    report = check("connect4", seconds=100)
    assert report.plies < 50
    assert "The time ran out in match" in str(report)


def test_each_move_that_is_also_a_command_is_named():
    class Verbose(Stakes):
        def legal(self, state, seat):
            return ["draw", "play 7", "undo", "fine"]

        def forfeit(self, state, loser, reason):
            return Outcome(None)

    notes = "\n".join(check(Verbose, matches=1).notes)
    assert "people must type: move draw" in notes and "people must type: move play 7" in notes
    assert "while 'undo' is legal, typing it makes the move" in notes and "fine" not in notes


@pytest.mark.parametrize(
    ("script", "problem"),
    [
        ("\nexport function draw( {\n\n", r"board.js, line \d: SyntaxError"),
        ('import "./gone.js";', 'it imports "./gone.js"'),
        ('import { gone } from "./parts.js";', "does not provide an export named 'gone'"),
        ("\nmissing();\nexport function draw() {}", "board.js, line 2: ReferenceError: missing"),
        ("function draw() {}", "it exports no function draw"),
        ('export * from "./parts.js"; document.createElement("p").append(new Image());', None),
    ],
)
def test_a_board_js_that_does_not_load_is_found(tmp_path, script, problem):
    need("node")
    (tmp_path / "board.js").write_text(script)
    (tmp_path / "parts.js").write_text("export const draw = () => null;")
    game = type("Scripted", (type(find_game("connect4")),), {"browser_files": tmp_path})
    if problem is None:
        assert "board.js" not in str(check(game, matches=1))
    else:
        with pytest.raises(CheckFailed, match=problem):
            check(game, matches=1)
