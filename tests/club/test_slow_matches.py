from random import Random

import pytest

from tests.club.members import DAY, HOUR, SLOW, all_leave, slow_pair, visit
from tests.world import WIN_FOR_SEAT_0


def result(lobby, match=1):
    return lobby.store.match(match).record.result


def test_a_match_is_played_by_two_who_are_never_there_together(club):
    pair = slow_pair(club, f"{SLOW} rated=yes")
    all_leave(club, *pair)
    for ply, move in enumerate(WIN_FOR_SEAT_0):
        assert not club.state.tables
        heard = visit(club, pair[ply % 2], f"move {move}")
        assert heard.last("turn")["ply"] == ply
        club.wait(125)
    assert club.resume(pair[1]).last("over")["winner"] == 0


def test_only_the_clock_ends_it_and_only_for_the_one_to_move(lobby):
    ann, bob = slow_pair(lobby, f"{SLOW} rated=yes")
    ann.ok("move 4")
    ann.drop()
    lobby.wait(DAY)
    assert bob.refused("claim") == "too_soon"
    bob.drop()
    lobby.wait(2 * DAY - 1)
    assert result(lobby) is None
    lobby.wait(2)
    assert (result(lobby).winner, result(lobby).reason) == (0, "timeout")


def test_a_sleeping_clock_runs_out_in_a_cluster_through_a_failover(cluster):
    all_leave(cluster, *slow_pair(cluster, "connect4 clock=1h/move"))
    cluster.wait(HOUR / 2)
    cluster.kill(1)
    cluster.wait(HOUR / 2 - 65)
    assert result(cluster) is None
    cluster.wait(70)
    assert (result(cluster).winner, result(cluster).reason) == (1, "timeout")


@pytest.mark.parametrize("victim", [1, 2, 3])
def test_the_loss_of_a_node_gives_a_slow_clock_no_fresh_turn(cluster, victim):
    ann, bob = slow_pair(cluster, "connect4 clock=1h/move")
    cluster.wait(300)
    cluster.kill(victim)
    left = cluster.resume(ann).last("turn")["clock_ms"][0] / 1000
    assert HOUR - 301 < left <= HOUR - 240
    assert not bob.received("time_reset")


@pytest.mark.parametrize("is_asleep", [True, False])
def test_a_restart_gives_back_its_downtime_and_under_a_minute_more(lobby, is_asleep):
    ann, bob = slow_pair(lobby)
    if is_asleep:
        ann.drop(), bob.drop()
    lobby.wait(DAY + 30)
    lobby.restart(downtime=10 * DAY)
    lobby.wait(HOUR)
    heard = lobby.resume(ann)
    assert 0 <= heard.last("turn")["clock_ms"][0] / 1000 - (2 * DAY - 30 - HOUR) < 60
    assert "time_reset" not in heard.last("start")


def test_a_holiday_stops_only_its_own_players_clocks(lobby):
    ann, bob = slow_pair(lobby)
    lobby.wait(DAY)
    assert ann.ok("holiday 10d")["allowance_ms"] == 20 * DAY * 1000
    told = bob.last("presence")
    assert (told["status"], told.get("running", [])) == ("holiday", [])
    all_leave(lobby, ann, bob)
    lobby.restart(downtime=DAY)
    lobby.wait(12 * DAY - 120)
    assert result(lobby) is None
    lobby.wait(240)
    assert result(lobby).reason == "timeout"


def test_holidays_are_limited_and_an_early_end_gives_the_rest_back(lobby):
    ann, _ = slow_pair(lobby)
    assert "30 days a year" in ann.error("holiday 31d")["message"]
    ann.ok("holiday 30d")
    lobby.wait(DAY)
    assert ann.ok("holiday off")["allowance_ms"] == 29 * DAY * 1000
    assert ann.ok("look")["clock_ms"][0] == 3 * DAY * 1000


def test_an_open_offer_waits_in_a_list_through_a_restart(lobby):
    ann = lobby.register("ann")
    ann.send(f"play {SLOW}", "quit")
    lobby.restart()
    lobby.wait(7 * DAY)
    bob = lobby.login("bob")
    (offer,) = bob.ok("offers")["offers"]
    bob.ok(f"play {offer['request']}")
    assert (offer["name"], bob.ok("offers")["offers"]) == ("ann", [])
    assert lobby.resume(ann).last("turn")["ply"] == 0


def test_slow_matches_have_a_limit_of_their_own_and_take_no_table(make_lobby):
    lobby = make_lobby(max_tables=1, max_player_tables=1, max_slow_matches=2)
    ann, bob = slow_pair(lobby)
    ann.ok("play gomoku clock=1d/move")
    assert "limit of 2 slow matches" in ann.error(f"challenge bob {SLOW}")["message"]
    ann.ok("play connect4 bot=easy")
    assert bob.refused("play connect4 bot=easy") == "too_many_tables"
    bob.ok("play gomoku clock=1d/move")
    assert len(lobby.state.slow_matches) == 2


def test_a_sleeping_match_can_be_watched_and_aborted(club):
    all_leave(club, *slow_pair(club))
    root = club.register("root", operator=True)
    root.send("watch 1", "unwatch")
    assert root.last("start")["players"] == ["ann", "bob"]
    club.wait(125)
    assert not club.state.tables
    root.ok("abort 1")
    assert result(club).reason == "aborted"


def test_a_house_bot_answers_in_a_slow_match_after_its_player_has_left(lobby):
    ann = lobby.login("ann")
    ann.send(f"play {SLOW} bot=easy", "move 4", "quit")
    lobby.wait(HOUR)
    lobby.restart()
    lobby.house_thinks()
    lobby.wait(DAY)
    assert not lobby.state.tables
    assert lobby.resume(ann).last("turn")["ply"] == 2


def test_a_slow_swiss_of_eight_runs_for_six_weeks_with_nobody_there_together(lobby):
    rng, root = Random(1), lobby.register("root", operator=True)
    root.ok("organise swiss connect4 clock=2d/move games=1 rounds=7 rated=yes")
    members = []
    for name in "abcdefgh":
        members.append(member := lobby.register(name))
        member.send("enter 1", "quit")
    root.send("tournament 1 start", "quit")
    assert len(lobby.state.slow_matches) == 4
    for day in range(42):
        for member in members:
            lobby.wait(3 * HOUR)
            is_on_holiday, has_given_up = member.name == "c" and 2 < day < 9, member.name == "h"
            if is_on_holiday or (has_given_up and day > 0):
                continue
            client = lobby.resume(member)
            assert len(lobby.state.sessions.present) == 1
            for turn in client.received("turn"):
                client.ok(f"move {1 + turn['ply'] % 2} match={turn['match']}")
            if (member.name, day) == ("c", 2):
                client.ok("holiday 7d")
            client.drop()
        if day % 5 == 0:
            lobby.restart(downtime=rng.choice([60, 3 * DAY]))
    root = lobby.resume(root)
    assert root.ok("standings 1")["info"]["status"] == "finished"
    results = root.ok("results 1")["results"]
    assert len(results) == 28
    for each in results:
        loser = None if each["winner"] is None else each["players"][1 - each["winner"]]
        assert each["reason"] == ("timeout" if loser == "h" else "rules"), each
    assert sum(each["reason"] == "timeout" for each in results) == 7
