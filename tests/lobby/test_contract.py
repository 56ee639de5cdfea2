"""The lobby's side of the rules contract: failures, secrets, dice, and moves made at once."""

import pytest

from gamelobby.match import seeds
from tests.world import WIN_FOR_SEAT_0, alternate

FAULTS = ["play", "to_move", "legal", "no_moves", "outcome", "winner", "view", "json", "notice"]


@pytest.mark.parametrize("place", ["start", *FAULTS])
def test_an_exception_in_a_game_aborts_its_own_match_only(lobby, failures, place):
    cy, dee = lobby.playing_pair(names=("cy", "dee"))
    ann, bob = lobby.playing_pair(f"fragile fails={place}")
    assert len(ann.send("move go")) == 1
    (over,) = bob.received("over")
    assert (over["winner"], over["reason"]) == (None, "aborted")
    assert "Match 2 of fragile is aborted" in failures.pop()
    alternate(cy, dee, WIN_FOR_SEAT_0)
    assert dee.last("over")["winner"] == 0


def test_no_typo_can_void_a_match(lobby, failures):
    ann, _ = lobby.playing_pair("fragile fails=explain")
    assert ann.refused("move oops") == "illegal"
    assert "could not explain" in failures.pop()
    assert ann.ok("move go")


def test_a_board_that_cannot_be_drawn_costs_only_the_picture(lobby, failures):
    ann = lobby.person("ann")
    ann.type("play fragile fails=board bot=easy")
    assert "cannot be drawn" in ann.type("go")
    assert "could not draw" in failures.pop()
    lobby.house_thinks()
    assert "You win" in ann.type("go")


def test_each_viewer_gets_their_own_spelling_notices_and_view(lobby):
    ann, bob = lobby.playing_pair("cards")
    watcher = lobby.login("wes")
    watcher.ok("watch 1")
    assert bob.types_after(lambda: ann.ok("move BURY   ace")) == ["moved", "notice", "turn"]
    card = ann.last("notice")["data"]["card"]
    assert (ann.last("moved")["move"], ann.ok("look")["view"]) == ("bury ace", {"card": card})
    assert ann.ok("moves 1")["moves"][0]["notices"][0]["data"] == {"card": card}
    assert bob.last("moved")["move"] == watcher.last("moved")["move"] == "bury ?"


def test_what_is_hidden_changes_no_byte_for_the_opponent_or_a_watcher(make_lobby, monkeypatch):
    heard, cards = [], set()
    for seed, move in ((1, "bury ace"), (2, "bury king")):
        lobby = make_lobby()
        ann, bob = lobby.seated_pair("cards")
        watcher, person = lobby.login("wes"), lobby.person("pat")
        monkeypatch.setattr(seeds, "dice_key", lambda *_, seed=seed: bytes([seed]))
        watcher.send("views on", "watch 1")
        bob.ok("ready")
        ann.send("ready", f"move {move}")
        cards.add(ann.last("notice")["data"]["card"])
        person.type("watch 1")
        lobby.restart()
        viewers = [bob, watcher, person, lobby.resume(bob), lobby.resume(watcher)]
        for viewer in viewers[3:]:
            viewer.send("#1 look", "moves 1", "move bury ace ply=0 match=1", "move bury queen")
        heard.append([viewer.transport.value() for viewer in viewers])
    assert len(cards) == 2
    assert heard[0] == heard[1]


def test_a_games_reason_reaches_the_asker_also_out_of_turn(lobby):
    refusals = [each.error("move bury queen") for each in lobby.playing_pair("cards")]
    assert [(r["code"], r["reason"]) for r in refusals] == [("illegal", 1), ("not_your_turn", 1)]


def test_a_replay_draws_the_same_dice(lobby):
    ann, _ = lobby.playing_pair("cards")
    ann.ok("move bury ace")
    view = ann.ok("look")["view"]
    lobby.restart()
    assert lobby.resume(ann).last("start")["view"] == view


def test_the_earlier_of_two_moves_at_once_is_stored_hidden_and_applied_in_seat_order(lobby):
    ann, bob = lobby.playing_pair("pennies")
    assert (ann.last("turn")["ply"], bob.last("turn")["ply"]) == (0, 1)
    before = ann.send("look", "moves 1")
    assert ann.types_after(lambda: bob.ok("move tails ply=1")) == []
    assert ann.send("look", "moves 1") == before
    assert bob.ok("move tails ply=1")
    assert (bob.refused("move heads"), bob.refused("move heads ply=1")) == (
        "not_your_turn",
        "stale",
    )
    lobby.restart()
    ann, bob = lobby.resume(ann), lobby.resume(bob)
    assert not bob.received("turn")
    ann.ok("move heads")
    assert [(m["ply"], m["move"]) for m in bob.received("moved")] == [(0, "Heads"), (1, "Tails")]
    assert (ann.last("turn")["ply"], bob.last("turn")["ply"]) == (2, 3)


@pytest.mark.parametrize(("game", "moves"), [("pennies", ["heads"] * 2), ("cards", ["bury ace"])])
def test_a_game_with_no_bot_of_its_own_gets_the_generic_one(lobby, game, moves):
    ann = lobby.login("ann")
    ann.ok(f"play {game} bot=easy")
    for move in moves:
        lobby.house_thinks()
        ann.ok(f"move {move}")
    lobby.house_thinks()
    assert ann.last("over")["reason"] == "rules"
