"""The line protocol: one connection, speaking text to a person or JSON to a program."""

from twisted.internet.defer import Deferred
from twisted.internet.protocol import ServerFactory, connectionDone
from twisted.python.failure import Failure

from gamelobby.events import Bye, Event
from gamelobby.lobby.outbox import Timer
from gamelobby.replies import Error, Mode, Ok, Prompt

from .addresses import address_of
from .flow import BoundedLineReceiver
from .hub import Hub
from .telnet import HIDE_TYPING, SHOW_TYPING, Framer, edited
from .text import Narrator

_HEADER_SECONDS = 1


class LobbyProtocol(BoundedLineReceiver):
    def __init__(self, hub: Hub, proxied: bool = False) -> None:
        super().__init__(hub)
        self._framer = Framer(hub.limits.max_line_bytes, self.write)
        self.MAX_LENGTH = hub.limits.max_line_bytes + 1  # The framer lets no longer line through.
        self._narrator = Narrator(hub.lobby.hall.menu)
        self._proxied = proxied
        self._awaited_header: tuple[object, Timer] | None = None
        self._address: str | None = None
        self._json = self._hiding = False
        self._output: list[bytes] = []

    def connectionMade(self) -> None:
        super().connectionMade()
        self._session = self._hub.attach(self)
        self.write(self._narrator.encode(self._hub.lobby.greeting))
        peer = self.transport.getPeer()
        if self._proxied:
            # Twisted does not say when a proxy's header has come, but it precedes the first data.
            timer = self._hub.call_later(_HEADER_SECONDS, self._read_header)
            self._awaited_header = (peer, timer)
        else:
            self._locate(address_of(peer))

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
        super().dataReceived(self._framer.feed(data))

    def handle(self, line: bytes) -> None:
        lobby, limit = self._hub.lobby, self._hub.limits.max_line_bytes
        if len(line) > limit:
            message = f"That line is over the limit of {limit} bytes. Send a shorter one."
            lobby.refuse(self._session, "line_too_long", message)
        elif (text := _decoded(line, lobby.is_typed(self._session))) is None:
            message = "That line is not UTF-8. Set your terminal to UTF-8 and send it again."
            lobby.refuse(self._session, "bad_encoding", message)
        elif later := lobby.handle(self._session, text):
            self.wait_for(
                Deferred.fromCoroutine(self._hub.finish(self._session, self._address, later))
            )

    def deliver(self, event: Event) -> None:
        if self._closing:
            return
        if type(event) is Mode:
            self._json, self._narrator.colour = event.mode == "json", event.colour
        if self._json:
            self._narrator.observe(event)
            self._output.append(self._hub.json_line(event))
        else:
            self._output += (self._echo_for(event), self._narrator.tell(event))
        if type(event) is Bye:
            self.flush()
            self.close()

    def flush(self) -> None:
        self.answered()
        data = b"".join(self._output)
        self._output.clear()
        self.write(data)

    def _echo_for(self, event: Event) -> bytes:
        """Typing is hidden from a password prompt until the answer to it."""
        hide = type(event) is Prompt
        if hide == self._hiding or not isinstance(event, Ok | Error | Bye):
            return b""
        self._hiding = hide
        return HIDE_TYPING if hide else SHOW_TYPING

    def _read_header(self, is_last_chance: bool = False) -> None:
        assert self._awaited_header is not None
        (proxy, timer), peer = self._awaited_header, self.transport.getPeer()
        if is_last_chance or peer != proxy:
            self._awaited_header = None
            timer.cancel()
            self._locate(address_of(peer, named_by_proxy=peer != proxy))

    def _locate(self, address: str | None) -> None:
        if address is None:
            return
        self._address, hub = address, self._hub
        bye = hub.lobby.locate(self._session, address)
        if not hub.headcount.enter(address):
            limit = hub.limits.max_address_connections
            message = f"Your address is at its limit of {limit} connections. Close one first."
            bye = bye or Bye("too_many_connections", message)
        if bye:
            hub.lobby.hall.counts["dropped", bye.reason] += 1
            hub.lobby.disconnect(self._session)
            # It has had no chance to choose a mode, so it is told in both.
            self._output.append(self._narrator.tell(bye))
            self._json = True
            self.deliver(bye)


class LobbyFactory(ServerFactory):
    noisy = False

    def __init__(self, hub: Hub, proxied: bool) -> None:
        self._hub, self._proxied = hub, proxied

    def buildProtocol(self, addr: object) -> LobbyProtocol:
        return LobbyProtocol(self._hub, self._proxied)


def _decoded(line: bytes, by_a_person: bool) -> str | None:
    try:
        text = line.decode().removeprefix("\ufeff")
    except UnicodeDecodeError:
        return None
    if by_a_person:
        return edited(text)
    # A text that a program passes on must not be able to rub out the command before it.
    verb, space, rest = text.lstrip(" ").partition(" ")
    return edited(verb) + space + rest
