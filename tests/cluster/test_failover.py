"""Nodes are lost at any moment, over channels that drop packets."""

from collections import Counter
from random import Random

import pytest
from twisted.logger import capturedLogs

from gamelobby.cluster.pacing import LONGEST_REST
from gamelobby.match.records import PlyRecord
from gamelobby.store.files import Fenced
from gamelobby.store.postgres import leases
from tests.cluster.world import losing
from tests.world import alternate


class Bot:
    """It answers each `turn` with a bare `move`, and comes back only if it is disconnected."""

    def __init__(self, cluster, name, terms, rng):
        self.cluster, self.terms, self.rng = cluster, terms, rng
        self.client = cluster.register(name)
        self.node, self.read, self.sent = cluster.latest_node, len(self.client.lines), 0
        self.moved, self.results, self.next_ply, self.turns = {}, {}, {}, set()
        self.wants_more, self.is_idle = True, True

    def send(self, line):
        self.sent += 1
        self.client.protocol.dataReceived(f"{line}\n".encode())

    def act(self):
        if self.client.closed or self.node not in self.cluster.nodes:
            self.come_back()
        fresh, self.read = self.client.lines[self.read :], len(self.client.lines)
        for line in fresh:
            self.hear(line)
        if self.is_idle and self.wants_more and not (self.sent or self.next_ply):
            self.is_idle = False
            self.send(f"play {self.terms}")

    def come_back(self):
        old, self.client = self.client, self.cluster.person()
        self.client.token, self.node = old.token, self.cluster.latest_node
        self.read = self.sent = 0
        self.next_ply, self.turns, self.is_idle = {}, set(), True
        for line in ("mode json", f"resume {old.token}", "ping"):
            self.send(line)

    def hear(self, line):
        kind, match = line["type"], line.get("match")
        if kind in ("ok", "error"):
            self.sent -= 1
            assert self.sent >= 0 and kind == "ok", line
        elif kind == "start":
            assert match not in self.next_ply, "one start for a connection"
            self.next_ply[match] = line["ply"]
        elif kind == "moved":
            assert line["ply"] == self.next_ply[match]
            self.next_ply[match] += 1
            self.moved[match, line["ply"]] = line["move"]
        elif kind == "turn":
            assert (match, line["ply"]) not in self.turns
            self.turns.add((match, line["ply"]))
            place = self.rng.choice(["", "", f"#{line['table']} "])
            self.send(f"{place}move {self.rng.choice(line['legal'])}")
        elif kind == "over":
            self.results[match], self.is_idle = line["reason"], True
            self.next_ply.pop(match, None)


@pytest.mark.parametrize("seed", range(4))
def test_nothing_heard_is_lost_or_doubled_and_each_match_is_rated_once(make_cluster, seed):
    cluster, rng = make_cluster(longest_rest=seed % 2 * LONGEST_REST), Random(seed)
    games = ["connect4 rated=yes clock=5+3"] * 4 + ["gomoku size=5 swap2=yes rated=yes"] * 2
    bots = [Bot(cluster, f"b{number}", terms, rng) for number, terms in enumerate(games)]
    cluster.passes = losing(0.03, seed)

    def run(steps):
        for _ in range(steps):
            cluster.step()
            rng.choice(bots).act()

    for _ in range(8):
        run(rng.randrange(200, 700))
        cluster.silence(victim := rng.choice(list(cluster.nodes)))
        run(rng.randrange(100))
        cluster.kill(victim, between=lambda: run(rng.randrange(20)))
        cluster.add_node()
    for bot in bots:
        bot.wants_more = False
    run(100)
    while cluster.state.tables.live_matches() or any(bot.next_ply or bot.sent for bot in bots):
        run(100)
        assert cluster.clock.seconds() < 1_001_000, "it is stuck"

    matches = {n: cluster.store.match(n) for n in range(1, cluster.store.last_ids()[2] + 1)}
    assert len(matches) > 5
    assert {match.record.result.reason for match in matches.values()} == {"rules"}
    for bot in bots:
        assert bot.moved == {(n, ply): matches[n].plies[ply].move for n, ply in bot.moved}
    rated = cluster.store.link.run("SELECT match FROM rated")
    assert Counter(match for (match,) in rated) == dict.fromkeys(matches, 2)
    assert sum(r.wins + r.draws + r.losses for r in cluster.store.snapshot().ratings) == len(rated)


@pytest.fixture
def apart(cluster):
    """Two players with clocks, at node 3, whose table node 2 owns; and a watcher at node 3."""
    ann, bob = cluster.at(2).login("ann"), cluster.at(2).login("bob")
    for client in (ann, bob):
        client.ok("play connect4 clock=10s+0s")
    ann, bob = cluster.at(3).resume(ann), cluster.at(3).resume(bob)
    wes = cluster.at(3).login("wes")
    wes.ok("watch 1")
    alternate(ann, bob, "12")
    assert cluster.owner_of(1) == 2
    return ann, bob, wes


@pytest.mark.parametrize("victim", [1, 2], ids=["host", "owner"])
def test_players_at_other_nodes_notice_only_a_pause_which_costs_no_time(cluster, apart, victim):
    ann, bob, wes = apart
    before = len(wes.lines)
    cluster.silence(victim)
    cluster.wait(60)
    ann.send("move 1")
    cluster.kill(victim)
    assert ann.last("ok") == {"type": "ok"}
    assert bob.last("turn")["clock_ms"][0] >= 9500
    alternate(bob, ann, "2121")
    heard = [line["type"] for line in wes.lines[before:] if line["type"] != "presence"]
    assert heard == ["moved"] * 5 + ["over"]


def test_a_player_whose_node_is_lost_is_charged_nothing_until_they_are_back(cluster):
    ann, bob = cluster.at(3).login("ann"), cluster.at(2).login("bob")
    for client in (ann, bob):
        client.ok("play connect4 clock=10s+0s")
    assert cluster.owner_of(1) == 2
    cluster.kill(3)
    cluster.wait(200)
    assert cluster.resume(ann).last("turn")["clock_ms"] == [10_000, 10_000]
    assert [event["status"] for event in bob.received("presence")] == ["away", "back"]


def test_a_resignation_that_was_acknowledged_outlives_the_host_that_never_heard_of_it(
    cluster, apart
):
    ann, bob, _ = apart
    cluster.passes = lambda sender, receiver, data: (sender, receiver) != (2, 1)
    ann.ok("resign")
    assert bob.received("over") == []
    cluster.kill(1)
    assert (bob.last("over")["reason"], bob.last("over")["winner"]) == ("resigned", 1)


@pytest.mark.parametrize(
    ("line", "answer"),
    [("4", "You played 4"), ("", ""), ("board", "Your move"), ("say hi", "`say` may or may not")],
)
def test_a_person_who_types_while_the_host_is_dead_stays_connected(cluster, line, answer):
    ann, bob = cluster.at(2).person("ann"), cluster.at(3).login("bob")
    ann.type("play connect4")
    bob.ok("play connect4")
    cluster.silence(1)
    assert ann.type(line) == ""
    cluster.kill(1)
    assert (answer in ann.screen(), ann.closed) == (True, False)
    assert len(bob.received("moved")) == (line == "4")
    assert "pong" in ann.type("ping")


def test_a_program_with_a_command_in_doubt_is_sent_away_with_the_host(cluster):
    ann = cluster.at(2).login("ann")
    cluster.silence(1)
    ann.send("create connect4")
    cluster.kill(1)
    assert ann.last("bye")["reason"] == "shutdown"


def test_only_those_who_wait_for_something_unstored_are_disconnected_with_the_host(cluster):
    idle, queued = cluster.at(2).login("ann"), cluster.at(2).login("bob")
    queued.ok("play connect4")
    cluster.kill(1)
    assert (idle.closed, queued.closed, queued.last("bye")["reason"]) == (False, True, "shutdown")
    assert idle.ok("create gomoku")["table"] == 1


@pytest.mark.parametrize("ids", [(2, 1), (3, 2)], ids=["its own", "its host's"])
def test_nothing_is_written_without_both_leases(cluster, ids):
    cluster.kill(2)
    with pytest.raises(Fenced):
        cluster.store.write([PlyRecord(1, 0, 0, "4")], *ids)
    assert cluster.store.sequels([1]) == {1: ([], None, None)}


def test_a_write_that_meets_a_host_which_has_just_stopped_is_no_failure(cluster, apart):
    ann, bob, _ = apart
    cluster.silence(1)
    leases.leave(cluster.store.link, 1)
    with capturedLogs() as logged:
        ann.send("move 1")
        cluster.wait(0.4)
        assert cluster.nodes[2].owner.trouble() is None
        cluster.meet()
        cluster.wait(1)
    assert {entry["log_level"].name for entry in logged} == {"info", "warn"}
    assert [moved["ply"] for moved in bob.received("moved")] == [0, 1, 2]


def test_a_write_waits_for_a_host_that_is_not_yet_back_from_an_outage(cluster, apart):
    ann, bob, _ = apart
    cluster.store.link.run("UPDATE nodes SET expires = '-infinity' WHERE is_host")
    with capturedLogs() as logged:
        assert ann.send("move 1") == []
        cluster.wait(3)
        assert len(bob.received("moved")) == 2
        cluster.store.link.run("UPDATE nodes SET expires = 'infinity'")
        cluster.wait(0.2)
    assert (len(bob.received("moved")), logged) == (3, [])


def test_a_table_goes_only_to_a_node_that_has_its_version_of_the_rules(cluster):
    cluster.store.link.run("""UPDATE nodes SET versions = '{"connect4": 2}' WHERE id <> 3""")
    cluster.meet()
    for name in ("ann", "bob"):
        cluster.at(2).login(name).ok("play connect4")
    assert cluster.owner_of(1) == 3
