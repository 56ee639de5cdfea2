"""A cluster's CPU for each move, summed over its nodes; its latency; and how long a failover takes.

python -m benchmarks.cluster
python -m benchmarks.cluster --against .envs/e7d20a4
"""

import argparse
import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from itertools import cycle, repeat
from operator import sub
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from gamelobby.bench.load_generator import LoadGenerator
from gamelobby.client import connect
from tests.daemons import Daemons
from tests.release.installations import Installation
from tests.services import Postgres, Redis

Services = tuple[Postgres, Redis]
Setup = tuple[int, bool, int, Path | None]
"""The nodes, whether a table's players are on different ones, the tables, and any release."""


@contextmanager
def nodes(
    postgres: Postgres, redis: Redis | None, count: int, release: Path | None = None
) -> Iterator[list[Any]]:
    """`release` is a folder from `make releases`, whose nodes run in place of today's."""
    flags = ["--db", postgres.new_database(), *(["--bus", redis.url] if redis else [])]
    with TemporaryDirectory() as folder, Daemons(Path(folder)) as daemons:
        start: Callable[..., Any] = daemons.start
        if release:
            start = partial(Installation(release / "bin", release / "source").serve, daemons)
        started = [start(*flags, "--web", "off") for _ in range(count)]
        time.sleep(1)  # Until all have heard of each other.
        yield started


def seats(started: list[Any], apart: bool) -> Iterator[tuple[str, str]]:
    addresses = [daemon.address for daemon in started]
    return zip(cycle(addresses), cycle(addresses[apart:] + addresses[:apart]))


def cpu_seconds(*pids: int) -> float:
    parents = [psutil.Process(pid) for pid in pids]
    processes = [each for parent in parents for each in (parent, *parent.children())]
    return sum(sum(process.cpu_times()[:4]) for process in processes)


class Trial:
    """Some nodes, with a crowd that plays on them when it is their turn."""

    def __init__(
        self,
        stack: ExitStack,
        services: Services,
        count: int,
        apart: bool,
        tables: int,
        release: Path | None,
    ) -> None:
        postgres, redis = services
        started = stack.enter_context(nodes(postgres, redis if count > 1 else None, count, release))
        pids = [daemon.process.pid for daemon in started]
        self._groups = [pids, pids[:1], [postgres.process.pid], [redis.process.pid]]
        self._crowd = stack.enter_context(LoadGenerator(seats(started, apart), "connect4"))
        self._crowd.seat(tables)
        self._crowd.play(5)  # Until the matches no longer end together.
        self.name = f"{count} nodes, {tables} {'cross-node' if apart else 'local'} tables"
        if release:
            self.name += f", release {release.name}"

    def costs(self, seconds: float) -> list[float]:
        """Microseconds a move: in all nodes, in the host (the first), PostgreSQL and Redis."""
        self._crowd.play(1)
        moves, before = self._crowd.moves, self._spent()
        self._crowd.play(seconds)
        spent = map(sub, self._spent(), before)
        return [1e6 * each / (self._crowd.moves - moves) for each in spent]

    def _spent(self) -> list[float]:
        return [cpu_seconds(*group) for group in self._groups]


def compare(services: Services, setups: list[Setup], seconds: float, rounds: int) -> None:
    """They take short turns, since a shared machine's speed drifts by more than they differ."""
    with ExitStack() as stack:
        trials = [Trial(stack, services, *setup) for setup in setups]
        turns = [[trial.costs(seconds) for trial in trials] for _ in range(rounds)]
    for index, trial in enumerate(trials):
        medians = map(statistics.median, zip(*(turn[index] for turn in turns), strict=True))
        low, middle, high = statistics.quantiles(turn[index][0] / turn[0][0] for turn in turns)
        costs = "{:.0f} µs in nodes ({:.0f} host), {:.0f} in PostgreSQL, {:.0f} in Redis"
        ratio = f"{middle:.2f} times the first (quartiles {low:.2f} and {high:.2f})"
        print(f"{trial.name}: {costs.format(*medians)}; {ratio}", flush=True)


def paced(postgres: Postgres, redis: Redis, tables: int, rate: float) -> None:
    """Cross-node tables on three nodes, each of which makes so many moves a second."""
    with nodes(postgres, redis, 3) as started:
        pids = [daemon.process.pid for daemon in started]
        with LoadGenerator(seats(started, apart=True), "connect4", 1 / rate) as crowd:
            crowd.seat(tables)
            crowd.play(25 / rate)  # Until the matches no longer end together.
            crowd.latencies.clear()
            before = cpu_seconds(*pids)
            crowd.play(10)
            cost = 1e6 * (cpu_seconds(*pids) - before) / len(crowd.latencies)
    ms = [1000 * each for each in statistics.quantiles(crowd.latencies, n=100)]
    latency = f"p50 {ms[49]:.1f} ms, p99 {ms[98]:.1f} ms"
    print(f"{len(crowd.latencies) // 10} moves a second: {cost:.0f} µs, {latency}", flush=True)


def failover(postgres: Postgres, redis: Redis, way: str, tables: int) -> float:
    """Seconds until a move is answered, after the end of a host that has all players and tables."""
    with nodes(postgres, redis, 3) as started, ExitStack() as stack:
        first, addresses = started[0], [daemon.address for daemon in started]
        stack.enter_context(LoadGenerator(repeat((first.address,) * 2), "connect4")).seat(tables)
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
    parser.add_argument("--seconds", type=float, default=2, help="of each turn")
    parser.add_argument("--rounds", type=int, default=15)
    parser.add_argument("--failovers", type=int, default=3)
    parser.add_argument("--against", type=Path, help="compare only CPU with this installed release")
    args = parser.parse_args()
    tables = args.tables
    with closing(Postgres()) as postgres, closing(Redis()) as redis:
        for apart in (False, True):
            sizes = [(2, tables), (4, tables), (4, 2 * tables), *([] if apart else [(1, tables)])]
            setups: list[Setup] = [(count, apart, load, None) for count, load in sizes]
            if args.against:
                setups = [(2, apart, tables, args.against.resolve()), setups[0]]
            compare((postgres, redis), setups, args.seconds, args.rounds)
        if args.against:
            return
        for rate in (1, 4):
            paced(postgres, redis, args.tables, rate)
        for way in ("kill", "terminate") if args.failovers else ():
            seconds = [failover(postgres, redis, way, args.tables) for _ in range(args.failovers)]
            print(f"After {way}: {', '.join(f'{each:.1f}' for each in seconds)} s", flush=True)


if __name__ == "__main__":
    main()
