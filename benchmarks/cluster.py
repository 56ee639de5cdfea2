"""A cluster's CPU for each move, summed over its nodes, and how long a failover takes.

python -m benchmarks.cluster
"""

import argparse
import statistics
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import cycle, repeat
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from gamelobby.arena.crowd import Crowd
from gamelobby.client import connect
from tests.daemons import Daemons
from tests.services import Postgres, Redis


@contextmanager
def nodes(postgres: Postgres, redis: Redis | None, count: int) -> Iterator[list[Any]]:
    flags = ["--db", postgres.new_database(), *(["--bus", redis.url] if redis else [])]
    with TemporaryDirectory() as folder, Daemons(Path(folder)) as daemons:
        started = [daemons.start(*flags, "--web", "off") for _ in range(count)]
        time.sleep(1)  # Until all have heard of each other.
        yield started


def cpu_seconds(*pids: int) -> float:
    parents = [psutil.Process(pid) for pid in pids]
    processes = [each for parent in parents for each in (parent, *parent.children())]
    return sum(sum(process.cpu_times()[:4]) for process in processes)


def costs(
    postgres: Postgres, redis: Redis | None, count: int, apart: bool, tables: int, seconds: float
) -> list[float]:
    """Microseconds a move: in all nodes, in the host (the first), in PostgreSQL and in Redis."""
    with nodes(postgres, redis, count) as started:
        pids = [daemon.process.pid for daemon in started]
        groups = [pids, pids[:1], [postgres.process.pid], [redis.process.pid] if redis else []]
        addresses = [daemon.address for daemon in started]
        pairs = zip(cycle(addresses), cycle(addresses[apart:] + addresses[:apart]))
        with Crowd(pairs, "connect4") as crowd:
            crowd.seat(tables)
            crowd.play(3)
            moves, before = crowd.moves, [cpu_seconds(*group) for group in groups]
            crowd.play(seconds)
            spent = [cpu_seconds(*g) - at_first for g, at_first in zip(groups, before, strict=True)]
            return [1e6 * each / (crowd.moves - moves) for each in spent]


def failover(postgres: Postgres, redis: Redis, way: str, tables: int) -> float:
    """Seconds until a move is answered, after the end of a host that has all players and tables."""
    with nodes(postgres, redis, 3) as started, ExitStack() as stack:
        first, addresses = started[0], [daemon.address for daemon in started]
        stack.enter_context(Crowd(repeat((first.address,) * 2), "connect4")).seat(tables)
        ann, bob = (stack.enter_context(connect(addresses)) for _ in range(2))
        ann.queue("connect4")
        turn = ann.wait(bob.queue("connect4").table)
        began = time.monotonic()
        getattr(first.process, way)()
        first.process.wait()
        ann.move(turn, turn.legal[0])
        return time.monotonic() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--seconds", type=float, default=5)
    parser.add_argument("--runs", type=int, default=3)
    args = parser.parse_args()
    with closing(Postgres()) as postgres, closing(Redis()) as redis:
        kinds = {"one server, with no bus": (None, 1, False, args.tables)} | {
            f"{count} nodes, {tables} {name} tables": (redis, count, apart, tables)
            for name, apart in {"local": False, "cross-node": True}.items()
            for count, tables in [(2, args.tables), (4, 2 * args.tables), (4, args.tables)]
        }
        runs = [
            {name: costs(postgres, *kind, args.seconds) for name, kind in kinds.items()}
            for _ in range(args.runs)
        ]
        for name in kinds:
            medians = map(statistics.median, zip(*(run[name] for run in runs), strict=True))
            words = "{}: {:.0f} µs in nodes ({:.0f} host), {:.0f} in PostgreSQL, {:.0f} in Redis"
            print(words.format(name, *medians), flush=True)
        for way in ("kill", "terminate"):
            seconds = [failover(postgres, redis, way, args.tables) for _ in range(args.runs)]
            print(f"After {way}: {', '.join(f'{each:.1f}' for each in seconds)} s", flush=True)


if __name__ == "__main__":
    main()
