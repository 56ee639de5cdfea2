"""Strings as Java's `writeUTF` sends them: a two-byte big-endian length, then modified UTF-8.

That is UTF-8 applied to each UTF-16 unit, with NUL as two bytes.
"""

import struct
from collections.abc import Iterator

LONGEST_TEXT = 0xFFFF // 6
"""So many characters always fit a frame."""

_LENGTH = struct.Struct(">H")
_NUL = b"\xc0\x80"


def frame(text: str) -> bytes:
    units = (chr(unit) for (unit,) in struct.iter_unpack(">H", text.encode("utf-16-be")))
    payload = "".join(units).encode("utf-8", "surrogatepass").replace(b"\0", _NUL)
    return _LENGTH.pack(len(payload)) + payload


def text_of(payload: bytes) -> str:
    """Raises ValueError if it is malformed. Half a surrogate pair, which Java allows, is U+FFFD."""
    if max(payload, default=0) >= 0xF0:
        raise ValueError("Modified UTF-8 has no four-byte form.")
    units = payload.replace(_NUL, b"\0").decode("utf-8", "surrogatepass")
    return units.encode("utf-16-be", "surrogatepass").decode("utf-16-be", "replace")


class Frames:
    """Cuts a stream into payloads, and keeps no more of it than one unfinished frame."""

    def __init__(self, most_bytes: int) -> None:
        self._most_bytes = most_bytes
        self._buffer = bytearray()

    def feed(self, data: bytes) -> Iterator[bytes]:
        """Raises ValueError on coming to the length of a frame that is too long."""
        buffer = self._buffer
        buffer += data
        while len(buffer) >= _LENGTH.size:
            (length,) = _LENGTH.unpack_from(buffer)
            if length > self._most_bytes:
                del buffer[_LENGTH.size :]
                raise ValueError(f"A frame of {length} bytes is too long.")
            if len(buffer) < (end := _LENGTH.size + length):
                return
            yield bytes(buffer[_LENGTH.size : end])
            del buffer[:end]
