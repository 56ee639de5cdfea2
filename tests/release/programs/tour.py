"""Makes every call of the client, on one of its fronts: tour.py FRONT ADDRESS PASSWORD

It prints each call's result, and the events that it met, as JSON. `root` must be an operator.
"""

import asyncio
import inspect
import json
import sys

import attrs
import msgspec

from gamelobby import client
from gamelobby.client import Refused, Turn

front, address, password = sys.argv[1:]
results, events = {}, {}


async def settled(value):
    return await value if inspect.isawaitable(value) else value


def plain(value):
    if attrs.has(type(value)):
        return attrs.asdict(value, filter=lambda field, _: not field.name.startswith("_"))
    return value


class Recorded:
    """A lobby whose calls are all awaited, whatever its front, and whose results are kept."""

    def __init__(self, lobby):
        self.lobby = lobby

    def __getattr__(self, name):
        async def call(*arguments, **keywords):
            result = await settled(getattr(self.lobby, name)(*arguments, **keywords))
            results.setdefault(name, []).append(plain(result))
            return result

        return call

    async def read_events(self):
        await settled(self.lobby.shout(last := f"that is all from {self.lobby.name}"))
        while True:
            event = await settled(self.lobby.next_event())
            events.setdefault(event.type, plain(event))
            if event.type == "chat" and event.text == last:
                return


async def alternate(players, moves):
    for number, move in enumerate(moves):
        player = players[number % 2]
        await player.move(await player.wait(), move)


async def at_a_table(ann, bob, root):
    await root.follow()
    table = (await ann.create("connect4", private=True)).table
    await ann.invite("bob")
    await root.unlock(table, await ann.link())
    await root.watch(table)
    await root.views()
    await bob.sit(table)
    for call in (ann.ready, ann.unready, ann.ready, bob.ready):
        await call()
    await alternate([ann, bob], "44")
    for call in (bob.takeback, ann.accept, ann.draw, bob.decline, root.who, ann.tables, ann.look):
        await call()
    await ann.say("good luck")
    await alternate([bob, ann], "14141")
    result = await ann.move_and_wait(await ann.wait(), "4")
    await bob.wait(table)
    await ann.moves(result.match, start=2)
    await ann.export(result.match)
    for call in (root.unwatch, ann.stand, bob.stand, root.ping, root.unfollow):
        await call()


async def for_ratings(ann, bob):
    await ann.challenge("bob", "gomoku", size=9, rated=True)
    table = await bob.accept("ann")
    await ann.resign(table=table)
    await ann.wait(table)
    await bob.play_at(table, lambda turn: turn.legal[0])
    await ann.leaderboard("gomoku")
    await ann.ratings("bob")
    await ann.history("gomoku")
    await ann.versus("bob")


async def in_a_tournament(ann, bob, root):
    await root.operate("organise", "round-robin", "nim", "sticks=2", "games=1")
    for player in (ann, bob, root):
        await player.enter(1)
    await root.withdraw(1)
    await root.operate("tournament", 1, "start")
    await settled(ann.lobby.move(await settled(ann.lobby.wait()), "2"))
    await settled(bob.lobby.wait())
    await ann.tournaments()
    for call in (ann.standings, ann.crosstable, ann.results):
        await call(1)


async def tour(connect):
    ann, bob = [Recorded(await settled(connect(address, name=name))) for name in ("ann", "bob")]
    root = Recorded(await settled(connect(address, name="root", password=password)))
    await ann.register(password)
    await bob.register(password)
    await ann.password("another one")
    await ann.token("bot")
    await ann.tokens()
    await ann.revoke("bot")
    await ann.games()
    await ann.help("nim")
    await ann.ignore("bob")
    await ann.unignore("bob")
    await ann.shout("hello")
    await ann.tell("bob", "hello")
    await ann.queue("belot")
    await ann.unplay()
    await at_a_table(ann, bob, root)
    await for_ratings(ann, bob)
    await in_a_tournament(ann, bob, root)
    await root.play("nim", lambda turn: "3", sticks=3, bot="easy")
    try:
        await root.claim()
    except Refused as refusal:
        results["claim"] = [refusal.code]
    for player in (ann, bob, root):
        await player.read_events()
    await bob.logout()
    await ann.close()
    await root.close()
    assert Turn.type in events
    calls = {name for name, _ in inspect.getmembers(type(ann.lobby), inspect.isfunction)}
    unused = sorted(name for name in calls - results.keys() if not name.startswith("_"))
    report = {"results": results, "events": events, "unused": unused}
    print(json.dumps(msgspec.to_builtins(report)))


if front == "blocking":
    asyncio.run(tour(client.connect))
elif front == "asyncio":
    from gamelobby.client.asyncio import connect

    asyncio.run(tour(connect))
else:
    from twisted.internet.task import react

    from gamelobby.client.twisted import connect

    react(lambda reactor: tour(lambda *words, **keywords: connect(reactor, *words, **keywords)))
