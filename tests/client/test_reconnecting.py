from itertools import pairwise

import pytest
from pytest_twisted import ensureDeferred
from twisted.internet import reactor

from gamelobby import events
from gamelobby.client import Disconnected, Lobby, Refused, connect
from gamelobby.client import twisted as for_twisted
from gamelobby.client._conversation import Conversation
from tests.daemons import run


def first_legal(turn):
    return turn.legal[0]


def restarting_at(daemon, *plies):
    """A bot under which the server dies while it thinks."""
    asked = []

    def choose(turn):
        asked.append(turn.ply)
        assert len(turn.history) == turn.ply
        if turn.ply in plies:
            (daemon.kill if turn.ply else daemon.stop)()
            daemon.start()
        return turn.legal[0]

    return choose, asked


def test_a_play_call_lives_through_a_stop_and_a_kill_and_is_asked_once_for_each_ply(daemons):
    daemon = daemons.start()
    choose, asked = restarting_at(daemon, 0, 4)
    with connect(daemon.address) as lobby:
        assert lobby.play("connect4", choose, bot="easy").reason == "rules"
    assert asked == list(range(0, 2 * len(asked), 2))


@ensureDeferred
async def test_so_does_the_twisted_front(daemons):
    daemon = daemons.start()
    async with await for_twisted.connect(reactor, daemon.address) as lobby:
        result = await lobby.play("connect4", restarting_at(daemon, 2)[0], bot="easy")
    assert result.reason == "rules"


def test_it_queues_watches_follows_and_gets_ready_again(daemons):
    daemon = daemons.start()
    with connect(daemon.address, name="ann") as ann, connect(daemon.address, name="bob") as bob:
        watched, own = bob.create("gomoku").table, ann.create("connect4").table
        ann.ready(), ann.watch(watched), ann.follow(), ann.queue("gomoku", size=9)
        daemon.kill()
        daemon.start()
        ann.ping()
        assert [(t.watchers, t.ready[0]) for t in bob.tables()] == [(1, False), (0, True)]
        paired = bob.queue("gomoku", size=9).table
        assert ann.wait(paired).options["size"] == 9
        bob.sit(own), bob.ready()
        assert ann.wait(own).ply == 0
        changes = (event for event in ann.events() if isinstance(event, events.TableChanged))
        assert any(change.table == paired for change in changes)


def test_a_match_that_the_server_has_forgotten_ends_and_the_bot_plays_on(daemons):
    daemon = daemons.start("--db", ":memory:")
    with connect(daemon.address, name="ann") as ann:
        assert ann.play("connect4", restarting_at(daemon, 2)[0], bot="easy").reason == "unknown"
        assert ann.play("connect4", first_legal, bot="easy").reason == "rules"


def test_a_command_of_unknown_fate_is_not_sent_twice(daemons):
    daemon = daemons.start()
    with connect(daemon.address) as ann:
        daemon.kill()
        daemon.start()
        with pytest.raises(Disconnected, match="`create` may or may not"):
            ann.create("gomoku")
        assert ann.tables() == []


def test_a_replaced_client_does_not_come_back(server):
    with connect(server.address, name="ann") as old:
        old.register("secret")
        with connect(server.address, name="ann", password="secret") as new:
            with pytest.raises(Disconnected) as error:
                old.wait()
            assert (error.value.reason, len(new.who())) == ("replaced", 1)


class OnFakeTime:
    """A link to the in-process lobby, which is there only when `world` is not None."""

    def __init__(self, world):
        self.world, self.time, self.tries, self.client = world, 0.0, [], None

    async def open(self, address, core):
        self.tries.append(self.time)
        if self.world is None:
            raise ConnectionRefusedError
        self.core, self.client, self.read = core, self.world.person(), 0

    def send(self, data):
        if self.client:
            self.client.write(data)

    async def changed(self, seconds):
        if self.client and (data := self.client.transport.value()[self.read :]):
            self.read += len(data)
            self.core.feed(data)
        else:
            assert seconds is not None, "it would wait for ever"
            self.time += seconds

    def cut(self):
        """Lose the connection, with whatever was not read yet."""
        self.close()
        self.core.lost()

    def close(self):
        if self.client:
            self.client.drop()
        self.client = None

    def wake(self):
        pass

    def now(self):
        return self.time


def enter(world):
    link = OnFakeTime(world)
    conversation = Conversation(link, "localhost", name="ann")
    Lobby._run(conversation.open())
    return link, Lobby(conversation)


def test_it_backs_off_without_spinning_and_gives_up_in_the_end(lobby):
    link, ann = enter(lobby)
    link.world = None
    link.cut()
    with pytest.raises(Disconnected, match="No server answers"):
        ann.ping()
    pauses = [later - earlier for earlier, later in pairwise(link.tries[1:])]
    assert 0.05 <= pauses[0] <= 0.1
    assert all(2.5 <= pause <= 5 for pause in pauses[6:])
    assert 300 <= link.time <= 305


def test_a_pairing_whose_start_was_lost_is_found_and_not_asked_for_again(lobby):
    link, ann = enter(lobby)
    ann.queue("connect4")
    lobby.login("bob").ok("play connect4")
    link.cut()
    assert ann.wait().table == 1
    assert [player.queued for player in ann.who()] == [[], []]


def test_a_result_is_given_once_whether_it_was_missed_or_repeated(lobby):
    link, ann = enter(lobby)
    bob = lobby.login("bob")
    ann.queue("connect4")
    bob.ok("play connect4")
    ann.wait()
    bob.ok("resign")
    link.cut()
    assert ann.wait().won
    link.cut()
    ann.ping()
    with pytest.raises(TimeoutError):
        ann.wait(timeout=1)


def test_a_result_is_fetched_when_the_seat_has_lapsed(lobby):
    link, ann = enter(lobby)
    bob = lobby.login("bob")
    ann.queue("connect4")
    bob.ok("play connect4")
    turn = ann.wait()
    link.cut()
    lobby.wait(60)
    bob.ok("claim")
    lobby.wait(200)
    result = ann.move_and_wait(turn, "4")
    assert (result.reason, result.won) == ("abandoned", False)


def test_waiting_at_a_seat_that_has_lapsed_raises(lobby):
    link, ann = enter(lobby)
    table = ann.create("connect4").table
    ann.ready()
    link.cut()
    lobby.wait(60)
    with pytest.raises(Refused, match="no_such_table"):
        ann.play_at(table, first_legal)


def test_a_place_in_the_queue_that_outlived_the_old_socket_is_not_asked_for_again(lobby):
    link, ann = enter(lobby)
    bob, send = lobby.login("bob"), link.send
    ann.queue("connect4")
    link.client = None  # The server does not see this socket die.
    link.core.lost()

    def pair_right_after_the_catch_up(data):
        send(data)
        if data == b"ping\n" and not bob.received("start"):
            bob.ok("play connect4")

    link.send = pair_right_after_the_catch_up
    assert ann.wait().table == 1
    assert [player.queued for player in ann.who()] == [[], []]


def test_a_match_whose_reply_was_lost_goes_to_the_request_that_it_fits(lobby):
    link, ann = enter(lobby)
    ann.queue("connect4")
    changed = link.changed

    async def lose_the_reply(seconds):
        link.changed = changed
        link.cut()

    link.changed = lose_the_reply
    assert ann.queue("connect4", bot="easy").table == 1
    assert [(player.tables, player.queued) for player in ann.who()] == [([1], ["connect4"])]


def test_a_bot_plays_on_when_the_server_is_restored_from_a_backup(daemons):
    daemon, plies = daemons.start(), []

    def choose(turn):
        plies.append(turn.ply)
        if plies == [0]:
            run("gamelobby", "backup", "copy.db", cwd=daemons.folder)
        elif plies == [0, 2]:
            daemon.stop()
            (daemons.folder / "copy.db").replace(daemons.folder / "gamelobby.db")
            daemon.start()
        return turn.legal[0]

    with connect(daemon.address) as lobby:
        assert lobby.play("connect4", choose, bot="easy").reason == "rules"
    assert plies[:4] == [0, 2, 0, 2]


def test_an_account_whose_code_has_lapsed_logs_in_again_and_keeps_its_match(lobby):
    link, ann = enter(lobby)
    ann.register("secret")
    turn = ann.wait(ann.queue("connect4", bot="easy").table)
    link.cut()
    for _ in range(8):
        other = lobby.connect()
        other.ok("login ann secret")
        other.drop()
    ann.move(turn, "4")
    lobby.house_thinks()
    assert ann.wait().ply == 2


def test_a_list_of_addresses_is_tried_in_turn(daemons):
    first, second = daemons.start("--db", ":memory:"), daemons.start("--db", ":memory:")
    with connect([first.address, second.address], name="ann") as ann:
        first.kill()
        ann.ping()
        with connect(f"{first.address}, {second.address}", name="bob") as bob:
            assert [player.name for player in bob.who()] == ["ann", "bob"]
    with pytest.raises(ValueError, match="not an address"):
        connect([])
