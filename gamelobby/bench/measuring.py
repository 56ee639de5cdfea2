"""Measuring a server of our own under a crowd. See docs/performance.md."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import repeat
from math import inf
from pathlib import Path
from typing import Any

import psutil
from attrs import frozen

from gamelobby.bots.processes.child_processes import scratch_folder
from gamelobby.client import LobbyError
from gamelobby.common.text import harmless
from gamelobby.daemon import descriptors, socket_limit
from gamelobby.lobby.limits import Limits

from .load_generator import LoadGenerator
from .private_daemon import daemon_in

_STEP_SECONDS = 0.25
_WARM_SHARE = 0.25
_OTHER_FILES = 32
_MOST_CONNECTIONS = socket_limit.MOST_WITH_SELECT if socket_limit.SELECT_IS_DEFAULT else inf
DEFAULT_TABLES = int(min(1000, _MOST_CONNECTIONS / 2))


@frozen(kw_only=True)
class Load:
    terms: str
    """As after `create`."""
    tables: int
    watchers: int = 0
    rate: float | None = None
    """Moves a second at each table, or None for flat out."""
    seconds: float

    @property
    def connections(self) -> int:
        return self.tables * (2 + self.watchers)


class Subject:
    """The daemon that is measured."""

    def __init__(self, address: str, pid: int) -> None:
        self.address, self._process = address, psutil.Process(pid)

    def crowd(self, terms: str, pause: float = 0) -> LoadGenerator:
        return LoadGenerator(repeat((self.address, self.address)), terms, pause)

    def cpu_seconds(self) -> float:
        return sum(self._process.cpu_times()[:2])

    def memory_mib(self) -> float:
        return self._process.memory_info().rss / (1 << 20)


@contextmanager
def subject(parent: Path, connections: int, rules: Sequence[str] = ()) -> Iterator[Subject]:
    """With its defaults, but with room for so many. Its database is in a new folder of `parent`."""
    if connections + _OTHER_FILES > (limit := descriptors.raise_limit() or inf):
        cause = f"{connections} connections need more than the limit of {limit} open files"
        raise LobbyError(f"{cause}. Use fewer --tables, or raise it with ulimit -n")
    if connections > _MOST_CONNECTIONS:
        cause = f"{connections} connections are over this system's limit of {_MOST_CONNECTIONS}"
        raise LobbyError(f"{cause}. Use fewer --tables")
    usual = Limits()
    flags = [
        f"--max-players={max(usual.max_players, connections)}",
        f"--max-tables={max(usual.max_tables, connections)}",
    ]
    with ExitStack() as stack:
        try:
            folder = stack.enter_context(scratch_folder(parent))
        except OSError as error:
            message = f"{parent} cannot be written: {error.strerror}. Choose another --folder"
            raise LobbyError(harmless(message)) from error
        yield Subject(*stack.enter_context(daemon_in(folder, flags, rules)))


def measure(server: Subject, load: Load, show: Callable[[str, int, int], object]) -> dict[str, Any]:
    """As `--json` gives it, so these keys never change."""
    empty_mib, seated = server.memory_mib(), iter(range(1, load.tables + 1))
    with server.crowd(load.terms, 1 / load.rate if load.rate else 0) as crowd:
        crowd.seat(load.tables, load.watchers, lambda: show("Seating", next(seated), load.tables))
        seated_mib = server.memory_mib()
        _play(crowd, _WARM_SHARE * load.seconds, "Warming up", show)
        crowd.moves, crowd.matches, crowd.latencies = 0, 0, []
        before = time.perf_counter(), server.cpu_seconds(), time.process_time()
        _play(crowd, load.seconds, "Measuring", show)
        after = time.perf_counter(), server.cpu_seconds(), time.process_time()
        memory_mib = server.memory_mib()
    if not crowd.latencies:
        raise LobbyError("no move was made in that time. Try more --seconds, or a higher --rate")
    wall, cpu, own = (end - start for start, end in zip(before, after, strict=True))
    latencies = sorted(crowd.latencies)
    return {
        "connections": load.connections,
        "moves": crowd.moves,
        "matches": crowd.matches,
        "moves_per_second": round(crowd.moves / wall, 1),
        "cpu_us_per_move": round(1e6 * cpu / crowd.moves, 1),
        "server_cpu": round(cpu / wall, 2),
        "generator_cpu": round(own / wall, 2),
        "latency_ms": {
            name: round(1000 * latencies[int(share * (len(latencies) - 1))], 2)
            for name, share in {"p50": 0.5, "p90": 0.9, "p99": 0.99, "max": 1}.items()
        },
        "empty_mib": round(empty_mib, 1),
        "memory_mib": round(memory_mib, 1),
        "kib_per_connection": round(1024 * (seated_mib - empty_mib) / load.connections, 1),
    }


def _play(
    crowd: LoadGenerator, seconds: float, label: str, show: Callable[[str, int, int], object]
) -> None:
    began = time.monotonic()
    while (spent := time.monotonic() - began) < seconds:
        show(label, int(100 * spent / seconds), 100)
        crowd.play(min(_STEP_SECONDS, seconds - spent))
