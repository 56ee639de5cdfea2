import pytest
from twisted.internet.defer import Deferred

from tests.world import PASSWORD


def test_an_account_keeps_its_name_and_needs_its_exact_password(lobby):
    lobby.register("Ann").ok("quit")
    lobby.restart()
    client = lobby.connect()
    for command in ("login ann", f"login ann {PASSWORD.lower()}", f"login ann {PASSWORD} "):
        assert client.refused(command) == "bad_credentials"
    reply = client.ok(f"login ANN {PASSWORD}")
    assert (reply["name"], reply["registered"]) == ("Ann", True)


def test_a_short_password_is_taken_with_a_warning(lobby):
    assert "easy to guess" in lobby.person().type("register ann abc")
    assert "easy to guess" not in lobby.person().type(f"register bob {PASSWORD}")


def test_an_accent_may_be_typed_either_way(lobby):
    lobby.connect().send("register ann caf\u00e9", "quit")
    assert lobby.connect().ok("login ann cafe\u0301")


def test_nobody_else_gets_a_name_like_a_registered_one(lobby):
    lobby.register("alice").ok("quit")
    lobby.login("bob")
    client = lobby.connect()
    for command in ("register ALICE x", "register aIice x", "login a1ice", "register bob x"):
        assert client.refused(command) == "name_taken"


def test_commands_wait_for_a_slow_hash_and_the_quicker_of_two_registrations_wins(lobby):
    hashing = []
    lobby.hub._throttle._in_thread = lambda work: hashing.append((d := Deferred(), work)) or d
    slow, quick = lobby.connect("192.0.2.1"), lobby.connect("192.0.2.2")
    assert slow.send("register ann one", "ping") == quick.send("register ann two", "quit") == []
    for done, work in reversed(hashing):
        done.callback(work())
        lobby.wait(0)
    assert [reply.get("code") for reply in slow.lines[1:]] == ["name_taken", None]
    assert quick.lines[1]["name"] == "ann"


def test_a_guest_registers_in_the_middle_of_a_match(lobby):
    ann, _ = lobby.playing_pair()
    assert ann.refused("register anna x") == "logged_in"
    assert ann.ok(f"register ann {PASSWORD}")["tables"] == [1]
    lobby.restart()
    assert lobby.connect().refused(f"resume {ann.token}") == "bad_credentials"
    back = lobby.connect()
    back.ok(f"login ann {PASSWORD}")
    assert back.ok("move 4")


def test_a_second_login_takes_over_the_seat(lobby):
    old, new = lobby.register("ann"), lobby.connect()
    old.ok("play connect4 bot=easy")
    new.ok(f"login ann {PASSWORD}")
    assert (old.last("bye")["reason"], new.last("turn")["ply"]) == ("replaced", 0)


def test_a_token_outlasts_the_connection_until_logout(lobby):
    ann = lobby.register("ann")
    ann.send("ignore bob", "create gomoku", "quit")
    lobby.restart()
    ann = lobby.resume(ann)
    assert "bob" in ann.ok("ignore")["message"]
    ann.ok("play connect4 bot=easy")
    assert ann.refused("logout") == "in_match"
    ann.send("resign", "logout")
    assert ann.refused("who") == "login_required"
    assert ann.refused(f"resume {ann.token}") == "bad_credentials"
    assert ann.ok("login guest")
    assert ann.ok("tables")["tables"] == []


def test_only_the_latest_logins_keep_their_tokens(lobby):
    first = lobby.register("ann")
    tokens = [lobby.connect().ok(f"login ann {PASSWORD}")["token"] for _ in range(8)]
    assert lobby.connect().refused(f"resume {first.token}") == "bad_credentials"
    assert lobby.connect().ok(f"resume {tokens[0]}")


def test_a_new_password_ends_the_old_one_and_its_logins_but_not_bots_tokens(lobby):
    ann = lobby.register("ann")
    bots = ann.ok("token bot")["token"]
    fresh = ann.ok("password new words")["token"]
    lobby.restart()
    for old in (f"login ann {PASSWORD}", f"resume {ann.token}"):
        assert lobby.connect().refused(old) == "bad_credentials"
    for good in ("login ann new words", f"resume {fresh}", f"login ann {bots}"):
        assert lobby.connect().ok(good)


def test_a_code_alone_cannot_change_the_password(lobby):
    assert lobby.resume(lobby.register("ann")).refused("password x") == "not_allowed"
    assert "register bob" in lobby.login("bob").error("password x")["message"]


def test_a_bots_token_plays_but_cannot_manage_or_operate_and_can_be_revoked(lobby):
    token = lobby.register("ann", operator=True).ok("token MyBot")["token"]
    lobby.register("bob")
    bot = lobby.connect()
    assert bot.refused(f"login bob {token}") == "bad_credentials"
    assert bot.ok(f"login ann {token}")["token"] == token
    for command in ("token more", "tokens", "revoke mybot", "password x", "kick bob"):
        assert bot.refused(command) == "not_allowed"
    owner = lobby.connect()
    owner.ok(f"login ann {PASSWORD}")
    assert [each["label"] for each in owner.ok("tokens")["tokens"]] == ["mybot"]
    assert owner.refused("token mybot") == "bad_argument"
    owner.ok("revoke mybot")
    lobby.restart()
    assert lobby.connect().refused(f"resume {token}") == "bad_credentials"


def test_guests_and_registration_can_be_turned_off(make_lobby):
    closed = make_lobby(no_guests=True)
    assert closed.connect().refused("login ann") == "no_guests"
    assert "register YOURNAME" in closed.person().screen()
    assert closed.register("ann")
    assert make_lobby(no_registration=True).connect().refused("register ann x") == "not_allowed"


def test_the_join_password_guards_registration_but_not_an_accounts_login(make_lobby):
    lobby = make_lobby(join_password="sesame")
    client = lobby.connect()
    assert client.refused("register ann x") == client.refused("knock please") == "bad_credentials"
    assert [reply["type"] for reply in client.send("knock sesame", "register ann x")] == ["ok"] * 2
    assert lobby.connect().ok("login ann x")


def test_accounts_have_limits(make_lobby):
    lobby = make_lobby(max_accounts=3, max_address_connections=2)
    client = lobby.connect("192.0.2.1")
    client.send("register a x", "logout", "register b x", "logout")
    assert client.refused("register c x") == "slow_down"
    lobby.register("c")
    assert "limit of 3 accounts" in lobby.connect().error("register d x")["message"]


def test_a_person_is_asked_for_a_password_with_typing_hidden(lobby):
    hide, show = "\\xff\\xfb\x01", "\\xff\\xfc\x01"
    ann = lobby.person()
    assert ann.type("register ann").startswith(hide)
    assert ann.type("quit now").startswith("Type it again")
    assert ann.type("quit now").startswith(f"{show}\rHello, ann")
    ann.type("logout")
    assert ann.type("login ann").startswith(hide)
    assert ann.type("") == f"{show}\rCancelled.\n"
    assert "Hello, ann" in ann.type("login ann\nquit now")
    assert "The two differ" in ann.type("password\none\ntwo")
    assert b"quit now" not in ann.transport.value()


def test_a_json_client_is_never_prompted(lobby):
    ann, other = lobby.register("ann"), lobby.connect()
    assert ann.refused("password") == other.refused("register bob") == "bad_argument"
    assert other.refused("login ann") == "bad_credentials"
    assert b"\xff" not in ann.transport.value() + other.transport.value()


@pytest.mark.parametrize("guess", ["login ann wrong", "knock wrong"])
def test_guessing_slows_to_one_a_second_and_locks_nobody_out(make_lobby, guess):
    lobby = make_lobby(join_password="sesame")
    ann = lobby.connect()
    token = ann.send("knock sesame", f"register ann {PASSWORD}")[1]["token"]
    guessers = [lobby.connect("192.0.2.66") for _ in range(20)]
    for guesser in guessers:
        guesser.send(guess)

    def answered():
        return sum(len(guesser.received("error")) for guesser in guessers)

    assert answered() == 11
    lobby.wait(3)
    assert answered() == 14
    assert lobby.connect("192.0.2.7").ok(f"login ann {PASSWORD}")
    assert lobby.connect("192.0.2.66").ok(f"login ann {token}")
    neighbour = lobby.connect("192.0.2.66")
    assert neighbour.send(f"login ann {PASSWORD}") == []
    lobby.wait(7)
    assert neighbour.last("ok")["name"] == "ann"


def test_five_wrong_tries_close_a_connection(lobby):
    client = lobby.connect()
    assert len(client.send(*["resume wrong"] * 9)) == 5
    assert client.last("bye")["reason"] == "bad_credentials"
