"""A release's nodes and today's serve one lobby, whichever is the gateway, owner or host."""

from itertools import product

import pytest

from tests.daemons import eventually
from tests.release.history import ok
from tests.services import sql


class Table:
    """A match of Connect Four that is owned by one node, whose players then go to others."""

    def __init__(self, number, owner, gateways):
        self.pair = [owner.connect(f"login p{number}{seat}") for seat in "ab"]
        self.tokens = [wire.replies[-1]["token"] for wire in self.pair]
        for wire in self.pair:
            ok(wire, "play connect4 clock=30m+1s")
        start = self.pair[0].next("start")
        self.id, self.match, self.ply = start["table"], start["match"], 0
        self.gateways = [None, None]
        for seat, gateway in enumerate(gateways):
            self.resume(seat, gateway)

    def resume(self, seat, gateway):
        self.pair[seat] = gateway.connect(f"resume {self.tokens[seat]}")
        self.gateways[seat] = gateway
        assert self.pair[seat].next("start")["ply"] == self.ply

    def expect_ply(self, move):
        for wire in self.pair:
            moved = wire.next("moved")
            assert (moved["ply"], moved["move"]) == (self.ply, move)
        self.ply += 1

    def use_every_way_to_the_owner(self, watcher):
        """Two moves stand afterwards."""
        first, second = self.pair
        ok(watcher, f"watch {self.id}")
        assert watcher.next("start")["ply"] == self.ply
        ok(first, "move 1")
        self.expect_ply("1")
        second.send("mode text", "resing", "2", "mode json")
        assert second.next("ok")["mode"] == "json"
        assert first.next("moved")["move"] == "2"
        self.ply += 1
        ok(first, "move 3")
        self.expect_ply("3")
        ok(first, "takeback")
        assert second.next("offer")["kind"] == "takeback"
        ok(second, "accept")
        self.expect_ply(None)
        refused = ("move 9", "move 1 ply=99", "decline", "x" * 5000)
        codes = [first.ask(line)["code"] for line in refused]
        assert codes == ["illegal", "stale", "no_offer", "line_too_long"]
        assert ok(second, "look")["ply"] == len(ok(first, "moves")["moves"]) == self.ply
        assert [watcher.next("moved")["move"] for _ in range(4)] == ["1", "2", "3", None]
        ok(watcher, "unwatch")

    def finish(self):
        for seat, move in ((0, "1"), (1, "2"), (0, "1")):
            ok(self.pair[seat], f"move {move} ply={self.ply} match={self.match}")
            self.expect_ply(move)
        assert [wire.next("over")["winner"] for wire in self.pair] == [0, 0]


@pytest.mark.parametrize("direction", ["upgrade", "downgrade"])
def test_live_matches_go_on_while_each_release_is_the_host_in_turn(
    release, today, daemons, postgres, redis, direction
):
    before, after = (release, today) if direction == "upgrade" else (today, release)
    url = postgres.new_database()

    def join(installation, *others):
        node = installation.serve(daemons, "--db", url, "--bus", redis.url)
        eventually(lambda: "This is node" in node.log)
        assert sql(url, "SELECT count(*) FROM nodes") == [(1 + len(others),)]
        return node

    def play_everywhere(nodes):
        watchers = [node.connect(f"login w{node.port}_{tables[0].ply}") for node in nodes]
        for number, table in enumerate(tables):
            table.use_every_way_to_the_owner(watchers[number % 2])

    first = join(before)
    second = join(after, first)
    places = product((first, second), product((first, second), repeat=2))
    tables = [Table(number, *place) for number, place in enumerate(places)]
    play_everywhere((first, second))

    third = join(before, first, second)
    first.stop()
    eventually(lambda: all("the host is node 2" in node.log for node in (second, third)))
    for table, seat in product(tables, (0, 1)):
        if table.gateways[seat] is first:
            table.resume(seat, third)
    tables += [
        Table(8 + n, third, pair) for n, pair in enumerate(product((second, third), repeat=2))
    ]
    play_everywhere((second, third))
    for table in tables[:8]:
        table.finish()
    assert "Traceback" not in first.log + second.log + third.log
