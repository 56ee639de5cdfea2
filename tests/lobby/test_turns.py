import pytest

from tests.world import WIN_FOR_SEAT_0, alternate


def test_the_reply_comes_first_then_moved_then_turn(lobby):
    ann, bob = lobby.playing_pair()
    assert ann.types_after(lambda: ann.ok("move 4")) == ["ok", "moved"]
    assert bob.lines[-2] == {
        "type": "moved",
        "table": 1,
        "match": 1,
        "ply": 0,
        "seat": 0,
        "move": "4",
    }
    assert bob.lines[-1].keys() == {"type", "table", "match", "ply", "legal", "view", "clock_ms"}


def test_moved_carries_a_view_for_a_connection_that_asks(lobby):
    ann, bob = lobby.playing_pair()
    bob.ok("views on")
    ann.ok("move 4")
    assert "view" not in ann.last("moved")
    assert bob.last("moved")["view"] == bob.ok("look")["view"]


def test_there_is_one_turn_for_each_ply_whatever_else_is_said(lobby):
    ann, bob = lobby.playing_pair()
    ann.send("draw", 'say {"type":"turn"}', "look", "move 9")
    bob.send("decline", "move 4")
    alternate(ann, bob, "12")
    ann.ok("takeback")
    bob.ok("accept")
    assert sorted(turn["ply"] for each in (ann, bob) for turn in each.received("turn")) == [
        0,
        1,
        2,
        3,
    ]


def abandon(lobby, ann, bob):
    ann.drop()
    lobby.wait(60)
    bob.ok("claim")


ENDINGS = {
    "win": (lambda lobby, ann, bob: alternate(ann, bob, WIN_FOR_SEAT_0), 0, "rules"),
    "resign": (lambda lobby, ann, bob: bob.ok("resign"), 0, "resigned"),
    "quit": (lambda lobby, ann, bob: ann.ok("quit"), 1, "resigned"),
    "draw": (lambda lobby, ann, bob: (ann.ok("draw"), bob.ok("accept")), None, "agreed"),
    "absence": (abandon, 1, "abandoned"),
    "too long": (lambda lobby, ann, bob: alternate(ann, bob, "12345671"), None, "aborted"),
}


@pytest.mark.parametrize("kind", ENDINGS)
def test_every_ending_gives_one_over_and_no_turn_after_it(make_lobby, kind):
    lobby = make_lobby(max_plies=8)
    ann, bob = lobby.playing_pair()
    finish, winner, reason = ENDINGS[kind]
    finish(lobby, ann, bob)
    assert {bob.refused(command) for command in ("move 1", "resign", "draw")} == {"no_match"}
    lobby.wait(1000)
    (over,) = bob.received("over")
    assert (over["winner"], over["reason"]) == (winner, reason)
    assert bob.received("turn", "over")[-1] == over


@pytest.mark.parametrize(
    ("mover", "command", "code"),
    [
        (0, "move 8", "illegal"),
        (0, "move 4 4", "illegal"),
        (1, "move 4", "not_your_turn"),
        (0, "4", "unknown_command"),
        (0, "move", "bad_argument"),
        (0, "move 4 ply=-1", "bad_argument"),
        (0, f"move 4 match={10**30}", "bad_argument"),
        (0, "move 4 ply=1", "stale"),
        (0, "move 4 match=9", "stale"),
        (0, "#2 move 4", "no_such_table"),
        (0, "#x move 4", "bad_argument"),
        (0, "resign now", "bad_argument"),
    ],
)
def test_a_bad_move_reaches_only_its_sender_and_changes_nothing(lobby, mover, command, code):
    pair = lobby.playing_pair()
    before = pair[0].ok("look")
    assert pair[1 - mover].types_after(lambda: pair[mover].send(command)) == []
    assert pair[mover].last("error")["code"] == code
    assert pair[0].ok("look") == before


def test_a_move_ignores_case_and_is_told_in_its_canonical_spelling(lobby):
    ann, bob = lobby.playing_pair("gomoku")
    ann.ok("  MOVE   H8  PLY=0 ")
    assert bob.last("moved")["move"] == "h8"


def test_a_retried_move_applies_once_and_a_late_one_is_stale(lobby):
    ann, bob = lobby.playing_pair()
    assert [r["type"] for r in ann.send(*["move 4 ply=0 match=1"] * 2)] == ["ok", "ok"]
    bob.ok("move 4 ply=1")
    ann.ok("move 4 ply=0")
    assert ann.refused("move 5 ply=0") == "stale"
    assert ann.refused("move 4 ply=1") == "stale"
    assert len(ann.received("moved")) == 2
    assert ann.ok("move 5 ply=2")


def test_a_retry_is_ok_after_over_after_a_rematch_and_after_the_table_closed(lobby):
    ann, bob = lobby.playing_pair()
    alternate(ann, bob, WIN_FOR_SEAT_0)
    for commands in ([], ["ready"], ["resign", "stand"]):
        ann.send(*commands)
        bob.send(*commands)
        assert ann.types_after(lambda: ann.ok("move 1 ply=6 match=1")) == ["ok"]
        assert ann.refused("move 2 ply=6 match=1") == "stale"
        assert bob.refused("move 2 ply=7 match=1") == "stale"


def test_the_log_can_be_read_from_any_index_live_or_finished(lobby):
    ann, bob = lobby.playing_pair()
    alternate(ann, bob, "123")
    outsider = lobby.login("oz")
    live = outsider.ok("moves 1 from=1")
    assert [(m["ply"], m["seat"], m["move"]) for m in live["moves"]] == [(1, 1, "2"), (2, 0, "3")]
    assert live["result"] is None
    assert outsider.ok("moves 1 from=3")["moves"] == outsider.ok("moves 1 from=99")["moves"] == []
    ann.ok("quit")
    bob.ok("quit")
    stored, pong = outsider.send("moves 1 from=1", "ping")
    assert (stored["moves"], pong["message"]) == (live["moves"], "pong")
    assert (stored["result"]["winner"], stored["result"]["reason"]) == (1, "resigned")
    assert outsider.refused("moves 2") == "no_match"
