import pytest


def test_each_scope_reaches_its_audience(lobby):
    ann, bob = lobby.seated_pair()
    watcher, outsider = lobby.login("wes"), lobby.login("oz")
    watcher.ok("watch 1")
    ann.send("say At  the TABLE ", "shout all", "tell OZ psst")
    at_table = {
        "type": "chat",
        "scope": "table",
        "from": "ann",
        "text": "At  the TABLE ",
        "table": 1,
    }
    assert bob.received("chat")[0] == at_table
    heard = [[c["scope"] for c in each.received("chat")] for each in (ann, watcher, outsider)]
    assert heard == [["table", "lobby", "private"], ["table", "lobby"], ["lobby", "private"]]


def test_only_those_at_a_table_can_talk_there(lobby):
    lobby.seated_pair()
    outsider = lobby.login("oz")
    assert "shout" in outsider.error("say hi")["message"]
    assert outsider.refused("#1 say hi") == "not_at_table"


def test_ignore_silences_chat_challenges_and_invitations_without_telling(lobby):
    ann, pest = lobby.login("ann"), lobby.login("pest")
    ann.ok("ignore PEST")
    pest.ok("quit")
    pest = lobby.login("Pest")
    commands = ["shout a", "tell ann b", "challenge ann gomoku", "create gomoku", "invite ann"]
    assert ann.types_after(lambda: [pest.ok(command) for command in commands]) == []
    assert ann.refused("accept") == "no_offer"
    assert "pest" in ann.ok("ignore")["message"]
    ann.ok("unignore pest")
    assert ann.types_after(lambda: pest.ok("shout c")) == ["chat"]


def test_chat_allows_a_burst_of_ten_then_two_a_second(lobby):
    ann, _ = lobby.playing_pair()
    assert [r.get("code") for r in ann.send(*["say hi"] * 11)] == [None] * 10 + ["slow_down"]
    assert ann.ok("move 4")
    lobby.wait(1)
    assert [r.get("code") for r in ann.send(*["say hi"] * 3)] == [None, None, "slow_down"]


def test_logging_in_again_does_not_renew_the_burst_for_ever(lobby):
    pest = lobby.connect("192.0.2.66")
    replies = pest.send(*["login pest", *["shout hi"] * 10, "logout"] * 11)
    assert [reply.get("code") for reply in replies].count("slow_down") == 10


@pytest.mark.parametrize(
    "text",
    [
        "a\rbob wins",
        "\x1b[2Jx",
        "\x1b]0;title\x07x",
        "\x9b31mx",
        "a\u2028b\x85c\x0bd",
        "\u202egnp.x",
    ],
)
def test_line_breaks_and_escapes_reach_others_only_as_harmless_text(lobby, text):
    sender, person, bot = lobby.login("ann"), lobby.person("bob"), lobby.login("cy")
    sender.ok(f"shout {text}")
    (line,) = person.screen().splitlines()
    assert line.startswith("[lobby] ann: ")
    assert line.isprintable()
    assert bot.last("chat")["text"].isprintable()


@pytest.mark.parametrize("text", ["hi\x15resign", "hi" + "\x08" * 6 + "resign", "oops\x03"])
def test_a_text_that_a_program_passes_on_cannot_become_a_command(lobby, text):
    ann, bob = lobby.playing_pair()
    assert bob.types_after(lambda: ann.ok(f"say {text}")) == ["chat"]


def test_markup_stays_as_it_was_typed(lobby):
    ann, text = lobby.login("ann"), "<b>{0}</b> %s \"}' \\n 👩‍👩‍👧"
    ann.ok(f"shout {text}")
    assert ann.last("chat")["text"] == text


def test_a_refusal_does_not_echo_control_characters(lobby):
    assert lobby.person("ann").type("\x07\x9bzzz").strip().isprintable()
