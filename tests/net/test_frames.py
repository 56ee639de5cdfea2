"""The short way of a WebSocket's frames, with a whole wsproto connection as the referee."""

from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from twisted.internet.testing import StringTransport
from wsproto import ConnectionType, events
from wsproto.connection import Connection

from gamelobby.net import websocket
from gamelobby.net.frames import header, short_message
from tests.net.test_lines import split
from tests.world import World

TEXT, BINARY, CLOSE, PING, PONG, MORE, LAST, FIRST = 0x81, 0x82, 0x88, 0x89, 0x8A, 0, 0x80, 1


def from_client(first_byte, payload, mask=b"\x81\x01\xfe\x00"):
    size = len(payload)
    length = bytes([0x80 + size]) if size < 126 else b"\xfe" + size.to_bytes(2)
    masked = bytes(byte ^ mask[index % 4] for index, byte in enumerate(payload))
    return bytes([first_byte]) + length + mask + masked


def decoded(data, by=ConnectionType.SERVER):
    return list(Connection(by, trailing_data=data).events())


@pytest.mark.parametrize("size", [0, 1, 125, 126, 127, 65_535, 65_536])
def test_a_frame_of_any_length_is_the_one_that_wsproto_makes(size):
    expected = Connection(ConnectionType.SERVER).send(events.TextMessage("x" * size))
    assert header(size) + b"x" * size == expected


@given(st.text(st.characters(max_codepoint=127), min_size=1, max_size=125), st.randoms())
def test_a_short_message_is_unmasked_whatever_its_mask(text, chance):
    assert short_message(from_client(TEXT, text.encode(), chance.randbytes(4))) == text.encode()


@pytest.mark.parametrize("size", [1, 7, 125, 126, 127])
def test_no_changed_byte_or_length_gets_the_short_way_past_a_check(size):
    good = from_client(TEXT, b"x" * size)
    changed = [good[:at] + bytes([byte]) + good[at + 1 :] for at in range(7) for byte in range(256)]
    cut = [(good * 2)[:length] for length in range(2 * len(good) + 1)]
    taken = {data: text for data in changed + cut if (text := short_message(data))}
    assert (good in taken) == (size <= 125)
    for data, text in taken.items():
        assert decoded(data + good) == [events.TextMessage(text.decode()), *decoded(good)]


def as_wsproto_reads(data):
    """The lines, the payloads of the pings, and the code with which the server must close."""
    text, message, pings, code = "", "", [], None
    for event in decoded(data):
        if isinstance(event, events.TextMessage):
            message += event.data
            if event.message_finished:
                text, message = text + message.removesuffix("\n") + "\n", ""
        elif isinstance(event, events.Ping):
            pings.append(event.payload)
        elif not isinstance(event, events.Pong):
            code = getattr(event, "code", 1003)
            break
    return (text + message).split("\n")[:-1], pings, code


def as_the_server_reads(packets):
    world, lines, transport = World(), [], StringTransport(peerAddress=SimpleNamespace())
    world.hub.lobby.handle = lambda session, line: lines.append(line)
    protocol = websocket.WebSocketProtocol(world.hub, None)
    protocol.makeConnection(transport)
    for packet in packets:
        protocol.dataReceived(packet)
        world.wait(0)
    world.store.close()
    sent = decoded(transport.value(), by=ConnectionType.CLIENT)
    pongs = [event.payload for event in sent if isinstance(event, events.Pong)]
    return lines, pongs, getattr(sent[-1], "code", None)


texts = st.sampled_from([b"", b"ping", b"a\n", b"a\nb", b"\n", "é".encode(), b"x" * 126])
good_frames = st.one_of(
    texts.map(lambda text: [from_client(TEXT, text)]),
    texts.map(lambda text: [from_client(FIRST, text), from_client(LAST, text)]),
    st.sampled_from(
        [
            [from_client(FIRST, b"\xc3"), from_client(PING, b"?"), from_client(LAST, b"\xa9")],
            [from_client(FIRST, b"a\n"), from_client(MORE, b""), from_client(LAST, b"")],
            [from_client(PING, b"\xff")],
            [from_client(PONG, b"")],
            [from_client(PING, b"")] * 70,
            # The second read looks like a whole message, but is the middle of one.
            [b"\x89\x87\0\0\0\0", b"\x81\x81\0\0\0\0a"],
        ]
    ),
)
last_frames = st.sampled_from(
    [
        [],
        [from_client(BINARY, b"a")],
        [from_client(TEXT, b"\xff")],
        [from_client(TEXT, b"\xc3")],
        [from_client(TEXT | 0x40, b"a")],
        [from_client(LAST, b"a")],
        [from_client(FIRST, b"a"), from_client(TEXT, b"b")],
        [from_client(PING, b"x" * 126)],
        [b"\x81\x05hello"],
        [b"\x81\xfe\0\x01\0\0\0\0a"],
        *([from_client(CLOSE, why)] for why in (b"", b"\x03", b"\x03\xe9ok", b"\x03\xe8\xff")),
        *([from_client(CLOSE, code.to_bytes(2))] for code in (0, 1005, 1006, 2000, 4999, 5000)),
    ]
)


@settings(max_examples=300)
@given(st.lists(good_frames, max_size=6), last_frames, st.lists(st.integers(0, 999), max_size=6))
def test_any_frames_in_any_split_are_read_as_wsproto_reads_them(messages, last, cuts):
    frames = [each for message in messages for each in message]
    frames += [*last, from_client(TEXT, b"after")]
    expected = as_wsproto_reads(data := b"".join(frames))
    assert as_the_server_reads(frames) == expected
    assert as_the_server_reads(split(data, cuts)) == expected


def test_the_short_way_is_taken_again_after_an_unusual_message(monkeypatch):
    made, real = [], websocket.Decoder
    monkeypatch.setattr(websocket, "Decoder", lambda: made.append(real()) or made[-1])
    usual = from_client(TEXT, b"ping")
    lines, *_ = as_the_server_reads([usual, usual[:3], usual[3:], usual, usual])
    assert (lines, len(made), made[0].is_between_messages) == (["ping"] * 4, 1, True)
