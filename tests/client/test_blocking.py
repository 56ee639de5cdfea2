import asyncio
import socket
from random import Random

import pytest

from gamelobby import events
from gamelobby.client import Disconnected, Lobby, LobbyError, Refused, Result, Turn, connect
from gamelobby.lobby.commands.registry import COMMANDS, OPERATING
from tests.daemons import SAMPLES, run


def first_legal(turn):
    return turn.legal[0]


def until(lobby, kind):
    return next(event for event in lobby.events() if isinstance(event, kind))


@pytest.fixture
def ann(server):
    with connect(server.address, name="ann", rules=[SAMPLES]) as lobby:
        yield lobby


@pytest.fixture
def bob(server):
    with connect(server.address, name="bob") as lobby:
        yield lobby


def begin(ann, bob, game="connect4", **options):
    ann.queue(game, **options)
    return bob.queue(game, **options).table


def test_play_finds_a_match_and_plays_it_out(ann):
    results = [ann.play("gomoku", first_legal, bot="medium", size=7, swap2=False) for _ in range(2)]
    assert [(result.seat, result.reason) for result in results] == [(0, "rules")] * 2
    assert results[0].players == ("ann", "house:medium")
    assert ann.moves(results[0].match).result.winner == results[0].winner
    assert len(ann.tables()) == 1


def test_it_works_inside_a_running_event_loop_as_in_a_notebook(ann):
    async def cell():
        return ann.play("connect4", first_legal, bot="easy")

    assert asyncio.run(cell()).reason == "rules"


def test_importing_a_front_installs_no_reactor():
    code = "import sys, gamelobby.client as c; assert 'twisted' not in sys.modules; "
    code += "import gamelobby.client.twisted; assert 'twisted.internet.reactor' not in sys.modules"
    assert run("python", "-c", code).returncode == 0


def test_every_command_has_a_call():
    by_connect = {"login", "resume", "quit", "knock", "mode", "colour", "share"}
    verbs = {each.verb for each in COMMANDS.values() if each.group != OPERATING}
    assert {verb for verb in verbs if not hasattr(Lobby, verb)} == by_connect


def test_move_and_wait_returns_after_the_opponents_move(ann):
    turn = ann.wait(ann.queue("connect4", bot="easy").table)
    turn = ann.move_and_wait(turn, 4)
    assert (turn.ply, turn.moves[0], turn.history[1].seat, turn.time_left) == (2, "4", 1, None)


def test_a_turn_gives_the_rule_object_and_the_true_state_also_after_a_take_back(ann, bob):
    begin(ann, bob, "gomoku", rule="renju", opening=["h8", "h9"])
    ann.move(ann.wait(), "a1")
    stale = bob.wait()
    ann.takeback()
    bob.accept()
    bob.move(stale, "b1")
    ann.move(ann.wait(), "c3")
    turn = bob.wait()
    state = turn.sample(Random(0))
    assert (turn.moves, len(turn.history)) == (["c3"], 3)
    assert turn.game.view(state, turn.seat) == turn.view
    assert tuple(turn.game.legal(state, turn.seat)) == turn.legal


def test_with_secrets_the_history_has_notices_and_samples_differ(ann, bob):
    begin(bob, ann, "cards")
    turn = bob.wait()
    with pytest.raises(LobbyError, match="rules of cards is not installed"):
        turn.sample()
    bob.move(turn, "bury ace")
    turn = ann.wait()
    (entry,) = turn.history
    assert (entry.move, [notice.data for notice in entry.notices]) == ("bury ?", [{}])
    assert turn.sample(Random(1)) != turn.sample(Random(2))


def test_several_tables_share_one_connection(ann):
    tables = {ann.queue(game, bot="easy").table for game in ("connect4", "gomoku", "pennies")}
    finished = set()
    while finished != tables:
        due = ann.wait()
        if isinstance(due, Result):
            finished.add(due.table)
        else:
            ann.move(due, due.legal[0])
    assert {table.match for table in ann.tables()} == {None}


def test_a_refusal_is_an_exception_and_the_turn_can_still_be_answered(ann, bob):
    begin(ann, bob)
    turn = ann.wait()
    with pytest.raises(Refused, match="Type a column") as refusal:
        ann.move(turn, 9)
    assert refusal.value.code == "illegal"
    ann.move(turn, 4)
    assert bob.wait().moves == ["4"]


def test_a_late_move_is_dropped_and_the_bot_lives_on(ann, bob):
    table = begin(ann, bob)
    assert ann.play_at(table, lambda turn: bob.resign() or "4").won
    assert ann.play("connect4", first_legal, bot="easy").reason == "rules"


@pytest.mark.parametrize(
    ("choose", "error"),
    [
        (lambda turn: 1 / 0, ZeroDivisionError),
        (lambda turn: "9", Refused),
        (lambda turn: None, TypeError),
    ],
)
def test_a_bot_that_fails_resigns_and_shows_why(ann, bob, choose, error):
    table = begin(ann, bob)
    with pytest.raises(error):
        ann.play_at(table, choose)
    assert bob.wait().reason == "resigned"
    ann.ping()
    with pytest.raises(TimeoutError):
        ann.wait(timeout=0)


def test_play_declines_offers(ann, bob):
    def choose(turn):
        bob.draw()
        ann.ping(), ann.ping()
        bob.resign()
        return "4"

    ann.play_at(begin(ann, bob), choose)
    assert [until(bob, events.Offer).status for _ in range(2)] == ["offered", "declined"]


def test_tables_ready_flags_and_a_rematch(ann, bob):
    table = ann.create("connect4", private=True).table
    assert bob.tables() == []
    ann.invite("bob")
    assert bob.sit(until(bob, events.Invited).table).seat == 1
    bob.ready(), bob.unready()
    assert ann.look().info.ready == (False, False)
    ann.ready(), bob.ready()
    ann.draw(), bob.draw()
    ann.ready(), bob.ready()
    turn = bob.wait(table)
    assert (type(turn), turn.seat) == (Turn, 0)
    bob.resign(), bob.stand()
    assert ann.wait(table).won


def test_challenges_watching_and_chat_come_as_typed_events(server, ann, bob):
    with connect(server.address) as watcher:
        watcher.follow(), watcher.views()
        ann.challenge("bob", "connect4")
        bob.decline("ann")
        ann.challenge("bob", "connect4")
        table = bob.accept(until(bob, events.Challenge).sender)
        watcher.watch(until(watcher, events.TableChanged).table)
        ann.move(ann.wait(table), "4")
        assert until(watcher, events.Moved).view["last"] == [5, 3]
        watcher.ignore("bob")
        bob.shout("unheard")
        watcher.unignore("bob")
        ann.say("one\n\x15resign")
        bob.tell(watcher.name, "two")
        assert [until(watcher, events.Chat).text for _ in range(2)] == ["one resign", "two"]
        watcher.unwatch(), watcher.unfollow()
        assert [player.status for player in watcher.who()] == ["playing", "playing", "idle"]
        assert {game.name: game for game in watcher.games()}["gomoku"].options[0].high == 26
        assert "seven columns" in watcher.help("connect4")


def test_a_wait_can_time_out_and_the_connection_stays_good(ann):
    with pytest.raises(TimeoutError):
        ann.wait(timeout=0)
    with pytest.raises(TimeoutError):
        ann.next_event(timeout=0)
    assert ann.who()


def test_closing_ends_the_stream_and_frees_the_name(server):
    lobby = connect(server.address, name="cy")
    with pytest.raises(Refused, match="name_taken"):
        connect(server.address, name="CY")
    lobby.close()
    assert {event.type for event in lobby.events()} <= {"bye"}
    with pytest.raises(Disconnected):
        lobby.ping()
    connect(server.address, name="cy").close()


def test_no_server_or_a_bad_address_gets_a_clear_error():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(Disconnected, match=r"No server answers at 127\.0\.0\.1:"):
            connect(f"127.0.0.1:{unused.getsockname()[1]}")
    with pytest.raises(ValueError, match="HOST:PORT"):
        connect("localhost:port")
    with pytest.raises(ValueError, match="HOST:PORT"):
        connect(("localhost", 4040))


def test_the_web_port_is_recognised(server):
    with pytest.raises(LobbyError, match="That is a web port"):
        connect(server.web.removeprefix("http://"))
