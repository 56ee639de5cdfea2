import subprocess
import sys
from random import Random

import chess
import pytest

from gamelobby.games.chess import Chess
from gamelobby.match.playthrough import Playthrough
from gamelobby.match.verification import verify
from tests.games.playing import Board
from tests.world import GAMES, alternate

GAME = Chess()


def perft(state, depth):
    seat = GAME.to_move(state)
    legal = () if GAME.outcome(state) else GAME.legal(state, seat)
    if depth == 1:
        return len(legal)
    return sum(perft(GAME.after(state, seat, move), depth - 1) for move in legal)


@pytest.mark.parametrize(
    ("fen", "depth", "sequences"),
    [
        ("", 4, 197_281),
        ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", 3, 97_862),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 4, 43_238),
        ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 3, 9_467),
        ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 3, 62_379),
        ("r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10", 3, 89_890),
    ],
    ids=["start", "kiwipete", "third", "fourth", "fifth", "sixth"],
)
def test_perft_gives_the_published_counts(fen, depth, sequences):
    assert perft(Board(GAME, fen=fen).state, depth) == sequences


@pytest.mark.parametrize(
    ("fen", "sequences"),
    [
        ("bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9", 12_189),
        ("2nnrbkr/p1qppppp/8/1ppb4/6PP/3PP3/PPP2P2/BQNNRBKR w HEhe - 1 9", 18_002),
        ("b1q1rrkb/pppppppp/3nn3/8/P7/1PPP4/4PPPP/BQNNRKRB w GE - 1 9", 10_471),
    ],
)
def test_perft_of_chess960(fen, sequences):
    assert perft(Board(GAME, fen=fen, chess960=True).state, 3) == sequences


@pytest.mark.parametrize("seed", range(6))
def test_spellings_and_views_are_those_of_python_chess(seed):
    rng, match = Random(seed), Playthrough(GAME, {"chess960": seed % 2 == 1}, seed)
    other = chess.Board(match.view(0)["fen"], chess960=seed % 2 == 1)
    while match.outcome is None and other.ply() < 150:
        seat, moves = match.to_move[0], list(other.legal_moves)
        assert sorted(match.legal(seat)) == sorted(other.san(move).rstrip("+#") for move in moves)
        assert match.view(0)["fen"] == other.fen()
        assert match.view(0)["board"] == str(other).replace(" ", "").split()
        move = rng.choice([move for move in moves if other.is_castling(move)] or moves)
        spellings = (other.san(move), other.lan(move), other.uci(move))
        assert {match.canonical(seat, text) for text in spellings} == {spellings[0].rstrip("+#")}
        match.play(move.uci())
        other.push(move)


@pytest.mark.parametrize(
    ("fen", "moves", "winner", "detail"),
    [
        ("", "f3 e5 g4 Qh4", 1, "checkmate"),
        ("k7/8/2K5/8/8/8/8/1Q6 w", "Qb6", None, "stalemate"),
        ("k7/8/8/8/8/8/p7/KB6 w", "Kxa2", None, "neither side"),
        ("", "Nf3 Nf6 Ng1 Ng8 " * 2, None, "3 times"),
        # The first of the positions differs from the rest in its rights to castle.
        ("4k3/8/8/8/8/8/8/R3K3 w Q", "Ra2 Ke7 Ra1 Ke8 " * 2 + "Ra2", None, "3 times"),
        # No pawn can take e4 en passant, so that position is the same as the later ones.
        ("", "e4 " + "Nf6 Nf3 Ng8 Ng1 " * 2, None, "3 times"),
        ("k7/8/1K6/8/8/8/8/7R w - - 99 80", "Rh2", None, "50 moves"),
        ("k7/8/1K6/8/8/8/8/7R w - - 99 80", "Rh8", 0, "checkmate"),
    ],
)
def test_each_way_to_end(fen, moves, winner, detail):
    outcome = Board(GAME, moves.split(), fen=fen).outcome
    assert outcome.winner == winner and detail in outcome.detail
    assert outcome.scores == {0: (1, 0), 1: (0, 1), None: (0.5, 0.5)}[winner]


def test_without_early_draws_it_takes_five_repetitions_or_75_moves():
    assert (
        "5 times" in Board(GAME, ["Nf3", "Nf6", "Ng1", "Ng8"] * 4, early_draws=False).outcome.detail
    )
    board = Board(GAME, ["Rh2", "Kb8"], fen="k7/8/1K6/8/8/8/8/7R w - - 148 80", early_draws=False)
    assert "75 moves" in board.outcome.detail


@pytest.mark.parametrize(("first", "winner"), [("w", None), ("b", 0)])
def test_running_out_of_time_against_a_bare_king_is_a_draw(lobby, first, winner):
    pair = lobby.playing_pair(f"chess clock=1+0 fen=k7/8/8/8/8/8/8/KR6_{first}")
    if first == "w":
        alternate(*pair, ["Rb2", "Ka7"])
    else:
        alternate(*pair[::-1], ["Ka7", "Rb2"])
    lobby.wait(61)
    result = verify(pair[0].ok("export")["record"], GAMES).result
    assert (result.reason, result.winner) == ("timeout", winner)


def test_resigning_against_a_bare_king_loses(lobby):
    ann, _ = lobby.playing_pair("chess fen=k7/8/8/8/8/8/8/KR6_w")
    ann.ok("move Rb2")
    ann.ok("resign")
    assert ann.last("over")["winner"] == 1


def test_the_seed_draws_the_start_of_chess960():
    starts = [Playthrough(GAME, {"chess960": True}, seed % 5).view(0)["fen"] for seed in range(10)]
    assert starts[:5] == starts[5:] and len(set(starts)) == 5


@pytest.mark.parametrize(
    ("fen", "why"),
    [
        ("hello", "fen must be a FEN"),
        ("k7/8/8/8/8/8/8/KQ~6_w", "fen must be a FEN"),
        ("8/8/8/8/8/8/8/KR6_w", "one king"),
        ("k7/8/8/8/8/8/8/KP6_w", "first or last rank"),
        ("k7/8/8/8/8/8/8/KR6_w_K", "castling rights"),
        ("k7/8/8/8/8/8/R7/K7_w", "not to move is in check"),
        ("k7/8/8/8/8/8/8/KN6_w", "already over"),
    ],
)
def test_a_bad_fen_is_refused_with_its_fault(lobby, fen, why):
    assert why in lobby.login("ann").error(f"create chess fen={fen}")["message"]


@pytest.mark.parametrize("typed", ["k7/8/8/8/8/8/8/KR6_b", "k7/8/8/8/8/8/8/KR6,b,-,-,0,1,"])
def test_a_fen_has_one_spelling(typed):
    assert Board(GAME, fen=typed).options["fen"] == "k7/8/8/8/8/8/8/KR6_b_-_-_0_1"


def test_python_chess_is_not_imported_before_a_match():
    code = "import sys, gamelobby.games.chess; print('chess' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
