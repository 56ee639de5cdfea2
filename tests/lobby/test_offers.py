import pytest

from tests.world import alternate


def test_two_draw_offers_agree(lobby):
    ann, bob = lobby.playing_pair()
    ann.ok("draw")
    assert (bob.last("offer")["kind"], bob.last("offer")["seat"]) == ("draw", 0)
    assert ann.refused("accept") == "no_offer"
    bob.ok("draw")
    assert ann.last("over")["reason"] == "agreed"


def test_a_draw_offer_stands_until_the_opponent_moves(lobby):
    ann, bob = lobby.playing_pair()
    ann.send("draw", "move 4")
    assert ann.refused("draw") == "too_soon"
    bob.ok("move 4")
    assert bob.refused("accept") == "no_offer"


def test_a_declined_offer_cannot_be_repeated_before_the_next_move(lobby):
    ann, bob = lobby.playing_pair()
    ann.ok("draw")
    bob.ok("decline")
    assert ann.last("offer")["status"] == "declined"
    assert ann.refused("draw") == "too_soon"
    ann.ok("move 4")
    assert ann.ok("draw")


def test_a_take_back_is_a_new_ply_that_undoes_the_move_and_its_reply(lobby):
    ann, bob = lobby.playing_pair()
    alternate(ann, bob, "12")
    position = ann.ok("look")["view"]
    alternate(ann, bob, "34")
    ann.ok("takeback")
    assert ann.ok("look")["view"] != position
    bob.ok("accept")
    moved, turn = ann.lines[-2:]
    assert (moved["ply"], moved["move"], moved["undoes"]) == (4, None, [2, 3])
    assert (turn["ply"], turn["view"]) == (5, position)
    assert [m["move"] for m in ann.ok("moves 1")["moves"]] == ["1", "2", "3", "4", None]


def test_take_backs_stack_and_survive_a_restart(lobby):
    ann, bob = lobby.playing_pair()
    alternate(ann, bob, "123")
    for asker, other in ((ann, bob), (bob, ann)):
        asker.ok("takeback")
        other.ok("accept")
    assert [m["undoes"] for m in ann.received("moved")[3:]] == [[2], [1]]
    lobby.restart()
    turn = lobby.resume(bob).last("turn")
    assert (turn["ply"], turn["view"]["board"][5]) == (5, "X......")


def test_a_request_to_take_back_lapses_at_the_next_move(lobby):
    ann, bob = lobby.playing_pair()
    ann.send("move 1", "takeback")
    bob.ok("move 2")
    assert bob.refused("accept") == "no_offer"


def test_there_must_be_a_move_to_take_back(lobby):
    ann, bob = lobby.playing_pair()
    ann.ok("move 1")
    assert bob.refused("takeback") == "not_allowed"


@pytest.mark.parametrize(("game", "move"), [("cards", "bury ace"), ("pennies", "heads")])
def test_a_game_with_something_hidden_has_no_take_backs(lobby, game, move):
    ann, _ = lobby.playing_pair(game)
    ann.ok(f"move {move}")
    assert "can reveal something" in ann.error("takeback")["message"]


def test_an_answer_in_a_match_never_accepts_a_challenge_unnamed(lobby):
    ann, _ = lobby.playing_pair()
    lobby.login("cy").ok("challenge ann gomoku")
    assert "accept cy" in ann.error("accept")["message"]


def test_a_house_bot_declines_a_draw(lobby):
    ann = lobby.login("ann")
    ann.send("play connect4 bot=easy", "draw")
    assert [offer["status"] for offer in ann.received("offer")] == ["offered", "declined"]
