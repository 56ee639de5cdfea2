"""What comes before LineReceiver: telnet's commands, line endings, and a bound on a line.

The server stays in line mode. It refuses every option that a client asks for or offers, and offers
only ECHO, to hide a password at a prompt. It never answers an answer, so no negotiation loops.
"""

import re

# WILL ECHO and WONT ECHO. Netcat prints them, so the line's text is then written over them.
HIDE_TYPING, SHOW_TYPING = b"\xff\xfb\x01\r", b"\xff\xfc\x01\r"
NO_OPERATION = b"\xff\xf1"
_WILL, _WONT, _DO, _DONT, _ECHO = b"\xff\xfb", b"\xff\xfc", b"\xff\xfd", b"\xff\xfe", b"\x01"
_REFUSALS = {_DO: _WONT, _WILL: _DONT}
_INTERRUPT, _ERASE_CHARACTER, _ERASE_LINE = b"\xff\xf4", b"\xff\xf7", b"\xff\xf8"
_KEYS = {_INTERRUPT: b"\x15", _ERASE_LINE: b"\x15", _ERASE_CHARACTER: b"\x08", b"\xff\xff": b"\xff"}

# A 0xFF that begins no command stays, to be refused as bad UTF-8. So does a DONT before text or a
# line end: FF FE is also how UTF-16 begins, and the server enables no option with such a number.
_OPTION = rb"[\x00-\x09\x0b\x0c\x0e-\x31]"
# Only a window's size, which is four bytes, may hold a line end.
_SUBNEGOTIATION = (
    rb"\xfa(?:\x1f(?:[^\xff]|\xff\xff){0,4}|%b(?:[^\xff\n]|\xff\xff){0,255})" % _OPTION
)
_WHOLE = rb"[\xec-\xf9\xff]|[\xfb-\xfd][\x00-\xff]|\xfe[^\r\n -~]"
_UNFINISHED = rb"(?P<unfinished>[\xfa-\xfe]?|%b\xff?)\Z" % _SUBNEGOTIATION
_COMMAND = re.compile(rb"\xff(?:%b|%b\xff\xf0|%b)" % (_WHOLE, _SUBNEGOTIATION, _UNFINISHED))
_ESCAPE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|O[A-S])")
_EDITING = re.compile("[\x00\x03\x04\x08\x15\x1a\x1b\x7f]")


class Framer:
    """Turns any bytes, in any split, into lines that end in LF.

    A line over the limit is cut to one byte over and ended there, and its rest is dropped.
    """

    __slots__ = (
        *("_echoes", "_length", "_limit", "_pending", "_saw_return", "_unanswered", "replies"),
    )

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self.replies = b""
        """What must be sent to the client. Whoever does so clears it."""
        self._pending = b""
        self._saw_return = False
        self._length = 0
        self._echoes = False
        self._unanswered = 0
        """How many of the server's own WILL ECHO and WONT ECHO await the client's answer."""

    @property
    def is_between_lines(self) -> bool:
        return not (self._length or self._pending or self._saw_return)

    def hide_typing(self, hide: bool) -> bytes:
        """What to send, so that the client stops showing what is typed, or starts again."""
        if hide == self._echoes:
            return b""
        self._echoes = hide
        self._unanswered += 1
        return HIDE_TYPING if hide else SHOW_TYPING

    def feed(self, data: bytes) -> bytes:
        if self._pending or b"\xff" in data:
            data, self._pending = self._pending + data, b""
            data = _COMMAND.sub(self._command, data)
        if self._saw_return or b"\r" in data:
            data = self._line_ends(data)
        if self._length + len(data) > self._limit:
            return self._bounded(data)
        end = data.rfind(b"\n")
        self._length = self._length + len(data) if end < 0 else len(data) - end - 1
        return data

    def _command(self, found: re.Match[bytes]) -> bytes:
        if found["unfinished"] is not None:
            self._pending = found[0]
        elif found[0] in (_DO + _ECHO, _DONT + _ECHO):
            self._negotiate_echo(is_wanted=found[0] == _DO + _ECHO)
        elif refusal := _REFUSALS.get(found[0][:2]):
            # A repeat is refused too: after each Ctrl-C, telnet hides all output until it is.
            self.replies += refusal + found[0][2:]
        return _KEYS.get(found[0], b"")

    def _negotiate_echo(self, is_wanted: bool) -> None:
        if self._unanswered:
            self._unanswered -= 1
            if not (is_wanted or self._unanswered):
                self._echoes = False
        elif is_wanted != self._echoes:
            self._echoes = False
            self.replies += _WONT + _ECHO

    def _line_ends(self, data: bytes) -> bytes:
        if self._saw_return:
            data = b"\r" + data
        self._saw_return = data.endswith(b"\r")
        return data.removesuffix(b"\r").replace(b"\r\n", b"\n").replace(b"\r\0", b"\n")

    def _bounded(self, data: bytes) -> bytes:
        kept = []
        pieces = data.split(b"\n")
        for number, piece in enumerate(pieces, 1):
            ends = number < len(pieces)
            room = self._limit - self._length
            if len(piece) > room >= 0:
                kept.append(piece[: room + 1] + b"\n")
            elif room >= 0:
                kept.append(piece + b"\n" if ends else piece)
            self._length = 0 if ends else self._length + len(piece)
        return b"".join(kept)


def edited(line: str) -> str:
    """The line that its typist meant, from a terminal that sends its editing keys."""
    if not _EDITING.search(line):
        return line
    kept: list[str] = []
    for character in _ESCAPE.sub("", line):
        if character in "\x08\x7f":
            del kept[-1:]
        elif character in "\x03\x15":
            kept.clear()
        elif character not in "\x00\x04\x1a":
            kept.append(character)
    return "".join(kept)
