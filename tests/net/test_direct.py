"""The short way to a socket, on real sockets and the real reactor, and without it."""

import select
import socket
import struct
from contextlib import ExitStack, closing

import pytest
import pytest_twisted
from twisted.internet import reactor
from twisted.internet.defer import Deferred
from twisted.internet.error import ConnectionLost
from twisted.internet.protocol import Factory, Protocol
from twisted.internet.task import deferLater
from twisted.internet.testing import MemoryReactorClock
from twisted.internet.threads import deferToThread
from twisted.python.failure import Failure

from gamelobby.net import direct
from gamelobby.net.flow import BoundedLineReceiver
from tests.daemons import PATIENCE

LONG = bytes(range(256)) * 40_000
needs_epoll = pytest.mark.skipif(not hasattr(select, "epoll"), reason="only Linux has epoll")


class Echo(BoundedLineReceiver):
    def __init__(self, hub):
        super().__init__(hub)
        self.lost = Deferred()

    def handle(self, line):
        self.answered()
        if line == b"a":
            self.ways = self.transport not in reactor.getReaders(), False
        self.write(LONG if line == b"long" else line)
        if line == b"b":  # The transport has drained, or this line would not have been read.
            self.ways = self.ways[0], self.transport not in reactor.getWriters()
        if line == b"bye":
            self.close()

    def connectionLost(self, reason):
        super().connectionLost(reason)
        self.lost.callback(None)


def talk(port):
    with socket.create_connection(("127.0.0.1", port), PATIENCE) as sock:
        sock.sendall(b"a\n")
        first = sock.recv(1)
        sock.sendall(b"long\nb\nlong\nbye\n")
        return first + sock.makefile("rb").read()


@needs_epoll
@pytest.mark.parametrize("lacking", ["nothing", "epoll", "the short way"])
@pytest_twisted.ensureDeferred
async def test_what_the_socket_does_not_take_at_once_keeps_its_order(lobby, monkeypatch, lacking):
    if lacking == "epoll":
        monkeypatch.delattr(select, "epoll")
    echo = Echo(lobby.hub)
    lobby.hub.stored = lambda: deferLater(reactor, 0)  # The lobby's own clock stands still.
    port = reactor.listenTCP(0, Factory.forProtocol(lambda: echo), interface="127.0.0.1")
    if lacking != "the short way":
        direct.take_short_way(port)
    heard = await deferToThread(talk, port.getHost().port)
    await echo.lost
    await port.stopListening()
    if lacking == "nothing":
        reactor.removeReader(port.transport.readers)
        port.transport.readers.connectionLost(None)
    assert heard == b"a" + LONG + b"b" + LONG + b"bye"
    assert echo.ways == (lacking == "nothing", lacking != "the short way")


class Listener(Protocol):
    fails = is_lost = False
    heard = ()

    def dataReceived(self, data):
        if self.fails:
            raise RuntimeError("a fault")
        self.heard += (data,)

    def connectionLost(self, reason):
        self.is_lost = True


class Connections(ExitStack):
    """Real sockets, on a reactor that does only what the test tells it."""

    def __init__(self):
        super().__init__()
        self.reactor = MemoryReactorClock()
        self.readers = direct.Readers(self.reactor)
        self._port = self.enter_context(socket.create_server(("127.0.0.1", 0)))

    def open(self):
        listener = Listener()
        listener.peer = socket.create_connection(self._port.getsockname(), PATIENCE)
        self.enter_context(listener.peer)
        transport = direct.DirectTransport(self._port.accept()[0], listener, self.reactor)
        transport.readers, transport.connected = self.readers, 1
        self.enter_context(transport.socket)
        transport.startReading()
        listener.makeConnection(transport)
        return listener

    def read(self, *awaited):
        for listener in awaited:
            with closing(select.epoll()) as poller:
                poller.register(listener.transport.fileno(), select.EPOLLIN)
                assert poller.poll(PATIENCE)
        self.readers.doRead()
        self.reactor.advance(0)


@pytest.fixture
def connections():
    with Connections() as made:
        yield made
        opened = [transport.protocol for transport in made.readers._transports if transport]
        made.readers.connectionLost(Failure(ConnectionLost()))
        assert all(listener.is_lost for listener in opened)


@needs_epoll
def test_many_are_read_at_once_whole_and_one_that_fails_spares_the_rest(connections, failures):
    listeners = [connections.open() for _ in range(300)]
    listeners[7].fails = True
    for size, listener in enumerate(listeners):
        listener.peer.send(b"x" * size)
    connections.read(*listeners[1:])
    for size, listener in enumerate(listeners):
        assert listener.heard == (() if size in (0, 7) else (b"x" * size,))
        assert listener.is_lost == listener.fails
    assert "a fault" in failures.pop()


@needs_epoll
def test_a_paused_connection_is_not_read_until_it_resumes(connections):
    listener = connections.open()
    listener.transport.pauseProducing()
    listener.peer.send(b"x")
    connections.read(listener)
    assert listener.heard == ()
    listener.transport.resumeProducing()
    listener.transport.resumeProducing()
    connections.read(listener)
    assert listener.heard == (b"x",)


@needs_epoll
def test_an_end_is_left_to_twisted_and_a_reset_closes_the_connection(connections):
    ended, reset = connections.open(), connections.open()
    ended.peer.shutdown(socket.SHUT_WR)
    reset.peer.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    reset.peer.close()
    connections.read(ended, reset)
    assert ended.transport in connections.reactor.getReaders()
    assert (ended.is_lost, reset.is_lost) == (False, True)


@needs_epoll
def test_what_one_read_leaves_behind_is_taken_though_nothing_more_comes(connections):
    ending, interrupting, long = (connections.open() for _ in range(3))
    ending.peer.send(b"last")
    ending.peer.shutdown(socket.SHUT_WR)
    interrupting.peer.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    interrupting.peer.send(b"before!", socket.MSG_OOB)
    interrupting.peer.send(b" after")
    long.peer.sendall(b"x" * 70_000)
    connections.read(ending, interrupting, long)
    for _ in range(3):
        connections.read()
    assert ending.transport in connections.reactor.getReaders()
    heard = [b"".join(each.heard) for each in (ending, interrupting, long)]
    assert heard == [b"last", b"before after", b"x" * 70_000]


@needs_epoll
def test_a_write_waits_behind_what_twisted_holds(connections):
    listener = connections.open()
    listener.transport.writeSequence([b"a", b"b"])
    listener.transport.write(b"c")
    listener.transport.doWrite()
    assert listener.peer.recv(9) == b"abc"


@needs_epoll
def test_nothing_is_sent_after_an_abort(connections):
    listener = connections.open()
    listener.transport.abortConnection()
    listener.transport.write(b"x")
    connections.reactor.advance(0)
    listener.transport.write(b"x")
    with pytest.raises(ConnectionResetError):
        listener.peer.recv(1)
