"""The real lobby, gate, protocol and SQLite store in one process, on a fake clock."""

import json
from functools import partial
from random import Random
from types import SimpleNamespace

from attrs import fields_dict
from twisted.internet.address import IPv4Address
from twisted.internet.defer import Deferred, execute, succeed
from twisted.internet.task import Clock
from twisted.internet.testing import StringTransport

from gamelobby.catalog.discovery import Shelf, discover
from gamelobby.lobby.limits import Limits, Policy
from gamelobby.net.lines import LobbyProtocol
from gamelobby.net.lone_hub import LoneHub
from gamelobby.net.running_time import RunningTime
from gamelobby.store.opening import open_store
from gamelobby.web.site import WebSite
from tests.bots.in_process import solve
from tests.samples import Cards, Fragile, Hurry, Pennies

GAMES = discover().games | {game.name: game() for game in (Pennies, Hurry, Cards, Fragile)}
PASSWORD = "correct  Horse"
WIN_FOR_SEAT_0 = "1212121"
FULL_BOARD = "121212212121343434434343565656656565777777"


class World:
    is_mail_down = False

    def __init__(self, db=":memory:", seed=0, ticking=False, games=None, **settings):
        """A `ticking` world notices stalls as the daemon does, but takes long over a long wait."""
        self._ticking, self.dispatches = ticking, []
        self.store = open_store(db)
        self.games = games or Shelf(GAMES.values())
        policy = {key: settings.pop(key) for key in fields_dict(Policy) if key in settings}
        self._settings = (Limits(**settings), Policy(**policy))
        self._random = Random(seed)
        self.clock = Clock()
        self.clock.advance(1_000_000)
        self.restart()

    def restart(self, downtime=0):
        """Lose all that is not in the store, as kill -9 would."""
        now, self.clock = self.clock.seconds(), Clock()
        self.clock.advance(now + downtime)
        self.bot_requests, self.stalled = [], None
        monotonic = self.clock.seconds
        if self._ticking:
            (monotonic := RunningTime(self.clock, monotonic)).start()
        self.hub = LoneHub(
            self.clock,
            self,
            execute,
            self.bot_requests.append,
            self.games,
            *self._settings,
            monotonic,
        )
        self.hub.random_bytes, self.hub.courier = self._random.randbytes, self.send_out
        self.state = self.hub.lobby.state
        self.hub.lobby.restore(self.store.snapshot())
        self.wait(0)

    def seed(self, seed):
        """For the tokens and dice from here on."""
        self._random.seed(seed)

    def commit(self, records):
        if self.stalled is None:
            return execute(self.store.commit, records)
        self.stalled.append(Deferred().addCallback(lambda _: self.store.commit(records)))
        return self.stalled[-1]

    def query(self, ask):
        return execute(ask, self.store)

    def send_out(self, dispatch):
        if not self.is_mail_down:
            self.dispatches.append(dispatch)
        return succeed(not self.is_mail_down)

    def room(self, table):
        return self.hub.referee.rooms[table].room

    def hold_up(self, seconds):
        """Let time pass as it does during a slow call: with no timer fired."""
        self.clock.rightNow += seconds

    def stall_disk(self):
        self.stalled = []

    def free_disk(self):
        waiting, self.stalled = self.stalled, None
        for commit in waiting:
            commit.callback(None)
        self.wait(0)

    def wait(self, seconds):
        """Let time pass, stopping at each timer on the way."""
        end = self.clock.seconds() + seconds
        while due := [c.getTime() for c in self.clock.getDelayedCalls() if c.getTime() <= end]:
            self.clock.advance(max(0, min(due) - self.clock.seconds()))
        self.clock.advance(end - self.clock.seconds())

    def house_thinks(self):
        while self.bot_requests:
            request = self.bot_requests.pop(0)
            move = solve(self.games, request)
            (request.on_advice or partial(self.hub.referee.house_moved, request))(move)
            self.wait(0)

    def site(self, **settings):
        return WebSite(self.hub, str, **settings)

    def browse(self, address="127.0.0.1", **settings):
        """A connection to the web port, and its transport."""
        transport = StringTransport(peerAddress=IPv4Address("TCP", address, 1), lenient=True)
        site = self.site(**settings)
        site.reactor = self.clock
        channel = site.buildProtocol(None)
        channel.makeConnection(transport)
        return channel, transport

    def get(self, path, token=None):
        """The status and the body."""
        channel, transport = self.browse()
        authorization = f"Authorization: Bearer {token}\r\n" if token else ""
        channel.dataReceived(f"GET {path} HTTP/1.0\r\n{authorization}\r\n".encode())
        self.wait(0.01)
        channel.connectionLost()
        head, _, body = transport.value().partition(b"\r\n\r\n")
        return (int(head.split()[1]) if head else None), body

    def connect(self, address="127.0.0.1"):
        client = Client(self, address)
        client.send("mode json")
        return client

    def login(self, name, address="127.0.0.1"):
        client = self.connect(address)
        client.name, client.token = name, client.ok(f"login {name}")["token"]
        return client

    def register(self, name, operator=False):
        client = self.connect()
        client.name, client.token = name, client.ok(f"register {name} {PASSWORD}")["token"]
        account = self.state.accounts.names.get(name)
        account.operator = operator
        self.store.commit([account])
        return client

    def resume(self, old):
        client = self.connect()
        client.name, client.token = old.name, old.token
        client.entered = client.ok(f"resume {old.token}")
        return client

    def person(self, name=None):
        """A connection in text mode, past the greeting if it has a name."""
        client = Client(self)
        if name:
            client.type(f"login {name}")
        return client

    def seated_pair(self, terms="connect4", names=("ann", "bob")):
        first, second = map(self.login, names)
        second.ok(f"sit {first.ok(f'create {terms}')['table']}")
        return first, second

    def playing_pair(self, terms="connect4", names=("ann", "bob")):
        pair = self.seated_pair(terms, names)
        for client in pair:
            client.ok("ready")
        return pair


class Client:
    def __init__(self, world, address="127.0.0.1", front=LobbyProtocol):
        peer = SimpleNamespace(host=address)
        self.world, self.transport = world, StringTransport(peerAddress=peer, lenient=True)
        self.protocol = front(world.hub)
        self.protocol.makeConnection(self.transport)
        self._shown = 0
        self._parsed, self._lines = 0, []

    @property
    def closed(self):
        return self.transport.disconnecting

    @property
    def lines(self):
        """Every JSON line so far."""
        fresh = self.transport.value()[self._parsed :]
        self._parsed += len(fresh)
        self._lines += [json.loads(line) for line in fresh.split(b"\r\n") if line[:1] == b"{"]
        return self._lines

    def write(self, data):
        self.protocol.dataReceived(data)
        self.world.wait(0)

    def send(self, *commands):
        """Send commands in one packet, and give the replies that came."""
        before = len(self.received("ok", "error"))
        self.write("".join(f"{command}\n" for command in commands).encode())
        return self.received("ok", "error")[before:]

    def ok(self, command):
        (reply,) = self.send(command)
        assert reply["type"] == "ok", reply
        return reply

    def error(self, command):
        (reply,) = self.send(command)
        assert reply["type"] == "error", reply
        return reply

    def refused(self, command):
        return self.error(command)["code"]

    def received(self, *types):
        return [line for line in self.lines if line["type"] in types]

    def last(self, kind):
        return self.received(kind)[-1]

    def types_after(self, action):
        before = len(self.lines)
        action()
        return [line["type"] for line in self.lines[before:]]

    def type(self, line):
        """Type a line as a person, and give what appears."""
        self.screen()
        self.write(f"{line}\r\n".encode())
        return self.screen()

    def screen(self):
        """The text that has appeared since the last look."""
        fresh = self.transport.value()[self._shown :]
        self._shown += len(fresh)
        return fresh.decode(errors="backslashreplace").replace("\r\n", "\n")

    def drop(self):
        self.protocol.connectionLost()
        self.world.wait(0)


def alternate(first, second, moves):
    for ply, move in enumerate(moves):
        (first, second)[ply % 2].ok(f"move {move}")


def play_at_random(pair, rng, plies=20_000):
    """Play the latest match of two clients until it is over, or has this many plies."""
    while (look := pair[0].ok("look")).get("ply", 0) < plies and "result" not in look:
        for client in pair:
            if legal := client.ok("look").get("legal"):
                client.ok(f"move {rng.choice(legal)}")
                break
