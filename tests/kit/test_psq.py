import csv
import json

import pytest

from gamelobby.cli import main
from gamelobby.kit.psq import as_psq, read_psq
from gamelobby.match.record_file import read
from gamelobby.match.verification import BadRecord, verify
from tests.records import record
from tests.world import GAMES, WIN_FOR_SEAT_0, alternate

HEADER = "Piskvorky 15x15, 11:11, 0"
BLACK_WINS = ["1,1,5", "1,2,6", "2,1,7", "2,2,8", "3,1,9", "3,2,10", "4,1,11", "4,2,12", "5,1,13"]
OVERLINE = ["1,1", "1,9", "2,1", "3,9", "3,1", "5,9", "5,1", "7,9", "6,1", "9,9", "4,1"]


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def psq(tmp_path):
    def write(*lines, name="game.psq", end="\r\n", encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(end.join(lines).encode(encoding))
        return path

    return write


def imported(path, rule=None):
    return verify(read_psq(path, rule), GAMES)


def gomocup_games():
    games = list(csv.DictReader(record("gomoku/index.csv").read_text().splitlines()))
    assert len(games) == 208
    return [(record(f"gomoku/{game['file']}"), game) for game in games]


def test_a_file_becomes_a_record_with_its_names_and_times(psq):
    document = read_psq(psq(HEADER, *BLACK_WINS, "ann", "bob", "-1"))
    match = verify(document, GAMES)
    assert [move.move for move in match.moves[:3]] == ["a15", "a14", "b15"]
    assert (match.players, match.result.winner) == (("ann", "bob"), 0)
    assert document["spent_ms"] == list(range(5, 14))


@pytest.mark.parametrize("end", ["\n", "\r", " \r\n\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_line_ends_and_encodings_change_nothing(psq, end, encoding):
    lines = (HEADER, *BLACK_WINS, "Zoë", "Aleš")
    assert read_psq(psq(*lines)) == read_psq(psq(*lines, end=end, encoding=encoding))


@pytest.mark.parametrize(("name", "encoding"), [("Šťastný", "cp1250"), ("弈心", "gbk")])
def test_names_in_another_code_page_are_pointed_out_and_can_be_read(psq, capsys, name, encoding):
    file = str(psq(HEADER, *BLACK_WINS, name, "bob", encoding=encoding))
    for command in ("import", "replay"):
        assert main([command, file]) == 0
        assert "If that is wrong, give --encoding" in capsys.readouterr().err
        assert main([command, file, "--encoding", encoding]) == 0
        printed = capsys.readouterr()
        assert (name in printed.out, printed.err) == (True, "")


@pytest.mark.parametrize(("point", "size"), [("15,15", 15), ("1,16", 20)])
def test_with_no_header_the_board_is_the_smaller_usual_one_that_fits(psq, point, size):
    assert imported(psq(point)).options["size"] == size


@pytest.mark.parametrize(
    ("note", "rule", "winner", "reason", "plies"),
    [
        ("-1", None, 0, "rules", 11),
        ("1,Standard1", None, None, "aborted", 11),
        ("2,Renju", None, 1, "illegal", 10),
        ("2,Renju", "freestyle", 0, "rules", 11),
    ],
)
def test_the_verdict_is_the_replays_under_the_given_or_noted_rule(
    psq, note, rule, winner, reason, plies
):
    match = imported(psq(HEADER, *OVERLINE, note), rule)
    assert (match.result.winner, match.result.reason, len(match.moves)) == (winner, reason, plies)


@pytest.mark.parametrize(
    "lines",
    [
        ["Piskvorky 15x15, 11:11, 1", *BLACK_WINS, "bob", "ann", "-1"],
        [HEADER, *BLACK_WINS, "bob", "ann", "-1", "2,Freestyle"],
        [HEADER, "8,8,0", "9,9,40", "bob", "ann", "-1", "0,Freestyle"],
    ],
)
def test_the_first_name_may_be_whites(psq, lines):
    assert imported(psq(*lines)).players == ("ann", "bob")


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ([], "it is empty"),
        (["{}"], 'line 1: "{}" is neither a header'),
        (["Piskvorky 15x20, 11:11, 0"], "line 1: the board is 15x20"),
        (["Piskvorky 40x40, 11:11, 0"], "size must be 5 to 26"),
        ([HEADER, "8,8", "", "8,8"], "line 4: 8,8 is taken"),
        ([HEADER, "0,8"], "line 2: 0,8 is off the board"),
        ([HEADER, "8,8", "9,x", "7,7"], 'line 3: "9,x" is not a move'),
        ([HEADER, "8;8;0"], 'line 2: "8;8;0" is not a move'),
        ([HEADER, *BLACK_WINS, "9,9"], "line 11: 9,9 comes after the end"),
        ([HEADER, *OVERLINE, "12,12", "2,Renju"], r"line 12: 4,1 is a foul \(overline\)"),
    ],
)
def test_a_bad_file_is_refused_with_the_line_and_the_cause(psq, lines, cause):
    with pytest.raises(BadRecord, match=cause):
        read_psq(psq(*lines))


def test_all_gomocup_games_import_with_their_verdicts():
    for path, game in gomocup_games():
        match = imported(path)
        verdict = {0: "black", 1: "white", None: "draw"}[match.result.winner]
        verdict = "ongoing" if match.result.reason == "aborted" else verdict
        found = verdict, match.options["rule"], str(match.options["size"]), str(len(match.moves))
        assert found == (game["board_verdict"], game["rule"], game["size"], game["moves"]), path


def test_gomocup_games_survive_a_round_trip(psq):
    for path, _ in gomocup_games()[::4]:
        document = read_psq(path)
        assert read_psq(psq(as_psq(document))) == document, path


def test_export_keeps_opening_stones_and_leaves_out_what_was_taken_back(lobby):
    ann, bob = lobby.playing_pair("gomoku size=9 rule=renju opening=e5,a1")
    ann.send("move i9", "takeback")
    bob.ok("accept")
    ann.send("move b8", "resign")
    assert as_psq(ann.ok("export")["record"]).split("\r\n") == [
        "Piskvorky 9x9, 11:11, 0",
        *("5,5,0", "1,9,0", "2,2,0"),
        *("ann", "bob", "-1", "2,Renju", ""),
    ]


def test_after_swap2_the_names_follow_the_colours_and_the_times_the_clock(lobby, psq):
    ann, bob = lobby.playing_pair("gomoku swap2=yes clock=5m+3s")
    moves = [(ann, "h8"), (ann, "h9"), (ann, "i9"), (bob, "black"), (ann, "a1"), (bob, "a2")]
    for seconds, (player, move) in enumerate(moves, 1):
        lobby.wait(seconds)
        player.ok(f"move {move}")
    ann.ok("resign")
    document = read_psq(psq(as_psq(ann.ok("export")["record"])))
    assert document["players"] == ["bob", "ann"]
    assert document["spent_ms"] == [1000, 2000, 3000, 5000, 6000]


def test_export_keeps_the_times_that_a_duel_measured(psq):
    document = read_psq(psq("8,8", "9,9")) | {"arena": {"turns": [{"ply": 1, "ms": 40}]}}
    assert as_psq(document).split()[4:6] == ["8,8,0", "9,9,40"]


def test_another_game_is_no_psq(lobby):
    ann, bob = lobby.playing_pair("connect4")
    alternate(ann, bob, WIN_FOR_SEAT_0)
    with pytest.raises(BadRecord, match="a match of connect4"):
        as_psq(ann.ok("export")["record"])


def test_import_goes_on_after_a_bad_file_and_overwrites_nothing(psq, tmp_path, capsys):
    won = psq(HEADER, *BLACK_WINS, "ann", "bob")
    bad, namesake = psq("junk", name="bad.psq"), psq("8,8", name="other/game.psq")
    assert main(["import", *map(str, (won, bad, namesake, won))]) == 1
    printed = capsys.readouterr()
    assert [line.partition(" -> ")[2] for line in printed.out.splitlines()] == [
        "game.json: black wins (ann): five in a line (freestyle, 15x15, 9 plies)",
        "game-2.json: unfinished: the .psq ends with no result on the board "
        "(freestyle, 15x15, 1 ply)",
        "game.json: black wins (ann): five in a line (freestyle, 15x15, 9 plies)",
    ]
    assert "bad.psq: line 1" in printed.err
    assert read(tmp_path / "game.json") == read_psq(won)


def test_a_saved_record_converts_once(psq, tmp_path, capsys):
    document = read_psq(psq(HEADER, *BLACK_WINS))
    (tmp_path / "saved.json").write_text(json.dumps(document))
    assert main(["psq", "saved.json"]) == 0
    assert read_psq(tmp_path / "saved.psq") == document
    assert main(["psq", "saved.json"]) == 1
    assert "File exists" in capsys.readouterr().err
