"""The JSON routes and the page's files."""

import json
import re
from random import Random

import pytest

from gamelobby.common.archives import zipped
from gamelobby.web.files import STATIC
from tests.daemons import run
from tests.world import GAMES, WIN_FOR_SEAT_0, alternate, play_at_random


def get(lobby, path, token=None):
    status, body = lobby.get(f"/api/{path}", token)
    return json.loads(body) if status == 200 else (status, json.loads(body)["code"])


def test_a_match_is_read_from_an_index_live_and_after_its_table_has_gone(lobby):
    ann, bob = lobby.playing_pair()
    alternate(ann, bob, WIN_FOR_SEAT_0[:-1])
    live = get(lobby, "matches/1?from=4")
    assert ([entry["ply"] for entry in live["moves"]], live["result"]) == ([4, 5], None)
    assert get(lobby, "matches/1?from=6")["moves"] == []
    assert get(lobby, "matches/1/positions") == (409, "in_match")
    ann.send("move 1", "quit")
    over = bob.ok("moves 1")
    bob.ok("quit")
    assert get(lobby, "matches/1") == over


def test_positions_are_what_a_watcher_was_shown_or_with_a_token_its_seat(lobby):
    ann, bob = lobby.seated_pair("belot target=1")
    watcher = lobby.login("wes")
    for client in (watcher, ann):
        client.send("views on", "watch 1", "ready")
    bob.ok("ready")
    play_at_random((ann, bob), Random(0))
    for client, token in ((watcher, None), (ann, ann.token)):
        positions = get(lobby, "matches/1/positions", token)["positions"]
        shown = client.received("start", "moved")
        assert [each["view"] for each in positions] == [event["view"] for event in shown]
    assert not ann.closed


def test_positions_follow_take_backs_and_moves_made_at_once(lobby):
    ann, bob = lobby.playing_pair()
    ann.send("move 4", "takeback")
    bob.send("accept", "resign")
    first, _, third = get(lobby, "matches/1/positions")["positions"]
    assert (first["view"], third["ply"]) == (third["view"], 2)
    alternate(*lobby.playing_pair("pennies", ("cy", "dee")), ["heads"] * 4)
    positions = get(lobby, "matches/2/positions")["positions"]
    assert [(each["ply"], each["board"].count("Heads")) for each in positions] == [
        (0, 0),
        (2, 2),
        (4, 4),
    ]
    del lobby.games["pennies"]
    assert get(lobby, "matches/2/positions") == (410, "game_failed")


@pytest.mark.parametrize("route", ["matches/{}", "matches/{}/positions"])
def test_a_private_match_looks_nonexistent_to_all_but_its_players(lobby, route):
    ann, outsider = lobby.login("ann"), lobby.register("root", operator=True)
    ann.ok("play connect4 private=yes bot=easy")
    for command in ("ping", "resign", "stand"):
        ann.ok(command)
        for token in (None, outsider.token):
            real, unreal = (lobby.get(f"/api/{route.format(n)}", token) for n in (1, 2))
            assert real == (404, unreal[1].replace(b"2", b"1"))
    assert lobby.get(f"/api/{route.format(1)}", ann.token)[0] == 200


def test_a_key_lets_a_friend_into_a_private_table_also_after_a_restart(lobby):
    ann = lobby.login("ann")
    ann.ok("create connect4 private=yes")
    key = ann.ok("link")["key"]
    lobby.restart()
    bob = lobby.login("bob")
    wrong, absent = bob.error("unlock 1 0000-0000-0000"), bob.error(f"unlock 2 {key}")
    assert wrong["message"] == absent["message"].replace("2", "1")
    bob.ok(f"unlock 1 {key.upper()}")
    assert bob.ok("sit 1")["seat"] == 1


def test_ratings_and_standings_are_those_of_the_lobby(lobby):
    root, bob = lobby.register("root", operator=True), lobby.register("Zoë")
    root.send("organise round-robin pong games=1 rated=yes", "enter 1", "enrol 1 zoë")
    root.ok("tournament 1 start")
    assert get(lobby, "tournaments/1/crosstable")["live"][0]["players"] == ["root", "Zoë"]
    bob.ok("resign")
    for path, command in {
        "leaderboards/pong": "leaderboard pong",
        "leaderboards/pong?page=2": "leaderboard pong page=2",
        "players/Zo%C3%AB": "ratings zoë",
        "players/root/history/pong": "history pong",
        "players/root/versus/zo%C3%AB": "versus zoë",
        "tournaments": "tournaments",
        "tournaments/1/standings": "standings 1",
        "tournaments/1/results": "results 1",
    }.items():
        assert get(lobby, path) == root.ok(command)
    assert get(lobby, "tournaments/1/crosstable")["points"] == [[None, 1], [0, None]]


def test_a_bot_is_watched_through_its_token_and_stays_connected(lobby):
    ann = lobby.register("ann")
    token = ann.ok("token mybot")["token"]
    ann.ok("play belot bot=easy")
    (table,) = get(lobby, "me", token)["tables"]
    assert (table["view"], ann.closed) == (ann.ok("look")["view"], False)
    assert get(lobby, "me") == (401, "login_required")


@pytest.mark.parametrize("guard", [{"join_password": "words"}, {"no_guests": True}])
def test_a_server_that_keeps_strangers_out_does_so_here_too(make_lobby, guard):
    lobby = make_lobby(**guard)
    ann = lobby.connect()
    token = ann.send("knock words", "register ann secret")[-1]["token"]
    assert get(lobby, "tournaments") == (401, "login_required")
    assert get(lobby, "tournaments", "words") == (401, "bad_credentials")
    assert get(lobby, "tournaments", token)["tournaments"] == []
    assert get(lobby, "server")["guests"] is ("no_guests" not in guard)


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("matches/x", 400),
        (f"matches/{10**30}", 400),
        ("matches/1?from=-1", 400),
        ("matches/1?from=%ff", 400),
        ("leaderboards/pong?page=0", 400),
        ("players/%ff%00", 404),
        ("players/", 404),
        ("players/a/versus/", 404),
        ("tournaments/1/standings", 404),
        ("tournaments/1/enter", 404),
        ("", 404),
    ],
)
def test_a_bad_request_gets_a_json_error(lobby, path, status):
    assert get(lobby, path)[0] == status


def test_nobody_reads_a_move_that_is_not_on_disk(lobby):
    ann, _ = lobby.playing_pair()
    lobby.stall_disk()
    ann.send("move 4")
    assert (lobby.get("/api/matches/1"), lobby.get("/healthz")[0]) == ((None, b""), 200)
    lobby.free_disk()


def test_only_listed_files_are_served(lobby):
    for path in ("/static/app.js", "/games/pong/board.js"):
        assert lobby.get(path)[0] == 200
    for path in (
        "/static/../site.py",
        "/static/%2e%2e%2fsite.py",
        "/static/",
        "/games/pong/game.py",
        "/games/cards/board.js",
        "/games/%ff/x.js",
    ):
        assert lobby.get(path)[0] == 404


@pytest.mark.parametrize("path", ["/", "/static/icon.svg", "/api/server", "/nowhere"])
def test_every_answer_has_the_strict_policy(lobby, path):
    channel, transport = lobby.browse()
    channel.dataReceived(f"GET {path} HTTP/1.0\r\n\r\n".encode())
    policy = re.search(rb"(?i)content-security-policy: (.*)", transport.value())[1]
    assert policy.startswith(b"default-src 'none';")
    assert b"unsafe" not in policy and b"*" not in policy


def test_no_file_names_another_host():
    folders = [STATIC, *filter(None, (game.browser_files for game in GAMES.values()))]
    texts = [file.read_text() for folder in folders for file in folder.rglob("*.*")]
    assert len(folders) == 10
    assert {url for text in texts for url in re.findall(r"https?://[\w./]+", text)} == {
        "http://www.w3.org/2000/svg"
    }


@pytest.mark.parametrize("language", ["python", "java", "cpp"])
def test_a_starter_is_a_zip_of_the_folder_that_the_command_writes(lobby, tmp_path, language):
    run("gamelobby", "starter", language, cwd=tmp_path)
    written = {f"{language}-bot/{each.name}": each.read_bytes() for each in tmp_path.glob("*/*")}
    assert lobby.get(f"/starters/{language}-bot.zip") == (200, zipped(written))
    assert lobby.get(f"/starters/{language}-bot.zip/more")[0] == 404
