"""Whichever nodes they reach, players hear what they would hear from a lone server."""

import json
from collections import defaultdict
from random import Random

import pytest

from gamelobby.cluster.host import Host
from tests.cluster.world import losing
from tests.web.test_variations import ask
from tests.world import PASSWORD, WIN_FOR_SEAT_0, alternate

NAMES = ("ann", "bob", "cy", "dee")
COMMANDS = [
    *("play connect4", "play cards", "play pennies", "play gomoku size=5 bot=easy", "unplay"),
    *("create belot", "create connect4 private=yes", "sit {table}", "ready", "ready", "stand"),
    *("watch {table}", "unwatch", "#{table} look", "look", "moves", "moves {table}", "export"),
    *("challenge {name} connect4 rated=yes", "accept {name}", "invite {name}", "follow"),
    *("draw", "takeback", "resign", "claim", "who", "tables", "leaderboard connect4"),
    *("say hi", "shout hi", "tell {name} hi", "views on", "views off", "move 1 ply=0", "nonsense"),
]


def transcripts(world, seed, passes=None):
    rng, clients = Random(seed), [world.register(name) for name in NAMES]
    world.passes, read = passes, {}
    for _ in range(220):
        client = rng.choice(clients)
        # Those of different matches may come in either order.
        turns = sorted(client.received("turn"), key=lambda turn: (turn["match"], turn["ply"]))
        if rng.random() < 0.02:
            client.drop()
            world.wait(4)
            clients.append(world.connect())
            clients[-1].name, clients[-1].token = client.name, client.token
            clients.remove(client)
            client, lines = clients[-1], [f"resume {client.token}", "ping"]
        elif turns and rng.random() < 0.5:
            lines = [f"move {rng.choice(turns[-1]['legal'])}"]
        else:
            lines = rng.choices(COMMANDS, k=rng.choice([1, 1, 3]))
        client.send(
            *(line.format(table=rng.randint(1, 8), name=rng.choice(NAMES)) for line in lines)
        )
        world.wait(6)
        world.house_thinks()
        world.wait(4)
        for each in clients:
            yield lines, by_topic(each.lines[read.get(each, 0) :])
            read[each] = len(each.lines)


def by_topic(lines):
    """Replies are in order, and so is each match. Only news of other things may come between."""
    topics = defaultdict(list)
    for line in lines:
        line.pop("record", None)  # It has the time of day.
        is_reply = line["type"] in ("ok", "error")
        topics["reply" if is_reply else line.get("match", "lobby")].append(line)
    return topics


@pytest.mark.parametrize(("seed", "loss"), [(0, 0), (1, 0), (2, 0.1)])
def test_every_line_is_the_same_as_from_a_lone_server(make_lobby, make_cluster, seed, loss):
    alone, cluster = make_lobby(absence_seconds=9999), make_cluster(absence_seconds=9999)
    both = transcripts(alone, seed), transcripts(cluster, seed, losing(loss, seed))
    for expected, heard in zip(*both, strict=True):
        assert heard == expected, (heard, expected)


def test_a_person_plays_by_bare_moves_at_a_table_of_another_node(cluster):
    bob, ann = cluster.at(2).login("bob"), cluster.at(3).person("ann")
    bob.ok("play connect4")
    assert "Match 1 at table 1" in ann.type("play connect4")
    bob.ok("move 4")
    assert "(X)" in ann.screen()
    assert "You played 5" in ann.type("5")
    assert "Did you mean resign?" in ann.type("resing")


def test_a_table_is_owned_by_a_node_of_its_players_and_moves_go_round_the_host(cluster):
    pair = [cluster.at(3).login(name) for name in ("ann", "bob")]
    for client in pair:
        client.ok("play connect4")
    alternate(*pair, "12")
    assert cluster.owner_of(1) == 3
    cluster.silence(1)
    alternate(*pair, "1212")


def test_a_bare_move_goes_by_way_of_the_host(cluster):
    ann, bob = cluster.at(3).person("ann"), cluster.at(3).login("bob")
    ann.type("play connect4")
    bob.ok("play connect4")
    ann.type("1")
    bob.ok("move 2")
    cluster.silence(1)
    assert ann.type("1") == ""


def test_names_limits_and_bans_hold_across_nodes(make_cluster):
    cluster = make_cluster(max_players=3, max_address_connections=2)
    root, ann = cluster.register("root", operator=True), cluster.login("ann", "192.0.2.1")
    assert cluster.connect().refused("login ANN") == "name_taken"
    cluster.login("bob", "192.0.2.1")
    assert cluster.connect().refused("login cy") == "server_full"
    assert cluster.connect("192.0.2.1").last("bye")["reason"] == "too_many_connections"
    root.ok("ban ann")
    assert (ann.last("bye")["reason"], ann.closed) == ("banned", True)
    assert cluster.connect().refused("login ann") == "banned"


def test_a_second_login_elsewhere_takes_over(cluster):
    old, bob = cluster.playing_pair()
    new = cluster.resume(old)
    assert (old.last("bye")["reason"], new.last("turn")["ply"]) == ("replaced", 0)
    old.drop()
    alternate(new, bob, WIN_FOR_SEAT_0)
    assert new.last("over")["winner"] == 0


def test_end_of_input_waits_for_the_answer_from_another_node(cluster):
    ann = cluster.at(2).login("ann")
    cluster.passes = lambda *_: False
    ann.send("ping")
    ann.protocol.readConnectionLost()
    cluster.wait(1)
    assert not ann.closed
    cluster.passes = losing(0)
    cluster.wait(2)
    assert (ann.last("ok")["message"], ann.closed) == ("pong", True)


def read(cluster, route, token=None):
    return json.loads(cluster.get(f"/api/{route}", token)[1])


def test_every_node_answers_over_http(cluster):
    ann, bob = cluster.playing_pair()
    alternate(ann, bob, "121")
    for _ in range(3):
        assert len(read(cluster, "matches/1")["moves"]) == 3
    assert read(cluster.at(3), "me", bob.token)["tables"][0]["view"]["to_move"] == 1
    alternate(bob, ann, "2121")
    assert len(read(cluster.at(2), "matches/1/positions")["positions"]) == 8
    assert cluster.at(2).get("/api/matches/2")[0] == 404


def test_every_node_tries_variations_and_finds_a_closed_tables_match(cluster):
    alternate(*(pair := cluster.playing_pair()), "1212121")
    for client in pair:
        client.ok("quit")
    alternate(*cluster.playing_pair(names=("cy", "dee")), "45")
    for node in (1, 2, 3):
        assert read(cluster.at(node), "tables/1/last")["match"] == 1
        assert ask(cluster.at(node), "12", first=4, bot="hard")["choice"] == "1"
        assert ask(cluster.at(node), "45", bot="hard") == (409, "in_match")


def test_a_password_is_checked_and_a_tournament_is_played(cluster):
    cluster.register("root", operator=True)
    root = cluster.connect()
    root.send(f"login root {PASSWORD}", "organise round-robin connect4 games=1")
    entrants = [cluster.login(name) for name in "abc"]
    for client in entrants:
        client.ok("enter 1")
    root.ok("tournament 1 start")
    for client in entrants[1:] * 3:
        client.send("resign")
    assert root.ok("standings 1")["info"]["status"] == "finished"


@pytest.mark.parametrize("lost", ["nobody", "the owner", "the host"])
def test_both_matches_of_a_pair_have_their_opening_whichever_node_is_lost(make_cluster, lost):
    cluster = make_cluster()
    cluster.register("root", operator=True)
    host, *others = sorted(cluster.nodes)
    root = cluster.at(others[-1]).connect()
    root.send(f"login root {PASSWORD}", "organise round-robin connect4 openings=4")
    ann, bob = (cluster.at(others[0]).login(name) for name in ("ann", "bob"))
    ann.ok("enter 1"), bob.ok("enter 1")
    root.ok("tournament 1 start")
    start = ann.last("start")
    if lost != "nobody":
        cluster.kill(host if lost == "the host" else cluster.owner_of(start["table"]))
    if lost == "the owner":  # It is the node that they were connected to.
        ann, bob = cluster.at(host).resume(ann), cluster.resume(bob)
    (ann, bob)[start["seat"]].ok("move 4 ply=4")
    ann.ok("resign")
    second = ann.last("start")
    assert second["match"] != start["match"] and second["moves"] == start["moves"]
    moves = root.ok(f"export {start['match']}")["record"]["moves"]
    assert [each["move"] for each in moves] == [*(each["move"] for each in start["moves"]), "4"]


def test_not_even_the_first_move_of_a_match_goes_by_the_host(make_cluster, monkeypatch):
    cluster = make_cluster()
    pair = cluster.playing_pair()
    monkeypatch.setattr(Host, "_take", lambda host, line: pytest.fail(line.text))
    alternate(*pair, "121")
    assert [client.last("moved")["ply"] for client in pair] == [2, 2]
