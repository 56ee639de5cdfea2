import pytest

from gamelobby.lobby.commands.registry import OPERATING, commands_in
from tests.world import PASSWORD, WIN_FOR_SEAT_0, alternate


@pytest.fixture
def root(lobby):
    return lobby.register("root", operator=True)


def test_nobody_else_can_operate(lobby):
    for client in (lobby.login("ann"), lobby.register("bob")):
        assert {client.refused(f"{c.verb} ann") for c in commands_in(OPERATING)} == {"not_allowed"}


def test_an_announcement_reaches_even_those_who_ignore(lobby, root):
    ann = lobby.login("ann")
    ann.ok("ignore root")
    root.ok("announce Back at six")
    assert (ann.last("chat")["scope"], ann.last("chat")["text"]) == ("server", "Back at six")


def test_a_kicked_player_keeps_their_seat(lobby, root):
    ann, _ = lobby.playing_pair()
    root.ok("kick ann")
    assert ann.last("bye")["reason"] == "kicked"
    assert lobby.resume(ann).ok("move 4")


def test_a_mute_stops_all_that_reaches_others_but_not_play_and_it_ends(lobby, root):
    ann, _ = lobby.playing_pair()
    assert "muted for 30m" in root.ok("mute ANN 30m")["message"]
    for command in ("say a", "shout a", "tell bob a", "challenge bob gomoku", "invite root"):
        assert ann.refused(command) == "muted"
    assert ann.ok("move 4")
    lobby.wait(1800)
    assert ann.ok("say a")
    root.send("mute ann", "unmute ann")
    assert ann.ok("say a")


def test_a_ban_resigns_outlasts_a_restart_and_can_be_lifted(lobby, root):
    eve, bob = lobby.register("eve"), lobby.login("bob")
    eve.ok("play connect4")
    bob.ok("play connect4")
    root.send("ban eve", "unban eve", "ban eve")
    assert (eve.last("bye")["reason"], bob.last("over")["winner"]) == ("banned", 1)
    lobby.restart()
    for command in (f"login eve {PASSWORD}", f"resume {eve.token}"):
        assert lobby.connect().refused(command) == "banned"
    root = lobby.resume(root)
    assert root.ok("sanctions")["message"] == "ban eve until an operator lifts it, by root"
    root.ok("unban eve")
    assert lobby.resume(eve)


def test_a_guest_who_is_away_can_be_banned(lobby, root):
    ann, bob = lobby.playing_pair()
    ann.drop()
    root.ok("ban ann 7d")
    assert bob.last("over")["winner"] == 1
    assert lobby.connect().refused(f"resume {ann.token}") == "bad_credentials"
    assert "banned for 168h" in lobby.connect().error("login ann")["message"]


def test_a_block_turns_an_address_away(lobby, root):
    lobby.login("near")
    assert root.refused("block near") == "not_allowed"
    eve = lobby.login("eve", "192.0.2.66")
    root.ok("block eve")
    assert eve.closed
    assert lobby.connect("192.0.2.66").last("bye")["reason"] == "banned"
    root.ok("unblock 192.0.2.66")
    assert lobby.login("eve", "192.0.2.66")


def test_abort_ends_a_match_with_no_winner(lobby, root):
    ann, _ = lobby.playing_pair()
    root.ok("abort 1")
    assert (ann.last("over")["winner"], ann.last("over")["reason"]) == (None, "aborted")
    assert root.refused("abort 1") == "no_match"


def test_a_reset_ends_the_password_the_tokens_and_the_connection(lobby, root):
    ann = lobby.register("ann")
    bots = ann.ok("token bot")["token"]
    password = root.ok("reset ann")["password"]
    assert ann.closed
    for secret in (PASSWORD, ann.token, bots):
        assert lobby.connect().refused(f"login ann {secret}") == "bad_credentials"
    assert lobby.connect().ok(f"login ann {password}")


def test_operators_make_operators_and_cannot_shut_each_other_out_by_a_slip(lobby, root):
    ann = lobby.register("ann")
    root.ok("operator ann on")
    assert ann.refused("ban root") == "not_allowed"
    assert ann.refused("operator ann off") == "bad_argument"
    root.ok("operator ann off")
    assert ann.refused("sanctions") == "not_allowed"


@pytest.mark.parametrize("command", ["ban ann soon", "unban ann", "reset nobody", "doors ajar"])
def test_a_slip_is_refused(root, command):
    assert root.refused(command) in ("bad_argument", "no_such_player")


def test_closed_doors_let_live_matches_finish_and_start_nothing(lobby, root):
    ann, bob = lobby.playing_pair()
    assert "Live matches: 1" in root.ok("doors closed")["message"]
    assert "maintenance" in ann.last("chat")["text"]
    assert lobby.connect().refused("login cy") == "closed"
    ann.drop()
    ann = lobby.resume(ann)
    alternate(ann, bob, WIN_FOR_SEAT_0)
    for command in ("ready", "play connect4", "create gomoku", "challenge bob gomoku"):
        assert ann.refused(command) == "closed"
    root.ok("quit")
    lobby.resume(root).ok("doors open")
    assert ann.ok("ready")
