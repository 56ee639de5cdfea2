"""Latency at 1,000 tables and a move a second, while the server has slow work to do.

python benchmarks/distractions.py
"""

import multiprocessing
import random
from collections.abc import Callable
from itertools import count
from pathlib import Path

from gamelobby.bench.measuring import Load, measure, subject
from gamelobby.client import connect


def nothing(address: str) -> None:
    pass


def hard_house_bots(address: str) -> None:
    with connect(address) as lobby:
        while True:
            lobby.play("connect4", lambda turn: random.choice(turn.legal), bot="hard")


def password_hashes(address: str) -> None:
    for number in count():
        connect(address, name=f"new{number}", password="a password", register=True).close()


def run(distraction: Callable[[str], None]) -> None:
    load = Load(terms="connect4", tables=1000, rate=1, seconds=12)
    with subject(Path(), load.connections) as server:
        other = multiprocessing.Process(target=distraction, args=[server.address])
        other.start()
        try:
            latency = measure(server, load, lambda *_: None)["latency_ms"]
            assert other.is_alive() or distraction is nothing
        finally:
            other.kill()
            other.join()
    print(f"With {distraction.__name__.replace('_', ' ')}, in ms: {latency}", flush=True)


if __name__ == "__main__":
    for each in (nothing, hard_house_bots, password_hashes):
        run(each)
