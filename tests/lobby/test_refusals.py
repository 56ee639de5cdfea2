"""A refusal is data, so no front has to cut its message apart."""

import json

import pytest

from gamelobby.client import Refused, connect


def parts(error):
    return error["cause"], error.get("advice"), error.get("commands")


@pytest.mark.parametrize("name", ["Type", "Try", "Choose"])
def test_a_name_that_is_also_a_word_of_the_way_out_stays_in_the_cause(lobby, name):
    lobby.login(name)
    error = lobby.connect().error(f"login {name}")
    assert parts(error) == (f"The name {name} is taken.", None, ["resume YOURCODE"])
    assert error["message"] == (
        f"The name {name} is taken. Choose another or, if that is you, type: resume YOURCODE"
    )


def test_an_error_has_its_cause_its_advice_and_its_commands_apart(lobby):
    ann, _ = lobby.playing_pair()
    assert parts(ann.error("stand")) == ("Your match at table 1 is live.", None, ["resign"])
    assert parts(ann.error("move 9"))[1:] == (None, ["move MOVE"])
    assert parts(ann.error("takeback")) == ("You have made no move to take back.", "Play on.", None)
    error = ann.error("play conect4")
    assert parts(error) == (
        'There is no game called "conect4".',
        "Did you mean connect4?",
        ["games"],
    )
    assert (
        error["message"] == 'There is no game called "conect4". Did you mean connect4? Try: games'
    )


def test_what_a_user_typed_cannot_pass_for_the_way_out(lobby):
    error = lobby.login("ann").error("tell Try: hello")
    assert parts(error) == ('Nobody called "Try:" is here.', None, ["who"])


def test_http_names_no_command(lobby):
    status, body = lobby.get("/api/players/a%20Try:%20b")
    error = json.loads(body)
    assert (status, *parts(error)) == (404, 'There is no account "a Try: b".', None, None)
    assert error["message"] == error["cause"]


def test_a_program_gets_a_games_rules_without_what_a_person_would_type(lobby):
    assert "Try:" not in lobby.login("ann").ok("help connect4")["message"]
    assert "Try: play connect4 bot=easy" in lobby.person("bob").type("help connect4")


def test_the_client_raises_the_cause_and_the_commands(server):
    with connect(server.address, name="ann") as ann, pytest.raises(Refused) as raised:
        ann.sit(99)
    assert (raised.value.cause, raised.value.commands) == ("There is no table 99.", ("tables",))
