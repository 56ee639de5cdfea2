from tests.world import WIN_FOR_SEAT_0, alternate


def test_the_match_starts_when_both_seats_are_ready(lobby):
    ann, bob = lobby.seated_pair()
    ann.ok("ready")
    assert not bob.received("start")
    assert bob.types_after(lambda: bob.ok("ready")) == ["ok", "start"]
    start = ann.last("start")
    assert (start["players"], start["seat"], start["ply"]) == (["ann", "bob"], 0, 0)
    assert ann.last("turn")["legal"] == list("1234567")


def test_standing_up_clears_the_ready_flag(lobby):
    ann, bob = lobby.seated_pair()
    ann.send("ready", "stand", "sit 1")
    bob.send("ready")
    assert not bob.received("start")


def test_unready_and_a_disconnect_clear_the_flag(lobby):
    ann, bob = lobby.seated_pair()
    ann.send("ready", "unready", "ready")
    ann.drop()
    bob.ok("ready")
    assert [event["status"] for event in bob.received("seating")] == ["ready", "unready"] * 2
    assert not bob.received("start")


def test_stand_is_refused_during_a_match(lobby):
    ann, _ = lobby.playing_pair()
    assert ann.refused("stand") == "in_match"


def test_seats_are_checked(lobby):
    ann, bob = lobby.login("ann"), lobby.login("bob")
    ann.ok("create connect4")
    assert bob.refused("sit 2") == "no_such_table"
    assert bob.refused("sit 1 0") == "seat_taken"
    assert bob.refused("sit 1 2") == "bad_argument"
    assert ann.refused("sit 1 1") == "seat_taken"
    assert bob.ok("sit #1 1")["seat"] == 1


def test_an_empty_table_closes_and_its_id_is_not_used_again(lobby):
    ann, watcher = lobby.login("ann"), lobby.login("wes")
    ann.ok("create connect4")
    watcher.ok("watch 1")
    ann.ok("stand")
    assert watcher.last("table_closed")["table"] == 1
    assert watcher.refused("look") == "not_at_table"
    lobby.restart()
    assert lobby.login("bob").ok("create connect4")["table"] == 2


def test_a_rematch_has_a_new_id_swapped_seats_and_the_usual_start(lobby):
    ann, bob = lobby.playing_pair()
    alternate(ann, bob, WIN_FOR_SEAT_0)
    assert ann.ok("tables")["tables"][0]["ready"] == [False, False]
    ann.ok("ready")
    bob.ok("ready")
    first, second = ann.received("start")
    assert first.keys() == second.keys()
    assert (second["match"], second["seat"], second["players"]) == (2, 1, ["bob", "ann"])
    assert bob.last("turn")["match"] == 2


def test_a_new_opponent_takes_the_seat_that_they_chose(lobby):
    ann, bob = lobby.playing_pair()
    bob.send("resign", "stand")
    lobby.login("cy").send("sit 1", "ready")
    ann.ok("ready")
    assert ann.last("start")["players"] == ["ann", "cy"]


def test_the_table_limits_are_named(make_lobby):
    lobby = make_lobby(max_tables=3, max_player_tables=2)
    ann, bob = lobby.login("ann"), lobby.login("bob")
    ann.send("create connect4", "create connect4")
    assert "limit of 2 tables for one player" in ann.error("create connect4")["message"]
    assert ann.refused("play connect4") == "too_many_tables"
    bob.ok("create connect4")
    assert "limit of 3 tables" in bob.error("play connect4 bot=easy")["message"]


def test_a_command_goes_to_the_table_last_joined_unless_one_is_named(lobby):
    ann, bob = lobby.playing_pair()
    ann.ok("play gomoku bot=easy")
    ann.send("move h8", "#1 move 4")
    assert [(m["table"], m["move"]) for m in ann.received("moved")] == [(2, "h8"), (1, "4")]
    bob.ok("move 4")
    ann.send("sit 1", "move 5")
    assert bob.last("moved")["move"] == "5"


def test_the_default_never_leaves_a_live_match_unasked(lobby):
    ann, bob = lobby.playing_pair()
    ann.ok("play connect4")
    lobby.login("cy").ok("play connect4")
    lobby.playing_pair(names=("dee", "eve"))
    ann.send("watch 3", "move 4", "say still here")
    assert (bob.last("moved")["move"], bob.last("chat")["text"]) == ("4", "still here")


def test_a_move_finds_the_live_match_past_a_table_that_has_none(lobby):
    ann, bob = lobby.playing_pair()
    ann.send("create gomoku", "move 4")
    assert bob.last("moved")["move"] == "4"


def test_a_match_that_began_behind_a_watched_table_also_keeps_the_default(lobby):
    ann, bob = lobby.seated_pair()
    lobby.login("cy").ok("create gomoku")
    ann.send("ready", "watch 2", "play connect4")
    bob.ok("ready")
    lobby.login("dee").ok("play connect4")
    ann.ok("move 4")
    assert ann.last("moved")["table"] == 1


def test_a_late_move_does_not_land_in_another_match(lobby):
    ann, bob = lobby.playing_pair()
    ann.send("play connect4 bot=easy", "resign")
    assert ann.refused("move 4") == "no_match"
    assert not bob.received("moved")


def test_a_watcher_gets_the_position_and_each_move_but_no_turn(lobby):
    ann, bob = lobby.playing_pair()
    ann.ok("move 4")
    watcher = lobby.login("wes")
    watcher.ok("watch 1")
    start = watcher.last("start")
    assert (start["seat"], start["ply"], start["view"]["board"][5]) == (None, 1, "...X...")
    assert watcher.refused("move 1") == "no_match"
    assert watcher.types_after(lambda: bob.send("move 4", "resign")) == ["moved", "over"]
    watcher.ok("unwatch")
    assert watcher.types_after(lambda: ann.ok("ready")) == []


def test_only_those_who_ask_get_table_updates(lobby):
    follower, other = lobby.login("fay"), lobby.login("oz")
    follower.ok("follow")
    ann, bob = lobby.playing_pair()
    ann.ok("quit")
    bob.ok("stand")
    infos = [event["info"] for event in follower.received("table_changed")]
    assert [(info["players"], info["ready"], info["match"]) for info in infos] == [
        (["ann", None], [False, False], None),
        (["ann", "bob"], [False, False], None),
        (["ann", "bob"], [True, False], None),
        (["ann", "bob"], [True, True], 1),
        ([None, "bob"], [False, False], None),
    ]
    assert follower.last("table_closed")["table"] == 1
    assert not other.received("table_changed", "table_closed")
    follower.ok("unfollow")
    assert follower.types_after(lambda: bob.ok("create gomoku")) == []


def test_tables_and_players_are_paged(lobby):
    players = [lobby.login(f"p{number}") for number in range(51)]
    for player in players:
        player.ok("create connect4")
    first, second = players[0].send("tables", "tables page=2")
    assert (len(first["tables"]), first["pages"], second["tables"][0]["table"]) == (50, 2, 51)
    assert players[0].ok("tables gomoku")["tables"] == []
    assert [player["name"] for player in players[0].ok("who page=2")["players"]] == ["p50"]


def private_match(lobby):
    ann, bob = lobby.login("ann"), lobby.login("bob")
    ann.send("create connect4 private=yes", "invite bob", "ready")
    bob.send(f"sit {bob.last('invited')['table']}", "ready")
    return ann, bob


def test_a_private_table_looks_nonexistent_to_outsiders(make_lobby):
    commands = ["tables", "sit 1", "watch 1", "#1 look", "#1 say hi", "#1 move 4", "#1 ready"]
    commands += ["moves 1", "move 4 ply=0 match=1", "unwatch 1", "#1 accept", "who"]
    private, empty = make_lobby(), make_lobby()
    spies = [world.login("spy") for world in (private, empty)]
    for spy in spies:
        spy.ok("follow")
    ann, _ = private_match(private)
    ann.ok("move 4")
    empty.login("ann"), empty.login("bob")
    for spy in spies:
        spy.send(*commands)
    assert spies[0].lines == spies[1].lines


def test_a_private_match_stays_private_after_its_table_has_closed(lobby):
    ann, bob = private_match(lobby)
    guest = lobby.login("cy")
    ann.ok("invite cy")
    assert guest.ok("watch 1")
    ann.send("move 4", "resign", "stand")
    bob.ok("stand")
    assert lobby.login("spy").refused("moves 1") == "no_match"
    assert len(bob.ok("moves 1")["moves"]) == 1
