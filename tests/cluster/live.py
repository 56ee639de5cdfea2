"""Three real nodes on a real PostgreSQL and a real Redis, and bots that play on them."""

import asyncio
from collections import Counter
from random import Random
from urllib.error import HTTPError
from urllib.request import urlopen

from gamelobby import events
from gamelobby.client.asyncio import connect
from gamelobby.store.postgres.journal import archive
from tests.daemons import PATIENCE, eventually
from tests.services import sql

BOTS = 12


def health(daemon):
    try:
        return urlopen(f"{daemon.web}/healthz", timeout=PATIENCE).read().decode()
    except HTTPError as error:
        return error.read().decode()


class Lobby:
    def __init__(self, daemons, postgres, redis, routes=None):
        """`routes` gives each node's `--db` and `--bus` from the database's own address."""
        self.postgres, self.redis, self.url = postgres, redis, postgres.new_database()
        addresses = routes(self.url) if routes else [(self.url, redis.url)] * 3
        self.nodes = [daemons.start("--db", db, "--bus", bus) for db, bus in addresses]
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

    def plays_whole_matches_through(self, trouble):
        heard = asyncio.run(asyncio.wait_for(self.through(trouble), 3 * PATIENCE))
        for node in self.nodes:
            assert "Traceback" not in node.log and "hunter2" not in node.log

        with archive(self.url) as store:
            matches = {n: store.match(n) for n in range(1, store.last_ids()[2] + 1)}
        assert {match.record.result.reason for match in matches.values()} == {"rules"}
        of_bots = {n: 2 for n, match in matches.items() if match.record.options["rated"]}
        assert Counter(result.match for result in self.results) == of_bots
        for moves in heard:
            assert len({(each.match, each.ply) for each in moves}) == len(moves) > 0
            assert all(matches[each.match].plies[each.ply].move == each.move for each in moves)
        rated = sql(self.url, "SELECT match, count(*) FROM rated GROUP BY match")
        assert dict(rated) == of_bots
