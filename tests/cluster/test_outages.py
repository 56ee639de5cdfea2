"""PostgreSQL or Redis is out of reach for longer than a lease lasts, and nobody is disconnected.

Leases run on PostgreSQL's clock, so these outages take real time.
"""

import time
from contextlib import closing, contextmanager

import pytest

from gamelobby.store.postgres import leases
from tests.cluster.live import Lobby, health
from tests.cluster.standby import Standby
from tests.daemons import eventually
from tests.relay import Relay
from tests.services import Postgres, sql

LONGER_THAN_A_LEASE = leases.SECONDS + 2


@pytest.fixture
def relayed(daemons, postgres, redis):
    """A lobby, and the relay between each of its nodes and PostgreSQL."""
    ways = [daemons.enter_context(closing(Relay(postgres.port))) for _ in range(3)]

    def routes(url):
        return [(url.replace(f":{postgres.port}/", f":{way.port}/"), redis.url) for way in ways]

    return Lobby(daemons, postgres, redis, routes), ways


@contextmanager
def nobody_is_disconnected_or_charged(lobby):
    """Each node has an idle player, and one who is to move, with less time than the outage."""
    eventually(lobby.is_whole)
    members = sql(lobby.url, "SELECT id FROM nodes ORDER BY id")
    movers = [node.connect(f"login mover{n}") for n, node in enumerate(lobby.nodes)]
    idlers = [node.connect(f"login idler{n}") for n, node in enumerate(lobby.nodes)]
    pairs = list(zip(movers, idlers[1:] + idlers[:1], strict=True))
    for mover, idler in pairs:
        idler.ask(f"sit {mover.ask('create connect4 clock=6s/move')['table']}")
        mover.ask("ready"), idler.ask("ready"), mover.next("turn")
    yield movers
    for mover, idler in pairs:
        assert (mover.next("ok", "error")["type"], idler.next("moved")["move"]) == ("ok", "1")
    for move in "212121":
        for pair in pairs:
            assert pair[move == "2"].ask(f"move {move}")["type"] == "ok"
    eventually(lobby.is_whole)
    assert sql(lobby.url, "SELECT id FROM nodes ORDER BY id") == members
    assert not any("lease" in node.log for node in lobby.nodes)


def all_say(lobby, words, movers):
    """The movers then move, and are kept waiting."""
    eventually(lambda: all(words in health(node) for node in lobby.nodes))
    for mover in movers:
        mover.send("move 1")


def test_a_gap_in_the_network_to_postgres_ends_no_lease(relayed):
    lobby, ways = relayed

    def gap(lobby):
        with nobody_is_disconnected_or_charged(lobby) as movers:
            for way in ways:
                way.pause()
            all_say(lobby, "PostgreSQL is away", movers)
            time.sleep(leases.SECONDS)
            for way in reversed(ways):  # TCP's retries bring the nodes back one by one.
                way.resume()
                time.sleep(1)

    lobby.plays_whole_matches_through(gap)


def test_a_node_that_alone_cannot_reach_postgres_is_fenced(relayed):
    lobby, ways = relayed

    def cut_off_the_host(lobby):
        with ways[lobby.nodes.index(host := lobby.host())].paused():
            eventually(lambda: lobby.host() is not host)
            before = lobby.moves.total()
            eventually(lambda: lobby.moves.total() > before + 5)
        eventually(lambda: "has lost its lease" in host.log and lobby.is_whole())

    lobby.plays_whole_matches_through(cut_off_the_host)


def test_a_lobby_whose_nodes_all_died_long_ago_starts_again(daemons, postgres, redis):
    node = daemons.start("--db", url := postgres.new_database(), "--bus", redis.url)
    token = node.connect("login ann", "create connect4").replies[1]["token"]
    node.kill()
    sql(url, "UPDATE nodes SET expires = expires - interval '1 day'")
    node.start()
    eventually(lambda: sql(url, "SELECT id FROM nodes WHERE is_host") == [(2,)])
    eventually(lambda: "the host is node 2" in node.log)
    assert node.connect(f"resume {token}", "ready").replies[-1]["type"] == "ok"


def test_a_standby_is_promoted(daemons, redis):
    with closing(Postgres()) as primary, closing(Standby(primary)) as standby:

        def routes(url):
            """Nobody may settle on the standby before its time, though it is named first."""
            both = f":{standby.port},127.0.0.1:{primary.port}/"
            return [(url.replace(f":{primary.port}/", both), redis.url)] * 3

        def promotion(lobby):
            with nobody_is_disconnected_or_charged(lobby) as movers:
                primary.stop()
                all_say(lobby, "PostgreSQL is away", movers)
                time.sleep(leases.SECONDS)
                standby.promote()
                lobby.url = lobby.url.replace(f":{primary.port}/", f":{standby.port}/")

        Lobby(daemons, primary, redis, routes).plays_whole_matches_through(promotion)


def test_redis_is_away_for_long_and_then_silent(daemons, postgres, redis):
    way = daemons.enter_context(closing(Relay(redis.port)))

    def outages(lobby):
        with nobody_is_disconnected_or_charged(lobby) as movers:
            redis.stop()
            try:
                all_say(lobby, "Redis is away", movers)
                time.sleep(10)
            finally:
                redis.start()
            eventually(lobby.is_whole)
            with way.paused():
                time.sleep(LONGER_THAN_A_LEASE)

    def routes(url):
        return [(url, f"redis://127.0.0.1:{way.port}")] * 3

    Lobby(daemons, postgres, redis, routes).plays_whole_matches_through(outages)
