"""Starting a process at a cost that does not grow with the daemon's connections.

`reactor.spawnProcess` inspects every open socket, which holds the reactor for a tenth of a second
when there are 15,000. `Popen` leaves them to the kernel.
"""

import signal
import socket
import sys
from collections.abc import Callable, Sequence
from subprocess import Popen
from typing import Any

from twisted.internet.error import ProcessTerminated
from twisted.internet.protocol import Factory, ProcessProtocol, Protocol
from twisted.internet.threads import deferToThreadPool
from twisted.python.failure import Failure


def spawn(reactor: Any, protocol: ProcessProtocol, command: Sequence[str]) -> None:
    """As `reactor.spawnProcess`, for a process that serves until its output closes.

    Raises OSError.
    """
    if sys.platform == "win32":
        from .spawning_windows import ThreadedChild

        protocol.makeConnection(ThreadedChild(reactor, protocol, command))
    else:
        protocol.makeConnection(_Child(reactor, protocol, command))


class _Stream(Protocol):
    def __init__(self, reactor: Any, ours: socket.socket, receive: Callable[[bytes], None]) -> None:
        self._receive = receive
        self.on_end: Callable[[], None] = lambda: None
        ours.setblocking(False)
        reactor.adoptStreamConnection(ours.fileno(), ours.family, Factory.forProtocol(lambda: self))

    def dataReceived(self, data: bytes) -> None:
        self._receive(data)

    def connectionLost(self, reason: object = None) -> None:
        self.on_end()


class _Child:
    def __init__(self, reactor: Any, protocol: ProcessProtocol, command: Sequence[str]) -> None:
        self._reactor, self._protocol = reactor, protocol
        talk, its_talk = socket.socketpair()
        with talk, its_talk:
            errors, its_errors = socket.socketpair()
            with errors, its_errors:
                both = its_talk.fileno()
                self._process = Popen(command, stdin=both, stdout=both, stderr=its_errors.fileno())
                self._talk: Any = _Stream(reactor, talk, protocol.outReceived)
                self._errors: Any = _Stream(reactor, errors, protocol.errReceived)
        self._talk.on_end = self._reap

    def write(self, data: bytes) -> None:
        self._talk.transport.write(data)

    def signalProcess(self, name: str) -> None:
        self._process.send_signal(signal.Signals[f"SIG{name}"])
        self._talk.transport.abortConnection()  # A child of the process may hold the other end.

    def _reap(self) -> None:
        pool = self._reactor.getThreadPool()
        deferToThreadPool(self._reactor, pool, self._process.wait).addCallback(self._ended)

    def _ended(self, status: int) -> None:
        self._errors.transport.loseConnection()
        cause = ProcessTerminated(signal=-status) if status < 0 else ProcessTerminated(status)
        self._protocol.processEnded(Failure(cause))
