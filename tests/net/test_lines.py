from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamelobby.lobby.commands.registry import COMMANDS
from gamelobby.net.telnet import Framer
from tests.world import World

NEGOTIATION = bytes.fromhex("fffd03 fffb18 fffb1f fffa1f0050000afff0 fffb27 fffe01 fff1")
REFUSALS = bytes.fromhex("fffc03 fffe18 fffe1f fffe27")
PIECES = [
    b"\xff",
    b"\xfa\x18",
    b"\xf0",
    b"\xfd\x06",
    b"\xfb",
    b"\r",
    b"\n",
    b"\0",
    b"ping",
    b"x" * 9,
]
any_bytes = st.lists(st.sampled_from(PIECES) | st.binary(max_size=4), max_size=30).map(b"".join)


def split(data, cuts):
    edges = [0, *sorted(cut % (len(data) + 1) for cut in cuts), len(data)]
    return [data[start:end] for start, end in pairwise(edges)]


def test_the_greeting_is_whole_lines_and_none_starts_with_a_brace(lobby):
    greeting = lobby.person().transport.value()
    assert greeting.endswith(b"\r\n")
    assert greeting.count(b"\n") == greeting.count(b"\r\n")
    assert not any(line.startswith(b"{") for line in greeting.splitlines())


def test_mode_json_answers_in_json_and_what_came_before_stays_text(lobby):
    client = lobby.person()
    assert client.type("ping\nmode json\nmode text\nping").splitlines() == [
        "pong",
        '{"type":"ok","protocol":1,"mode":"json","colour":false,"message":"Output is json."}',
        "Output is text.",
        "pong",
    ]


def test_each_line_ending_works_and_empty_lines_are_ignored(lobby):
    client = lobby.connect()
    assert client.types_after(lambda: client.write(b"ping\nping\r\n\n \r\nping\r\0")) == ["ok"] * 3


@pytest.mark.parametrize("size", [1, 2, 3, 1000])
def test_negotiation_even_split_across_packets_does_not_spoil_the_first_command(lobby, size):
    client, data = lobby.person(), NEGOTIATION + b"mode json\r\0login" + NEGOTIATION + b" ann\r\n"
    for start in range(0, len(data), size):
        client.write(data[start : start + size])
    before, between, after = client.transport.value().split(REFUSALS)
    assert b'"name":"ann"' in after
    assert b"\xff" not in before + between + after


def answer_to(client, sent):
    """The telnet commands that come back. Both are in hexadecimal."""
    client.transport.clear()
    client.write(bytes.fromhex(sent))
    return client.transport.value().hex(" ", -3)


def test_every_option_is_refused_and_no_refusal_is_answered(lobby):
    client = lobby.person()
    for option in (f"{number:02x}" for number in range(256)):
        assert answer_to(client, f"fffd{option} fffb{option}") == f"fffc{option} fffe{option}"
        assert answer_to(client, f"fffc{option}") == ""
    assert answer_to(client, "fffe01 fffe03 fffec9") == ""
    assert client.type("ping") == "pong\n"


def test_echo_is_agreed_only_at_a_password_prompt_and_its_answers_get_none(lobby):
    client = lobby.person()
    client.write(b"register ann\n")
    assert answer_to(client, "fffd01 fffd01") == ""
    assert answer_to(client, "0a").startswith("fffc01")
    assert answer_to(client, "fffe01") == ""
    assert answer_to(client, "fffd01") == "fffc01"


@pytest.mark.parametrize(("sent", "answer"), [("fffe01", ""), ("fffd01 fffe01", "fffc01")])
def test_a_client_may_decline_or_end_the_hiding_of_a_password(lobby, sent, answer):
    client = lobby.person()
    client.write(b"register ann\n")
    assert answer_to(client, sent) == answer
    assert bytes.fromhex(answer_to(client, "0a")) == b"Cancelled.\r\n"


@pytest.mark.parametrize(
    "junk", [b"\xe9", b"\xff", b"\xff\xfe", b"\xff\xfe x", b"\xff\xfa x", b"\xed\xa0\x80"]
)
def test_bad_utf8_gets_an_error_and_the_connection_lives(lobby, junk):
    ann = lobby.login("ann")
    ann.write(b"shout " + junk + b"\nping\n")
    assert [line.get("code") for line in ann.lines[2:]] == ["bad_encoding", None]


def test_a_character_may_be_split_across_packets(lobby):
    ann = lobby.login("ann")
    ann.write(b"shout \xc3")
    ann.write(b"\xa9\n")
    assert ann.last("chat")["text"] == "é"


def test_a_long_line_gets_one_error_and_its_rest_is_not_kept(lobby):
    ann = lobby.login("ann")
    ann.write(b"shout ".ljust(4096, b"x") + b"\r\n" + b"shout ".ljust(4097, b"x") + b"\r\n")
    for _ in range(100):
        ann.write(b"quit " * 10_000)
        assert len(ann.protocol._buffer) <= 4096
    ann.write(b"quit\nping\n")
    kinds = [line.get("code", line["type"]) for line in ann.lines[2:]]
    assert kinds == ["ok", "chat", "line_too_long", "line_too_long", "ok"]


def test_ctrl_c_is_answered_so_that_telnet_shows_output_again(lobby):
    client = lobby.person()
    client.write(b"half a li\xff\xf4\xff\xfd\x06ping\r\n")
    assert client.transport.value().endswith(b"\xff\xfc\x06pong\r\n")


@pytest.mark.parametrize(
    "typed",
    [b"\xff\xedping", b"\xff\xecping", b"\x1a\x04ping", b"pinx\x08g", b"\x7fpi\xc3\xa9\x7fng",
     b"\x1b[Api\x1b[D\x1bOCng", b"oops\x15ping", b"\xef\xbb\xbfping"],
)  # fmt: skip
def test_ctrl_z_ctrl_d_backspace_and_arrow_keys_do_no_harm(lobby, typed):
    client = lobby.person()
    client.screen()
    client.write(typed + b"\r\n")
    assert client.screen() == "pong\n"


@given(any_bytes, st.lists(st.integers(0, 300)))
def test_the_filter_gives_the_same_bounded_lines_for_any_bytes_in_any_split(data, cuts):
    outputs = []
    for packets in ([data], split(data, cuts)):
        framer = Framer(12)
        outputs.append((b"".join(map(framer.feed, packets)), framer.replies))
    assert outputs[0] == outputs[1]
    assert max(map(len, outputs[0][0].split(b"\n"))) <= 13


@given(any_bytes, st.lists(st.integers(0, 300)))
def test_the_connection_lives_through_any_bytes_in_any_split(data, cuts):
    client = World().login("ann")
    for packet in split(data, cuts):
        client.write(packet)
    client.write(b"\xff\xf0\n\xff\xf0\nshout alive\n")
    assert b'"text":"alive"' in client.transport.value()
    assert b"server_error" not in client.transport.value()


WORDS = ["1", "#1", "0", "bob", "gomoku", "size=", "=", "ply=0", "from=1", "page=2", "²", "9" * 30]
words = st.sampled_from(WORDS) | st.text(st.characters(exclude_categories=["Cs", "Cc"]), max_size=5)


@given(st.sampled_from(sorted(COMMANDS.keys() - {"mode"})), st.lists(words, max_size=4))
def test_any_arguments_to_any_command_get_exactly_one_reply(verb, arguments):
    ann, _ = World().playing_pair()
    (reply,) = ann.send(" ".join([verb, *arguments]))
    assert reply.get("code") != "server_error"


@pytest.mark.parametrize("mode", ["text", "json"])
def test_a_line_that_goes_round_the_filters_is_one_that_they_would_not_change(lobby, mode):
    client, handled = lobby.connect(), []
    client.write(f"mode {mode}\n".encode())
    lobby.hub.lobby.handle = lambda session, line: handled.append(line)
    lines = [b"a%cb" % byte for byte in range(256)] + [b"", b"a\r", b"x" * 79, b"x" * 5000]
    for data in (line + end for line in lines for end in (b"\n", b"\r\n")):
        client.write(data)
        whole = handled.copy()
        handled.clear()
        client.write(data + b"end\n")  # Two lines in a read take the long way.
        assert handled == [*whole, "end"]
        handled.clear()
