"""Matches that a tournament's entrants did not play, and entrants who come late."""

import pytest

from tests.lobby.test_tournaments import Event


def buchholz(event):
    return {name: breaks["buchholz"] for name, breaks in event.table("tie_breaks")}


def rounds_of(event, name):
    return sorted({result["round"] for result in event.results() if name in result["players"]})


def play_round(event):
    for table in event.live:
        event.settle(table)


def latecomer(event, name):
    event.root.ok(f"roster {name}")
    event.tokens |= event.root.ok("issue")["tokens"]
    return event.connect(name)


def forget_the_rule(event):
    """Leave its record as a release would have that stored no rule for ties."""
    (record,) = event.lobby.store.snapshot().tournaments
    del record.settings["tie_breaks"]
    event.lobby.store.commit([record])
    event.restart()


def test_a_bye_counts_in_the_tie_breaks_before_and_after_a_restart(lobby):
    event = Event(lobby, "swiss connect4 games=1", "abc")
    event.play_on()
    assert buchholz(event) == {"a": 4.5, "b": 5.5, "c": 6}
    event.restart()
    assert buchholz(event) == {"a": 4.5, "b": 5.5, "c": 6}


def test_one_that_ended_under_the_old_rule_keeps_it_even_through_a_replay(lobby):
    event = Event(lobby, "swiss connect4 games=1", "abc")
    event.play_on()
    forget_the_rule(event)
    assert buchholz(event) == {"a": 3, "b": 4, "c": 5}
    event.root.ok("replay 1 1")
    event.restart()
    event.play_on()
    assert (event.info["status"], buchholz(event)) == ("finished", {"a": 3, "b": 4, "c": 5})


def test_one_that_an_upgrade_finds_under_way_ends_under_fides_rule(lobby):
    event = Event(lobby, "swiss connect4 games=1", "abc")
    forget_the_rule(event)
    event.play_on()
    event.restart()
    assert buchholz(event) == {"a": 4.5, "b": 5.5, "c": 6}


@pytest.mark.parametrize("command", ["withdraw 1 d", "ban d"])
def test_one_who_is_put_out_does_not_drag_down_whoever_beat_them(lobby, command):
    event = Event(lobby, "swiss connect4 games=1 rounds=3", "abc", start=False)
    event.clients["d"] = lobby.login("d")
    event.clients["d"].ok("enter 1")
    event.root.ok("tournament 1 start")
    event.root.ok("tournament 1 pause")
    play_round(event)
    event.root.send(command, "tournament 1 resume")
    event.play_on()
    # b met d, whose two missed rounds are draws, a, who has 3, and c, who has a bye's point.
    assert (event.info["status"], buchholz(event)["b"]) == ("finished", 1 + 3 + 1)


def test_a_bye_scores_nothing_for_one_who_stays_away(lobby):
    event = Event(lobby, "swiss connect4 games=1 rounds=1", "abc", start=False)
    event.clients["c"].drop()
    event.root.ok("tournament 1 start")
    event.play_on()
    lobby.wait(59)
    assert event.info["status"] == "running"
    lobby.wait(1)
    assert event.info["status"] == "finished"
    assert event.table("points", "forfeits") == [("a", 1, 0), ("b", 0, 0), ("c", 0, 1)]


def test_a_bye_is_kept_for_one_who_comes_in_time_also_across_a_restart(lobby):
    event = Event(lobby, "swiss connect4 rounds=1", "abc", start=False)
    event.clients["c"].drop()
    event.root.ok("tournament 1 start")
    event.play_on()
    event.restart(without="c")
    lobby.wait(299)
    news = [each["message"] for each in event.connect("c").received("tournament")]
    assert news[0] == "You have a bye in this round."
    event.restart()
    assert ("c", 2, 2, 0) in event.table("points", "byes", "forfeits")


@pytest.mark.parametrize("format_", ["swiss", "knockout", "round-robin"])
def test_a_stop_before_anyone_has_a_result_puts_nobody_ahead(lobby, format_):
    event = Event(lobby, f"{format_} connect4", "abcde")
    event.root.ok("tournament 1 stop")
    assert {row[1:] for row in event.table("rank", "points")} == {(1, 0)}
    before = event.root.ok("standings 1")
    event.restart()
    assert event.root.ok("standings 1") == before


def test_a_stop_leaves_the_bye_of_a_round_in_which_others_have_scored(lobby):
    event = Event(lobby, "swiss connect4 games=1", "abcde")
    event.settle(min(event.live))
    event.root.ok("tournament 1 stop")
    assert {name for name, points in event.table("points") if points} == {"a", "e"}


def test_on_a_ladder_one_who_never_played_is_behind_one_who_always_lost(lobby):
    event = Event(lobby, "ladder connect4 games=1 rest=0s", "abc", start=False)
    event.clients["a"].drop()
    event.root.ok("tournament 1 start")
    event.settle(min(event.live))
    assert event.table("rank") == [("b", 1), ("c", 2), ("a", 3)]


def test_a_latecomer_plays_from_the_next_round_even_after_a_restart(lobby):
    event = Event(lobby, "swiss connect4 games=1 rounds=3", "bcd")
    late = latecomer(event, "a")
    assert "enrol 1 a" in late.error("enter 1")["message"]
    assert event.root.ok("enrol 1 A")["message"] == "a is in tournament 1 from round 2."
    assert late.last("tournament")["message"] == "You are enrolled in tournament 1 from round 2."
    assert late.ok("enter 1")["info"]["entrants"] == 4
    event.restart()
    event.play_on()
    assert (rounds_of(event, "a"), event.info["status"]) == ([2, 3], "finished")
    points = dict(event.table("points"))
    met = {name for r in event.results() if "a" in r["players"] for name in r["players"]} - {"a"}
    assert (points["a"], buchholz(event)["a"]) == (2, 1.5 + sum(map(points.get, met)))


def test_latecomers_do_not_add_rounds_and_none_joins_the_last(lobby):
    event = Event(lobby, "swiss connect4 games=1")
    event.root.ok("roster e f g")
    event.tokens |= event.root.ok("issue 1")["tokens"]
    event.clients |= dict.fromkeys("efg")
    event.restart()
    assert (event.info["entrants"], event.info["rounds"]) == (7, 3)
    play_round(event)
    play_round(event)
    latecomer(event, "h")
    assert "is in its last round" in event.root.error("enrol 1 h")["message"]


def test_a_guest_is_enrolled_late_by_telnet_and_one_who_withdrew_comes_back(lobby):
    event = Event(lobby, "swiss connect4 games=1 rounds=4")
    event.clients["d"].ok("withdraw 1")
    play_round(event)
    pat = lobby.person("pat")
    event.root.send("enrol 1 pat", "enrol 1 d")
    assert "You are enrolled in tournament 1 from round 3." in pat.screen()
    play_round(event)
    assert (rounds_of(event, "pat"), rounds_of(event, "d")) == ([3], [1, 3])


@pytest.mark.parametrize(
    ("terms", "name", "code"),
    [
        ("round-robin connect4", "root", "not_allowed"),
        ("knockout connect4", "root", "not_allowed"),
        ("swiss connect4 rated=yes", "guest", "not_allowed"),
        ("swiss connect4", "nobody", "no_such_player"),
        ("swiss connect4", "root", "server_full"),
    ],
)
def test_who_cannot_be_enrolled_late(make_lobby, terms, name, code):
    event = Event(make_lobby(max_entrants=4), terms)
    event.lobby.login("guest")
    assert (event.root.refused(f"enrol 1 {name}"), event.info["entrants"]) == (code, 4)


def test_a_latecomer_with_the_name_of_a_guest_who_left_has_a_row_of_their_own(lobby):
    event = Event(lobby, "swiss connect4 games=1 rounds=3", "abc", start=False)
    gone = lobby.login("d")
    gone.ok("enter 1")
    event.root.ok("tournament 1 start")
    gone.send("resign", "logout")
    lobby.login("d")
    event.root.ok("enrol 1 d")
    crossed = event.root.ok("crosstable 1")
    rows = [
        row for name, row in zip(*map(crossed.get, ("names", "points")), strict=True) if name == "d"
    ]
    assert sorted(row.count(0) for row in rows) == [0, 1]
