"""The line protocol in a WebSocket. A message is one or more whole lines, in either direction."""

from itertools import islice

from wsproto import events
from wsproto.connection import Connection, ConnectionState
from wsproto.frame_protocol import CloseReason

from .hub import Hub
from .lines import LobbyProtocol
from .telnet import HIDE_TYPING, SHOW_TYPING

_FRAMES_IN_A_SHARE = 64


class WebSocketProtocol(LobbyProtocol):
    """wsproto hands over a message as it comes, so the line's own limit bounds what is kept."""

    def __init__(self, hub: Hub, socket: Connection, address: str | None) -> None:
        super().__init__(hub)
        self._socket, self._peer_address = socket, address
        self._has_line_end = False
        """Whether the message so far ends in one."""
        self._close_code: int = CloseReason.NORMAL_CLOSURE

    def peer_address(self) -> str | None:
        return self._peer_address

    def _is_between_lines(self) -> bool:
        return False  # Its bytes are frames.

    def dataReceived(self, data: bytes) -> None:
        super().dataReceived(data)
        if self._socket.state is ConnectionState.REMOTE_CLOSING and not self._input_ended:
            self.readConnectionLost()

    def framed(self, data: bytes) -> bytes:
        if self._socket.state is not ConnectionState.OPEN:
            return b""
        if data:
            self._socket.receive_data(data)
        frames = list(islice(self._socket.events(), _FRAMES_IN_A_SHARE))
        if len(frames) == _FRAMES_IN_A_SHARE:
            self.wait_for(self._hub.stored())  # Pings and empty messages take time too.
        return super().framed(b"".join(map(self._content, frames)))

    def write(self, data: bytes) -> None:
        if text := data.replace(HIDE_TYPING, b"").replace(SHOW_TYPING, b"").decode():
            self._send(events.TextMessage(text))

    def close(self) -> None:
        if self._socket.state in (ConnectionState.OPEN, ConnectionState.REMOTE_CLOSING):
            super().write(self._socket.send(events.CloseConnection(self._close_code)))
        super().close()

    def _content(self, frame: events.Event) -> bytes:
        match frame:
            case events.TextMessage():
                has_end = frame.data.endswith("\n") if frame.data else self._has_line_end
                self._has_line_end = has_end and not frame.message_finished
                return frame.data.encode() + b"\n" * (frame.message_finished and not has_end)
            case events.Ping():
                self._send(frame.response())
            case events.BytesMessage():
                self._close_code = CloseReason.UNSUPPORTED_DATA
                self.close()
            case events.CloseConnection():
                self._close_code = frame.code
                # This is how wsproto reports a bad frame. After the client's own close, the
                # commands that came before it are still carried out.
                if self._socket.state is ConnectionState.OPEN:
                    self.close()
        return b""

    def _send(self, frame: events.Event) -> None:
        if self._socket.state is ConnectionState.OPEN:
            super().write(self._socket.send(frame))
