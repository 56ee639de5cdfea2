"""`export`, and `verify` on records that were altered by a careless hand or a careful one."""

import json
import os
import shutil
from pathlib import Path
from random import Random

import pytest

from gamelobby.match.exports import FORMAT, as_text, sealed
from gamelobby.match.record_file import read
from gamelobby.match.verification import BadRecord, verify
from tests.daemons import SAMPLES, run
from tests.kit.make_records import RECORDS
from tests.store.make_fixture import FORMATS
from tests.world import GAMES, WIN_FOR_SEAT_0, alternate, play_at_random


@pytest.fixture
def record(lobby):
    """Pong, which has dice and notices."""
    ann, bob = lobby.seated_pair("pong")
    ann.ok("ready salt=pepper")
    bob.ok("ready")
    play_at_random((ann, bob), Random(0))
    return ann.ok("export")["record"]


def alter(document, path, value):
    *steps, last = (int(step) if step.lstrip("-").isdigit() else step for step in path.split("."))
    for step in steps:
        document = document[step]
    if value is ...:
        del document[last]
    else:
        document[last] = value


def complaint(document):
    with pytest.raises(BadRecord) as caught:
        verify(document, GAMES)
    return str(caught.value)


@pytest.mark.parametrize("game", ["belot", "connect4", "gomoku", "isles", "pong", "pennies"])
def test_a_record_of_each_game_verifies(lobby, game):
    pair = lobby.playing_pair(f"{game} clock=5+3")
    play_at_random(pair, Random(1), plies=200)
    pair[0].send("resign")
    record = verify(json.loads(as_text(pair[1].ok("export 1")["record"])), GAMES)
    assert len(record.moves) == len(pair[0].received("moved")) > 3


def test_take_backs_and_late_moves_verify(lobby):
    ann, bob = lobby.playing_pair()
    ann.send("move 4", "takeback")
    bob.ok("accept")
    alternate(ann, bob, WIN_FOR_SEAT_0)
    assert verify(ann.ok("export")["record"], GAMES).moves[1].undoes == (0,)
    cy, _ = lobby.playing_pair("hurry", names=("cy", "dee"))
    lobby.wait(10)
    assert [move.late for move in verify(cy.ok("export")["record"], GAMES).moves] == [True] * 4


@pytest.mark.parametrize(
    ("path", "value", "named"),
    [
        ("players.0", "eve", '"players" was altered'),
        ("options.target", 3, '"options" was altered'),
        ("seed", "00" * 32, '"seed" was altered'),
        ("salts", ["", ""], '"salts" was altered'),
        ("started_ms", ..., '"started_ms" was removed'),
        ("note", "fair", '"note" was added'),
        ("moves.5.move", "248", "ply 5 was altered"),
        ("moves.3.notices.0.text", "B cheats.", "ply 3 was altered"),
        ("moves.4", ..., "ply 4 was removed"),
        ("moves", 7, '"moves" was altered'),
        ("result.reason", "resigned", '"result" was altered'),
        ("checksums", ..., '"checksums" was altered or removed'),
        ("fingerprint", "0", '"fingerprint" was altered'),
    ],
)
def test_an_edit_is_named(record, path, value, named):
    alter(record, path, value)
    assert complaint(record).startswith(named)


def test_of_several_edits_the_first_is_named(record):
    for path, value in (("result.winner", None), ("moves.9.seat", 0), ("moves.2.move", "48")):
        alter(record, path, value)
    assert complaint(record) == "ply 2 was altered"


@pytest.mark.parametrize(
    ("path", "value", "named"),
    [
        ("seed", "00" * 32, "the seed was altered: its hash is not the commitment"),
        ("seed", "zz", "the seed was altered"),
        ("salts", ["", ""], "was altered: the replay differs in its notices"),
        ("players.0", "house:easy", "the salts were altered: a house bot gives none"),
        ("options.height", 1, "the options were altered: height must be"),
        ("moves.2.move", "7", 'ply 2 was altered: "7" was not legal'),
        ("moves.2.seat", 1, "ply 2 was altered: seat 1 was not to move"),
        ("moves.2.late", True, "ply 2 was altered: no deadline"),
        ("moves.1.notices.0.data.status", "INIT", "ply 1 was altered: the replay differs"),
        ("moves.4", ..., "ply 4 was altered or removed"),
        ("moves.-1", ..., "was removed: the match is not over without it"),
        ("moves.0", "oops", "its layout was altered"),
        ("result.winner", None, "the result was altered: the replay ends in a win"),
        ("result.scores", [7, 7], "the result was altered"),
        ("version", 2, "version 2 of pong is not installed"),
    ],
)
def test_a_forger_who_mends_the_checksums_is_caught_by_the_replay(record, path, value, named):
    alter(record, path, value)
    assert named in complaint(sealed(record))


def test_a_move_after_the_end_is_named(record):
    record["moves"].append({"ply": len(record["moves"]), "seat": 0, "move": "240"})
    assert complaint(record).endswith("was added")
    assert complaint(sealed(record)).endswith("the match was over before it")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_saving_a_record_again_alters_nothing(record, tmp_path, encoding):
    text = json.dumps(record, sort_keys=True, indent=4).replace(".0,", ",").replace("\n", "\r\n")
    (tmp_path / "r.json").write_text(text, encoding)
    assert verify(read(tmp_path / "r.json"), GAMES).match == 1


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not JSON"),
        (b"\xff\x00\x01", "not JSON"),
        (b"[" * 100_000, "not JSON"),
        (b"[]", "not a record"),
        (b'{"gamelobby_record": 99}', "upgrade gamelobby"),
        (b'{"seed": "a", "seed": "b"}', '"seed" was altered: it is given twice'),
    ],
    ids=["empty", "binary", "deep", "list", "newer", "twice"],
)
def test_what_is_no_record_is_refused_with_its_cause(tmp_path, content, cause):
    (tmp_path / "r.json").write_bytes(content)
    with pytest.raises(BadRecord, match=cause):
        read(tmp_path / "r.json")


def test_what_each_release_exported_still_verifies():
    documents = [read(file) for file in RECORDS.glob("*.json")]
    assert {document["gamelobby_record"] for document in documents} == set(range(1, FORMAT + 1))
    games = {verify(document, GAMES).game for document in documents}
    assert games == {
        "belot",
        "connect4",
        "gomoku",
        "isles",
        "pong",
        "chess",
        "go",
        "hex",
        "reversi",
    }


def test_a_live_match_is_not_exported_and_secrets_go_only_to_their_players(lobby):
    ann, bob = lobby.playing_pair("cards")
    outsider = lobby.register("root", operator=True)
    assert ann.refused("export") == outsider.refused("export 1") == "in_match"
    alternate(ann, bob, ["bury ace", "bury king"])
    for client in (ann, bob):
        client.ok("stand")
    assert outsider.refused("export 1") == "not_allowed"
    assert bob.ok("export 1")["record"]["moves"][0]["move"] == "bury ace"


def test_an_open_game_is_anyones_to_export_unless_it_was_private(lobby):
    alternate(*lobby.playing_pair(), WIN_FOR_SEAT_0)
    lobby.login("eve").send("play connect4 private=yes bot=easy", "resign")
    person = lobby.person("pat")
    assert verify(json.loads(person.type("export 1")), GAMES).players == ("ann", "bob")
    assert person.type("export 2") == person.type("export 3").replace("3", "2")


def test_the_commands_work_on_a_running_server_and_on_its_database(daemons, tmp_path):
    daemon = daemons.start()
    ann = daemon.connect("login ann", "play cards")
    bob = daemon.connect("login bob", "play cards")

    def gamelobby(*words, **options):
        done = run("gamelobby", *words, cwd=tmp_path, **options)
        return done.returncode, done.stdout + done.stderr

    assert gamelobby("export", 1) == (
        1,
        "gamelobby: Match 1 is still live, so its secrets are kept.\n",
    )
    for wire in (ann, bob):
        wire.ask("move bury ace")
    assert gamelobby("export", 1)[0] == 0
    assert "cannot be made: File exists" in gamelobby("export", 1)[1]
    assert "has no match 2" in gamelobby("export", 2)[1]

    assert "only its players" in gamelobby("export", 1, "--server", daemon.address)[1]
    ann.ask("play connect4 bot=easy")
    token = ann.replies[1]["token"]
    as_ann = os.environ | {"GAMELOBBY_TOKEN": token}
    _, fetched = gamelobby("export", 1, "--server", daemon.address, "-o", "-", env=as_ann)
    assert fetched == (tmp_path / "match-1.json").read_text()
    assert daemon.connect(f"resume {token}", "moves 2").replies[2]["result"] is None

    assert "name its file with --rules" in gamelobby("verify", "match-1.json")[1]
    status, report = gamelobby("verify", "match-1.json", "--rules", SAMPLES)
    assert (status, f"Dice sealed: {bob.next('start')['commitment']}" in report) == (0, True)
    (tmp_path / "edited.json").write_text(fetched.replace("bury ace", "bury king", 1))
    assert gamelobby("verify", "edited.json") == (1, "gamelobby: edited.json: ply 0 was altered\n")


def test_a_backup_in_an_old_format_is_exported_from_and_left_as_it_is(tmp_path):
    old = Path(shutil.copy(FORMATS / "1.db", tmp_path))
    done = run("gamelobby", "export", 1, "--db", old, "-o", "-")
    assert verify(json.loads(done.stdout), GAMES).players == ("won", "lost")
    assert old.read_bytes() == (FORMATS / "1.db").read_bytes()
    assert list(tmp_path.iterdir()) == [old]
