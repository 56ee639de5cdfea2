"""One node, and which parts it plays as the members change. It does no I/O itself."""

from collections.abc import Callable, Sequence
from itertools import groupby
from operator import attrgetter

from gamelobby.common import logs
from gamelobby.events import Bye
from gamelobby.store.postgres.leases import Member

from . import messages
from .bus import Bus
from .fencing import PatientStorage
from .gateway import Gateway
from .host import Host
from .owner import Owner
from .pulse import Pulse
from .role import Equipment, Role, Wiring


class Node:
    def __init__(self, kit: Equipment, trouble: Callable[[], str | None]) -> None:
        self._kit, self.pulse = kit, Pulse(kit.monotonic)
        self._members: dict[int, Member] = {}
        self.host: Host | None = None
        self.owner: Owner | None = None
        self.bus = self._bus_for(0)
        self.gateway = Gateway(
            kit, self.bus, trouble, lambda: self.host.lobby.state if self.host else None
        )

    @property
    def roles(self) -> list[Role]:
        return [role for role in (self.owner, self.host) if role]

    def join(self, node: int) -> None:
        """Join under a new lease. Connections that came while the node had none are sent away."""
        self.resign(Bye("shutdown", "This node has just joined the lobby. Connect again."))
        self.bus = self.gateway.lobby.bus = self._bus_for(node)
        self.pulse = Pulse(self._kit.monotonic)

    def resign(self, bye: Bye) -> None:
        """Give up every role and connection. To the other nodes, this one is then lost."""
        self._retire()
        self.bus.meet([self.bus.node], 0)
        self.bus, self._members = self._bus_for(0), {}
        self.gateway.lobby.bus = self.bus
        for session in list(self.gateway.lobby.proxies):
            self.gateway.dismiss(session, bye)

    def meet(self, members: Sequence[Member], heard_before: int = 0) -> None:
        """Act on PostgreSQL's list of members, which was read after node `heard_before` joined."""
        bus, before, self._members = self.bus, self._members, {each.id: each for each in members}
        host, old_host = next((each.id for each in members if each.is_host), 0), bus.host
        lost = sorted(
            before.keys() - self._members.keys() | bus.meet(self._members, host, heard_before)
        )
        self.pulse.renewed(self._members.keys() - {bus.node})
        if host != old_host:
            self._serve(host)
            self.gateway.change_host()
        for node in lost:
            logs.warn("node_lost", "Node {node} has left the lobby", node=node)
            if self.host:
                self.host.lose(node)
            self.gateway.lose(node)
        bus.catch_up()

    def beat(self) -> None:
        self.bus.beat(is_behind=self.pulse.is_behind())

    def _serve(self, host: int) -> None:
        self._retire()
        if not host:
            return
        bus = self.bus
        self.owner = Owner(self._kit, self._wire(host))
        self.host = Host(self._kit, self._wire(host), self._able) if host == bus.node else None
        for role in self.roles:
            role.runtime.counts = self.gateway.counts
            role.gate.on_commit = self.gateway.gate.on_commit
        logs.info(
            "node", "This is node {node}, and the host is node {host}", node=bus.node, host=host
        )
        if self.host:
            self.host.receive(bus.node, [])  # It begins by reading the lobby from the store.

    def _wire(self, host: int) -> Wiring:
        kit, bus, pulse = self._kit, self.bus, self.pulse
        storage = PatientStorage(
            kit.storage(bus.node, host), kit.clock, pulse, lambda: bus.host == host, kit.on_doubt
        )
        return Wiring(bus, pulse, storage)

    def _retire(self) -> None:
        for role in self.roles:
            role.retire()
        self.pulse.end_all_waits()
        self.host = self.owner = None

    def _able(self, game: str, version: int) -> list[int]:
        """The nodes that have this version of a game: those heard of lately, if there are any."""
        is_unlisted = ":" in game  # A family's games are too many to list.
        able = [
            each.id
            for each in self._members.values()
            if each.has(game, version) or (is_unlisted and game not in each.versions)
        ]
        return [
            node for node in able if node == self.bus.node or self.pulse.is_audible(node)
        ] or able

    def _bus_for(self, node: int) -> Bus:
        kit = self._kit
        return Bus(
            node,
            kit.clock,
            kit.longest_rest,
            kit.publish,
            self._deliver,
            self._hear_beat,
            kit.on_doubt,
        )

    def _hear_beat(self, sender: int, is_behind: bool) -> None:
        if sender == self.bus.node:
            self.pulse.echoed()
        elif sender in self._members:
            self.pulse.heard(sender, is_behind)

    def _deliver(self, sender: int, received: list[messages.Message]) -> None:
        for name, run in groupby(received, attrgetter("reader")):
            if reader := getattr(self, name):  # A node that is not the host has no such part.
                reader.receive(sender, list(run))
