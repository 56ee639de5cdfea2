"""Text that fits a terminal."""

import re
from collections.abc import Sequence
from textwrap import wrap

from wcwidth import ljust, width

WIDTH = 79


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
