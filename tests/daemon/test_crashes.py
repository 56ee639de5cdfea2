"""kill -9, again and again, under a hundred playing tables."""

import asyncio
import os
import resource
from collections import Counter
from contextlib import closing
from random import Random
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest

from gamelobby import events
from gamelobby.client import Refused
from gamelobby.client.asyncio import connect
from gamelobby.store.sqlite import SQLiteStore
from tests.daemons import eventually

TABLES, KILLS = 100, 20
# To each new daemon an hour has passed, so any downtime that it charged would lose on time.
SKEWED_CLOCK = """
import os, time
real, skew = time.time, 3600 * int(os.environ["HOURS"])
time.time = lambda: real() + skew
"""


class LoadGenerator:
    """Bots on the real client, which play match after match until told to stop."""

    def __init__(self):
        self.moves, self.stopping, self.results = 0, False, []
        self.moved = asyncio.Event()

    async def play(self, lobby, rng):
        def choose(turn):
            self.moves += 1
            self.moved.set()
            return rng.choice(turn.legal)

        try:
            while not self.stopping:
                self.results.append(await lobby.play("connect4", choose, clock="2m+1s"))
        except Refused as refusal:
            if refusal.code != "withdrawn":
                raise

    async def make_moves(self, count):
        goal = self.moves + count
        while self.moves < goal:
            self.moved.clear()
            await self.moved.wait()


async def play_through_kills(daemon, environment):
    rng, crowd = Random(9), LoadGenerator()
    lobbies = [await connect(daemon.address, name=f"bot{n}") for n in range(2 * TABLES)]
    bots = [asyncio.create_task(crowd.play(lobby, Random(n))) for n, lobby in enumerate(lobbies)]
    for kill in range(1, KILLS + 1):
        await crowd.make_moves(rng.randrange(200, 900))
        daemon.kill()
        environment["HOURS"] = str(kill)
        await asyncio.to_thread(daemon.start)
        await asyncio.gather(*(lobby.ping() for lobby in lobbies))
    crowd.stopping = True
    while len(playing := [bot for bot in bots if not bot.done()]) > 1:
        await asyncio.wait(playing, return_when=asyncio.FIRST_COMPLETED)
    for lobby in lobbies:
        await lobby.unplay()
    await asyncio.gather(*bots)
    heard = []
    for lobby in lobbies:
        await lobby.close()
        heard.append([event async for event in lobby.events() if isinstance(event, events.Moved)])
    return crowd.results, heard


def test_no_move_that_anyone_heard_of_is_lost_or_doubled_and_every_match_is_finished(daemons):
    (daemons.folder / "sitecustomize.py").write_text(SKEWED_CLOCK)
    environment = {**os.environ, "PYTHONPATH": str(daemons.folder), "HOURS": "0"}
    daemon = daemons.start(env=environment)
    results, heard = asyncio.run(play_through_kills(daemon, environment))
    daemon.stop()
    assert "Traceback" not in daemon.log

    with closing(SQLiteStore(str(daemons.folder / "gamelobby.db"))) as store:
        matches = {id: store.match(id) for id in range(1, store.snapshot().last_match + 1)}
    assert {match.record.result.reason for match in matches.values()} == {"rules"}
    assert Counter(result.match for result in results) == dict.fromkeys(matches, 2)
    assert all(result.winner == matches[result.match].record.result.winner for result in results)
    for match in matches.values():
        assert [(p.ply, p.seat) for p in match.plies] == [
            (n, n % 2) for n in range(len(match.plies))
        ]
    for moves in heard:
        assert len({(moved.match, moved.ply) for moved in moves}) == len(moves) > 0
        assert all(matches[moved.match].plies[moved.ply].move == moved.move for moved in moves)
    hours = [(m.record.ended_ms - m.record.started_ms) // 3_600_000 for m in matches.values()]
    assert sum(hours) > 0.8 * TABLES * KILLS, "too few matches were live at the kills"


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="it limits another process's files")
def test_a_full_disk_acknowledges_nothing_and_loses_nothing(daemons):
    daemon = daemons.start()
    ann = daemon.connect("login ann", "play connect4")
    bob = daemon.connect("login bob", "play connect4")
    ann.ask("move 1")

    def limit_files(size):
        resource.prlimit(daemon.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    limit_files((daemons.folder / "gamelobby.db-wal").stat().st_size)
    bob.send("move 2")
    eventually(lambda: "Play is paused, since the database cannot be written" in daemon.log)
    with pytest.raises(HTTPError) as unhealthy:
        urlopen(f"{daemon.web}/healthz")
    with unhealthy.value as response:
        assert (response.code, b"cannot be written" in response.read()) == (503, True)
    limit_files(resource.RLIM_INFINITY)
    assert bob.next("ok", "error")["type"] == "ok"
    assert [ann.next("moved")["move"] for _ in range(2)] == ["1", "2"]

    limit_files((daemons.folder / "gamelobby.db-wal").stat().st_size)
    ann.send("move 3")
    eventually(lambda: daemon.log.count("Play is paused") == 2)
    daemon.stop()
    assert ann.next("ok", "moved", "bye")["type"] == "bye"
    daemon.start()
    back = daemon.connect(f"resume {ann.replies[1]['token']}")
    assert [entry["move"] for entry in back.next("start")["moves"]] == ["1", "2"]
    assert back.ask("move 3")["type"] == "ok"
