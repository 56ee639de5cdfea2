"""A match that is over stays as it ended, whichever node is asked about it."""

import pytest

from gamelobby.lobby.commands import COMMANDS
from tests.cluster.test_races import pair_apart
from tests.world import alternate

MOVES = [
    *("move 1 ply=6 match=1", "move 1 match=1", "move 1 ply=6", "move 1", "#1 move 1", "1"),
    *("move 2 ply=5 match=1", "move 1 ply=5 match=1", "move 1 ply=7 match=1"),
]
ENDINGS = {
    "resigned": lambda world, ann, bob: ann.ok("resign"),
    "agreed": lambda world, ann, bob: (ann.ok("draw"), bob.ok("accept")),
    "timeout": lambda world, ann, bob: world.wait(12),
    "rules": lambda world, ann, bob: ann.ok("move 1"),
}


def test_a_finished_match_takes_no_move_after_a_failover(cluster):
    ann, bob = pair_apart(cluster, nodes=(1, 1))
    alternate(ann, bob, "121212")
    ann.ok("resign")
    cluster.kill(1)
    ann = cluster.resume(ann)
    ann.ok("look")
    assert ann.refused("move 1 ply=6 match=1") == "stale"
    assert len(cluster.store.match(1).plies) == 6


@pytest.mark.parametrize("victim", [1, 2], ids=["host", "owner"])
@pytest.mark.parametrize("reason", ENDINGS)
def test_every_command_finds_it_as_on_a_lone_server(lobby, cluster, reason, victim):
    """Only the commands that would take its players from the table are left out."""
    leaving = ("quit", "logout", "stand", "ready", "mode")
    verbs = [verb for verb, each in COMMANDS.items() if each.verb not in leaving]
    lines = ["look", *MOVES, *verbs, *(f"#1 {verb}" for verb in verbs), *MOVES]

    def answers(world, pair, fail):
        alternate(*pair, "121212")
        ENDINGS[reason](world, *pair)
        ended = world.store.match(1)
        assert ended.record.result.reason == reason
        fail()
        pair = [world.resume(client) for client in pair]
        heard = {(n, c.name): c.send(line) for n, line in enumerate(lines) for c in pair}
        assert world.store.match(1) == ended
        assert not any(client.received("moved", "turn", "offer") for client in pair)
        return [(lines[n], [each.get("code") for each in got]) for (n, _), got in heard.items()]

    terms, alone = "connect4 clock=10s+0s", [lobby.login(name) for name in ("ann", "bob")]
    for client in alone:
        client.ok(f"play {terms}")
    expected = answers(lobby, alone, lobby.restart)
    assert answers(cluster, pair_apart(cluster, terms), lambda: cluster.kill(victim)) == expected
