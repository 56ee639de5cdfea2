import json
import socket
from contextlib import closing

import pytest
from wsproto import ConnectionType, WSConnection, events

from tests.daemon.proxies import certify, nginx
from tests.daemons import EXAMPLES, PATIENCE
from tests.services import free_port
from tests.web.test_websocket import Socket


def beat(lobby):
    lobby.hub.send_heartbeats()
    lobby.wait(0)


@pytest.mark.parametrize(("agent", "is_kept"), [("Mozilla/5.0", False), ("a bot", True)])
def test_only_a_browser_is_dropped_for_missing_its_pings(lobby, agent, is_kept):
    client = Socket(lobby, ("user-agent", agent))
    for _ in range(5):
        beat(lobby)
        client.send(client.last_frame.response())
    for _ in range(2):
        beat(lobby)
    assert not client.transport.disconnecting
    beat(lobby)
    assert client.transport.disconnecting != is_kept


def test_telnet_gets_a_heartbeat_only_if_it_asks(lobby):
    plain, person, program = lobby.connect(), lobby.person("ann"), lobby.connect()
    person.type("heartbeat"), program.ok("heartbeat on")
    beat(lobby)
    assert (plain.received("heartbeat"), len(program.received("heartbeat"))) == ([], 1)
    assert person.transport.value().endswith(b"is on.\r\n\xff\xf1")


class Page:
    """A WebSocket over TLS, which answers pings as a browser does."""

    def __init__(self, port, context):
        plain = socket.create_connection(("127.0.0.1", port), PATIENCE)
        self.socket = context.wrap_socket(plain, server_hostname="127.0.0.1")
        self._peer, self._text, self.pings = WSConnection(ConnectionType.CLIENT), "", 0
        headers = [("origin", "https://games.example.org"), ("user-agent", "Mozilla/5.0")]
        self._send(events.Request("games.example.org", "/ws", extra_headers=headers))
        self.read_until(lambda: "Welcome" in self._text)

    def _send(self, event):
        self.socket.sendall(self._peer.send(event))

    def read_until(self, condition):
        while not condition():
            data = self.socket.recv(65_536)
            assert data, "the connection was closed"
            self._peer.receive_data(data)
            for event in self._peer.events():
                if isinstance(event, events.Ping):
                    self.pings += 1
                    self._send(event.response())
                elif isinstance(event, events.TextMessage):
                    self._text += event.data

    def ask(self, line, awaited):
        self._text = ""
        self._send(events.TextMessage(line))
        self.read_until(lambda: f'"type":"{awaited}"' in self._text and self._text.endswith("\n"))
        return [json.loads(each) for each in self._text.splitlines()]


def test_a_match_goes_on_through_idle_minutes_behind_the_example_nginx(daemons):
    """A second stands for twenty: nginx's default wait of 60 s is 3 s, and five minutes are 15."""
    daemon = daemons.start("--heartbeat-seconds", "1", "--public-url", "https://games.example.org/")
    context, port = certify(daemons.folder), free_port()
    example = (EXAMPLES / "nginx.conf").read_text().replace("http://127.0.0.1:8040", daemon.web)
    for name in ("fullchain", "privkey"):
        example = example.replace(f"/etc/letsencrypt/live/games.example.org/{name}", "server")
    nginx(daemons, "proxy_read_timeout 3s;" + example.replace("443 ssl", f"127.0.0.1:{port} ssl"))
    page = Page(port, context)
    with closing(page.socket):
        bob = daemon.connect("login bob", "play connect4", "ping")
        page.ask("mode json\nlogin ann\nplay connect4", "start")
        bob.ask("move 4")
        page.read_until(lambda: page.pings > 15)
        assert page.ask("move 4", "moved")[0]["type"] == "ok"
