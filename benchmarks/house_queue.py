"""How long a house bot's move is waited for, beside dear bots and beside hung ones.

    python benchmarks/house_queue.py

Each case starts a real daemon. A wait runs from sending a move to getting the next turn.
"""

import argparse
import asyncio
import random
import statistics
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

from gamelobby.bench.private_daemon import daemon_in
from gamelobby.client import Turn
from gamelobby.client.asyncio import connect

NIM = Path(__file__).parents[1] / "docs" / "examples" / "nim.py"
HUNG_BOT = """
    def house_move(self, seen, level, rng):
        while True:
            pass
"""
PAUSE_SECONDS = 0.5
"""How long a player takes over a move."""


class Player:
    """Plays the house at random, match after match, and notes each wait."""

    def __init__(self, game: str, level: str, seed: int) -> None:
        self.game, self.level, self._rng = game, level, random.Random(seed)
        self.waits: list[float] = []
        self.waiting_since: float | None = None

    async def play(self, address: str) -> None:
        async with await connect(address) as lobby:
            await asyncio.sleep(self._rng.uniform(0, PAUSE_SECONDS))
            while True:
                await lobby.play(self.game, self._choose, bot=self.level)
                self.waiting_since = None

    async def _choose(self, turn: Turn) -> str:
        if self.waiting_since is not None:
            self.waits.append(time.monotonic() - self.waiting_since)
            self.waiting_since = None
        await asyncio.sleep(PAUSE_SECONDS)
        self.waiting_since = time.monotonic()
        return self._rng.choice(turn.legal)


@asynccontextmanager
async def playing(players: list[Player], address: str) -> AsyncIterator[None]:
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(player.play(address)) for player in players]
        yield
        for task in tasks:
            task.cancel()


def report(players: list[Player]) -> None:
    """The longest wait may be one that has not ended."""
    for game, level in dict.fromkeys((player.game, player.level) for player in players):
        alike = [player for player in players if (player.game, player.level) == (game, level)]
        waits = [wait for player in alike for wait in player.waits]
        open_waits = [time.monotonic() - p.waiting_since for p in alike if p.waiting_since]
        median = f"{statistics.median(waits) * 1000:,.0f} ms" if waits else "none"
        print(
            f"  {len(alike)} at {game} {level}: {len(waits)} moves, median wait {median}, "
            f"longest {max(waits + open_waits) * 1000:,.0f} ms",
            flush=True,
        )


async def run(title: str, hung: int, levels: list[str], seconds: float) -> None:
    print(title, flush=True)
    stuck = [Player("nim", "easy", seed) for seed in range(hung)]
    players = [Player("connect4", level, seed) for seed, level in enumerate(levels)]
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        (rules := folder / "nim.py").write_text(NIM.read_text() + HUNG_BOT)
        address, _ = stack.enter_context(daemon_in(folder, [], [str(rules)]))
        await stack.enter_async_context(playing(stuck, address))
        await asyncio.sleep(3 * PAUSE_SECONDS if stuck else 0)
        await stack.enter_async_context(playing(players, address))
        await asyncio.sleep(seconds)
        report(players)


async def main(seconds: float) -> None:
    await run("Alone", 0, ["easy", "hard"], seconds / 4)
    await run("With 200 matches", 0, ["easy", "hard"] * 100, seconds)
    for hung in (2, 20):
        await run(f"With {hung} hung bots of another game", hung, ["easy", "hard"], seconds / 3)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=float, default=60, help="of the longest case")
    asyncio.run(main(parser.parse_args().seconds))
