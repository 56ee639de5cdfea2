import sqlite3

from twisted.internet.defer import fail
from twisted.logger import capturedLogs, formatEvent

from gamelobby.net import hub
from gamelobby.store.files import StoreError


def test_nobody_hears_of_a_move_before_it_is_on_disk(lobby):
    ann, bob = lobby.playing_pair()
    lobby.stall_disk()
    assert bob.types_after(lambda: ann.send("move 4")) == []
    assert bob.send("look", "move 5", "say hi") == []
    assert bob.types_after(lobby.free_disk) == ["moved", "turn", "ok", "ok", "moved", "ok", "chat"]


def test_a_move_that_never_reached_the_disk_was_heard_by_nobody_and_is_asked_for_again(lobby):
    ann, bob = lobby.playing_pair()
    lobby.stall_disk()
    ann.send("move 4")
    lobby.restart()
    assert ann.received("moved") == bob.received("moved") == []
    assert lobby.resume(ann).last("turn")["ply"] == 0


def test_what_happens_during_a_commit_shares_the_next(lobby):
    pairs = [lobby.playing_pair(names=(f"a{number}", f"b{number}")) for number in range(5)]
    batches, commit = [], lobby.store.commit
    lobby.store.commit = lambda records: (batches.append(len(records)), commit(records))
    lobby.stall_disk()
    for first, _ in pairs:
        first.send("move 4")
    lobby.free_disk()
    assert batches == [1, 4]


def test_a_failed_commit_that_had_landed_is_repeated_without_doubling(lobby):
    ann, bob = lobby.playing_pair()
    commit = lobby.store.commit

    def land_and_fail(records):
        commit(records)
        raise sqlite3.OperationalError("disk I/O error")

    lobby.store.commit = land_and_fail
    assert ann.send("move 4") == []
    lobby.wait(30)
    assert (lobby.hub.gate.fault, bob.received("moved")) == ("disk I/O error", [])
    lobby.store.commit = commit
    lobby.wait(2)
    assert lobby.hub.gate.fault is None
    assert len(bob.received("moved")) == len(lobby.store.match(1).plies) == 1


def test_a_backlog_pauses_reading_and_loses_nothing(lobby):
    ann, _ = lobby.playing_pair()
    lobby.stall_disk()
    ann.send("move 4", *["ping"] * 998)
    ann.send("ping")
    assert ann.transport.producerState == "paused"
    assert len(lobby.state.runtime.outbox.output) < 100
    assert ann.types_after(lobby.free_disk).count("ok") == 1000
    assert ann.transport.producerState == "producing"


def test_end_of_input_waits_for_pending_replies(lobby):
    ann, _ = lobby.playing_pair()
    lobby.stall_disk()
    ann.send("move 4", "moves 7", "ping")
    ann.protocol.readConnectionLost()
    assert not ann.closed
    assert ann.types_after(lobby.free_disk) == ["ok", "moved", "error", "ok"]
    assert ann.closed


def test_a_failed_query_gets_its_one_reply(lobby, failures):
    ann = lobby.login("ann")
    lobby.query = lambda ask: fail(sqlite3.DatabaseError("malformed"))
    assert [reply.get("code") for reply in ann.send("moves 7", "ping")] == ["server_error", None]
    assert "malformed" in failures.pop()


def test_a_database_that_is_away_is_logged_with_its_cause_and_no_traceback(lobby, failures):
    ann = lobby.login("ann")
    lobby.query = lambda ask: fail(StoreError("it has {gone}"))
    with capturedLogs() as entries:
        assert ann.refused("moves 7") == "server_error"
        lobby.hub.lobby.state.promotions.look_for_requests()
        lobby.wait(0)
    assert [formatEvent(entry) for entry in entries] == [
        "A command failed: it has {gone}",
        "Work in the background failed: it has {gone}",
    ]
    assert failures == []


def test_a_full_backlog_pauses_even_new_connections_and_bye_passes_the_gate(lobby, monkeypatch):
    monkeypatch.setattr(hub, "_BACKLOG", 20)
    lobby.stall_disk()
    clients = [lobby.person(f"p{number}") for number in range(30)]
    assert len(lobby.state.players) < 15
    lobby.wait(120)
    assert "did not log in" in clients[-1].screen()
    lobby.free_disk()
    assert "Hello" in clients[0].screen()


def test_a_commit_under_way_does_not_pick_up_a_later_change(lobby):
    ann = lobby.register("ann")
    lobby.stall_disk()
    ann.send("token first")
    ann.send("token second")
    lobby.stalled.pop().callback(None)
    (account,) = lobby.store.snapshot().accounts
    assert [token.label for token in account.tokens] == ["", "first"]
