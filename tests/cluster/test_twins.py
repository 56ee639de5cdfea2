"""The same commands go to a lone server and to a cluster that loses nodes, and tell the same.

GAMELOBBY_TWIN_SEEDS=200 plays that many seeds.
"""

import os
from random import Random

import pytest

from gamelobby.cluster import host
from gamelobby.cluster.event_dedup import EventDedup
from gamelobby.common.refusals import Refused
from tests.cluster.differences import QUOTATIONS
from tests.cluster.twins import Twins
from tests.daemons import ROOT

SEEDS = range(int(os.environ.get("GAMELOBBY_TWIN_SEEDS", "2")))
STEPS = 500
TERMS = [
    *("connect4", "connect4 clock=6s+1s", "connect4 rated=yes absence=5", "cards clock=4s/move"),
    *("gomoku size=5 swap2=yes absence=5", "cards", "belot", "pennies clock=8s+0s", "hurry"),
    *("hurry exact=yes", "fragile fails=play", "fragile fails=view", "connect4 private=yes"),
]
AGAINST_THE_HOUSE = ["connect4 bot=easy clock=9s+1s", "cards bot=easy", "belot bot=easy"]
IN_A_MATCH = [
    *("draw", "draw", "takeback", "takeback", "accept", "accept", "decline", "resign", "claim"),
    *("look", "board", "moves", "move 9", "move 1 ply=0", "move 1 ply=1 match={match}", "9"),
    *("resing", "hello there", "yes", "connect4", "bury queen", "say good luck", "move", "\udcff"),
]
ANYWHERE = [
    *("watch {table}", "unwatch", "#{table} look", "#{table} move 1", "tables"),
    *("sit {table}", "ready", "ready", "unready", "stand", "create {terms}", "invite {name}"),
    *("play {terms}", "unplay", "challenge {name} {terms}", "accept {name}", "decline {name}"),
    *("moves {match}", "export {match}", "who", "ratings", "standings 1", "follow", "unfollow"),
    *("shout hi", "tell {name} hi", "views on", "views off", "colour", "nonsense", "x" * 5000),
    *("abort {match}", "quit"),
]


class Evening:
    """Six people, of whom two type, do whatever the dice say. The lone server shows what is on."""

    def __init__(self, twins, seed):
        self.twins, self.rng, self.tables = twins, Random(seed), twins.alone.state.tables
        self.root = twins.join("root", self.node(), operator=True)
        for name in ("ann", "bob", "cy", "dee", "eve"):
            twins.join(name, self.node(), is_typing=name in ("ann", "dee"))

    def play(self):
        weights = {self.move: 40, self.remark: 14, self.command: 20, self.begin_match: 5}
        weights |= {self.wait: 10, self.twins.house_thinks: 4, self.come_or_go: 6, self.kill: 3}
        weights |= {self.watch: 5, self.bargain: 3}
        for step in range(STEPS):
            if step == STEPS // 2:
                self.hold_tournament()
            if step == STEPS - 50:  # Whatever the dice say, a host is lost.
                self.twins.lose(min(self.twins.cluster.nodes))
                self.come_back()
            self.rng.choices(list(weights), weights.values())[0]()
            if len(self.twins.present) < 4:
                self.come_back()

    def node(self):
        return self.rng.choice(list(self.twins.cluster.nodes))

    def seats(self):
        """Of those who are here, in live matches."""
        return [
            (person, table, table.seat_of(self.twins.player(person).id))
            for person in self.twins.present
            for table in self.tables.seated_at(self.twins.player(person))
            if table.live_match
        ]

    def some_move(self, in_a_tournament=True):
        """Someone who owes a move, and one of the ways to send one. There may be nobody."""
        choices = []
        for person, table, seat in self.seats():
            match = self.twins.alone.room(table.id).match
            ply = match.due_ply(seat)
            if ply is not None and (in_a_tournament or not table.tournament):
                move = self.rng.choice(match.legal(seat))
                ways = [f"#{table.id} move {move}", f"move {move} ply={ply} match={match.id}"]
                if self.tables.playing_of(self.twins.player(person)) is table:
                    ways += [move.upper() if person.is_typing else f"move {move}"] * 3
                    ways += [f"move {move}"] * 2
                choices.append((person, self.rng.choice(ways)))
        return self.rng.choice(choices) if choices else ()

    def move(self):
        if move := self.some_move():
            self.twins.type(*move)
        else:
            self.wait()

    def remark(self):
        if seats := self.seats():
            person, table, _ = self.rng.choice(seats)
            place = self.rng.choice(["", f"#{table.id} "])
            self.twins.type(person, place + self.filled(self.rng.choice(IN_A_MATCH)))

    def bargain(self):
        if seats := self.seats():
            person, table, _ = self.rng.choice(seats)
            self.twins.type(person, f"#{table.id} {self.rng.choice(['draw', 'takeback'])}")
            if self.rng.random() < 0.2:
                self.kill()
            for other, its_table, _ in self.seats():
                if its_table is table and other is not person:
                    self.twins.type(other, f"#{table.id} {self.rng.choice(['accept', 'decline'])}")

    def watch(self):
        if seats := self.seats():
            table = self.rng.choice(seats)[1]
            self.twins.type(self.rng.choice(self.twins.present), f"watch {table.id}")

    def command(self):
        lines = self.rng.choices(ANYWHERE + IN_A_MATCH[:10], k=self.rng.choice([1, 1, 1, 3]))
        if self.twins.alone.state.tournaments.open:
            del lines[1:]  # On any server, its next match may begin between two lines, or after.
        self.twins.type(self.rng.choice(self.twins.present), *map(self.filled, lines))

    def filled(self, line):
        return line.format(
            table=self.rng.choice([*self.tables, 99]),
            match=self.rng.choice([*self.tables.of_match, 1]),
            name=self.rng.choice(self.twins.people).name,
            terms=self.rng.choice(TERMS),
        )

    def begin_match(self):
        first, second = self.rng.sample(self.twins.present, 2)
        terms, way = self.rng.choice(TERMS), self.rng.randrange(4)
        if way == 0:
            self.twins.type(first, f"play {self.rng.choice(AGAINST_THE_HOUSE)}")
        elif way == 1:
            self.twins.type(first, f"challenge {second.name} {terms}")
            self.twins.type(second, f"accept {first.name}")
        else:
            self.twins.type(first, f"play {terms}")
            self.twins.type(second, f"play {terms}")

    def hold_tournament(self):
        self.twins.resume(self.root, self.node())
        self.twins.type(self.root, "organise round-robin cards games=2 clock=5s+1s")
        for person in self.twins.present[:3]:
            self.twins.type(person, "enter 1")
        self.twins.type(self.root, "tournament 1 start")

    def wait(self):
        self.twins.wait(self.rng.uniform(0.1, 2))

    def come_or_go(self):
        if self.rng.random() < 0.4:
            self.twins.drop(self.rng.choice(self.twins.present))
        else:
            self.twins.resume(self.rng.choice(self.twins.people), self.node())

    def come_back(self):
        for person in self.twins.people:
            if not person.clients:
                self.twins.resume(person, self.node())

    def kill(self):
        owners = [self.twins.cluster.owner_of(table.id) for _, table, _ in self.seats()]
        victim = self.rng.choice([self.node(), *owners[:1]])
        move = self.some_move(in_a_tournament=False)  # The next match would race the failover.
        self.twins.lose(victim, *move, steps=self.rng.randrange(8))
        if self.rng.random() < 0.6:
            self.come_back()


@pytest.fixture
def twins(make_lobby, make_cluster, failures):
    yield Twins(make_lobby(), make_cluster())
    failures[:] = [each for each in failures if "of fragile is aborted" not in each]


@pytest.mark.parametrize("seed", SEEDS)
def test_everyone_is_told_the_same_through_failovers(twins, seed):
    Evening(twins, seed).play()
    assert {"host lost", "moved", "tournament running"} <= twins.seen.keys()


FAULTS = {
    "a turn is told twice": (EventDedup, "is_news", lambda dedup, event: True),
    "a new owner repeats moves": (EventDedup, "missed", lambda dedup, recap, source: recap[1:]),
    "a refusal loses its fields": (host, "refusal_in", lambda it: Refused(it.code, it.message)),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_in_the_cluster_is_noticed(twins, monkeypatch, fault):
    monkeypatch.setattr(*FAULTS[fault])
    with pytest.raises(AssertionError, match="is told otherwise"):
        Evening(twins, 0).play()


def test_the_manual_states_every_difference_that_is_allowed():
    manual = " ".join((ROOT / "docs/cluster.md").read_text().split())
    assert [words for words in QUOTATIONS if words not in manual] == []
