"""The line protocol in a WebSocket. A message is one or more whole lines, in either direction."""

from wsproto.frame_protocol import CloseReason

from gamelobby.events import Event

from .frames import PING, TEXT_HEADERS, Closed, Decoder, close_frame, short_message
from .hub import Hub
from .lines import LobbyProtocol

_FRAMES_IN_A_SHARE = 64
_PINGS_TO_MISS = 2
_LINE_FEED = ord("\n")


class WebSocketProtocol(LobbyProtocol):
    """A message is taken as it comes, so the line's own limit bounds what is kept."""

    __slots__ = ("_close_code", "_decoder", "_missed_pings", "_peer_address")

    def __init__(self, hub: Hub, address: str | None, *, is_browser: bool = False) -> None:
        super().__init__(hub)
        self._has_frames = True
        self._missed_pings = 0 if is_browser else None
        """Counted only for a browser. A program may not read its socket while it thinks."""
        self._peer_address = address
        self._decoder: Decoder | None = None
        """None between messages."""
        self._close_code: int | None = None
        """Set by the client's close or bad frame. The commands before that are still answered."""

    def peer_address(self) -> str | None:
        return self._peer_address

    def dataReceived(self, data: bytes) -> None:
        if not (self._decoder or self._close_code) and (text := short_message(data)):
            LobbyProtocol.dataReceived(self, text if text[-1] == _LINE_FEED else text + b"\n")
        elif not self._closing:
            LobbyProtocol.dataReceived(self, b"" if self._close_code else self._decode(data))
            if self._close_code and not self._input_ended:
                self.readConnectionLost()

    def write(self, data: bytes) -> None:
        self.send(TEXT_HEADERS[len(data)] + data)

    def beat(self) -> None:
        if self._missed_pings is not None and not self.paused:
            self._missed_pings += 1
            if self._missed_pings > _PINGS_TO_MISS:
                self._hub.counts["dropped", "no_heartbeat"] += 1
                self.transport.abortConnection()
                return
        self.send(PING)
        super().beat()

    def close(self) -> None:
        if self.connected:
            self.send(close_frame(self._close_code or CloseReason.NORMAL_CLOSURE))
        super().close()

    def _decode(self, data: bytes) -> bytes:
        """The text in one share of the frames that have come."""
        decoder, texts = self._decoder or Decoder(), []
        decoder.feed(data)
        if data and self._missed_pings:  # Every pong comes this way.
            self._missed_pings = 0
        try:
            for _ in range(_FRAMES_IN_A_SHARE):
                if (found := decoder.next()) is None:
                    break
                text, reply = found
                texts.append(text)
                if reply:
                    self.send(reply)
            else:
                self.wait_for(self._hub.stored())  # Pings and empty messages take time too.
        except Closed as closed:
            self._close_code = closed.code
        self._decoder = None if decoder.is_between_messages else decoder
        return b"".join(texts)

    def _echo_for(self, event: Event) -> bytes:
        return b""  # A WebSocket's client is no terminal.
