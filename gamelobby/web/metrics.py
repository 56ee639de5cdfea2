"""Prometheus metrics. They are read from the lobby when asked for, on the reactor's thread."""

from collections.abc import Callable, Iterator

from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Histogram,
    ProcessCollector,
    generate_latest,
)
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from gamelobby.lobby.state import LobbyState
from gamelobby.net.hub import Hub

CONTENT_TYPE = CONTENT_TYPE_LATEST
_LOBBY_GAUGES: dict[str, tuple[Callable[[LobbyState], int], str]] = {
    "players": (lambda lobby: len(lobby.players), "Players who are connected or hold a seat."),
    "accounts": (lambda lobby: len(lobby.accounts), "Registered names."),
    "tables": (lambda lobby: len(lobby.tables), "Open tables."),
    "live_matches": (lambda lobby: lobby.tables.live_matches(), "Matches being played."),
    "bot_matches": (
        lambda lobby: len(lobby.tables.bot_matches),
        "Matches being played against house bots.",
    ),
    "queued": (
        lambda lobby: sum(map(len, lobby.queue.values())),
        "Requests that wait for a quick match.",
    ),
    "doors_closed": (lambda lobby: lobby.capacity.doors_closed, "1 while the doors are closed."),
}
_COUNTERS = {
    "moves": ("game", "Moves played."),
    "matches": ("reason", "Matches that ended."),
    "hosted_matches": ("kind", "Matches that runners played."),
    "refusals": ("code", "Commands that were refused."),
    "dropped": ("reason", "Connections that were turned away or dropped."),
}


class Metrics(Collector):
    def __init__(self, hub: Hub) -> None:
        self._hub, self._registry = hub, CollectorRegistry()
        self._registry.register(self)
        ProcessCollector(registry=self._registry)
        hub.gate.on_commit = Histogram(
            "gamelobby_commit_seconds",
            "The time from starting a commit until it is on disk.",
            buckets=(0.001, 0.002, 0.005, 0.01, 0.025, 0.1, 0.5, 2, 10),
            registry=self._registry,
        ).observe

    def render(self) -> str:
        return generate_latest(self._registry).decode()

    def collect(self) -> Iterator[Metric]:
        hub, lobby = self._hub, self._hub.lobby_here()
        gauges = {
            "connections": (len(hub.connections), "Open connections."),
            "store_failing": (hub.trouble() is not None, "1 while commits fail."),
        }
        for name, (measure, text) in _LOBBY_GAUGES.items():
            gauges[name] = measure(lobby) if lobby else 0, text
        for name, (value, text) in gauges.items():
            yield GaugeMetricFamily(f"gamelobby_{name}", text, value)
        for name, (label, text) in _COUNTERS.items():
            family = CounterMetricFamily(f"gamelobby_{name}", text, labels=[label])
            for (what, kind), count in hub.counts.items():
                if what == name:
                    family.add_metric([kind], count)
            yield family
