"""A client that has sent all it has, and says so, still gets its replies, on every kind of port."""

import json
import re
import socket
import ssl
from contextlib import suppress
from functools import partial

import pytest
from wsproto import ConnectionType, WSConnection, events

from tests.daemon.proxies import certify, haproxy
from tests.daemons import PATIENCE, Daemons

HEADER = b"PROXY TCP4 192.0.2.1 127.0.0.1 5000 4040\r\n"
PLAIN, TLS = "tcp:0:interface=127.0.0.1", "ssl:0:interface=127.0.0.1"
ENDPOINTS = [PLAIN, f"haproxy:{PLAIN}", TLS, f"haproxy:{TLS}", "unix:a", "haproxy:unix:b"]


def exchange(sock, data):
    """All that comes back, until the server closes."""
    sock.sendall(data)
    sock.shutdown(socket.SHUT_WR)
    return b"".join(iter(partial(sock.recv, 65536), b""))


def tls_exchange(context, sock, data, ending):
    """The same through TLS, where input ends by "close_notify", "FIN" or "both"."""
    incoming, outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
    tls = context.wrap_bio(incoming, outgoing, server_hostname="127.0.0.1")
    while True:
        with suppress(ssl.SSLWantReadError):
            tls.do_handshake()
            break
        sock.sendall(outgoing.read())
        assert incoming.write(sock.recv(65536))
    received = b""
    with suppress(ssl.SSLWantReadError):  # Python cannot close while the greeting lies unread.
        received += tls.read(65536)
    tls.write(data)
    if ending != "FIN":
        with suppress(ssl.SSLWantReadError):
            tls.unwrap()
    sock.sendall(outgoing.read())
    if ending != "close_notify":
        sock.shutdown(socket.SHUT_WR)
    incoming.write(b"".join(iter(partial(sock.recv, 65536), b"")))
    with suppress(ssl.SSLZeroReturnError):  # Any other error means that the end was cut off.
        while part := tls.read(65536):
            received += part
    return received


@pytest.fixture(scope="module")
def daemon(tmp_path_factory):
    with Daemons(tmp_path_factory.mktemp("ports")) as daemons:
        context = certify(daemons.folder)
        flags = [word for endpoint in ENDPOINTS for word in ("--listen", endpoint)]
        daemon = daemons.start(*flags, "--netconnect4", f"haproxy:{PLAIN}")
        places = re.findall(r"Listening on (\S+)", daemon.log)[1:]
        daemon.places = dict(zip(ENDPOINTS, places, strict=True))
        daemon.context, daemon.folder = context, daemons.folder
        yield daemon
        assert "Traceback" not in daemon.log


def port_of(place):
    return int(place.rpartition(":")[2])


def connect(daemon, endpoint, place):
    if "unix" in endpoint:
        sock = socket.socket(socket.AF_UNIX)
        sock.settimeout(PATIENCE)
        sock.connect(str(daemon.folder / place))
    else:
        sock = socket.create_connection(("127.0.0.1", port_of(place)), PATIENCE)
    if endpoint.startswith("haproxy:"):
        sock.sendall(HEADER)
    return sock


@pytest.fixture
def commands(request):
    """More than one share of them, with replies that wait for a hash, a query and a commit."""
    name = f"n{abs(hash(request.node.name)) % 10**12}"
    lines = [
        "mode json",
        f"register {name} a-password",
        "moves 999",
        *["help"] * 200,
        "create isles",
    ]
    return "".join(f"{line}\n" for line in lines).encode()


def assert_all_answered(received):
    replies = [json.loads(line) for line in received.splitlines() if line.startswith(b"{")]
    assert len(replies) == 204
    assert (replies[2]["code"], replies[-1]["seat"]) == ("no_match", 0)


@pytest.mark.parametrize("endpoint", [each for each in ENDPOINTS if "ssl" not in each])
def test_without_tls(daemon, commands, endpoint):
    with connect(daemon, endpoint, daemon.places[endpoint]) as sock:
        assert_all_answered(exchange(sock, commands))


@pytest.mark.parametrize("version", [ssl.TLSVersion.TLSv1_2, ssl.TLSVersion.TLSv1_3])
@pytest.mark.parametrize("ending", ["close_notify", "FIN", "both"])
@pytest.mark.parametrize("endpoint", [TLS, f"haproxy:{TLS}"])
def test_with_tls(daemon, commands, endpoint, ending, version):
    daemon.context.maximum_version = version
    with connect(daemon, endpoint, daemon.places[endpoint]) as sock:
        assert_all_answered(tls_exchange(daemon.context, sock, commands, ending))


def test_through_haproxy_itself(daemons, daemon, commands):
    port = haproxy(daemons, port_of(daemon.places[f"haproxy:{PLAIN}"]), "send-proxy-v2")
    with socket.create_connection(("127.0.0.1", port), PATIENCE) as sock:
        assert_all_answered(exchange(sock, commands))


def test_a_classic_client_behind_a_proxy(daemon):
    place = re.search(r"netconnect4 clients on (\S+)", daemon.log)[1]
    with connect(daemon, "haproxy:", place) as sock:
        assert exchange(sock, b"\n") == b"PLSWAIT\n"


@pytest.mark.parametrize("endpoint", [TLS, f"haproxy:{TLS}"])
def test_a_health_check_that_ends_before_the_handshake_is_closed(daemon, endpoint):
    with connect(daemon, endpoint, daemon.places[endpoint]) as sock:
        assert exchange(sock, b"") == b""


@pytest.mark.parametrize("endpoint", [PLAIN, f"haproxy:{PLAIN}", TLS, f"haproxy:{TLS}"])
def test_the_web_port_answers_every_whole_request(daemons, endpoint):
    context, daemon = certify(daemons.folder), daemons.start("--web", endpoint)
    paths = ["api/matches/1", "healthz", "static/app.js", "api/matches/2", "healthz"]
    requests = "".join(f"GET /{path} HTTP/1.1\r\nHost: a\r\n\r\n" for path in paths) + "GET /half"
    with connect(daemon, endpoint, re.search(r"web port is at \w+://(.*)/", daemon.log)[1]) as sock:
        if "ssl" in endpoint:
            received = tls_exchange(context, sock, requests.encode(), "both")
        else:
            received = exchange(sock, requests.encode())
    assert re.findall(rb"HTTP/1.1 (\d+)", received) == [b"404", b"200", b"200", b"404", b"200"]
    assert "Traceback" not in daemon.log


def test_a_websocket(daemon, commands):
    peer = WSConnection(ConnectionType.CLIENT)
    with connect(daemon, PLAIN, daemon.web) as sock:
        sock.sendall(peer.send(events.Request("localhost", "/ws")))
        peer.receive_data(sock.recv(65536))
        peer.receive_data(exchange(sock, peer.send(events.TextMessage(commands.decode()))))
    _, *messages, close = peer.events()
    assert_all_answered("".join(message.data for message in messages).encode())
    assert close.code == 1000
