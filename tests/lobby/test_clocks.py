import sqlite3

import pytest

from tests.world import alternate


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("5+3", "5m+3s"),
        ("300s+3000ms", "5m+3s"),
        ("5M", "5m+0s"),
        ("1m30s+0.5", "90s+500ms"),
        ("2s/move", "2s/move"),
        ("0.5/move", "500ms/move"),
        ("OFF", "off"),
    ],
)
def test_a_clock_has_one_canonical_spelling(lobby, typed, meant):
    ann, _ = lobby.playing_pair(f"connect4 clock={typed}")
    assert ann.last("start")["options"]["clock"] == meant


@pytest.mark.parametrize("typed", ["0", "5+", "+3", "fast", "1..2", "-1s/move", "99999d", "nan"])
def test_a_bad_clock_is_explained(lobby, typed):
    assert "like 5m+3s" in lobby.login("ann").error(f"play connect4 clock={typed}")["message"]


def test_each_turn_carries_the_time_left_and_a_move_earns_its_increment(lobby):
    ann, bob = lobby.playing_pair("connect4 clock=1m+3s")
    assert ann.last("turn")["clock_ms"] == [60_000, 60_000]
    lobby.wait(10)
    assert bob.ok("look")["clock_ms"] == [50_000, 60_000]
    ann.ok("move 4")
    assert bob.last("turn")["clock_ms"] == [53_000, 60_000]


def test_time_for_each_move_is_not_saved_up(lobby):
    ann, bob = lobby.playing_pair("connect4 clock=2s/move")
    lobby.wait(1.5)
    ann.ok("move 4")
    bob.ok("move 4")
    assert ann.last("turn")["clock_ms"] == [2000, 2000]


@pytest.mark.parametrize(("clock", "after"), [("10s+5s", 12_000), ("10s/move", 10_000)])
def test_time_renews_only_when_the_seat_to_move_changes(lobby, clock, after):
    ann, bob = lobby.playing_pair(f"gomoku swap2=yes clock={clock}")
    for point in ("h8", "h9", "i9"):
        lobby.wait(1)
        ann.ok(f"move {point}")
    assert [turn["clock_ms"][0] for turn in ann.received("turn")] == [10_000, 9000, 8000]
    assert bob.last("turn")["clock_ms"][0] == after


def test_a_silent_player_loses_on_time_with_no_traffic_at_all(lobby):
    _, bob = lobby.playing_pair("connect4 clock=2s/move")
    lobby.wait(2.24)
    assert not bob.received("over")
    lobby.wait(0.03)
    (over,) = bob.received("over")
    assert (over["winner"], over["reason"]) == (1, "timeout")
    assert lobby.clock.getDelayedCalls() == []


def test_a_small_grace_covers_lag(lobby):
    ann, bob = lobby.playing_pair("connect4 clock=2s+1s")
    lobby.wait(2.2)
    ann.ok("move 4")
    assert bob.last("turn")["clock_ms"] == [800, 2000]


def test_the_grace_is_not_given_again_for_each_move(lobby):
    ann, bob = lobby.playing_pair("connect4 clock=1s")
    lobby.wait(1.2)
    alternate(ann, bob, "44")
    lobby.wait(0.1)
    assert bob.last("over")["reason"] == "timeout"


@pytest.mark.parametrize(
    ("clock", "after"), [("10s/move", [10_000] * 2), ("10s+5s", [10_000, 1000])]
)
def test_a_take_back_renews_a_moves_time_and_takes_increments_back(lobby, clock, after):
    ann, bob = lobby.playing_pair(f"connect4 clock={clock}")
    ann.send("move 4", "takeback")
    lobby.wait(9)
    bob.ok("accept")
    assert ann.last("turn")["clock_ms"] == after


def test_a_jump_of_the_systems_time_costs_nobody_anything(lobby):
    ann, bob = lobby.playing_pair("connect4 clock=10s")
    bob.drop()
    frozen = lobby.clock.seconds()
    lobby.hub._monotonic = lambda: frozen
    lobby.clock.advance(3600)
    assert ann.refused("claim") == "too_soon"
    assert ann.ok("move 4")


def test_neither_a_disconnect_nor_a_resume_nor_a_bad_move_stops_the_clock(lobby):
    ann, bob = lobby.playing_pair("connect4 clock=10s+5s")
    ann.send("move 9")
    ann.drop()
    lobby.wait(6)
    assert lobby.resume(ann).last("turn")["clock_ms"] == [4000, 10_000]
    lobby.wait(5)
    assert bob.last("over")["reason"] == "timeout"


def test_a_take_back_refunds_nothing(lobby):
    ann, bob = lobby.playing_pair("connect4 clock=1m")
    lobby.wait(10)
    ann.send("move 4", "takeback")
    lobby.wait(5)
    bob.ok("accept")
    assert ann.last("turn")["clock_ms"] == [50_000, 55_000]
    lobby.wait(51)
    assert ann.last("over")["winner"] == 1


def test_when_both_move_at_once_each_clock_stops_at_its_own_move(lobby):
    ann, bob = lobby.playing_pair("pennies clock=10s+1s")
    lobby.wait(2)
    bob.ok("move heads")
    lobby.wait(5)
    ann.ok("move heads")
    assert ann.last("turn")["clock_ms"] == [4000, 9000]


def test_two_flags_at_once_are_a_draw(lobby):
    ann, _ = lobby.playing_pair("pennies clock=1s/move")
    lobby.wait(2)
    assert [(over["winner"], over["reason"]) for over in ann.received("over")] == [
        (None, "timeout")
    ]


def test_a_house_bot_is_not_charged_for_its_wait(lobby):
    ann = lobby.login("ann")
    ann.send("play connect4 bot=easy clock=1s/move", "move 4")
    lobby.wait(30)
    lobby.house_thinks()
    assert ann.last("turn")["clock_ms"] == [1000, 1000]


def test_a_clock_starts_only_when_its_turn_leaves_the_gate(lobby):
    ann, bob = lobby.playing_pair("connect4 clock=1s+0s")
    lobby.stall_disk()
    ann.send("move 4")
    lobby.wait(0.09)
    lobby.free_disk()
    assert bob.ok("look")["clock_ms"] == [1000, 1000]


def test_a_failing_disk_costs_nobody_their_match(lobby):
    ann, _ = lobby.playing_pair("connect4 clock=2s/move")
    commit = lobby.store.commit

    def full(records):
        raise sqlite3.OperationalError("database or disk is full")

    lobby.store.commit = full
    lobby.connect().send("login cy")
    lobby.wait(600)
    lobby.store.commit = commit
    lobby.wait(2)
    assert ann.ok("move 4")


def test_downtime_is_charged_to_nobody(lobby):
    ann, bob = lobby.playing_pair("connect4 clock=20s+1s")
    lobby.wait(5)
    ann.ok("move 4")
    lobby.wait(5)
    lobby.restart(downtime=3600)
    lobby.wait(100)
    bob = lobby.resume(bob)
    assert bob.last("turn")["clock_ms"] == [16_000, 20_000]
    bob.ok("move 4")
    lobby.wait(100)
    assert lobby.resume(ann).last("turn")["clock_ms"] == [16_000, 21_000]
    lobby.wait(17)
    assert bob.last("over")["reason"] == "timeout"


def test_a_clock_runs_again_when_the_grace_after_a_restart_ends(lobby):
    _, bob = lobby.playing_pair("connect4 clock=20s")
    lobby.restart()
    bob = lobby.resume(bob)
    lobby.wait(319)
    assert not bob.received("over")
    lobby.wait(2)
    assert bob.last("over")["reason"] == "timeout"


def test_a_person_sees_the_clocks(lobby):
    ann = lobby.person("ann")
    assert "Time: ann 1:05, house:easy 1:05" in ann.type("play connect4 bot=easy clock=65s")
    lobby.wait(60.5)
    assert "Time: ann 4.5 s, house:easy 1:05" in ann.type("look")
    lobby.wait(5)
    assert "house:easy wins: you ran out of time." in ann.screen()
