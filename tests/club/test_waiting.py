"""What waits for someone who is away."""

import json

from tests.club.members import DAY, SLOW, all_leave, slow_pair, visit
from tests.world import WIN_FOR_SEAT_0, alternate


def test_a_message_an_invitation_and_a_challenge_reach_an_account_once_it_is_back(club):
    ann, bob = club.register("ann"), club.register("bob")
    all_leave(club, bob)
    for line in ("tell bob hello", "create gomoku private=yes", "invite bob"):
        ann.ok(line)
    assert ann.refused("challenge bob connect4") == "no_such_player"
    ann.ok(f"challenge bob {SLOW}")
    back = visit(club, bob, "watch 1")
    assert (back.last("chat")["text"], back.last("invited")["table"]) == ("hello", 1)
    assert back.last("chat")["sent_ms"]
    again = club.resume(bob)
    assert [each["type"] for each in again.received("chat", "invited", "challenge")] == [
        "challenge"
    ]
    again.ok("accept ann")


def test_messages_outlast_a_restart_and_are_limited(make_lobby):
    lobby = make_lobby(max_messages=2)
    ann, bob = lobby.register("ann"), lobby.register("bob")
    bob.ok("quit")
    ann.send("tell bob one", "tell bob two")
    lobby.restart()
    assert "limit of 2 messages" in lobby.resume(ann).error("tell bob three")["message"]
    assert [chat["text"] for chat in lobby.resume(bob).received("chat")] == ["one", "two"]


def test_nothing_waits_from_someone_who_is_ignored(lobby):
    ann, bob = lobby.register("ann"), lobby.register("bob")
    bob.send("ignore ann", "quit")
    ann.ok("tell bob hello"), ann.ok(f"challenge bob {SLOW}")
    assert lobby.resume(bob).received("chat", "challenge") == []


def test_challenges_are_limited_for_the_one_who_makes_them(make_lobby):
    ann, *_ = map(make_lobby(max_challenges=1).login, ("ann", "bob", "cy"))
    ann.ok("challenge bob connect4")
    assert "limit of 1 challenges" in ann.error("challenge cy connect4")["message"]


def test_a_challenge_outlasts_a_reconnect_and_a_restart(lobby):
    ann, bob = lobby.login("ann"), lobby.login("bob")
    ann.ok("challenge bob connect4")
    bob.drop()
    lobby.wait(30)
    assert (lobby.resume(bob).last("challenge")["from"], ann.received("challenge")) == ("ann", [])
    lobby.restart()
    ann, bob = lobby.resume(ann), lobby.resume(bob)
    bob.ok("accept")
    assert ann.last("turn")["ply"] == 0


def test_a_challenge_outlasts_the_host_and_is_not_told_twice(cluster):
    ann, bob = (cluster.at(2).login(name) for name in ("ann", "bob"))
    ann.ok("challenge bob connect4")
    cluster.kill(1)
    assert len(bob.received("challenge")) == 1
    bob.ok("accept")
    assert ann.last("turn")["ply"] == 0


def test_a_draw_offer_outlasts_a_restart_and_sleep(lobby):
    ann, bob = slow_pair(lobby)
    ann.send("move 4", "draw")
    all_leave(lobby, ann, bob)
    lobby.restart()
    bob = lobby.resume(bob)
    assert bob.last("offer")["kind"] == "draw"
    bob.ok("accept")
    assert bob.last("over")["reason"] == "agreed"


def test_a_draw_offer_outlasts_every_node(cluster):
    ann, bob = cluster.playing_pair()
    ann.send("move 4", "draw")
    cluster.add_node()
    for node in (1, 2, 3):
        cluster.kill(node)
    bob = cluster.resume(bob)
    bob.ok("accept")
    assert bob.last("over")["reason"] == "agreed"


def test_a_private_table_and_its_link_wait_a_day(lobby):
    ann = lobby.login("ann")
    ann.ok("create connect4 private=yes")
    key = ann.ok("link")["key"]
    ann.drop()
    lobby.wait(DAY - 1)
    lobby.login("bob").ok(f"unlock 1 {key}")
    lobby.wait(2)
    assert not lobby.state.tables


def test_an_untimed_match_against_the_house_waits_a_day(lobby):
    ann = lobby.login("ann")
    ann.ok("play connect4 bot=easy")
    ann.drop()
    lobby.wait(DAY - 1)
    assert lobby.resume(ann).last("turn")["ply"] == 0


def test_a_guest_keeps_their_name_and_entry_through_a_short_drop(club):
    club.register("root", operator=True).ok("organise swiss connect4")
    ann = club.login("ann", "192.0.2.1")
    ann.ok("enter 1")
    ann.drop()
    club.wait(59)
    assert club.connect("192.0.2.2").refused("login ann") == "name_taken"
    assert club.resume(ann).ok("standings 1")["standings"][0]["name"] == "ann"


def test_matches_lists_ones_move_first_then_the_live_then_the_finished(club):
    ann, bob = slow_pair(club)
    ann.ok("move 4")
    bob.ok("challenge ann gomoku")
    ann.send("accept bob", "resign", f"challenge bob {SLOW}")
    bob.ok("accept ann")
    listed = ann.ok("matches")["matches"]
    assert [(m["match"], m["to_move"]) for m in listed] == [(3, [0]), (1, [1]), (2, [])]
    assert (listed[2]["players"], listed[2]["result"]["winner"]) == (["bob", "ann"], 0)
    all_leave(club, ann, bob)
    status, body = club.get("/api/players/bob/matches")
    assert (status, [m["match"] for m in json.loads(body)["matches"]]) == (200, [1, 3, 2])
    assert [m["match"] for m in club.login("cy").ok("matches ann gomoku")["matches"]] == [2]


def test_matches_is_paged(lobby):
    ann = lobby.login("ann")
    for _ in range(52):
        ann.send("play connect4 bot=easy", "resign")
    ann.ok("play connect4 bot=easy")
    pages = [ann.ok(f"matches page={page}") for page in (1, 2)]
    assert [m["match"] for page in pages for m in page["matches"]] == list(range(53, 0, -1))
    assert pages[0]["pages"] == 2


def test_a_private_match_is_hidden_even_from_someone_invited_later(club):
    ann, bob, cy = map(club.login, ("ann", "bob", "cy"))
    ann.send("create connect4 private=yes", "invite bob", "ready")
    bob.send("sit 1", "ready")
    alternate(ann, bob, WIN_FOR_SEAT_0)
    ann.ok("invite cy")
    assert (len(bob.ok("matches ann")["matches"]), cy.ok("matches ann")["matches"]) == (1, [])
    assert cy.refused("moves 1") == cy.refused("export 1") == "no_match"
    assert cy.ok("#1 look")["view"] is None
