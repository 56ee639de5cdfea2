"""Reading what users bring: never more than a limit, and text in whatever it was saved in.

docs/files.md states the limits.
"""

import math
import re
import sys
from pathlib import Path

from attrs import frozen

KIB, MIB = 1 << 10, 1 << 20

_UNICODE = ["utf_8", "utf_16", "utf_32"]
"""Bytes are valid in at most one of these, since the last two need a byte order mark."""
_GUESSES = ["cp1252", "latin_1", "utf_16_le", "utf_16_be"]
"""Nothing in a short file tells one code page from another, so only the Western one is tried."""
_MOST_MESS = 1.0
"""On charset-normalizer's scale. Names and punctuation stay below it, and NULs do not."""


class Unreadable(Exception):
    """The message goes on from the file's name, as in: is over 1 MiB."""


@frozen
class Limit:
    what: str
    size: int
    way_out: str = ""

    def check(self, size: int) -> None:
        if size > self.size:
            unit, name = (MIB, "MiB") if self.size >= MIB else (KIB, "KiB")
            cause = f"is over {self.size // unit:,} {name}, the limit for {self.what}"
            raise Unreadable(cause + self.way_out)


CLASS_LIST = Limit("a class list", 8 * MIB)
CONFIG = Limit("a config file", 256 * KIB)
PSQ = Limit("a .psq", MIB)
PROGRAM = Limit("a program's source", 64 * MIB)
BOT_TXT = Limit("a bot.txt", 64 * KIB)
SUBMISSION = Limit("a submission", 2048 * MIB)
TYPED_LINE = Limit("a line of standard input", 64 * KIB)


@frozen
class Text:
    content: str
    guessed: str | None = None
    """The encoding, if neither the bytes nor the user settled it."""

    def doubt(self, way_out: str = "give --encoding") -> str | None:
        """A remark that shows the words which a wrong guess would have spoilt."""
        if not self.guessed:
            return None
        words = re.findall(r"[\w\x80-\U0010ffff]+", self.content)
        doubtful = list(dict.fromkeys(word[:30] for word in words if not word.isascii()))
        if not doubtful:
            return None
        name = "Windows-1252" if self.guessed == "cp1252" else self.guessed.replace("_", "-")
        more = f" and {len(doubtful) - 4} more" if len(doubtful) > 4 else ""
        examples = ", ".join(doubtful[:4]) + more
        return f"It is read as {name} ({examples}). If that is wrong, {way_out}."


def read_bytes(path: Path, limit: Limit) -> bytes:
    """A pipe or a device has no size to look at, so it is read until it passes the limit."""
    data = bytearray()
    try:
        limit.check(path.stat().st_size)
        with path.open("rb") as file:
            while part := file.read(min(MIB, limit.size + 1 - len(data))):
                data += part
                limit.check(len(data))
    except OSError as error:
        raise Unreadable(f"cannot be read: {error.strerror}") from error
    return bytes(data)


def decoded(data: bytes, encoding: str | None = None, *, may_guess: bool = True) -> Text | None:
    """The text, without a byte order mark. None if no encoding was given, and none fits."""
    if encoding:
        try:
            return Text(data.decode(encoding).removeprefix("\ufeff"))
        except LookupError:
            raise Unreadable(f"cannot be read as {encoding}, which is no known encoding") from None
        except UnicodeError:
            raise Unreadable(f"is not in {encoding}") from None
    from charset_normalizer import from_bytes

    candidates = _UNICODE + _GUESSES if may_guess else _UNICODE
    readings = from_bytes(
        data,
        cp_isolation=candidates,
        threshold=_MOST_MESS if may_guess else math.inf,
        preemptive_behaviour=False,
    )
    # The library's own ranking takes some valid UTF-8 with a euro sign for Windows-1252.
    best = min(readings, key=lambda reading: _rank(reading.encoding), default=None)
    if best is None:
        return None
    guessed = None if best.encoding in _UNICODE else best.encoding
    return Text(str(best).removeprefix("\ufeff"), guessed)


def _rank(encoding: str) -> int:
    """Between the two byte orders of UTF-16, the library's order stands."""
    return [*_UNICODE, *_GUESSES].index(encoding.replace("_be", "_le"))


def read_line() -> str:
    """From standard input, with its line end. It is empty at the end of the input."""
    try:
        line = sys.stdin.readline(TYPED_LINE.size + 1) if sys.stdin else ""
        data = line.encode(errors="surrogateescape")  # An ASCII locale escapes the other bytes.
        TYPED_LINE.check(len(data))
        line = data.decode("utf-8-sig")
    except UnicodeError:
        raise Unreadable("is not UTF-8") from None
    if "\0" in line:
        raise Unreadable("is not UTF-8")
    return line
