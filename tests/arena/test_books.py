"""Books of openings, as people save them, and in each command that takes one."""

import json

import pytest

from gamelobby.arena.books import read_book
from gamelobby.common.refusals import Refused
from gamelobby.match.playthrough import Playthrough
from gamelobby.match.verification import verify
from gamelobby.openings.book import LineReader

from .helpers import FIRST, GAMES, PATIENT, duel, moves_of, write
from .test_contest import CONTEST, submit

ROOK = "4k3/8/8/8/8/8/8/R3K3"
PGN = f"""[Event "Two lines"]
[White "René"]

1. e4 {{best by test}} e5 (1... c5 2. Nf3) 2. Nf3 $1
Nc6 *

[Event "From a position"]
[SetUp "1"]
[FEN "{ROOK} w Q - 0 1"]

1. Ra8+ Ke7 1/2-1/2
"""


@pytest.fixture
def read(tmp_path):
    def call(game, content, longest=None, wanted=1, **options):
        path = tmp_path / "book.txt"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        reader = LineReader(GAMES[game], Playthrough(GAMES[game], options).options, longest)
        return read_book(path, reader, wanted, "seed").openings

    return call


@pytest.mark.parametrize(
    ("game", "line", "moves"),
    [
        *(("gomoku", line, "h8 i9 j10") for line in ("H8  i9\tj10", "h8,i9, j10,,", "h8i9j10")),
        ("gomoku", '"h8";"i9";"j10" # as a spreadsheet quotes them', "h8 i9 j10"),
        ("gomoku", "0,0, 1,-1, -7,7", "h8 i9 a1"),
        ("gomoku", '"0","0","1","\N{MINUS SIGN}1"', "h8 i9"),
        *(
            ("connect4", line, "4 4 5 3")
            for line in ("4453", "4 4 5 3", "4,4,5,3", "1. 4 4 2. 5 3")
        ),
        *(("chess", line, "e4 e5 Nf3") for line in ("1.e4 e5 2. Nf3 *", "e2e4 e7e5 g1f3")),
        ("chess", "1. b4 1... e5 2. Bb2 Bxb4", "b4 e5 Bb2 Bxb4"),
        ("go", "E5 c3 pass", "e5 c3 pass"),
        ("hex", "a3 swap", "a3 swap"),
        ("reversi", "f5d6c3", "f5 d6 c3"),
    ],
)
def test_a_line_gives_its_moves(read, game, line, moves):
    (opening,) = read(game, line)
    assert opening.moves == tuple(moves.split())


def test_offsets_count_from_the_middle_of_an_even_board_as_gomocups_do(read):
    assert read("gomoku", "-10,-10, 9,9, 0,0", size=20)[0].moves == ("a20", "t1", "k10")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_pgn_gives_main_lines_however_it_was_saved(read, encoding, line_end):
    first, second = read("chess", PGN.replace("\n", line_end).encode(encoding))
    assert (first.moves, first.options) == (("e4", "e5", "Nf3", "Nc6"), {})
    assert (second.moves, second.options) == (("Ra8", "Ke7"), {"fen": f"{ROOK}_w_Q_-_0_1"})


def test_epd_and_fen_give_positions(read):
    book = f'{ROOK} b - - bm Kd7; id "# 1 moves";\n{ROOK} w - - 12 40\n{ROOK} b - -;'
    openings = read("chess", book)
    ends = [each.options["fen"].removeprefix(ROOK) for each in openings]
    assert ends == ["_b_-_-_0_1", "_w_-_-_12_40", "_b_-_-_0_1"]
    assert not any(each.plies for each in openings)


@pytest.mark.parametrize(
    ("game", "content", "cause"),
    [
        ("gomoku", "h8\n\n# Next\nh8 i9 h8", 'line 4: Move 3, "h8", is not legal. h8 is taken.'),
        ("gomoku", "8,-3, 6,-4", "line 1: 8,-3 from the middle is off a board of size 15."),
        ("gomoku", "0,0, 1,O", 'line 1: An offset is a small whole number, and "O" is not.'),
        ("gomoku", "1,2, 3", "line 1: Offsets come in pairs"),
        ("gomoku", f"{ROOK} w - -", "line 1: It is a position of chess"),
        ("connect4", "1212121", "ends the match, after 7 plies. To use only the first N plies"),
        ("connect4", "# Nothing yet\n", "book.txt has no opening."),
        ("connect4", b"\0\1\2\xff" * 9, "book.txt is not text"),
        pytest.param("connect4", "4" * 20_001, "line 1: It is over 20,000", id="long"),
        pytest.param("connect4", "\n" * 2_000_001, "is over 2,000,000 lines", id="many"),
        ("chess", PGN.replace("Ke7", "Ke8"), 'line 7: Move 2, "Ke8", is not legal'),
        ("chess", PGN.replace("test}", "test"), "line 4: a comment has no closing }."),
        ("chess", "8/8/8/8/8/8/8/R3K3 w - -", "line 1: That FEN cannot be played"),
        ("chess", '[Variant "Chess960"]\n1. e4 *', "needs the option chess960=yes"),
        ("belot", "pass", "takes no book"),
    ],
)
def test_a_bad_line_is_named(read, game, content, cause):
    with pytest.raises(Refused) as refusal:
        read(game, content)
    assert cause in refusal.value.message


def test_a_book_goes_with_no_other_first_position(read):
    with pytest.raises(Refused, match="the option opening"):
        read("gomoku", "a1", opening="h8")
    with pytest.raises(Refused, match="need a position"):
        read("chess", "e4", chess960=True)


def test_whole_games_can_be_cut_off(read):
    assert read("connect4", "1212121", longest=3)[0].moves == ("1", "2", "1")


def test_a_large_book_is_sampled(read):
    assert len(read("connect4", "4\n" * 100_000, wanted=2100)) == 2100


def test_a_duel_plays_each_line_twice_with_nothing_on_top(tmp_path):
    write(tmp_path / "book.txt", "77\n765\n6")
    words = "--game=connect4", "--games=6", "--openings=book.txt"
    _, records = duel(tmp_path, FIRST, FIRST, *words)
    starts = ["".join(moves_of(each)[: each["arena"]["opening"] + 1]) for each in records]
    assert starts[::2] == starts[1::2] and sorted(starts[::2]) == ["61", "7651", "771"]


def test_a_bot_is_told_the_position_that_a_book_gives(tmp_path):
    write(tmp_path / "book.epd", "7k/8/6K1/8/8/8/8/R7 w - -")
    write(tmp_path / "a.py", "def choose(turn):\n    print(turn.options['fen'])\n    return 'a1a8'")
    words = "--game=chess", "--games=2", "--openings=book.epd"
    report, records = duel(tmp_path, "a.py", "a.py", *words)
    assert report["pairs"] == [0, 0, 1, 0, 0] and all(verify(each, GAMES) for each in records)
    assert records[1]["arena"]["turns"][0]["output"] == "7k/8/6K1/8/8/8/8/R7_w_-_-_0_1\n"


def test_an_option_that_gives_the_position_gets_no_plies_on_top(tmp_path):
    words = "--game=gomoku", "--option=opening=h8,i9", "--games=1"
    assert duel(tmp_path, FIRST, FIRST, *words)[1][0]["arena"]["opening"] == 0


@pytest.mark.parametrize("words", [("duel", FIRST, FIRST), ("gauntlet", FIRST, FIRST), CONTEST[:2]])
def test_a_bad_line_stops_each_command_before_any_game(tmp_path, command, words):
    submit(tmp_path, a=FIRST, b=FIRST)
    write(tmp_path / "book.txt", "4\n" * 50 + "48")
    printed = command(*words, "--game=connect4", "--games=2", "--openings=book.txt", status=1)
    assert "book.txt, line 51" in printed.err and not list(tmp_path.rglob("*.json"))


def test_a_contest_plays_its_book_and_resumes_only_with_it(tmp_path, command):
    submit(tmp_path, a=FIRST, b=FIRST, c=FIRST)
    write(tmp_path / "book.txt", "77\n76\n75\n")
    command(*CONTEST, "--openings=book.txt")
    files = (tmp_path / f"class-results/games/game-{number}.json" for number in range(1, 7))
    starts = ["".join(moves_of(json.loads(file.read_text()))[:3]) for file in files]
    assert starts[::2] == starts[1::2] and sorted(starts[::2]) == ["751", "761", "771"]
    write(tmp_path / "book.txt", "# The same lines\r\n77\r\n76\r\n75")
    command(*CONTEST, "--openings=book.txt")
    write(tmp_path / "book.txt", "77\n")
    assert "--openings was a book" in command(*CONTEST, "--openings=book.txt", status=1).err


def test_a_contest_of_the_first_release_keeps_its_plies_on_top_of_a_position(tmp_path, command):
    submit(tmp_path, a=FIRST, b=FIRST)
    words = "contest", "class", "--game=gomoku", "--option=opening=h8", *PATIENT
    command(*words, "--opening=4", "--unbalanced")
    progress, second = (
        tmp_path / "class-results" / n for n in ("progress.jsonl", "games/game-2.json")
    )
    header, *lines, _ = progress.read_text().splitlines()
    released = json.loads(header)
    del released["is_unbalanced"], released["settings"]["openings"]
    write(progress, "\n".join([json.dumps(released), *lines, ""]))
    before = moves_of(json.loads(second.read_text()))
    second.unlink()
    command(*words)
    assert moves_of(json.loads(second.read_text())) == before
