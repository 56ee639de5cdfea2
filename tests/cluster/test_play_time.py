"""No outage is charged to a clock, a deadline or an absence, however long and however often."""

import pytest
from twisted.internet.defer import Deferred

from tests.cluster.test_races import pair_apart
from tests.cluster.world import losing


def redis_is_away(cluster):
    cluster.passes = lambda *_: False


def the_owner_cannot_publish(cluster):
    cluster.passes = lambda sender, receiver, data: sender != 2


def postgres_is_away(cluster):
    cluster.renews = False


def outages(cluster, trouble, count):
    """Each lasts ten seconds, and a second of play follows it."""
    for _ in range(count):
        trouble(cluster)
        cluster.wait(10)
        cluster.passes, cluster.renews = losing(0), True
        cluster.wait(1)


every_outage = pytest.mark.parametrize(
    "trouble", [redis_is_away, the_owner_cannot_publish, postgres_is_away]
)


@every_outage
def test_a_clock_is_charged_only_for_the_time_between_outages(cluster, trouble):
    ann, bob = pair_apart(cluster, "connect4 clock=30s+0s")
    outages(cluster, trouble, 20)
    ann.ok("move 1")
    assert 10_000 <= bob.last("turn")["clock_ms"][0] < 20_000


@every_outage
def test_an_absence_is_charged_only_for_the_time_between_outages(cluster, trouble):
    ann, bob = pair_apart(cluster, "connect4 absence=21")
    ann.drop()
    outages(cluster, trouble, 20)
    assert bob.refused("claim") == "too_soon"
    cluster.wait(10)
    bob.ok("claim")


@every_outage
def test_a_deadline_outlasts_an_outage(cluster, trouble):
    ann, _ = pair_apart(cluster, "hurry")
    seconds = ann.last("turn")["deadline_ms"] / 1000
    cluster.wait(seconds - 0.6)
    trouble(cluster)
    cluster.wait(3 * seconds)
    assert cluster.store.match(1).plies == []


def test_a_move_that_was_sent_in_time_and_met_an_outage_of_redis_is_in_time(cluster):
    ann, bob = pair_apart(cluster, "connect4 clock=2s/move")
    cluster.wait(1.95)
    redis_is_away(cluster)
    ann.send("move 1")
    cluster.wait(60)
    cluster.passes = losing(0)
    cluster.wait(1)
    assert (bob.last("moved")["move"], bob.received("over")) == ("1", [])


def test_the_only_node_needs_no_redis_for_its_clocks(make_cluster):
    cluster = make_cluster(nodes=1)
    ann, _ = cluster.playing_pair("connect4 clock=2s/move")
    redis_is_away(cluster)
    cluster.wait(3)
    assert ann.last("over")["reason"] == "timeout"


def slow_down(role, method):
    """The store keeps its next answer to `role` until the result is fired."""
    storage, answer = role._storage.storage, Deferred()
    at_once = getattr(storage, method)

    def later(argument):
        setattr(storage, method, at_once)
        return answer.addCallback(lambda _: at_once(argument))

    setattr(storage, method, later)
    return answer


def test_a_move_that_waits_while_its_owner_reads_other_logs_is_in_time(make_cluster):
    cluster = make_cluster(nodes=2)
    for name in ("cy", "dee"):
        cluster.at(2).login(name).ok("play connect4")
    ann, bob = cluster.at(1).login("ann"), cluster.at(1).login("bob")
    for client in (ann, bob):
        client.ok("play connect4 clock=2s/move")
    logs = slow_down(cluster.nodes[1].owner, "query")
    cluster.kill(2)
    assert ann.send("move 1") == []
    cluster.wait(5)
    logs.callback(None)
    cluster.wait(0)
    assert (bob.last("moved")["move"], bob.received("over")) == ("1", [])
    cluster.wait(3)
    assert ann.last("over")["reason"] == "timeout"


@pytest.mark.parametrize("owner", [1, 2], ids=["the host's own table", "another node's"])
def test_a_move_that_waits_for_the_hosts_commit_is_in_time(cluster, owner):
    ann, bob = cluster.at(owner).login("ann"), cluster.at(owner).login("bob")
    for client in (ann, bob):
        client.ok("play connect4 clock=2s/move")
    commit = slow_down(cluster.nodes[1].host, "commit")
    cluster.connect().send("login cy")
    assert ann.send("#1 move 1") == []
    cluster.wait(5)
    commit.callback(None)
    cluster.wait(0)
    assert (bob.last("moved")["move"], bob.received("over")) == ("1", [])
    cluster.wait(3)
    assert ann.last("over")["reason"] == "timeout"
