"""The WebSocket's handshake and limits, through the real HTTP channel on a fake clock."""

import gc
import json
import socket
import weakref

import pytest
from wsproto import ConnectionType, WSConnection, events

from gamelobby.web.upgrade import is_own_page
from tests.daemons import refusal


class Socket:
    def __init__(self, lobby, *headers, address="127.0.0.1", **settings):
        self.lobby, self.peer = lobby, WSConnection(ConnectionType.CLIENT)
        channel, self.transport = lobby.browse(address, **settings)
        self.transport.protocol = channel
        self.frames, self.text = [], ""
        self.send(events.Request("localhost:8040", "/ws", extra_headers=list(headers)))
        self.read()

    def send(self, *frames):
        frames = (events.TextMessage(each) if isinstance(each, str) else each for each in frames)
        self.write(b"".join(map(self.peer.send, frames)))

    def write(self, data):
        self.transport.protocol.dataReceived(data)
        self.lobby.wait(0)

    def read(self):
        self.peer.receive_data(self.transport.value())
        self.transport.clear()
        self.frames += self.peer.events()
        self.text = "".join(f.data for f in self.frames if isinstance(f, events.TextMessage))
        return [json.loads(line) for line in self.text.split("\r\n") if line.startswith("{")]

    @property
    def last_frame(self):
        self.read()
        return self.frames[-1]


@pytest.fixture
def ann(lobby):
    client = Socket(lobby, ("origin", "http://localhost:8040"))
    client.send("mode json", "login ann")
    return client


def test_it_is_the_same_protocol_to_the_same_lobby(lobby, ann):
    lobby.login("bob").ok("play connect4")
    ann.send("play connect4\r\nping\n")
    assert [line["type"] for line in ann.read()] == ["ok", "ok", "ok", "start", "ok"]
    assert ann.text.startswith("Welcome to gamelobby.")
    ann.transport.protocol.connectionLost()
    assert lobby.state.players.names.get("ann").id not in lobby.state.sessions.present


def test_a_message_may_come_in_pieces(ann):
    data = ann.peer.send(events.TextMessage("shout Zo", message_finished=False))
    data += ann.peer.send(events.Ping(b"hi")) + ann.peer.send(events.TextMessage("ë"))
    for byte in data:
        ann.write(bytes([byte]))
    assert ann.read()[-1]["text"] == "Zoë"
    assert events.Pong(b"hi") in ann.frames


def test_a_long_message_is_refused_unbuffered_and_the_connection_lives(ann):
    data = ann.peer.send(events.TextMessage("x" * 3_000_000))
    for first in range(0, len(data), 65_536):
        ann.write(data[first : first + 65_536])
        assert len(ann.transport.protocol._buffer) <= 4097
    ann.send("ping")
    assert [line.get("code") for line in ann.read()[2:]] == ["line_too_long", None]


@pytest.mark.parametrize("frame", ["ping", "", events.Ping()], ids=["commands", "empty", "pings"])
def test_a_flood_gets_a_bounded_share_and_all_its_answers(lobby, ann, frame):
    ann.read()
    before = len(ann.frames)
    lobby.stall_disk()
    lobby.connect().send("login stalls")
    ann.send(*[frame] * 1000)
    ann.send(frame)
    ann.read()
    assert (ann.transport.producerState, len(ann.frames) - before <= 128) == ("paused", True)
    lobby.free_disk()
    answers = len(ann.read()) - 2 + ann.frames.count(events.Pong())
    assert (ann.transport.producerState, answers) == ("producing", 1001 if frame else 0)


def test_chat_has_its_usual_rate(ann):
    ann.send(*["shout hi"] * 11)
    assert ann.read()[-1]["code"] == "slow_down"


def test_a_page_that_never_reads_is_dropped(make_lobby):
    lobby = make_lobby(max_unread_bytes=2000, chat_burst=99)
    ann, bob = Socket(lobby), lobby.login("bob")
    ann.send("login ann")
    ann.transport.producer.pauseProducing()
    bob.send(*[f"shout {'x' * 500}"] * 5)
    assert ann.transport.disconnected


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"\x82\x80\0\0\0\0", 1003),
        (b"\x81\x81\0\0\0\0\xff", 1007),
        (b"\x81\x01x", 1002),
        (b"\x88\x82\0\0\0\0\x03\xe9", 1001),
    ],
    ids=["binary", "not UTF-8", "unmasked", "close"],
)
def test_a_bad_frame_closes_it_with_the_cause(ann, data, code):
    ann.write(data + b"\x81\x84\0\0\0\0ping")
    assert (ann.last_frame.code, ann.transport.disconnecting) == (code, True)


def test_commands_that_come_just_before_the_clients_close_are_carried_out(lobby, ann):
    bob = lobby.login("bob")
    ann.send(*["ping"] * 100, "tell bob goodbye", events.CloseConnection(1000))
    assert bob.last("chat")["text"] == "goodbye"
    assert (ann.last_frame.code, ann.transport.disconnecting) == (1000, True)


def test_commands_that_come_just_before_a_bad_frame_are_answered(ann):
    ann.write(ann.peer.send(events.TextMessage("ping\nping")) + b"\x81\x01x")
    assert (len(ann.read()), ann.last_frame.code) == (4, 1002)


def test_frames_that_come_with_the_handshake_are_not_lost(lobby):
    channel, transport = lobby.browse()
    handshake = WSConnection(ConnectionType.CLIENT).send(events.Request("localhost", "/ws"))
    channel.dataReceived(handshake + b"\x81\x84\0\0\0\0ping")
    lobby.wait(0)
    assert transport.value().endswith(b"\x81\x06pong\r\n")


def test_the_handshake_leaves_nothing_for_the_collector(lobby):
    channel, transport = lobby.browse()
    gc.disable()
    try:
        peer = WSConnection(ConnectionType.CLIENT)
        channel.dataReceived(peer.send(events.Request("localhost", "/ws")))
        lobby.wait(0)
        channel = weakref.ref(channel)
        assert channel() is None
    finally:
        gc.enable()
    assert b"Welcome" in transport.value()


def test_bye_comes_before_the_close_and_telnets_bytes_never(lobby):
    client = Socket(lobby)
    client.send("register ann", "", "quit")
    assert client.last_frame.code == 1000
    assert client.text.endswith("to cancel:\r\nCancelled.\r\nGoodbye.\r\n")


@pytest.mark.parametrize(
    ("origin", "host", "is_own"),
    [
        ("http://localhost:8040", "localhost:8040", True),
        ("http://192.168.1.7:8040", "192.168.1.7:8040", True),
        ("https://[::1]", "[::1]:443", True),
        (f"http://{socket.gethostname()}", socket.gethostname(), True),
        ("https://Games.example.org:443", "127.0.0.1:8040", True),
        ("http://games.example.org", "games.example.org", False),
        ("http://localhost:9000", "localhost:8040", False),
        ("http://evil.example", "localhost:8040", False),
        ("http://rebound.example:8040", "rebound.example:8040", False),
        ("null", "localhost:8040", False),
        ("http://[", "[", False),
    ],
)
def test_which_pages_are_this_servers(origin, host, is_own):
    assert is_own_page(origin, host, "https://games.example.org/play/") is is_own


def test_a_foreign_page_or_a_plain_request_gets_no_session(lobby):
    foreign = Socket(lobby, ("origin", "https://evil.example"))
    assert (foreign.frames[0].status_code, lobby.get("/ws")[0]) == (403, 400)
    assert lobby.state.sessions == {}


def test_addresses_are_counted_and_a_local_proxy_is_believed_only_with_a_public_url(make_lobby):
    lobby = make_lobby(max_address_connections=1)
    forwarded = ("x-forwarded-for", "198.51.100.1, 192.0.2.9")
    Socket(lobby, forwarded)
    Socket(lobby, forwarded, address="192.0.2.5", public_url="https://games.example.org/")
    Socket(lobby, forwarded, public_url="https://games.example.org/")
    assert [each.address for each in lobby.state.sessions.values()] == [
        None,
        "192.0.2.5",
        "192.0.2.9",
    ]
    assert Socket(lobby, address="192.0.2.9").read()[0]["reason"] == "too_many_connections"


def test_a_public_url_must_be_one(tmp_path):
    assert "such as https://" in refusal(tmp_path, "--public-url", "games.example.org")
