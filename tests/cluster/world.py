"""Real nodes and a real PostgreSQL in one process, on a fake clock and channels that can fail."""

from collections import deque
from functools import partial
from random import Random

from attrs import fields_dict
from twisted.internet.defer import execute
from twisted.internet.task import Clock, LoopingCall

from gamelobby.catalog.discovery import Shelf
from gamelobby.cluster.bus import EVERYONE
from gamelobby.cluster.node import Node
from gamelobby.cluster.pulse import BEAT_SECONDS
from gamelobby.cluster.role import Equipment
from gamelobby.lobby.limits import Limits, Policy
from gamelobby.store.postgres import leases
from gamelobby.store.postgres.journal import PostgresJournal
from gamelobby.web.site import WebSite
from tests.bots.in_process import solve
from tests.world import GAMES, PASSWORD, World


def losing(share, seed=0):
    """For `Cluster.passes`. Beats always pass, or time would stand still."""
    rng = Random(seed)
    return lambda sender, receiver, data: b"_Beat" in data[:9] or rng.random() >= share


class Storage:
    def __init__(self, world, node, host):
        self.world, self.ids = world, (node, host)

    def commit(self, records):
        return execute(self.world.store.write, records, *self.ids)

    def query(self, ask):
        return execute(ask, self.world.store)


class Cluster(World):
    """Each new connection goes to the next node, unless `at` names one."""

    def __init__(self, url, nodes=3, seed=0, longest_rest=0, **settings):
        self.store, self.games = PostgresJournal(url), Shelf(GAMES.values())
        self.store.link.migrate()
        policy = {key: settings.pop(key) for key in fields_dict(Policy) if key in settings}
        self._settings = {"limits": Limits(**settings), "policy": Policy(**policy)}
        self._settings["longest_rest"] = longest_rest
        self._random, self.clock = Random(seed), Clock()
        self.clock.advance(1_000_000)
        self.nodes, self.bot_requests, self._turns = {}, [], deque()
        self.passes, self.renews, self.dispatches = losing(0), True, []
        for _ in range(nodes):
            self.add_node()
        beats = LoopingCall(self._beat)
        beats.clock = self.clock
        beats.start(BEAT_SECONDS)
        self.wait(0)

    def close(self):
        self.store.link.close()

    @property
    def hub(self):
        self._turns.rotate(-1)
        return self.nodes[self._turns[-1]].gateway

    @property
    def state(self):
        return next(node.host.lobby.state for node in self.nodes.values() if node.host)

    @property
    def latest_node(self):
        return self._turns[-1]

    def step(self):
        """Let one thing happen."""
        call = self.clock.calls.pop(0)
        self.clock.rightNow, call.called = max(self.clock.rightNow, call.getTime()), 1
        call.func(*call.args, **call.kw)

    def at(self, node):
        self._turns.rotate(-self._turns.index(node))
        return self

    def owner_of(self, table):
        return next(n for n, node in self.nodes.items() if table in node.owner.referee.rooms)

    def add_node(self):
        number = leases.join(self.store.link, leases.listed(self.games))
        # Here a lease ends only by `kill`, since PostgreSQL's clock is not ours.
        self.store.link.run("UPDATE nodes SET expires = 'infinity'")
        kit = Equipment(
            clock=self.clock,
            monotonic=self.clock.seconds,
            storage=lambda *ids: Storage(self, *ids),
            publish=lambda channel, data: self._publish(number, channel, data),
            on_doubt=lambda: None,
            in_thread=execute,
            think=lambda request: self.bot_requests.append((number, request)),
            games=self.games,
            courier=self.send_out,
            **self._settings,
        )
        self.nodes[number] = Node(kit, lambda: None)
        self.nodes[number].join(number)
        self._turns.append(number)
        self.meet()
        return number

    def silence(self, node):
        """It stops for good, and nobody knows yet."""
        self._turns.remove(node)
        for role in self.nodes.pop(node).roles:
            role.retire()

    def kill(self, node, between=None):
        if node in self.nodes:
            self.silence(node)
        leases.leave(self.store.link, node)
        self.meet(between)

    def meet(self, between=None):
        """Each node learns of the members in its own time."""
        link = self.store.link
        link.run("UPDATE nodes SET is_host = true WHERE id = (SELECT min(id) FROM nodes)")
        members = [
            leases.Member(*row) for row in link.run("SELECT id, is_host, versions FROM nodes")
        ]
        for node in self.nodes.values():
            node.meet(members)
            if node.host:
                node.host.random_bytes = self._random.randbytes
            between() if between else self.wait(0)

    def house_thinks(self):
        while self.bot_requests:
            number, request = self.bot_requests.pop(0)
            if node := self.nodes.get(number):
                move = solve(self.games, request)
                (request.on_advice or partial(node.owner.referee.house_moved, request))(move)
            self.wait(0)

    def register(self, name, operator=False):
        client = self.connect()
        client.name, client.token = name, client.ok(f"register {name} {PASSWORD}")["token"]
        (account := self.state.accounts.names.get(name)).operator = operator
        self.state.runtime.store(account)
        return client

    def site(self, **settings):
        hub = self.hub
        return WebSite(hub, str, forward=hub.forward, **settings)

    def _beat(self):
        for node in self.nodes.values():
            if self.renews:
                node.pulse.renewed(node._members.keys() - {node.bus.node})
            node.beat()

    def _publish(self, sender, channel, data):
        for receiver in self.nodes if channel == EVERYONE else {channel}:
            if sender in self.nodes and self.passes(sender, receiver, data):
                self.clock.callLater(0, self._hear, receiver, data)

    def _hear(self, receiver, data):
        if receiver in self.nodes:
            self.nodes[receiver].bus.hear(data)
