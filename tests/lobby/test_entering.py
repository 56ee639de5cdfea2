import pytest


def test_login_gives_the_name_as_typed_and_a_token(lobby):
    reply = lobby.connect().ok("LOGIN   Ann ")
    assert reply["name"] == "Ann"
    assert len(reply["token"]) == 14


@pytest.mark.parametrize(
    "name", ["a", "x" * 24, "Zoë", "иван_7", "山田たろう", "हिन्दी", "김-1", "007"]
)
def test_a_name_may_be_in_any_one_language(lobby, name):
    assert lobby.connect().ok(f"login {name}")["name"] == name


@pytest.mark.parametrize(
    "name", ["x" * 25, "аlice", "<b>", "a.b", "house:easy", "a\u202eb", "a\u200bb", "😀", "\u0301a"]
)
def test_a_bad_name_is_refused_and_another_can_be_tried(lobby, name):
    client = lobby.connect()
    assert client.refused(f"login {name}") == "bad_argument"
    assert client.ok("login ann")


@pytest.mark.parametrize(
    ("held", "wanted"),
    [
        ("ann", "ANN"),
        ("alice", "aIice"),
        ("ALICE", "a1ice"),
        ("ace", "асе"),
        ("Zoë", "Zoe\u0308"),
        ("ann", "ａｎｎ"),
    ],
)
def test_names_differ_by_more_than_case_or_look_alike_letters(lobby, held, wanted):
    lobby.login(held)
    assert lobby.connect().refused(f"login {wanted}") == "name_taken"


def test_most_commands_need_a_login(lobby):
    client = lobby.connect()
    assert {client.refused(c) for c in ("who", "create connect4", "say hi")} == {"login_required"}
    assert [reply["type"] for reply in client.send("ping", "games", "help")] == ["ok"] * 3


def test_a_second_login_on_one_connection_is_refused(lobby):
    assert lobby.login("ann").refused("login bob") == "logged_in"


def test_a_name_and_its_token_lapse_together(lobby):
    ann = lobby.login("ann")
    ann.drop()
    lobby.wait(60)
    assert lobby.connect().refused(f"resume {ann.token}") == "bad_credentials"
    assert lobby.login("ann").token != ann.token


def test_a_seat_keeps_the_name(lobby):
    ann, _ = lobby.seated_pair()
    ann.drop()
    assert lobby.connect().refused("login ann") == "name_taken"
    assert lobby.resume(ann).entered["tables"] == [1]


def test_a_login_with_the_token_takes_over(lobby):
    ann = lobby.login("ann")
    assert lobby.connect().ok(f"login ann {ann.token}")["name"] == "ann"
    assert ann.last("bye")["reason"] == "replaced"


def test_a_full_server_names_its_limit(make_lobby):
    lobby = make_lobby(max_players=2)
    ann, _ = lobby.login("ann"), lobby.login("bob")
    late = lobby.connect()
    refusal = late.error("login cy")
    assert (refusal["code"], "limit of 2" in refusal["message"]) == ("server_full", True)
    ann.ok("quit")
    assert late.ok("login cy")


def test_the_join_password_keeps_strangers_out(make_lobby):
    lobby = make_lobby(join_password="Open  sesame")
    client = lobby.connect()
    for command in ("login ann", "login ann open  sesame", "login ann Open sesame"):
        assert client.refused(command) == "bad_credentials"
    assert client.ok("login ann Open  sesame")
    assert "login YOURNAME PASSWORD" in lobby.person().screen()


def test_a_connection_that_never_logs_in_is_closed(lobby):
    idle, ann = lobby.connect(), lobby.login("ann")
    lobby.wait(119)
    assert not idle.closed
    lobby.wait(1)
    assert idle.last("bye")["reason"] == "login_timeout"
    assert (idle.closed, ann.closed) == (True, False)


def test_quit_resigns_and_frees_the_seat_and_the_name(lobby):
    ann, bob = lobby.playing_pair()
    assert ann.types_after(lambda: ann.send("quit", "ping")) == ["ok", "over", "bye"]
    assert (bob.last("over")["winner"], bob.last("over")["reason"]) == (1, "resigned")
    assert bob.ok("tables")["tables"][0]["players"] == [None, "bob"]
    assert lobby.login("ann")


def test_a_person_is_asked_before_quit_resigns(lobby):
    ann = lobby.person("ann")
    ann.type("play connect4 bot=easy")
    assert "quit again" in ann.type("quit")
    ann.type("look")
    assert "quit again" in ann.type("quit")
    assert "Goodbye" in ann.type("quit")
    assert ann.closed
