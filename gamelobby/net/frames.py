"""WebSocket frames, with no I/O.

wsproto decodes whatever is unusual. Its decoders are large and slow, so a connection has them
only until it is between messages again, and the usual message goes round them.
"""

from wsproto.connection import Connection, ConnectionType
from wsproto.events import CloseConnection
from wsproto.frame_protocol import (
    CloseReason,
    Frame,
    FrameDecoder,
    MessageDecoder,
    Opcode,
    ParseFailed,
)

_FINAL = _MASKED = 0x80
_WHOLE_TEXT = _FINAL | Opcode.TEXT
_MOST_IN_ONE_BYTE, _IN_TWO_BYTES, _IN_EIGHT_BYTES = 125, 126, 127
"""What a frame's second byte says of its payload's length."""
PING = bytes([_FINAL | Opcode.PING, 0])
_as_number = int.from_bytes


def header(size: int, opcode: int = Opcode.TEXT) -> bytes:
    """What a server puts before a payload of this size, to make a whole frame."""
    if size <= _MOST_IN_ONE_BYTE:
        return bytes([_FINAL | opcode, size])
    marker, width = (_IN_TWO_BYTES, 2) if size < 1 << 16 else (_IN_EIGHT_BYTES, 8)
    return bytes([_FINAL | opcode, marker]) + size.to_bytes(width)


class _TextHeaders(dict[int, bytes]):
    def __missing__(self, size: int) -> bytes:
        return header(size)


TEXT_HEADERS = _TextHeaders({size: header(size) for size in range(1024)})
"""By the payload's size. The usual ones are made beforehand."""


def close_frame(code: int) -> bytes:
    payload = b"" if code == CloseReason.NO_STATUS_RCVD else code.to_bytes(2)
    return header(len(payload), Opcode.CLOSE) + payload


def short_message(data: bytes) -> bytes | None:
    """The text, if `data` is exactly one masked frame that holds a whole short ASCII message."""
    size = len(data) - 6  # Two bytes of header, and four of mask.
    if 0 < size <= _MOST_IN_ONE_BYTE and data[0] == _WHOLE_TEXT and data[1] == _MASKED + size:
        mask = (data[2:6] * 32)[:size]
        text = (_as_number(data[6:]) ^ _as_number(mask)).to_bytes(size)
        if text.isascii():
            return text
    return None


class Closed(Exception):
    """The client has closed, or has sent a bad frame. `code` is for the server's own close."""

    def __init__(self, code: int) -> None:
        self.code = code


class Decoder:
    """Any frames, in any split. It gives a message's text as it comes, and so keeps none."""

    def __init__(self) -> None:
        self._frames, self._messages = FrameDecoder(client=False), MessageDecoder()
        self._has_line_end = False
        """Whether the message so far ends in one."""

    @property
    def is_between_messages(self) -> bool:
        return not (self._frames.buffer or self._frames.header or self._messages.opcode)

    def feed(self, data: bytes) -> None:
        self._frames.receive_bytes(data)

    def next(self) -> tuple[bytes, bytes] | None:
        """The text of the next frame, and the reply that it needs. Raises `Closed`."""
        try:
            if (found := self._frames.process_buffer()) is None:
                return None
            if not found.opcode.iscontrol():
                return self._text_of(self._messages.process_frame(found)), b""
        except ParseFailed as error:
            raise Closed(error.code) from error
        assert not isinstance(found.payload, str | tuple)
        payload = bytes(found.payload)
        if found.opcode is Opcode.CLOSE:
            raise Closed(_answer_to_close(payload))
        if found.opcode is Opcode.PING:
            return b"", header(len(payload), Opcode.PONG) + payload
        return b"", b""

    def _text_of(self, piece: Frame) -> bytes:
        """A message's end is also the end of a line."""
        if not isinstance(text := piece.payload, str):
            raise Closed(CloseReason.UNSUPPORTED_DATA)
        has_end = text.endswith("\n") if text else self._has_line_end
        self._has_line_end = has_end and not piece.message_finished
        return text.encode() + b"\n" * (piece.message_finished and not has_end)


def _answer_to_close(payload: bytes) -> int:
    """wsproto checks a close's code and reason only in a whole connection, so it gets one."""
    connection = Connection(ConnectionType.SERVER)
    connection.receive_data(bytes([_FINAL | Opcode.CLOSE, _MASKED + len(payload)]))
    connection.receive_data(bytes(4) + payload)  # A mask of zeros changes nothing.
    (close,) = connection.events()
    assert isinstance(close, CloseConnection)
    return close.code
