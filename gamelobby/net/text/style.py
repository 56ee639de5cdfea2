"""Layout and colour."""

import re
from collections.abc import Mapping, Sequence
from textwrap import wrap

from wcwidth import ljust, width

WIDTH = 79
_CODES = {"bold": 1, "red": 31, "green": 32, "yellow": 33, "blue": 34, "magenta": 35, "cyan": 36}


def paint(text: str, colour: str) -> str:
    return f"\x1b[{_CODES[colour]}m{text}\x1b[0m" if colour in _CODES else text


def paint_symbols(text: str, colours: Mapping[str, str]) -> str:
    """Colour each symbol that is not part of a longer word."""
    if not colours:
        return text
    symbols = "|".join(map(re.escape, sorted(colours, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{symbols})(?!\w)", lambda s: paint(s[0], colours[s[0]]), text)


def wrapped(message: str) -> str:
    """A message within the width, with a command to try kept on one line if it can be."""
    if "\n" in message or len(message) <= WIDTH:
        return message
    parts = re.split(r" (?=Try: )", message, maxsplit=1)
    return "\n".join(line for part in parts for line in wrap(part, WIDTH, break_on_hyphens=False))


def columns(rows: Sequence[Sequence[object]]) -> str:
    """Aligned on a terminal, where a Han letter is two wide and an accent takes no room."""
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(width, column)) for column in zip(*cells, strict=True)]
    return "\n".join("  ".join(map(ljust, row, widths)).rstrip() for row in cells)
