"""`export` of many matches as JSON lines, and `verify` on such a file."""

import json
import shutil
import stat
from datetime import datetime, timedelta

import pytest

from gamelobby.cli import export_sources, main
from gamelobby.match.verification import verify
from tests.daemons import SAMPLES, Daemons
from tests.kit.make_records import RECORDS
from tests.lobby.test_tournaments import Event
from tests.world import GAMES, WIN_FOR_SEAT_0, World, alternate

LINES = [json.dumps(json.loads(file.read_text())) for file in sorted(RECORDS.glob("[cgp]o*.json"))]


@pytest.fixture
def gamelobby(capfd, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(export_sources, "_AT_A_TIME", 2)

    def call(*words):
        try:
            status = main(list(map(str, words)))
        except SystemExit as end:
            status = end.code
        return status, *capfd.readouterr()

    return call


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    """A database: 1 is played out, 2 has secrets, 3 is private, 4 is resigned a day later, 5 and 6
    are a tournament's, and 7 is live."""
    folder = tmp_path_factory.mktemp("club")
    world = World(db=str(folder / "gamelobby.db"))
    ann, bob = world.playing_pair()
    alternate(ann, bob, WIN_FOR_SEAT_0)
    world.playing_pair("belot", ("cy", "dee"))[0].ok("resign")
    world.login("eve").send("play connect4 private=yes bot=easy", "resign")
    world.wait(2 * 86_400)
    world.playing_pair("gomoku size=9", ("fay", "Zoë"))[0].ok("resign")
    Event(world, "round-robin connect4", "ab").play_on()
    world.playing_pair("connect4", ("gus", "hal"))
    world.store.close()
    return folder / "gamelobby.db"


def numbers(printed):
    return [verify(json.loads(line), GAMES).match for line in printed.splitlines()]


def test_a_database_gives_what_a_stranger_may_see_and_tells_what_it_left_out(gamelobby, club):
    status, out, err = gamelobby("export", "all", "--db", club)
    assert (status, out.split(".")[0]) == (0, "Wrote 4 matches to matches")
    assert err.splitlines() == [
        "Left out: 1 with secrets (give --secrets).",
        "Left out: 1 private (give --secrets).",
        "Left out: 1 still live.",
    ]
    assert gamelobby("verify", "matches.jsonl")[:2] == (
        0,
        "The checksums hold, and the replay agrees, in 4 of 4 records.\n",
    )
    assert "File exists" in gamelobby("export", "all", "--db", club)[2]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("all --secrets", [1, 2, 3, 4, 5, 6]),
        ("2-5", [4, 5]),
        ("5-", [5, 6]),
        ("6 1 1-1 99", [1, 6]),
        ("all --game Gomoku", [4]),
        ("all --player ZOË", [4]),
        ("all --player b --player a", [5, 6]),
        ("all --option size=9", [4]),
        ("all --option private=yes --secrets", [3]),
        ("all --played-out", [1]),
        ("all --tournament 1", [5, 6]),
        ("1-5 --tournament 1", [5]),
    ],
)
def test_a_selection(gamelobby, club, words, expected):
    status, out, _ = gamelobby("export", *words.split(), "--db", club, "-o", "-")
    assert (status, numbers(out), out.isascii()) == (0, expected, True)


def test_a_day_counts_whole_at_either_end(gamelobby, club):
    one = json.loads(gamelobby("export", 4, "--db", club, "-o", "-")[1])
    day = datetime.fromtimestamp(one["ended_ms"] / 1000).date()

    def ended(*flags):
        return numbers(gamelobby("export", "all", *flags, "--db", club, "-o", "-")[1])

    assert ended("--since", day, "--until", day) == [4, 5, 6]
    assert ended("--until", day - timedelta(1)) == [1]


def test_a_file_with_secrets_is_for_its_owner_alone(gamelobby, club, tmp_path):
    gamelobby("export", "all", "--secrets", "--db", club)
    assert stat.S_IMODE((tmp_path / "matches.jsonl").stat().st_mode) == 0o600


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("all --player nobody", "No finished match fits"),
        ("7-", "Left out: 1 still live"),
        ("9-3", "ends before it begins"),
        ("everything", "is not a number from 1 up, a range"),
        ("all --since 1.3.2026", "is not a date such as"),
        ("all -o all.psq", "A .psq holds one match"),
        (". 3", "either folders, or"),
        ("all -o absent/all.jsonl", "cannot be made"),
    ],
)
def test_a_refusal_names_its_cause_and_leaves_no_file(gamelobby, club, tmp_path, words, cause):
    status, _, err = gamelobby("export", *words.split(), "--db", club)
    assert (status != 0, cause in err, list(tmp_path.iterdir())) == (True, True, [])


def test_a_server_gives_secrets_only_to_their_players(gamelobby, tmp_path):
    with Daemons(tmp_path) as daemons:
        daemon = daemons.start()
        ann, bob = (daemon.connect(f"login {name}", "play cards") for name in ("ann", "bob"))
        for wire in (ann, bob):
            wire.ask("move bury ace")
        for terms in ("", "private=yes"):
            bob.ask(f"play connect4 bot=easy {terms}")
            bob.ask("resign")
        ask = "--server", daemon.address, "-o", "-"
        for words in (["1-9"], ["all", "--player", "bob"]):
            _, out, err = gamelobby("export", *words, *ask)
            assert (numbers(out), "1 with secrets, which only their" in err) == ([2], True)
        as_bob = "--token", bob.replies[1]["token"]
        assert numbers(gamelobby("export", "all", "--player", "bob", *ask, *as_bob)[1]) == [1, 2, 3]
        assert "only by --player or --tournament" in gamelobby("export", "all", *ask)[2]
    _, out, err = gamelobby("export", "all", "-o", "-")
    assert (numbers(out), "1 of cards, which may have secrets" in err) == ([2], True)
    assert "1 with secrets" in gamelobby("export", "all", "-o", "-", "--rules", SAMPLES)[2]


def test_a_duels_folder_is_exported_in_order_and_a_damaged_record_is_named(gamelobby, tmp_path):
    bots = "house:easy", "house:easy", "--game", "connect4"
    gamelobby("duel", *bots, "--games", 12, "--out", "duel")
    (tmp_path / "duel" / "notes.json").write_text('{"seed": 1}')
    (tmp_path / "duel" / "._game-1.json").write_bytes(b"\0\5\26\7")
    status, out, err = gamelobby("export", "duel", "duel", "-o", "-")
    assert (status, numbers(out), err) == (0, list(range(1, 13)), "")

    shutil.copy(RECORDS / "belot-1.json", tmp_path / "duel")
    (tmp_path / "duel" / "game-0.json").write_text(LINES[0][:99])
    status, _, err = gamelobby("export", "duel", "--game", "belot")
    assert (status, "game-0.json: it is not JSON" in err) == (1, True)
    assert len(numbers(gamelobby("export", "matches.jsonl", "-o", "-")[1])) == 1


def test_matches_of_chess_go_into_one_pgn(gamelobby, tmp_path):
    shutil.copy(RECORDS / "chess-1.json", "again.json")
    files = RECORDS / "chess-1.json", RECORDS / "pong-1.json", "again.json"
    _, out, err = gamelobby("export", *files, "-o", "all.pgn")
    assert (out, "1 where it is a match of pong" in err) == ("Wrote 2 matches to all.pgn.\n", True)
    with (tmp_path / "all.pgn").open() as file:
        read_game = pytest.importorskip("chess.pgn").read_game
        first, second = (list(read_game(file).mainline_moves()) for _ in range(2))
    assert len(first) == len(second) == len(json.loads(files[0].read_text())["moves"])


@pytest.mark.parametrize(
    ("name", "encoding", "between"),
    [
        ("a.jsonl", "utf-8", "\n"),
        ("a.txt", "utf-16", "\r\n"),
        ("a.json", "utf-8-sig", "\r\n\r\n\ufeff"),
        ("a.NDJSON", "utf-32", "\r"),
    ],
)
def test_lines_verify_however_they_were_saved(gamelobby, tmp_path, name, encoding, between):
    (tmp_path / name).write_bytes(between.join(LINES).encode(encoding))
    status, out, _ = gamelobby("verify", name)
    assert (status, f"in {len(LINES)} of {len(LINES)} records" in out) == (0, True)


def test_one_record_over_many_lines_verifies_under_any_name(gamelobby):
    shutil.copy(RECORDS / "pong-1.json", "a.jsonl")
    assert "Fingerprint" in gamelobby("verify", "a.jsonl")[1]


def test_each_bad_line_is_named_and_the_rest_are_checked(gamelobby, tmp_path):
    altered = LINES[0].replace('"ply": 2,', '"ply": 2, "late": true,')
    lines = [LINES[0].encode(), b"", altered.encode(), b"\xff{", b"[]", LINES[1].encode()]
    (tmp_path / "a.jsonl").write_bytes(b"\n".join(lines))
    status, out, err = gamelobby("verify", "a.jsonl")
    assert (status, "in 2 of 5 records" in out) == (1, True)
    assert [line.split(": ")[2:4] for line in err.splitlines()] == [
        ["line 3", "ply 2 was altered"],
        ["line 4", "it is not JSON"],
        ["line 5", "it is not a record from gamelobby export"],
    ]


def test_the_limit_is_on_each_line_and_an_empty_file_is_refused(gamelobby, tmp_path):
    file = tmp_path / "a.jsonl"
    file.write_text(f"{LINES[0]}{' ' * 600_000}\n" * 2)
    assert gamelobby("verify", file, "--max-mib", 1)[0] == 0
    file.write_text(f"{LINES[0]}\n{' ' * 1_100_000}")
    assert "line 2 is over 1 MiB" in gamelobby("verify", file, "--max-mib", 1)[2]
    file.write_text("\n")
    assert gamelobby("verify", file)[::2] == (1, f"gamelobby: {file}: it holds no record\n")
