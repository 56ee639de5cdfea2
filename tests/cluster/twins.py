"""A lone server and a cluster side by side, with the same people typing the same lines at both.

After each step, every connection must have been told the same by both, but for `differences`.
"""

import json
from collections import Counter
from functools import partial

from msgspec.json import encode

from gamelobby.net.lines import LobbyProtocol
from tests.cluster import differences
from tests.cluster.differences import kind_of
from tests.world import PASSWORD, Client


class Tapped(LobbyProtocol):
    """It keeps each line that it sends. In text mode that is the event, with the words `shown`."""

    def greet(self):
        self.told = []

    def deliver(self, event):
        if not self._closing:
            super().deliver(event)
            self.flush()
            shown = self._written()
            as_text = {} if self._json else json.loads(encode(event)) | {"shown": shown}
            self.told.append(as_text or json.loads(shown))

    def deliver_lines(self, lines):
        self.send_lines(lines)

    def send_lines(self, lines):
        super().send_lines(lines)
        self.told += map(json.loads, self._written().splitlines())

    def take(self):
        told, self.told = self.told, []
        return told

    def _written(self):
        written = self.transport.value().decode()
        self.transport.clear()
        return written


class Person:
    def __init__(self, name, is_typing):
        self.name, self.is_typing = name, is_typing
        self.token = self.node = None
        self.clients = ()
        """At the lone server, and at the cluster. There are none while the person is away."""
        self.presence = {}, {}
        """At each of the two: the latest word on each seat of each match."""


class Twins:
    def __init__(self, alone, cluster):
        self.alone, self.cluster, self.worlds = alone, cluster, (alone, cluster)
        self.people, self.story, self.seen = [], [], Counter()

    @property
    def present(self):
        return [person for person in self.people if person.clients]

    def player(self, person):
        return self.alone.state.players.names.get(person.name)

    def join(self, name, node, *, is_typing=False, operator=False):
        self.people.append(person := Person(name, is_typing))
        self._dial(person, node)
        person.token = self.type(person, f"register {name} {PASSWORD}")[0]["token"]
        for world in self.worlds:
            (account := world.state.accounts.names.get(name)).operator = operator
            world.state.runtime.store(account)
        return person

    def resume(self, person, node):
        self.drop(person)
        self._dial(person, node)
        self.type(person, f"resume {person.token}")

    def drop(self, person):
        self._begin(f"{person.name} drops")
        self._hang_up(person)
        self._compare()

    def type(self, person, *lines):
        """Gives what the person is told."""
        self._begin(f"{person.name} at node {person.node}: {lines}")
        for client in person.clients:
            client.write(_as_bytes(lines))
        if len(lines) == 1:
            firsts = [client.protocol.told[0]["type"] for client in person.clients]
            assert firsts[1] == firsts[0], f"a reply comes first: {self.story[-1]}"
        return self._compare()[person]

    def wait(self, seconds):
        self._begin(f"{seconds:.3f} seconds pass")
        for world in self.worlds:
            world.wait(seconds)
        self._compare()

    def house_thinks(self):
        self._begin("the house thinks")
        self.alone.bot_requests.sort(key=lambda request: request.match)
        self.cluster.bot_requests.sort(key=lambda asked: asked[1].match)
        for world in self.worlds:
            world.house_thinks()
        self._compare()

    def lose(self, node, mover=None, line=None, steps=0):
        """Kill a node and start another. It dies so many steps after `mover` has sent a move."""
        alone, cluster, is_host = self.alone, self.cluster, node == min(self.cluster.nodes)
        self._begin(f"node {node} dies ({is_host=}), {steps} steps after the move {line}")
        stored, unsent = self._play_stored(), [line] if mover else []

        def move_if_stored():
            if unsent and self._play_stored() != stored:
                mover.clients[0].write(_as_bytes([unsent.pop()]))

        if mover:
            mover.clients[1].protocol.dataReceived(_as_bytes(unsent))
            for _ in range(steps):
                if cluster.clock.calls[0].getTime() <= cluster.clock.seconds():
                    cluster.step()
        move_if_stored()
        owned = cluster.nodes[node].owner.referee.rooms
        tables = [t for t in alone.state.tables.values() if t.match and (is_host or t.id in owned)]
        cut_off = [person for person in self.present if person.node == node]
        sent_away = [
            p for p in self.present if is_host and differences.waits_for_the_unstored(alone, p)
        ]
        self.seen["host lost" if is_host else "owner lost" if tables else "gateway lost"] += 1

        cluster.kill(node)
        cluster.add_node()
        if mover in cut_off + sent_away:
            move_if_stored()
        differences.clocks_wait_for(alone, gone := dict.fromkeys(cut_off + sent_away))
        for person in gone:
            if person not in cut_off:
                assert kind_of(person.clients[1].protocol.told[-1]) == "bye shutdown"
            self._hang_up(person, at_cluster=person not in cut_off)
        if is_host:
            differences.as_after_a_restart(alone)
        for table in tables:
            differences.taken_over(alone, table)
        if unsent and mover.clients:
            mover.clients[0].write(_as_bytes(unsent))
        alone.wait(0)
        self._compare(partial(differences.but_for_a_failover, is_host_lost=is_host))

    def _play_stored(self):
        """A move on which the rules fail leaves no ply, but a verdict and then a result."""
        store = self.cluster.store
        live = [t.match.id for t in self.alone.state.tables.values() if t.live_match]
        verdicts = store.link.run("SELECT count(*) FROM verdicts")
        return verdicts, [store.match(match) for match in live]

    def _dial(self, person, node):
        person.node, person.presence = node, ({}, {})
        person.clients = [Client(w, front=Tapped) for w in (self.alone, self.cluster.at(node))]
        if not person.is_typing:
            self.type(person, "mode json")

    def _hang_up(self, person, at_cluster=True):
        clients, person.clients = person.clients, ()
        for client in clients[: 1 + at_cluster]:
            client.drop()

    def _begin(self, what):
        self.story.append(what)
        for world in self.worlds:
            world.seed(len(self.story))

    def _compare(self, allowing=list):
        heard = {}
        for person in self.present:
            both = [client.protocol.take() for client in person.clients]
            heard[person] = both[0]
            self.seen.update(map(kind_of, both[0]))
            for lines, presence in zip(both, person.presence, strict=True):
                _note_presence(lines, presence)
            both = map(differences.but_for_quitting, both)
            expected, told = (differences.by_topic(allowing(lines)) for lines in both)
            story = "\n".join([f"{person.name} is told otherwise after:", *self.story[-12:]])
            assert told == expected, f"{story}\nalone:   {expected}\ncluster: {told}"
            assert person.clients[1].closed == person.clients[0].closed, story
            if person.clients[0].closed:
                self._hang_up(person)
            else:
                assert person.presence[1] == person.presence[0], story
        return heard


def _as_bytes(lines):
    return "".join(f"{line}\r\n" for line in lines).encode(errors="surrogateescape")


def _note_presence(lines, presence):
    for line in lines:
        if line["type"] == "presence" and line["status"] != "back":
            presence[line["match"], line["seat"]] = line["status"]
        elif line["type"] == "presence":
            presence.pop((line["match"], line["seat"]), None)
        elif line["type"] == "over":
            for seat in (0, 1):
                presence.pop((line["match"], seat), None)
