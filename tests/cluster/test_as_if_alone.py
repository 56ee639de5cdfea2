"""What a lone server does in passing, and a cluster must take care to do too."""

import pytest

from gamelobby.match.faults import RulesStuck
from tests.cluster.test_races import pair_apart
from tests.samples import Fragile
from tests.world import alternate

EITHER = pytest.mark.parametrize("victim", [1, 2], ids=["host", "owner"])


@EITHER
def test_players_who_stay_connected_are_told_once_that_the_turn_begins_again(cluster, victim):
    ann, bob = pair_apart(cluster, "connect4 clock=10s+0s")
    bob.type("mode text")
    cluster.wait(4)
    cluster.kill(victim)
    reset = {"type": "time_reset", "table": 1, "match": 1, "ply": 0, "clock_ms": [10_000, 10_000]}
    assert ann.received("time_reset") == [reset]
    assert bob.screen().count("this turn's time begins again.\nTime: ann 0:10, bob 0:10") == 1


def test_no_time_begins_again_in_a_match_that_has_none(cluster):
    ann, _ = pair_apart(cluster)
    cluster.kill(2)
    assert ann.received("time_reset") == []


def test_a_clock_runs_on_for_players_who_both_left_before_their_owner_died(cluster):
    for client in pair_apart(cluster, "connect4 clock=10s+0s"):
        client.drop()
    cluster.kill(2)
    cluster.wait(11)
    assert cluster.store.match(1).record.result.reason == "timeout"


def test_a_new_host_keeps_the_table_that_becomes_the_default_after_a_match(cluster):
    ann, bob = pair_apart(cluster)
    table = cluster.at(3).login("cy").ok("create gomoku")["table"]
    ann.ok(f"watch {table}")
    cluster.kill(1)
    assert ann.ok("look")["info"]["table"] == 1
    bob.ok("resign")
    assert ann.ok("look")["info"]["table"] == table


def test_a_challenger_who_was_declined_has_nothing_to_lose_with_the_host(cluster):
    ann, bob = (cluster.at(2).login(name) for name in ("ann", "bob"))
    ann.ok("challenge bob connect4")
    bob.ok("decline ann")
    cluster.kill(1)
    assert not ann.closed


def test_a_new_host_does_not_bring_up_a_result_that_a_player_is_done_with(cluster):
    ann, _ = pair_apart(cluster)
    ann.send("resign", "ready", "unready")
    ann = cluster.at(3).resume(ann)
    cluster.kill(1)
    assert (ann.closed, ann.received("over")) == (False, [])


def test_a_line_that_cannot_be_read_gets_the_whole_refusal(lobby, cluster):
    alone, clustered = (world.connect().error("x" * 5000) for world in (lobby, cluster.at(2)))
    assert clustered == alone
    assert alone["advice"]


@pytest.fixture
def looping_board(monkeypatch, failures):
    """It raises what the watchdog would, in any position but the first."""

    def board(game, view):
        if view[1]:
            raise RulesStuck("Fragile.board has run for the limit")
        return "empty"

    monkeypatch.setattr(Fragile, "board", board)
    yield
    assert any("Match 1 of fragile is aborted" in each and "board has" in each for each in failures)
    failures.clear()


def test_a_look_that_aborts_a_match_shows_its_table_without_it(lobby, cluster, looping_board):
    def look(world):
        ann, _ = world.playing_pair("fragile fails=never")
        ann.ok("move go")
        return ann.ok("look")

    assert look(cluster) == (alone := look(lobby))
    assert (alone["info"]["match"], alone["result"]["reason"]) == (None, "aborted")


@pytest.mark.parametrize("command", ["watch 1", "#1 look"])
def test_a_drawing_that_loops_on_a_gateway_aborts_the_match(cluster, looping_board, command):
    ann, bob = pair_apart(cluster, "fragile fails=never")
    alternate(ann, bob, ["go"])
    cluster.at(1).person("wes").type(command)
    assert bob.last("over")["detail"] == "the game's rules ran for too long"
    assert bob.refused("move go ply=1 match=1") == "stale"
