"""15,000 connections. Two thirds are in live matches, and the rest all watch one table."""

import asyncio
import resource

from ...rig.connection import Connection
from ..players import set_modes
from ..stage import MODES, Stage
from ..tour import take_tour

_AT_A_TIME = 40
"""The daemon's ports keep 50 connections waiting to be accepted."""
_SPARE_DESCRIPTORS = 200


async def run(stage: Stage) -> None:
    count = stage.sizes.connections
    _allow_descriptors(count + _SPARE_DESCRIPTORS)
    await stage.start()
    star = await stage.connect("login star", "play marathon stride=100")
    table = (await (await stage.connect("login foil")).ask("play marathon stride=100"))["table"]
    playing = await _connect(stage, "player", count - count // 3, "play connect4")
    watching = await _connect(stage, "watcher", count // 3, f"watch {table}")
    for mode in MODES:
        await set_modes([star, *playing, *watching], mode)
        await stage.command(star, "shout hello", f"shout, to a crowd in {mode}")
        async with stage.measuring(f"announce, ten at once to a crowd in {mode}", "json"):
            await asyncio.gather(*(stage.operator.ask("announce hello") for _ in range(10)))
        await stage.command(star, "say hello", "say, to a third of the crowd")
        await stage.command(star, "move step", "move, before a third of the crowd")
        for listing in ("who", "tables"):
            last_page = (await star.ask(listing))["pages"]
            await stage.command(star, f"{listing} page={last_page}", f"{listing}, last page")
    await stage.command(star, "resign", "resign, before a third of the crowd")
    await set_modes(playing, "json")
    await take_tour(stage)
    await set_modes(watching, "json")
    for follower in watching:
        follower.send("follow")
    await asyncio.gather(*(follower.ask("ping") for follower in watching))
    await stage.command(star, "create connect4", "create, while a third of the crowd follows")


async def _connect(stage: Stage, prefix: str, count: int, command: str) -> list[Connection]:
    connections: list[Connection] = []
    for first in range(0, count, _AT_A_TIME):
        numbers = range(first, min(first + _AT_A_TIME, count))
        arriving = (stage.connect(f"login {prefix}{n}", command) for n in numbers)
        connections += await asyncio.gather(*arriving)
    return connections


def _allow_descriptors(needed: int) -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if hard != resource.RLIM_INFINITY and hard < needed:
        raise SystemExit(f"The crowd needs {needed:,} open files, and `ulimit -Hn` is {hard:,}.")
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, needed), hard))
