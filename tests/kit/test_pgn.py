"""The samples are made up, in the layouts of the programs that they are named after."""

import io
import random

import chess.pgn
import pytest

from gamelobby.cli import main
from gamelobby.kit.formats import games_in
from gamelobby.kit.notations.pgn_writing import as_pgn
from gamelobby.match.pgn_text import split_games
from gamelobby.match.verification import BadRecord, verify
from tests.arena.helpers import GAMES, moves_of

MOVES = ["e4", "e5", "Nf3", "Nc6", "Bc4", "Bc5", "O-O"]
LICHESS = """[Event "Rated blitz game"]
[Site "lichess.org/abcd1234"]
[White "Zoë"]
[Black "bob"]
[Result "1-0"]
[WhiteElo "1500"]
[Variant "Standard"]
[TimeControl "180+2"]
[Termination "Time forfeit"]

1. e4 { [%eval 0.2] [%clk 0:03:00] } 1... e5 { [%clk 0:03:00] } 2. Nf3?! { (0.2 → 0.1) Inaccuracy. }
{ [%clk 0:02:59] } (2. Bc4 Nf6 (2... Bc5 { 1-0 ) }) 3. d3) 2... Nc6 { [%clk 0:03:01] }
3. Bc4 { [%clk 0:02:51] } 3... Bc5 4. O-O 1-0


"""
CHESS_COM = """[Event "Live Chess"]
[White "timelord"]
[Black "bob"]
[Result "1-0"]
[TimeControl "600"]
[Termination "timelord won by resignation"]

1. e4 {[%clk 0:09:58.5]} 1... e5 {[%clk 0:09:57][%timestamp 30]} 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O 1-0
"""
CUTECHESS = """[Event "?"]
[White "new"]
[Black "old"]
[Result "0-1"]
[Termination "adjudication"]
[TimeControl "40/60"]

1. e4 {book} e5 {book} 2. Nf3 {+0.31/12 0.53s} Nc6 {-M5/9 1.2s} 3. Bc4 Bc5
4. O-O {0.00/1 0s, Black wins by adjudication} 0-1
"""
CHESSBASE = """\ufeff[Event "Open "B""]
[White "O'Neil, \\"Ann\\""]
[Black "Müller, B."]
[Result "1/2-1/2"]
[WhiteFideId "-1"]
[WhiteFideId "-1"]

{[%evp 0,7,19,38]} 1. e4 $1 {[%emt 0:00:05] The best,
[by test]

they say.} e5 $14 ({Or} 1... c5 $5 2. Z0 d6) 2. Nf3 {[%csl Gd4][%cal Gf3e5]} Nc6 3.
Bc4 Bc5 4. O-O 1/2-1/2
"""
FICS = """[Event "FICS rated blitz game"]
[White "ann"]
[Black "bob"]
[Result "1-0"]

1. e4 {[%emt 0.0]} e5 {[%emt 0.0]} 2. Nf3 {[%emt 1.25]} Nc6 {[%emt 104.5]} 3. Bc4 Bc5
4. O-O {Black forfeits on time} 1-0
"""
TYPED = "% a note\n1.e4 e5 2.♘f3 ; develops\n2…Nb8-c6 3.Bc4! N += Bc5 ± 4.0-0 ½–½"
SHUFFLE = "Nf3 Nf6 Ng1 Ng8 " * 2


@pytest.fixture
def read(tmp_path):
    def documents(text, encoding="utf-8", warn=pytest.fail):
        (tmp_path / "a.pgn").write_bytes(text.encode(encoding))
        found = [reading() for reading in games_in(tmp_path / "a.pgn", None, warn)]
        for document in found:
            verify(document, GAMES)
        return found

    return documents


@pytest.mark.parametrize(
    ("text", "players", "winner", "reason", "times"),
    [
        (LICHESS, ["Zoë", "bob"], 0, "timeout", [0, 0, 3000, 1000, 10_000, 0, 0]),
        (CHESS_COM, ["timelord", "bob"], 0, "resigned", [1500, 3000, 0, 0, 0, 0, 0]),
        (CUTECHESS, ["new", "old"], 1, "adjudicated", [0, 0, 530, 1200, 0, 0, 0]),
        (CHESSBASE, ['O\'Neil, "Ann"', "Müller, B."], None, "agreed", [5000, 0, 0, 0, 0, 0, 0]),
        (FICS, ["ann", "bob"], 0, "timeout", [0, 0, 1250, 104_500, 0, 0, 0]),
        (TYPED, ["White", "Black"], None, "agreed", None),
    ],
    ids=["Lichess", "Chess.com", "cutechess", "ChessBase", "FICS", "typed"],
)
def test_a_game_comes_in_and_goes_out_with_its_times(read, text, players, winner, reason, times):
    (document,) = read(text)
    assert (moves_of(document), document["players"]) == (MOVES, players)
    assert (document["result"]["winner"], document["result"]["reason"]) == (winner, reason)
    assert document.get("spent_ms") == times
    (again,) = read(as_pgn(document))
    for field in ("moves", "players", "result", "spent_ms"):
        assert again.get(field) == document.get(field)
    assert again["tags"].items() >= document.get("tags", {}).items()


@pytest.mark.parametrize(("end", "encoding"), [("\r\n", "utf-16"), ("\r", "utf-8-sig")])
def test_games_that_were_joined_are_each_read_as_if_alone(read, end, encoding):
    texts = LICHESS, CHESS_COM, CHESSBASE, CUTECHESS
    joined = "".join(texts).replace("\n", end)
    assert read(joined, encoding) == [read(text)[0] for text in texts]


def test_a_guess_at_the_encoding_is_pointed_out(read):
    remarks = []
    (document,) = read(CHESSBASE[1:], "cp1252", remarks.append)
    assert document["players"][1] == "Müller, B." and "(Müller)" in remarks[0]


def test_a_game_goes_on_where_nobody_claimed_a_draw(read):
    claimed, unclaimed = read(f"{SHUFFLE} 1/2-1/2 {SHUFFLE} f3 e5 g4 Qh4# 0-1")
    assert (claimed["result"]["reason"], claimed["options"]["early_draws"]) == ("rules", True)
    assert (unclaimed["result"]["winner"], unclaimed["result"]["detail"]) == (1, "checkmate")


def test_a_position_that_is_set_up_keeps_its_move_numbers(read):
    fen = "4k3/8/8/8/8/8/1p6/R3K3 b Q - 0 40"
    (document,) = read(f'[SetUp "1"]\n[FEN "{fen}"]\n\n40... bxa1(Q)+ 41. Kd2 *')
    assert f'[FEN "{fen}"]' in as_pgn(document)
    assert as_pgn(document).endswith("\n\n40... bxa1=Q+ 41. Kd2 *\n\n")


@pytest.mark.parametrize("seed", range(6))
def test_python_chess_and_this_read_each_other(read, seed):
    rng = random.Random(seed)
    board = chess.Board.from_chess960_pos(rng.randrange(960)) if seed % 2 else chess.Board()
    while not board.is_game_over() and board.ply() < 150:
        moves = list(board.legal_moves)
        board.push(rng.choice([*filter(board.is_castling, moves)] or moves))
    theirs = chess.pgn.Game.from_board(board)
    (document,) = read(str(theirs))
    ours = chess.pgn.read_game(io.StringIO(as_pgn(document)))
    assert (ours.errors, str(ours.mainline_moves())) == ([], str(theirs.mainline_moves()))
    assert " ".join(as_pgn(document).split()).count(str(theirs.mainline_moves())) == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1. e4 e5\n2. Sf3", 'line 2: "Sf3" is not legal'),
        ("1. e4 e5 2. Ke3", '"Ke3" is not legal. No king of yours'),
        ("1. e4 -- 2. d4", '"--" is not legal'),
        ("1. f3 e5 2. g4 Qh4# 3. a3", "comes after the end of the match .checkmate"),
        ("1. e4 (1. d4 e5 1-0", "no closing \\)"),
        ("1. e4 {oops e5", "no closing }"),
        ('[Result "1-0"]\n1. e4 0-1', "its tag says 1-0, and its moves end in 0-1"),
        ('[Variant "Crazyhouse"]\n1. e4', "and not of chess"),
        ('[Variant "Chess960"]\n1. e4', "needs the tag FEN"),
        ('[FEN "8/8/8 w"]\n1. e4', "cannot be played here"),
        ("[White ann]\n1. e4", "neither a tag nor a move"),
        ("\n", "holds no game"),
    ],
)
def test_what_cannot_be_read_is_named(read, text, cause):
    with pytest.raises(BadRecord, match=cause):
        read(text)


def test_a_broken_game_does_not_spoil_the_next():
    broken = '[Event "a"]\n1. e4 {oops\n\n[Event "b"]\n1. d4 (e4\n\n'
    games = list(split_games(broken + CHESS_COM))
    assert [(game.line, bool(game.fault)) for game in games] == [(1, True), (4, True), (7, False)]


def test_a_name_or_a_comment_cannot_add_a_tag_or_a_move(read):
    (document,) = read(CHESS_COM)
    document["players"][0] = 'x"]\n[Result "0-1'
    document["comments"] = ["} e5 {" + "\n% " * 60]
    game = chess.pgn.read_game(io.StringIO(as_pgn(document)))
    assert (game.headers["Result"], game.end().ply(), game.errors) == ("1-0", 7, [])


def test_the_commands(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "club.pgn").write_text(f"{LICHESS}1. e5 *\n{CUTECHESS * 9}", "utf-8")
    assert main(["import", "club.pgn", "-o", "records"]) == 1
    printed = capsys.readouterr()
    assert "club-1.json: Zoë against bob, 7 plies. Zoë wins: bob ran out of time." in printed.out
    assert printed.err.startswith('gamelobby: club.pgn, game 2: line 16: "e5" is not legal')

    assert main(["pgn", "records"]) == 0
    assert capsys.readouterr().out == "Wrote records.pgn, with 10 games.\n"
    assert main(["replay", "records.pgn"]) == 0
    printed = capsys.readouterr()
    assert "Nf3       3000 ms\n    | (0.2 → 0.1) Inaccuracy.\n" in printed.out
    assert "--number 2" in printed.err
    assert main(["replay", "records.pgn", "--number=10"]) == 0
    assert "new against old" in capsys.readouterr().out
    assert main(["replay", "records.pgn", "--number=11"]) == 1
    assert main(["sgf", "records"]) == 1
    assert "its last is 10" in (errors := capsys.readouterr().err) and "only go and hex" in errors
