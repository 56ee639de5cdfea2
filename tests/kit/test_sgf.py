"""The samples are made up, in the layouts of the programs that they are named after."""

import pytest

from gamelobby.kit.formats import games_in
from gamelobby.kit.notations.sgf_writing import as_sgf
from gamelobby.match.verification import BadRecord, verify
from tests.arena.helpers import GAMES, moves_of

OGS = """(;FF[4]
CA[UTF-8]
GM[1]
PC[OGS]
PB[Zoë]
PW[bob]
BR[5k]
TM[600]OT[10 fischer]
RE[W+R]
SZ[9]
KM[6.5]
RU[Japanese]
;B[cc]BL[605]
C[bob: hi :\\] (really)
]
(;W[gg]WL[590.5]
(;B[ig]
)(;B[aa];W[bb]))
(;W[ab]))"""
KGS = """(;GM[1]FF[4]CA[UTF-8]AP[CGoban:3]ST[2]
RU[Japanese]SZ[19]HA[2]KM[0.50]TM[60]OT[5x30 byo-yomi]
PW[bob]PB[ann]AB[pd][dp]RE[B+Time]
;W[pp]WL[58.5]
;B[dd]BL[30]OB[5]CR[dd])"""
FOX = """(;GM[1]FF[4]\r\nSZ[19]\r\nGN[]\r\nPB[黑乚]\r\nPW[白]\r\nKM[375]HA[0]RU[Chinese]
AP[GNU Go:3.8]RE[B+3.25]TM[60]TC[3]TT[20]AP[foxwq]RL[0]\r\n;B[pd];W[dd])"""
SINA = "(\r\nTE[杯]\r\nKO[6.5]\r\nRE[白中盘胜]\r\nPB[甲]\r\nPW[乙]\r\nGK[1]\r\n\r\n;B[pd];W[dd])"
SABAKI = (
    "(;GM[1]FF[4]CA[UTF-8]AP[Sabaki:0.52.2]KM[7]SZ[13:13]HA[3];AB[aa:ba][cc];W[dd]SBKV[51];B[tt])"
)
HEXGUI = "(;AP[HexGui:0.9.GIT]FF[4]GM[11]SZ[5]PB[ann]PW[bob];B[a2];W[swap-pieces];B[c4];W[resign])"
SWAPPED_SIDES = "(;FF[4]GM[11]SZ[5]PB[ann]PW[bob];B[a2];W[swap-sides];W[d3];B[resign])"
LITTLE_GOLEM = (
    "(;FF[4]EV[null]PB[ann]PW[bob]SZ[5]RE[B]GC[ game #1]SO[http://www.littlegolem.com]"
    ";W[ab];B[swap];W[cd];B[resign])"
)
WALLS = "".join(f";B[e{row}];W[f{row}]" for row in "abcdefghi")
"""Black has five columns and white four."""


@pytest.fixture
def remarks():
    return []


@pytest.fixture
def read(tmp_path, remarks):
    def documents(text, encoding="utf-8", given=None):
        (tmp_path / "a.sgf").write_bytes(text.encode(encoding, "surrogateescape"))
        found = [reading() for reading in games_in(tmp_path / "a.sgf", given, remarks.append)]
        for document in found:
            verify(document, GAMES)
        return found

    return documents


def result_of(document):
    return document["result"]["winner"], document["result"]["reason"]


@pytest.mark.parametrize(
    ("text", "options", "moves", "result"),
    [
        (OGS, {"size": 9, "komi": "6.5"}, "c7 g3 j3", (1, "resigned")),
        (KGS, {"handicap": 2, "komi": "0.5"}, "q4 d16", (0, "timeout")),
        (FOX, {"size": 19, "komi": "7.5"}, "q16 d16", (0, "adjudicated")),
        ("(;KM[650]RE[黑胜3目半];B[pd])", {"komi": "6.5"}, "q16", (0, "adjudicated")),
        (SINA, {"size": 19, "komi": "6.5"}, "q16 d16", (1, "resigned")),
        (SABAKI, {"handicap": 0}, "a13 pass b13 pass c11 d10 pass", (None, "aborted")),
        ("(;HA[2]KM[0];B[pd];B[dp];W[aa])", {"handicap": 2}, "a19", (None, "aborted")),
        ("(;HandiCap[9]HA[2];White[aa])", {"handicap": 2}, "a19", (None, "aborted")),
        ("(;RE[Draw];B[aa];W[];B[];W[bb])", {"komi": "0"}, "a19 b18", (None, "adjudicated")),
        *(
            (text, {"size": 5}, "a2 swap c4", (0, "resigned"))
            for text in (HEXGUI, SWAPPED_SIDES, LITTLE_GOLEM)
        ),
        ("(;GM[11]SZ[3]RE[W+F];W[a2];B[c1])", {}, "b1 a3", (0, "abandoned")),
    ],
)
def test_a_game_comes_in_and_goes_out(read, text, options, moves, result):
    (document,) = read(text)
    assert document["options"].items() >= options.items()
    assert (moves_of(document), result_of(document)) == (moves.split(), result)
    (again,) = read(as_sgf(document))
    for field in ("options", "moves", "players", "comments"):
        assert again.get(field) == document.get(field)
    assert result_of(again) == result


def test_times_comments_and_ranks_are_kept(read):
    ogs, kgs = read(f"Two games:\n{OGS}\n\n{KGS}\n-- sent by mail")
    assert (ogs["spent_ms"], kgs["spent_ms"]) == ([5000, 19_500, 0], [1500, 0])
    assert (ogs["comments"][0], ogs["tags"]["BR"]) == ("bob: hi :] (really)", "5k")


@pytest.mark.parametrize(
    ("result", "reason"), [("B+9", "rules"), ("B+10", "adjudicated"), ("B+R", "resigned")]
)
def test_dead_stones_are_marked_and_the_count_stands_if_it_is_the_files(read, result, reason):
    text = f"(;SZ[9]RE[{result}]{WALLS};B[];W[aa];B[];W[]TB[aa:di]TW[ga:ii])"
    (document,) = read(text)
    assert "dead a9" in moves_of(document) and result_of(document) == (0, reason)
    assert f"RE[{result}]" in as_sgf(document)
    assert read(as_sgf(document))[0]["moves"] == document["moves"]


@pytest.mark.parametrize(
    ("declared", "encoding", "given"),
    [
        ("CA[gb2312]", "gbk", None),
        ("CA[gb2312]", "utf-8", None),
        ("CA[UTF-8]", "utf-16", None),
        ("CA[nonsense]", "utf-8-sig", None),
        ("", "gbk", "gbk"),
    ],
)
def test_a_name_is_read_in_its_encoding(read, remarks, declared, encoding, given):
    assert "乚".encode("gbk").endswith(b"]")
    (document,) = read(FOX.replace("GN[]", declared), encoding, given)
    assert (document["players"], remarks) == (["黑乚", "白"], [])


def test_a_name_that_was_cut_inside_a_character_costs_only_that(read, remarks):
    (document,) = read(OGS.replace("bob]", "白\udce9]"))
    assert document["players"] == ["Zoë", "白\ufffd"] and "some of it is not" in remarks[0]


def test_a_name_cannot_add_a_property(read):
    (document,) = read(KGS)
    document["players"][0] = "x\\];B[aa]C["
    assert read(as_sgf(document))[0]["players"] == document["players"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n(;B[aa];W[aa])", r"line 2: move 2, W\[aa\], is not legal. a19 is taken"),
        ("(;SZ[9];B[jj])", "is not a point of the board"),
        ("(;SZ[11])", "size must be 9, 13 or 19"),
        ("(;SZ[9:13])", "must be square"),
        ("(;KM[six])", "which is no number"),
        ("(;GM[3])", "neither Go"),
        ("(;B[aa];AW[bb])", "added or removed by hand"),
        ("(;B[aa];W[b", "not sound SGF"),
        ("(;GM[11];B[a1];B[a2])", "comes out of turn"),
        ("(;GM[11]AB[a1])", "begins with stones"),
        ("<html>", "holds no game"),
        pytest.param(f"({';' * 1_000_001})", "past the limit", id="large"),
    ],
)
def test_what_cannot_be_read_is_named(read, text, cause):
    with pytest.raises(BadRecord, match=cause):
        read(text)
