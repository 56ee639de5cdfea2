import pytest

from tests.world import WIN_FOR_SEAT_0, alternate


def statuses(client):
    return [event["status"] for event in client.received("presence")]


def test_a_disconnect_holds_the_seat_and_resume_repeats_start_and_turn(lobby):
    ann, bob = lobby.playing_pair()
    bob.drop()
    ann.send("move 4", "draw")
    lobby.wait(59)
    bob = lobby.resume(bob)
    assert [line["type"] for line in bob.lines] == ["ok", "ok", "start", "turn", "offer"]
    assert [entry["move"] for entry in bob.last("start")["moves"]] == ["4"]
    lobby.wait(600)
    assert statuses(ann) == ["away", "back"]
    assert bob.ok("move 4")


def test_resume_works_while_the_old_socket_is_open_and_its_late_close_unseats_nobody(lobby):
    old, bob = lobby.playing_pair()
    old.ok("play gomoku")
    new = lobby.resume(old)
    assert (old.last("bye")["reason"], new.entered["queued"]) == ("replaced", ["gomoku"])
    assert old.send("resign") == []
    old.drop()
    lobby.wait(600)
    assert statuses(bob) == []
    assert new.ok("move 4")


def test_a_match_that_ended_meanwhile_arrives_as_over(lobby):
    ann, bob = lobby.playing_pair()
    alternate(ann, bob, WIN_FOR_SEAT_0[:-1])
    bob.drop()
    lobby.wait(50)
    ann.send("move 1", "quit")
    lobby.wait(50)
    assert [(e["type"], e["winner"]) for e in lobby.resume(bob).lines[2:]] == [("over", 0)]


def test_a_stale_token_or_table_gets_a_plain_error(lobby):
    ann = lobby.login("ann")
    ann.ok("create connect4")
    ann.drop()
    lobby.wait(60)
    assert lobby.connect().refused(f"resume {ann.token}") == "bad_credentials"
    assert lobby.login("ann").refused("#1 ready") == "no_such_table"


def test_the_opponent_may_claim_after_the_limit_or_go_on_waiting(lobby):
    ann, bob = lobby.playing_pair("connect4 absence=10s")
    bob.drop()
    lobby.wait(9)
    assert ann.refused("claim") == "too_soon"
    lobby.wait(3600)
    assert (statuses(ann), ann.received("over")) == (["away", "overdue"], [])
    lobby.resume(bob)
    assert (statuses(ann)[-1], ann.refused("claim")) == ("back", "too_soon")


def test_a_match_that_both_stay_away_from_is_aborted(lobby):
    ann, bob = lobby.playing_pair()
    watcher = lobby.login("wes")
    watcher.ok("watch 1")
    ann.drop()
    lobby.wait(30)
    bob.drop()
    lobby.wait(59)
    assert not watcher.received("over")
    lobby.wait(1)
    assert watcher.last("over")["reason"] == "aborted"
    lobby.wait(120)
    assert [player["name"] for player in watcher.ok("who")["players"]] == ["wes"]


@pytest.mark.parametrize("ending", ["resume", "claim", "resign", "leave too"])
def test_every_away_is_followed_by_back_or_by_over(lobby, ending):
    ann, bob = lobby.playing_pair()
    watcher = lobby.login("wes")
    watcher.ok("watch 1")
    bob.drop()
    lobby.wait(60)
    actions = {"resume": lambda: lobby.resume(bob), "leave too": ann.drop}
    actions.get(ending, lambda: ann.ok(ending))()
    lobby.wait(600)
    heard = [event.get("status", "over") for event in watcher.received("presence", "over")]
    assert (heard[0], heard[-1]) == ("away", "back" if ending == "resume" else "over")


def test_a_house_bot_does_not_wait_for_ever(lobby):
    ann = lobby.login("ann")
    ann.ok("play connect4 bot=easy")
    ann.drop()
    lobby.wait(86_400)
    assert lobby.resume(ann).last("over")["reason"] == "aborted"


def test_an_account_hears_a_result_however_late_it_returns_and_only_once(lobby):
    ann, bob = lobby.register("ann"), lobby.login("bob")
    for client in (ann, bob):
        client.ok("play connect4")
    ann.drop()
    lobby.wait(60)
    bob.ok("claim")
    lobby.wait(86_400)
    lobby.restart()
    assert lobby.resume(ann).received("over") == bob.received("over")
    assert lobby.resume(ann).received("over") == []


def test_a_result_that_was_answered_with_ready_is_not_repeated(lobby):
    ann, _ = lobby.playing_pair()
    ann.send("resign", "ready")
    assert lobby.resume(ann).received("over") == []


def test_a_stalled_disk_does_not_count_as_absence(lobby):
    ann, bob = lobby.playing_pair()
    lobby.stall_disk()
    ann.send("move 4")
    bob.drop()
    lobby.wait(100)
    lobby.free_disk()
    lobby.wait(59)
    assert statuses(ann) == ["away"]
    lobby.wait(1)
    assert ann.ok("claim")
