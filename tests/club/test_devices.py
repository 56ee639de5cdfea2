"""One account on several connections."""

from tests.club.members import another_device
from tests.samples import Fragile
from tests.world import PASSWORD


def test_a_move_counts_from_any_connection_and_all_are_told(club):
    ann, bob = club.register("ann"), club.login("bob")
    phone = another_device(club, ann)
    ann.ok("challenge bob connect4")
    bob.ok("accept")
    for mover, move in ((phone, 1), (bob, 2), (ann, 3), (bob, 4), (phone, 5)):
        mover.ok(f"move {move}")
    assert ann.refused("move 1 ply=4") == "stale"
    assert ann.received("moved", "turn") == phone.received("moved", "turn")
    assert len(ann.received("moved")) == 5
    phone.ok("quit")
    assert bob.received("presence", "over") == []
    ann.drop()
    assert bob.last("presence")["status"] == "away"


def test_a_plain_login_takes_over_from_all_but_those_that_share(club):
    ann = club.register("ann")
    phone = another_device(club, ann)
    club.connect().ok(f"login ann {PASSWORD}")
    assert (ann.last("bye")["reason"], phone.closed) == ("replaced", False)


def test_connections_that_share_all_outlast_the_host(cluster):
    ann = cluster.at(2).register("ann")
    cluster.wait(1)
    phone = another_device(cluster.at(3), ann)
    ann.ok("play connect4 bot=easy")
    cluster.kill(1)
    phone.ok("move 4")
    assert (ann.closed, ann.last("moved")["move"]) == (False, "4")


def test_past_the_limit_the_oldest_connection_makes_way(make_lobby):
    lobby = make_lobby(max_player_connections=2)
    ann = lobby.register("ann")
    devices = [ann, another_device(lobby, ann), another_device(lobby, ann)]
    assert [each.closed for each in devices] == [True, False, False]


def test_a_quiet_connection_leaves_waiting_messages_unread(lobby):
    ann, bob = lobby.register("ann"), lobby.register("bob")
    bob.ok("quit")
    ann.ok("tell bob hello")
    assert another_device(lobby, bob, "share quietly").received("chat") == []
    assert lobby.resume(bob).last("chat")["text"] == "hello"


def ladder_with_ann_away(club):
    root, ann = club.register("root", operator=True), club.register("ann")
    root.send("organise ladder connect4", "enrol 1 ann", "enrol 1 root")
    ann.ok("quit")
    root.ok("tournament 1 start")
    return ann


def test_a_connection_that_is_not_available_is_not_seated(club):
    reader = another_device(club, ladder_with_ann_away(club), "available off")
    club.wait(30)
    assert reader.received("start") == []
    reader.ok("available")
    assert reader.last("start")["tournament"] == 1


def test_a_bot_that_enters_one_tournament_is_not_handed_the_game_of_another(club):
    bot = another_device(club, ladder_with_ann_away(club), "available off")
    chief = club.register("chief", operator=True)
    chief.send("organise ladder gomoku", "enter 2", "tournament 2 start")
    bot.ok("enter 2")
    chief.ok("resign")
    club.wait(30)
    assert {start["game"] for start in bot.received("start")} == {"gomoku"}


def test_a_program_that_only_connects_is_seated(lobby):
    assert lobby.resume(ladder_with_ann_away(lobby)).last("start")["tournament"] == 1


def test_a_person_is_asked_first(lobby):
    ladder_with_ann_away(lobby)
    person = lobby.person()
    assert "type: available" in person.type(f"login ann {PASSWORD}")
    lobby.wait(30)
    assert "Match 1" not in person.screen()
    assert "Match 1" in person.type("available")


def test_presence_and_a_resume_carry_the_clocks_and_which_runs(club):
    ann, bob = club.playing_pair("connect4 clock=5m+0s")
    club.wait(10)
    ann.drop()
    assert (bob.last("presence")["clock_ms"], bob.last("presence")["running"]) == (
        [290_000, 300_000],
        [0],
    )
    club.wait(10)
    start = club.resume(ann).last("start")
    assert (start["clock_ms"], start["running"]) == ([280_000, 300_000], [0])


def test_a_new_command_takes_no_move_from_a_game(club, monkeypatch):
    monkeypatch.setattr(Fragile, "legal", lambda *_: ["go", "share"])
    ann, bob = club.playing_pair("fragile fails=never")
    ann.type("mode text")
    assert "There are no offers" in ann.type("offers")
    ann.type("share")
    assert bob.last("moved")["move"] == "share"
