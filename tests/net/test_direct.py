"""The short way to a socket, on real sockets and the real reactor, and without it."""

import select
import socket

import pytest
import pytest_twisted
from twisted.internet import reactor
from twisted.internet.defer import Deferred
from twisted.internet.protocol import Factory
from twisted.internet.task import deferLater
from twisted.internet.testing import MemoryReactor, StringTransport
from twisted.internet.threads import deferToThread

from gamelobby.net import direct
from gamelobby.net.flow import BoundedLineReceiver
from tests.daemons import PATIENCE

LONG = bytes(range(256)) * 40_000


class Echo(BoundedLineReceiver):
    def __init__(self, hub):
        super().__init__(hub)
        self.lost = Deferred()

    def handle(self, line):
        self.answered()
        self.write(LONG if line == b"long" else line)
        if line == b"bye":
            self.close()

    def connectionLost(self, reason):
        super().connectionLost(reason)
        self.lost.callback(None)


def talk(port):
    with socket.create_connection(("127.0.0.1", port), PATIENCE) as sock:
        sock.sendall(b"a\n")
        first = sock.recv(1)
        sock.sendall(b"long\nb\nbye\n")
        return first + sock.makefile("rb").read()


@pytest.mark.parametrize("lacking", ["nothing", "epoll", "the private fields"])
@pytest_twisted.ensureDeferred
async def test_what_the_socket_does_not_take_at_once_keeps_its_order(lobby, monkeypatch, lacking):
    if lacking == "epoll":
        monkeypatch.delattr(select, "epoll")
    if lacking == "the private fields":
        monkeypatch.setattr(direct, "_BUFFERS", ("dataBuffer", "_renamed"))
    lobby.hub.readers, echo = direct.Readers(reactor), Echo(lobby.hub)
    lobby.hub.stored = lambda: deferLater(reactor, 0)  # The lobby's own clock stands still.
    port = reactor.listenTCP(0, Factory.forProtocol(lambda: echo), interface="127.0.0.1")
    heard = await deferToThread(talk, port.getHost().port)
    await echo.lost
    await port.stopListening()
    if lobby.hub.readers.fileno() >= 0:
        reactor.removeReader(lobby.hub.readers)
        lobby.hub.readers.connectionLost(None)
    assert heard == b"a" + LONG + b"bbye"
    ways = echo.bare is not None, echo._descriptor is not None
    assert ways == (lacking != "the private fields", lacking == "nothing")


class Taker:
    def __init__(self, fails):
        self.bare, self.peer = socket.socketpair()
        self.bare.setblocking(False)
        self.transport, self.fails, self.heard = StringTransport(), fails, []

    def dataReceived(self, data):
        if self.fails:
            raise RuntimeError("a fault")
        self.heard.append(data)


def test_many_are_read_at_once_whole_and_one_that_fails_spares_the_rest(failures):
    readers, takers = direct.Readers(MemoryReactor()), [Taker(size == 7) for size in range(300)]
    for size, taker in enumerate(takers):
        readers.adopt(taker)
        taker.peer.send(b"x" * size)
    readers.doRead()
    readers.connectionLost(None)
    for size, taker in enumerate(takers):
        taker.bare.close(), taker.peer.close()
        assert taker.heard == ([] if size in (0, 7) else [b"x" * size])
        assert taker.transport.disconnected == taker.fails
    assert "a fault" in failures.pop()
