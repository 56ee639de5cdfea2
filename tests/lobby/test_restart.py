import pytest

from tests.samples import Fragile
from tests.world import WIN_FOR_SEAT_0, alternate


def test_a_match_goes_on_after_a_restart(lobby):
    ann, bob = lobby.playing_pair()
    alternate(ann, bob, WIN_FOR_SEAT_0[:4])
    turn = ann.last("turn")
    lobby.restart(downtime=86_400)
    ann, bob = lobby.resume(ann), lobby.resume(bob)
    assert ann.last("turn") == turn
    alternate(ann, bob, WIN_FOR_SEAT_0[4:])
    assert bob.last("over")["winner"] == 0


def test_a_finished_match_leaves_memory_when_its_table_moves_on(lobby):
    ann, bob = lobby.playing_pair()
    for _ in range(50):
        ann.send("resign", "ready")
        bob.ok("ready")
    assert list(lobby.state.tables.of_match) == list(lobby.store.snapshot().matches) == [51]


def test_after_a_restart_everyone_has_five_minutes(lobby):
    ann, _ = lobby.playing_pair()
    lobby.restart()
    ann = lobby.resume(ann)
    lobby.wait(299)
    assert ann.refused("claim") == "too_soon"
    lobby.wait(1)
    assert ann.ok("claim")


def test_a_guest_with_no_seat_can_resume_for_a_while_but_yields_the_name(lobby):
    ann, bob, cy = map(lobby.login, ("ann", "bob", "cy"))
    lobby.restart()
    assert lobby.resume(ann).entered["name"] == "ann"
    assert lobby.login("bob").token != bob.token
    lobby.wait(300)
    for lapsed in (bob, cy):
        assert lobby.connect().refused(f"resume {lapsed.token}") == "bad_credentials"


def test_invitations_ignoring_and_swapped_seats_are_kept(lobby):
    ann, bob, guest = map(lobby.login, ("ann", "bob", "cy"))
    ann.send("create gomoku size=9 private=yes", "invite bob", "invite cy", "ignore cy", "ready")
    bob.send("sit 1", "ready", "resign", "ready")
    ann.ok("ready")
    lobby.restart()
    ann, guest = lobby.resume(ann), lobby.resume(guest)
    assert guest.ok("tables")["tables"][0]["players"] == ["bob", "ann"]
    assert lobby.login("spy").ok("tables")["tables"] == []
    assert ann.types_after(lambda: guest.ok("shout hi")) == []


def test_a_house_bot_that_was_thinking_moves_after_a_restart(lobby):
    ann = lobby.login("ann")
    ann.send("play connect4 bot=easy", "move 4")
    lobby.restart()
    ann = lobby.resume(ann)
    lobby.house_thinks()
    assert ann.last("turn")["ply"] == 2


def test_a_match_whose_game_is_gone_is_aborted_and_its_record_kept(lobby, failures):
    ann, _ = lobby.playing_pair("fragile fails=never")
    ann.ok("move go")
    del lobby.games["fragile"]
    lobby.restart()
    ann = lobby.resume(ann)
    assert ann.last("over")["reason"] == "aborted"
    assert "version 1 of fragile is not installed" in failures.pop()
    assert [entry["move"] for entry in ann.ok("moves 1")["moves"]] == ["go"]
    assert ann.refused("ready") == "bad_argument"


def test_a_match_is_not_replayed_by_another_version_of_its_rules(lobby, failures):
    ann, _ = lobby.playing_pair("fragile fails=never")
    lobby.games["fragile"] = type("Newer", (Fragile,), {"version": 2})()
    lobby.restart()
    assert lobby.resume(ann).last("over")["reason"] == "aborted"
    assert failures.pop()


@pytest.mark.parametrize("enter", ["login", "register"])
@pytest.mark.parametrize("commands", [["play connect4"], ["play connect4 bot=easy", "sit 1"]])
def test_the_default_table_is_kept(lobby, enter, commands):
    ann = getattr(lobby, enter)("ann")
    ann.send("play connect4 bot=easy", *commands)
    lobby.login("bob").ok("play connect4")
    lobby.restart()
    ann = lobby.resume(ann)
    ann.ok("move 4")
    assert (len(ann.entered["tables"]), ann.last("moved")["table"]) == (2, 1)


def test_one_start_without_a_game_does_not_end_its_house_matches(lobby):
    ann = lobby.login("ann")
    ann.send("play fragile fails=never bot=easy", "move go")
    fragile = lobby.games.pop("fragile")
    lobby.restart()
    lobby.games["fragile"] = fragile
    lobby.restart()
    lobby.house_thinks()
    assert lobby.resume(ann).last("turn")["ply"] == 2


@pytest.mark.parametrize("way", ["tournament", "queue"])
def test_a_result_is_told_after_a_kill_however_soon_the_next_match_began(lobby, way):
    ann, bob = lobby.register("ann", operator=True), lobby.register("bob")
    if way == "tournament":
        ann.send("organise round-robin connect4", "enter 1", "enrol 1 bob", "tournament 1 start")
    else:
        ann.send("play connect4", "play gomoku")
        bob.ok("play connect4")
    lobby.stall_disk()
    bob.send("ignore eve")  # What follows waits behind this commit, and shares the next.
    bob.send("resign", *["play gomoku"] * (way == "queue"))
    lobby.stalled.pop().callback(None)
    lobby.wait(0)
    lobby.hub.gate._release = lambda outbox: None  # The kill comes after the commit.
    lobby.stalled.pop().callback(None)
    assert ann.received("over") == []
    lobby.restart()
    assert lobby.resume(ann).last("over")["match"] == 1
