"""Three real nodes, a real PostgreSQL and a real Redis, each of which fails while bots play."""

import asyncio
import os
import signal
from collections import Counter
from pathlib import Path
from random import Random
from subprocess import PIPE
from tempfile import TemporaryDirectory
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest

from gamelobby import events
from gamelobby.client import connect as connect_blocking
from gamelobby.client.asyncio import connect
from gamelobby.store.postgres.journal import archive
from tests.daemons import BIN, EXAMPLES, PATIENCE, eventually, is_running, refusal
from tests.services import free_port, free_ports, sql

BOTS = 12


def health(daemon):
    try:
        return urlopen(f"{daemon.web}/healthz", timeout=PATIENCE).read().decode()
    except HTTPError as error:
        return error.read().decode()


class Lobby:
    def __init__(self, daemons, postgres, redis):
        self.postgres, self.redis, self.url = postgres, redis, postgres.new_database()
        self.nodes = [daemons.start("--db", self.url, "--bus", redis.url) for _ in range(3)]
        self.moves, self.results, self.is_ending = Counter(), [], False

    def host(self):
        ((node,),) = eventually(lambda: sql(self.url, "SELECT id FROM nodes WHERE is_host"))
        return eventually(lambda: [d for d in self.nodes if f"This is node {node}," in d.log])[0]

    def other(self):
        host = self.host()
        return next(node for node in self.nodes if node is not host)

    def is_whole(self):
        members = sql(self.url, "SELECT count(*) FROM nodes") == [(3,)]
        return members and all(health(node) == "ok\n" for node in self.nodes)

    def plays_on(self):
        """Every bot moves some more."""
        before = self.moves.copy()
        eventually(lambda: sum(n >= 5 for n in (self.moves - before).values()) == BOTS)

    async def play(self, pair, number):
        """Terms of their own keep these two together."""
        rng, terms = Random(number), {"rated": True, "clock": "1m+1s", "absence": 100 + number}

        async def choose(turn):
            self.moves[turn.players[turn.seat]] += 1
            await asyncio.sleep(0.02)  # Or they would leave the nodes no processor.
            return rng.choice(turn.legal)

        while not self.is_ending:
            plays = (client.play("connect4", choose, **terms) for client in pair)
            self.results += await asyncio.gather(*plays)

    async def through(self, trouble):
        addresses, clients = [node.address for node in self.nodes] * 2, []
        for n in range(BOTS):
            some = addresses[n % 3 :][:3]  # So opponents begin at different nodes.
            clients.append(await connect(some, name=f"b{n}", password="secret", register=True))
        pairs = [self.play(clients[n : n + 2], n) for n in range(0, BOTS, 2)]

        def meanwhile():
            try:
                self.plays_on(), trouble(self), self.plays_on()
            finally:
                self.is_ending = True

        await asyncio.gather(asyncio.to_thread(meanwhile), *pairs)
        for client in clients:
            await client.close()
        return [[e async for e in each.events() if isinstance(e, events.Moved)] for each in clients]


def kill(lobby):
    for choose in (lobby.other, lobby.host):
        (node := choose()).kill()
        lobby.plays_on()
        node.start()


def pause(lobby):
    (node := lobby.host()).process.send_signal(signal.SIGSTOP)
    try:
        eventually(lambda: sql(lobby.url, "SELECT count(*) FROM nodes") == [(2,)])
        before = lobby.moves.total()
        eventually(lambda: lobby.moves.total() > before + 5)
    finally:
        node.process.send_signal(signal.SIGCONT)
    eventually(lambda: "has lost its lease" in node.log and lobby.is_whole())


def restart_redis(lobby):
    lobby.redis.stop()
    try:
        eventually(lambda: all("Redis is away" in health(node) for node in lobby.nodes))
    finally:
        lobby.redis.start()
    eventually(lobby.is_whole)


def restart_postgres(lobby):
    lobby.postgres.stop()
    try:
        eventually(lambda: all("PostgreSQL is away" in health(node) for node in lobby.nodes))
        before = lobby.moves.total()
        assert "PostgreSQL is away" in health(lobby.nodes[0])
        assert lobby.moves.total() == before
    finally:
        lobby.postgres.start()
    eventually(lobby.is_whole)


def upgrade(lobby):
    for node in lobby.nodes:
        node.stop()
        assert (node.process.returncode in (0, -signal.SIGTERM), "Traceback" in node.log) == (
            True,
            False,
        )
        assert sql(lobby.url, "SELECT count(*) FROM nodes") == [(2,)]
        node.start()
        lobby.plays_on()


@pytest.mark.parametrize("trouble", [kill, pause, restart_redis, restart_postgres, upgrade])
def test_every_match_is_finished_whole_and_rated_once(daemons, postgres, redis, trouble):
    lobby = Lobby(daemons, postgres, redis)
    heard = asyncio.run(asyncio.wait_for(lobby.through(trouble), 3 * PATIENCE))
    for node in lobby.nodes:
        assert "Traceback" not in node.log and "hunter2" not in node.log

    with archive(lobby.url) as store:
        matches = {n: store.match(n) for n in range(1, store.last_ids()[2] + 1)}
    assert {match.record.result.reason for match in matches.values()} == {"rules"}
    assert Counter(result.match for result in lobby.results) == dict.fromkeys(matches, 2)
    for moves in heard:
        assert len({(each.match, each.ply) for each in moves}) == len(moves) > 0
        assert all(matches[each.match].plies[each.ply].move == each.move for each in moves)
    rated = sql(lobby.url, "SELECT match, count(*) FROM rated GROUP BY match")
    assert dict(rated) == dict.fromkeys(matches, 2)


def test_a_mistake_in_the_addresses_is_one_line_with_no_password(tmp_path, postgres, redis):
    url, nowhere = postgres.new_database(), f"redis://nobody:hunter2@127.0.0.1:{redis.port}"
    for flags, words in {
        ("--bus", redis.url): "--db postgresql://",
        ("--db", url, "--bus", "localhost"): "such as redis://",
        ("--db", url, "--bus", nowhere): f"{redis.url}: ",
        ("--db", postgres.url("nothing")): 'database "nothing" does not exist',
    }.items():
        line = refusal(tmp_path, *flags)
        assert (words in line, "hunter2" in line) == (True, False), line


def test_the_script_of_make_cluster_starts_one_lobby_and_stops_it_all(daemons):
    first, web = (free_ports(3) for _ in range(2))
    with TemporaryDirectory() as folder:  # PostgreSQL's own user must be able to reach it.
        Path(folder).chmod(0o755)
        ports = {"PORT": first, "WEB": web, "PG_PORT": free_port(), "REDIS_PORT": free_port()}
        settings = {name: str(port) for name, port in ports.items()}
        settings |= {"FOLDER": folder, "PATH": f"{BIN}:{os.environ['PATH']}"}
        script = daemons.spawn(
            "bash", EXAMPLES / "cluster.sh", env=os.environ | settings, stdout=PIPE, text=True
        )
        try:
            nodes = [script.stdout.readline().split()[1].rstrip(":") for _ in range(3)]
            with (
                connect_blocking(f"127.0.0.1:{first}", name="ann"),
                connect_blocking(f"127.0.0.1:{first + 2}", name="bob") as bob,
            ):
                assert [player.name for player in bob.who()] == ["ann", "bob"]
        finally:
            script.terminate()
            script.wait(PATIENCE)
        assert not any(map(is_running, nodes))
        assert not Path(folder, "postgres", "postmaster.pid").exists()
