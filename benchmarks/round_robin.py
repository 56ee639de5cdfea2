"""How long a class of random bots takes for a rated double round robin on a real daemon.

python benchmarks/round_robin.py --bots 60
"""

import argparse
import asyncio
import re
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from gamelobby.client import Turn
from gamelobby.client.asyncio import Lobby, connect

BIN = Path(sys.executable).parent
PASSWORD = "for the benchmark"


async def play(lobby: Lobby, matches: int, rng: Random) -> None:
    while matches:
        due = await lobby.wait()
        if isinstance(due, Turn):
            await lobby.move(due, rng.choice(due.legal))
        else:
            matches -= 1


async def contest(address: str, size: int) -> None:
    root = await connect(address, name="root", password=PASSWORD)
    await root.operate("organise", "round-robin", "connect4", "rated=yes")
    bots = [await connect(address, name=f"b{n}", password="x", register=True) for n in range(size)]
    for bot in bots:
        await bot.enter(1)
    began = time.monotonic()
    await root.operate("tournament", 1, "start")
    await asyncio.gather(*(play(bot, 2 * (size - 1), Random(n)) for n, bot in enumerate(bots)))
    seconds = time.monotonic() - began
    reasons = Counter(result.reason for result in await root.results(1))
    status = (await root.standings(1)).info.status
    print(f"{size} bots: {status} in {seconds:.1f} s, with these endings: {dict(reasons)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bots", type=int, default=60)
    args = parser.parse_args()
    with TemporaryDirectory() as folder, (log := Path(folder, "log")).open("w") as output:
        operator = [BIN / "gamelobby", "operator", "root"]
        subprocess.run(operator, input=PASSWORD, text=True, cwd=folder, stdout=output, check=True)
        command = [BIN / "twistd", "-n", "gamelobby", "--listen", "0", "--web", "off"]
        with subprocess.Popen(command, cwd=folder, stdout=output) as daemon:
            try:
                while not (found := re.search(r"Listening on (\S+)", log.read_text())):
                    assert daemon.poll() is None, log.read_text()
                    time.sleep(0.05)
                asyncio.run(contest(found[1], args.bots))
            finally:
                daemon.terminate()


if __name__ == "__main__":
    main()
