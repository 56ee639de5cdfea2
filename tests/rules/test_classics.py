"""Built-in games whose names a user's own game may have had first."""

import pytest

from gamelobby.catalog import sources
from gamelobby.catalog.discovery import LoadError, discover
from gamelobby.catalog.finding import find_game
from gamelobby.kit.scaffold import write_new_game


@pytest.mark.parametrize("name", ["chess", "go", "hex", "reversi", "othello"])
def test_a_users_own_game_of_such_a_name_wins(name, tmp_path, monkeypatch, make_lobby):
    monkeypatch.chdir(tmp_path)
    games = discover([write_new_game(name)]).games
    assert games.versions(name) == (1,)
    ann, _ = make_lobby(games=games).playing_pair(name)
    assert ann.last("start")["view"]["rows"] == ["..."] * 3


def test_reversi_is_found_as_othello_but_listed_and_stored_as_itself(make_lobby):
    ann, _ = make_lobby(games=discover().games).playing_pair("Othello")
    assert ann.last("start")["game"] == find_game("othello").name == "reversi"
    assert ann.ok("help othello") == ann.ok("help reversi")
    assert "othello" not in [game["name"] for game in ann.ok("games")["games"]]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("ches", "chess"), ("otello", "othello"), ("checkers", "openspiel:checkers")],
)
def test_a_wrong_name_suggests_the_nearest(make_lobby, typed, meant):
    pytest.importorskip("pyspiel")
    ann = make_lobby(games=discover().games).login("ann")
    assert f"Did you mean {meant}?" in ann.error(f"play {typed}")["message"]
    with pytest.raises(LoadError, match=f"Did you mean {meant}"):
        find_game(typed)


def test_without_its_extra_chess_says_what_to_install(make_lobby, monkeypatch):
    monkeypatch.setattr(sources, "is_installed", lambda module: False)
    catalog = discover()
    ann = make_lobby(games=catalog.games).login("ann")
    assert (catalog.problems, "chess" in catalog.games) == ([], False)
    for line in ("play chess", "help chess"):
        assert "pip install '.[chess]'" in ann.error(line)["message"]
