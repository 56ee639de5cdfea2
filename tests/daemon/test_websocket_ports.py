"""A WebSocket on every kind of port, where it takes the connection over from HTTP."""

import json
import re

import psutil
import pytest
from wsproto import ConnectionType, WSConnection, events

from tests.daemon.proxies import certify
from tests.daemon.test_end_of_input import PLAIN, TLS, connect
from tests.daemons import Daemons, eventually


class Page:
    def __init__(self, daemon, name):
        self.socket = connect(daemon, daemon.endpoint, daemon.place)
        if "ssl" in daemon.endpoint:
            self.socket = daemon.context.wrap_socket(self.socket, server_hostname="127.0.0.1")
        self.peer = WSConnection(ConnectionType.CLIENT)
        self.send(events.Request("localhost", "/ws"))
        self.read_until("")
        self.send(events.TextMessage("mode json"), events.TextMessage(f"login {name}"))
        self.read_until('"token"')

    def send(self, *frames):
        self.socket.sendall(b"".join(map(self.peer.send, frames)))

    def read_until(self, text):
        """The lines that come, up to one that has this text."""
        lines, pieces = [], ""
        while not (lines and text in lines[-1]):
            data = self.socket.recv(65536)
            assert data
            self.peer.receive_data(data)
            for event in self.peer.events():
                if isinstance(event, events.TextMessage):
                    *whole, pieces = (pieces + event.data).split("\r\n")
                    lines += whole
        return lines


@pytest.fixture(scope="module", params=[PLAIN, f"haproxy:{PLAIN}", TLS, f"haproxy:{TLS}"])
def daemon(request, tmp_path_factory):
    with Daemons(tmp_path_factory.mktemp("web")) as daemons:
        context, daemon = certify(daemons.folder), daemons.start("--web", request.param)
        context.set_alpn_protocols(["h2", "http/1.1"])  # As a browser does.
        daemon.endpoint, daemon.context = request.param, context
        daemon.place = re.search(r"web port is at \w+://(.*)/", daemon.log)[1]
        yield daemon
        assert "Traceback" not in daemon.log


def test_a_page_that_reads_late_gets_every_answer_in_order(daemon):
    page = Page(daemon, "ann")
    with page.socket:
        # The answers are more than the system's buffers hold, so the server must wait to write.
        page.send(*[events.TextMessage("help\nping")] * 6000, events.TextMessage("nonsense"))
        eventually(lambda: psutil.Process(daemon.process.pid).cpu_percent(0.2) < 10)
        *replies, _ = page.read_until('"type":"error"')
    assert replies == replies[:2] * 6000
    assert json.loads(replies[1])["message"] == "pong"


def test_a_page_that_vanishes_leaves_the_lobby(daemon):
    page, other = Page(daemon, "bob"), daemon.connect("login cat")
    assert "bob" in str(other.ask("who"))
    page.socket.close()
    eventually(lambda: "bob" not in str(other.ask("who")))
    other.ask("quit")
