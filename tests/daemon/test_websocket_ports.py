"""A WebSocket on every kind of port, where it takes the connection over from HTTP."""

import json
import re
import socket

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
        self.peer, self.text, self.close_code = WSConnection(ConnectionType.CLIENT), "", None
        self.send(events.Request("localhost", "/ws"))
        self.read_until("Welcome")
        self.send(events.TextMessage("mode json"), events.TextMessage(f"login {name}"))
        self.read_until('"token"')

    def send(self, *frames):
        self.socket.sendall(b"".join(map(self.peer.send, frames)))

    def read_until(self, text):
        while text not in self.text and self.close_code is None:
            self.peer.receive_data(self.socket.recv(65536) or None)
            for event in self.peer.events():
                self.close_code = getattr(event, "code", None)
                if isinstance(event, events.TextMessage):
                    self.text += event.data


@pytest.fixture(scope="module", params=[PLAIN, f"haproxy:{PLAIN}", TLS, f"haproxy:{TLS}"])
def daemon(request, tmp_path_factory):
    with Daemons(tmp_path_factory.mktemp("web")) as daemons:
        context, daemon = certify(daemons.folder), daemons.start("--web", request.param)
        daemon.endpoint, daemon.context = request.param, context
        daemon.place = re.search(r"web port is at \w+://(.*)/", daemon.log)[1]
        yield daemon
        assert "Traceback" not in daemon.log


def test_a_page_that_reads_late_gets_every_answer_in_order(daemon):
    page = Page(daemon, "ann")
    with page.socket:
        # The answers are more than the system's buffers hold, so the server must wait to write.
        page.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 16)
        page.send(*[events.TextMessage("help\nping")] * 6000, events.TextMessage("quit"))
        eventually(lambda: psutil.Process(daemon.process.pid).cpu_percent(0.2) < 10)
        page.read_until("the close")
    *replies, _, bye = map(json.loads, page.text.partition('"token"')[2].splitlines()[1:])
    assert replies == replies[:2] * 6000
    assert (replies[0] != replies[1], bye["type"], page.close_code) == (True, "bye", 1000)


def test_a_page_that_vanishes_leaves_the_lobby(daemon):
    page, other = Page(daemon, "bob"), daemon.connect("login cat")
    assert "bob" in str(other.ask("who"))
    page.socket.close()
    eventually(lambda: "bob" not in str(other.ask("who")))
    other.ask("quit")
