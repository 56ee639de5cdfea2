"""What goes to everyone reaches a crowd in groups, with play in between."""

from functools import partial

import pytest

from tests.lobby.test_stalls import longest_turn

CROWD = 600


@pytest.fixture
def crowd(lobby):
    return [lobby.login(f"p{number}") for number in range(CROWD)]


def heard(client):
    return [chat["text"] for chat in client.received("chat")]


def count_writes(client):
    writes, write = [], client.transport.write
    client.transport.write = lambda data: writes.append(write(data))
    return writes


def test_a_move_does_not_wait_until_a_crowd_has_heard_a_shout(lobby, crowd):
    ann, bob = lobby.playing_pair()
    crowd[0].ok("shout hello")
    ann.ok("move 4")
    assert bob.last("turn")["ply"] == 1
    assert 0 < sum(map(bool, map(heard, crowd))) < CROWD / 2
    lobby.wait(0.1)
    assert all(heard(client) == ["hello"] for client in (*crowd, ann, bob))


def test_shouts_that_come_during_a_round_share_one_write_and_keep_their_order(lobby, crowd):
    root = lobby.register("root", operator=True)
    crowd[-2].ok("ignore p3")
    writes = count_writes(crowd[-1])
    for number in range(5):
        crowd[number].ok(f"shout {number}")
    root.ok("announce 5")
    crowd[-3].drop()
    lobby.wait(0.2)
    assert (heard(crowd[-1]), len(writes)) == (list("012345"), 2)
    assert heard(crowd[-2]) == list("01245")


def test_shouts_are_refused_while_too_many_wait(lobby, crowd):
    replies = [client.send("shout hi")[0] for client in crowd[:70]]
    assert [reply.get("code") for reply in replies] == [None] * 65 + ["slow_down"] * 5
    lobby.wait(0.2)
    assert len(heard(crowd[-1])) == 65
    crowd[69].ok("shout hi")


def test_a_crowd_of_followers_hears_of_a_table_in_groups_and_as_it_is_by_then(lobby, crowd):
    for client in crowd:
        client.ok("follow")
    ann, bob = lobby.login("ann"), lobby.login("bob")
    ann.ok("create connect4")
    assert not crowd[-1].received("table_changed")
    bob.ok("sit 1")
    crowd[-2].ok("unfollow")
    lobby.wait(0.2)
    assert crowd[-1].received("table_changed")[0]["info"]["players"] == ["ann", "bob"]
    assert not crowd[-2].received("table_changed")
    for client in (ann, bob):
        client.ok("stand")
    lobby.wait(0.2)
    for client in (crowd[0], crowd[-1]):
        assert client.lines[-1] == {"type": "table_closed", "table": 1}
        assert len(client.received("table_closed")) == 1


def test_a_crowd_of_watchers_is_written_to_after_the_players_and_in_order(lobby, crowd):
    ann, bob = lobby.playing_pair()
    for client in crowd:
        client.ok("watch 1")
        client.transport.write = partial(write_slowly, lobby, client.transport.write)
    began, written_at, write = lobby.clock.seconds(), [], bob.transport.write
    bob.transport.write = lambda data: written_at.append(lobby.clock.seconds()) or write(data)
    ann.protocol.dataReceived(b"move 4\n")
    lobby.clock.callLater(0.02, bob.protocol.dataReceived, b"move 5\n")
    lobby.wait(2)
    assert [round(at - began, 1) for at in written_at] == [0, 0]
    for client in crowd:
        assert [each["move"] for each in client.received("moved")] == ["4", "5"]


def write_slowly(lobby, write, data):
    lobby.hold_up(0.001)
    write(data)


def test_putting_a_move_into_words_for_a_crowd_shares_the_reactor(lobby, crowd):
    ann, _ = lobby.playing_pair()
    for client in crowd:
        client.ok("watch 1")
        client.protocol.deliver = partial(write_slowly, lobby, client.protocol.deliver)
    assert longest_turn(lobby, lambda: (ann.ok("move 4"), lobby.wait(0))) < 0.01
    assert all(client.received("moved") for client in crowd)
