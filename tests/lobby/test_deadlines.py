"""A game's own time limits, on Pong's live pace and on moves made at once."""

import pytest


@pytest.fixture
def live(lobby):
    return lobby.playing_pair("pong pace=live")


def moves(client):
    return [(moved["move"], moved.get("late", False)) for moved in client.received("moved")]


def test_a_turn_says_how_long_it_waits(lobby, live):
    ann, _ = live
    assert ann.last("turn")["deadline_ms"] == 2000
    lobby.wait(0.5)
    assert lobby.resume(ann).last("turn")["deadline_ms"] == 1500


def test_at_the_pace_of_turns_nothing_is_held_or_hurried(lobby):
    ann, bob = lobby.playing_pair("pong")
    assert "deadline_ms" not in ann.last("turn")
    lobby.wait(3600)
    ann.ok("move 96")
    assert moves(bob) == [("96", False)]


def test_an_early_move_is_held_unseen_until_the_ball_arrives(lobby, live):
    ann, bob = live
    before = bob.send("look", "moves 1")
    assert ann.ok("move 96")["message"] == "Your move waits for its time."
    assert ann.ok("move 96 ply=0")
    assert (ann.refused("move 104"), ann.refused("move 104 ply=0")) == ("not_your_turn", "stale")
    lobby.wait(1.99)
    assert (moves(bob), bob.send("look", "moves 1")) == ([], before)
    assert bob.types_after(lambda: lobby.wait(0.02)) == ["moved", "notice", "turn"]
    assert moves(ann) == [("96", False)]


def test_a_move_within_the_grace_counts_at_once(lobby, live):
    ann, bob = live
    lobby.wait(2.24)
    ann.ok("move 96")
    assert moves(bob) == [("96", False)]


def test_a_missing_move_leaves_the_paddle_where_it_was(lobby, live):
    ann, bob = live
    lobby.wait(2.26)
    assert moves(bob) == [("240", True)]
    assert ann.refused("move 96 ply=0") == ann.refused("move 240 ply=0") == "stale"


def test_a_match_that_nobody_plays_ends_and_leaves_no_timer(lobby, live):
    lobby.wait(3600)
    assert live[0].last("over")["reason"] == "rules"
    assert lobby.clock.getDelayedCalls() == []


def test_resigning_stops_the_ball(lobby, live):
    ann, bob = live
    ann.send("move 96", "resign")
    assert (moves(bob), lobby.clock.getDelayedCalls()) == ([], [])


def test_a_slow_disk_costs_no_flight_time(lobby, live):
    ann, bob = live
    ann.ok("move 96")
    lobby.stall_disk()
    lobby.wait(30)
    lobby.free_disk()
    lobby.wait(1.9)
    assert (moves(bob), bob.last("turn")["ply"]) == ([("96", False)], 1)


def test_after_a_restart_the_ball_waits_for_its_player(lobby, live):
    ann, bob = live
    lobby.restart(downtime=100)
    bob = lobby.resume(bob)
    lobby.wait(200)
    assert moves(bob) == []
    assert lobby.resume(ann).last("turn")["deadline_ms"] == 2000
    lobby.wait(2.3)
    assert moves(bob) == [("240", True)]


def test_the_ball_flies_on_once_the_grace_of_a_restart_is_over(lobby, live):
    lobby.restart()
    bob = lobby.resume(live[1])
    lobby.wait(302.3)
    assert moves(bob) == [("240", True)]


def test_a_held_move_survives_a_restart_without_its_sender(lobby, live):
    ann, bob = live
    ann.ok("move 96")
    lobby.restart()
    bob = lobby.resume(bob)
    lobby.wait(2)
    assert (moves(bob), bob.last("turn")["ply"]) == ([("96", False)], 1)


def test_a_house_bot_is_held_to_the_time_but_is_never_late(lobby):
    ann = lobby.login("ann")
    ann.send("play pong pace=live bot=easy", "move 240")
    lobby.wait(30)
    assert len(moves(ann)) == 1
    lobby.house_thinks()
    assert [late for _, late in moves(ann)] == [False, False]
    lobby.wait(2.3)
    lobby.house_thinks()
    assert len(moves(ann)) == 3
    lobby.wait(2)
    assert [late for _, late in moves(ann)] == [False, False, True, False]


def test_a_house_bots_flight_takes_no_longer_after_a_restart(lobby):
    ann = lobby.login("ann")
    ann.ok("play pong pace=live bot=easy")
    lobby.restart()
    ann = lobby.resume(ann)
    ann.ok("move 240")
    lobby.wait(3.5)
    lobby.house_thinks()
    lobby.wait(0.5)
    assert len(moves(ann)) == 2


def test_a_held_move_stops_its_clock(lobby):
    ann, bob = lobby.playing_pair("pong pace=live clock=10s+0s")
    lobby.wait(0.5)
    ann.ok("move 96")
    lobby.wait(1.5)
    assert bob.last("turn")["clock_ms"] == [9500, 10_000]


def test_each_of_two_seats_has_its_own_deadline(lobby):
    ann, bob = lobby.playing_pair("hurry")
    lobby.wait(1.5)
    assert (moves(bob), ann.refused("move heads")) == ([], "not_your_turn")
    bob.ok("move heads")
    assert moves(ann) == [("Tails", True), ("Heads", False)]


def test_two_early_moves_wait_for_the_later_exact_time_also_through_a_restart(lobby):
    ann, bob = lobby.playing_pair("hurry exact=yes")
    for client in (bob, ann):
        client.ok("move heads")
    lobby.restart()
    ann = lobby.resume(ann)
    lobby.wait(1.99)
    assert moves(ann) == []
    lobby.wait(0.02)
    assert [moved["seat"] for moved in ann.received("moved")] == [0, 1]


def test_a_person_is_told_of_the_time_and_of_a_move_made_for_them(lobby):
    ann = lobby.person("ann")
    assert "You have 2.0 s." in ann.type("play pong pace=live bot=easy").replace("\n", " ")
    lobby.wait(2.3)
    assert "You sent no move in time, which counts as 240." in ann.screen()
