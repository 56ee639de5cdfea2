"""What every listener shares: a connection's session in the lobby, and its address."""

from twisted.internet.defer import Deferred
from twisted.internet.protocol import ServerFactory, connectionDone
from twisted.python.failure import Failure

from gamelobby.common.timers import Timer
from gamelobby.events import Bye, Event

from .addresses import address_of
from .flow import BoundedLineReceiver
from .hub import Hub

_HEADER_SECONDS = 1


class Front(BoundedLineReceiver):
    __slots__ = ("_address", "_awaited_header", "_proxied", "_session")
    is_fleeting = False
    """Whether its client is unable to resume."""

    def __init__(self, hub: Hub, proxied: bool = False) -> None:
        super().__init__(hub)
        self._proxied = proxied
        self._awaited_header: tuple[object, Timer] | None = None
        self._address: str | None = None

    def deliver(self, event: Event) -> None:
        raise NotImplementedError

    def deliver_lines(self, lines: bytes) -> None:
        raise NotImplementedError

    def send_lines(self, lines: bytes) -> None:
        raise NotImplementedError

    def flush(self) -> None:
        self.answered()

    def beat(self) -> None:
        """A classic client has no such thing."""

    def framed(self, data: bytes) -> bytes:
        """What was read, as lines that end in LF."""
        return data

    def peer_address(self) -> str | None:
        return address_of(self.transport.getPeer())

    def greet(self) -> None:
        """Called first."""

    def admit(self) -> None:
        """Called once the address is known, and is welcome."""

    def turn_away(self, bye: Bye) -> None:
        self.deliver(bye)

    def connectionMade(self) -> None:
        super().connectionMade()
        self._session = self._hub.attach(self, self.is_fleeting)
        self.greet()
        if self._proxied:
            # Twisted does not say when a proxy's header has come, but it precedes the first data.
            timer = self._hub.call_later(_HEADER_SECONDS, self._read_header)
            self._awaited_header = (self.transport.getPeer(), timer)
        else:
            self._locate(self.peer_address())

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        super().connectionLost(reason)
        if self._awaited_header:
            self._awaited_header[1].cancel()
        if self._address:
            self._hub.headcount.leave(self._address)
        self._hub.detach(self._session)

    def dataReceived(self, data: bytes) -> None:
        if self._awaited_header and data:
            self._read_header(is_last_chance=True)
        super().dataReceived(self.framed(data))

    def _all_answered(self) -> Deferred[None]:
        return self._hub.answered(self._session)

    def _read_header(self, is_last_chance: bool = False) -> None:
        assert self._awaited_header is not None
        (proxy, timer), peer = self._awaited_header, self.transport.getPeer()
        if is_last_chance or peer != proxy:
            self._awaited_header = None
            timer.cancel()
            self._locate(address_of(peer, named_by_proxy=peer != proxy))

    def _locate(self, address: str | None) -> None:
        self._address, hub = address, self._hub
        bye = hub.lobby.locate(self._session, address) if address else None
        if address and not hub.headcount.enter(address):
            bye = bye or crowded(hub.limits.max_address_connections)
        if bye:
            hub.counts["dropped", bye.reason] += 1
            hub.lobby.disconnect(self._session)
            self.turn_away(bye)
        else:
            self.admit()


def crowded(limit: int) -> Bye:
    message = f"Your address is at its limit of {limit} connections. Close one first."
    return Bye("too_many_connections", message)


class FrontFactory(ServerFactory):
    noisy = False

    def __init__(self, front: type[Front], hub: Hub, proxied: bool) -> None:
        self._front, self._hub, self._proxied = front, hub, proxied

    def buildProtocol(self, addr: object) -> Front:
        return self._front(self._hub, self._proxied)
