"""A node is lost, or a packet is, at the worst moment for one command or event."""

from twisted.internet.defer import Deferred

from gamelobby.net.classic.belot import BelotProtocol
from tests.cluster.world import losing
from tests.world import Client, alternate


def cut(cluster, *links):
    cluster.passes = lambda s, r, data: b"_Beat" in data[:9] or (s, r) not in links


def mend(cluster):
    cluster.passes = losing(0)
    cluster.wait(2)


def pair_apart(cluster, terms="connect4", nodes=(3, 3), enter="login"):
    """Node 2 owns table 1, and its players are at `nodes`."""
    pair = [getattr(cluster.at(2), enter)(name) for name in ("ann", "bob")]
    for client in pair:
        client.ok(f"play {terms}")
    assert cluster.owner_of(1) == 2
    return [cluster.at(node).resume(client) for node, client in zip(nodes, pair, strict=True)]


def test_quit_then_end_of_input_is_answered(cluster):
    ann = cluster.at(2).login("ann")
    before = len(ann.lines)
    ann.protocol.dataReceived(b"quit\n")
    ann.protocol.readConnectionLost()
    cluster.wait(1)
    assert [line["type"] for line in ann.lines[before:]] == ["ok", "bye"]


def test_a_move_that_crosses_a_change_of_mode_is_told_in_the_new_one(cluster):
    ann, bob = pair_apart(cluster, nodes=(2, 3))
    alternate(ann, bob, "12")
    cut(cluster, (1, 2))
    bob.type("mode text")
    ann.ok("move 3")
    mend(cluster)
    assert "ann played 3" in (screen := bob.screen())
    assert ("a column, 1 to 7" in screen, "{" in screen) == (True, False)


def test_one_resign_ends_one_match(cluster):
    root = cluster.at(1).register("root", operator=True)
    root.ok("organise round-robin connect4 games=2")
    pair = [cluster.at(2).login(name) for name in ("ann", "bob")]
    for client in pair:
        client.ok("enter 1")
    root.ok("tournament 1 start")
    cluster.wait(2)
    ann, bob = (cluster.at(3).resume(client) for client in pair)
    assert cluster.owner_of(ann.last("start")["table"]) == 2
    assert len(ann.received("start")) == 1
    cut(cluster, (2, 3))
    ann.send("resign")
    cluster.silence(2)
    cluster.wait(5)
    cluster.kill(2)
    mend(cluster)
    assert [(e["match"], e["reason"]) for e in bob.received("over")] == [(1, "resigned")]


def test_one_takeback_is_granted_once(cluster):
    ann = cluster.at(2).login("ann")
    ann.ok("play connect4 bot=easy")
    for move in "14":
        cluster.house_thinks()
        ann.ok(f"move {move}")
    cluster.house_thinks()
    ann = cluster.at(3).resume(ann)
    cut(cluster, (2, 3))
    ann.send("takeback")
    cluster.kill(2)
    mend(cluster)
    assert len([ply for ply in cluster.store.match(1).plies if ply.undoes]) == 1
    assert ann.last("error")["code"] == "interrupted"


def test_a_winning_move_that_was_acknowledged_wins(cluster):
    ann, bob = pair_apart(cluster, "connect4 rated=yes", enter="register")
    alternate(ann, bob, "121212")
    cut(cluster, (2, 1))
    ann.ok("move 1")
    assert bob.last("moved")["ply"] == 6
    ann.send("quit")
    cluster.kill(2)
    mend(cluster)
    assert (bob.last("over")["reason"], bob.last("over")["winner"]) == ("rules", 0)


def test_a_resignation_that_was_acknowledged_stands(cluster):
    ann, bob = pair_apart(cluster, "connect4 rated=yes", (3, 1), "register")
    cut(cluster, (2, 1))
    ann.ok("resign")
    bob.send("quit")
    mend(cluster)
    assert ann.last("over")["winner"] == 1


def test_a_won_match_is_not_aborted_when_its_node_dies(cluster):
    ann, bob = pair_apart(cluster, "connect4 rated=yes", (2, 2), "register")
    alternate(ann, bob, "121212")
    cut(cluster, (2, 1))
    ann.ok("move 1")
    cluster.kill(2)
    cluster.wait(400)
    assert cluster.store.match(1).record.result.reason == "rules"


def test_a_new_host_keeps_the_default_table(cluster):
    cluster.playing_pair(names=("cy", "dee"))
    ann, bob = cluster.at(2).login("ann"), cluster.at(2).login("bob")
    ann.ok("watch 1")
    table = ann.ok("create connect4 private=yes")["table"]
    ann.ok("invite bob")
    bob.ok(f"sit {table}")
    ann.ok("say before")
    cluster.kill(1)
    ann.ok("say after")
    assert [chat["table"] for chat in ann.received("chat") + bob.received("chat")][-1] == table
    assert [chat["text"] for chat in bob.received("chat")] == ["before", "after"]


def test_a_start_from_a_second_owner_has_its_ticket(cluster):
    ann, bob = cluster.at(2).login("ann"), cluster.at(3).login("bob")
    ticket = ann.ok("play connect4")["ticket"]
    cut(cluster, (3, 2))
    bob.send("play connect4")
    assert cluster.owner_of(1) == 3
    cluster.kill(3)
    mend(cluster)
    assert ann.last("start").get("ticket") == ticket


def test_over_does_not_come_without_start(cluster):
    ann, bob = cluster.at(2).login("ann"), cluster.at(3).login("bob")
    ann.ok("play connect4")
    bob.protocol.dataReceived(b"play connect4\n")
    ann.protocol.dataReceived(b"quit\n")
    cluster.wait(2)
    assert [line["type"] for line in bob.received("start", "over")] == ["start", "over"]


def test_a_watcher_hears_over_across_a_change_of_host(cluster):
    ann, _ = pair_apart(cluster, nodes=(2, 2))
    wes = cluster.at(3).login("wes")
    wes.ok("watch 1")
    cut(cluster, (1, 3))
    ann.ok("resign")
    cluster.kill(1)
    mend(cluster)
    assert len(wes.received("over")) == 1


def test_a_replaced_connection_does_not_replace_its_successor(cluster):
    old = cluster.at(3).login("ann")
    cut(cluster, (1, 3))
    cluster.wait(0.01)
    new = cluster.at(2).resume(old)
    cluster.kill(1)
    mend(cluster)
    assert (old.closed, new.closed) == (True, False)


def test_a_clock_does_not_start_for_a_player_who_was_excused_during_a_commit(cluster):
    ann, _ = pair_apart(cluster, "connect4 clock=10s+0s", (2, 3))
    gate, slow = cluster.nodes[2].owner.gate, Deferred()
    commit = gate._commit
    gate._commit = lambda records: slow.addCallback(lambda _: commit(records))
    ann.send("move 1")
    cluster.kill(3)
    gate._commit = commit
    slow.callback(None)
    cluster.wait(30)
    assert ann.received("over") == []


def test_an_opponent_lost_with_the_host_is_reported_away(cluster):
    _, bob = pair_apart(cluster, nodes=(1, 3))
    before = len(bob.received("presence"))
    cluster.kill(1)
    cluster.wait(30)
    assert [event["status"] for event in bob.received("presence")[before:]] == ["away"]


def test_the_last_word_on_an_opponent_who_outlived_the_host_is_that_they_are_back(cluster):
    ann, _ = pair_apart(cluster, nodes=(2, 3))
    cluster.kill(1, between=lambda: None)
    cluster.wait(2)
    assert ann.last("presence")["status"] == "back"


def test_two_who_come_back_at_once_both_know_it(cluster):
    pair = pair_apart(cluster)
    for client in pair:
        client.drop()
    cut(cluster, (1, 2))
    ann, bob = (cluster.at(3).connect() for _ in pair)
    for new, old in zip((ann, bob), pair, strict=True):
        new.send(f"resume {old.token}")
    mend(cluster)
    assert [event["status"] for event in ann.received("presence")] == ["away", "back"]
    assert bob.received("presence") == []


def test_an_entrant_hears_over_across_a_change_of_host(cluster):
    root = cluster.at(1).register("root", operator=True)
    root.ok("organise round-robin connect4 games=2")
    ann, bob = cluster.at(2).login("ann"), cluster.at(3).login("bob")
    for client in (ann, bob):
        client.ok("enter 1")
    root.ok("tournament 1 start")
    cluster.wait(2)
    cut(cluster, (1, 3))
    ann.send("resign")
    cluster.wait(0.1)
    cluster.kill(1)
    mend(cluster)
    assert [(e["type"], e["match"]) for e in bob.received("start", "over")] == [
        ("start", 1),
        ("over", 1),
        ("start", 2),
    ]


def test_a_classic_connection_queues_few_commands(cluster):
    def frame(text):
        return len(text).to_bytes(2) + text.encode()

    first = Client(cluster.at(2), front=BelotProtocol)
    Client(cluster.at(2), front=BelotProtocol)
    cluster.wait(1)
    cluster.passes = lambda *_: False
    for _ in range(5000):
        if first.transport.producerState == "producing":
            first.write(frame("#MESSAGE#hello#"))
    queued = [len(proxy._commands) for proxy in cluster.nodes[2].gateway.lobby.proxies.values()]
    assert max(queued) < 100


def test_a_quit_that_crosses_a_move_ends_the_match_after_it_and_frees_the_name(cluster):
    ann, bob = pair_apart(cluster, nodes=(2, 3))
    alternate(ann, bob, "12")
    cut(cluster, (1, 2))
    bob.send("quit")
    ann.ok("move 1")
    assert ann.types_after(lambda: mend(cluster)) == ["over", "seating"]
    assert (ann.last("over")["reason"], cluster.login("bob").name) == ("resigned", "bob")


def test_a_quit_outlives_an_owner_and_a_host_that_die_before_it_is_carried_out(cluster):
    ann, bob = pair_apart(cluster)
    cut(cluster, (1, 2))
    bob.ok("quit")
    cluster.silence(2)
    cluster.kill(1)
    cluster.kill(2)
    assert (ann.last("over")["reason"], ann.last("over")["winner"]) == ("resigned", 0)
    assert cluster.store.link.run("SELECT * FROM verdicts") == []
