"""Colour."""

import re
from collections.abc import Mapping

_CODES = {"bold": 1, "red": 31, "green": 32, "yellow": 33, "blue": 34, "magenta": 35, "cyan": 36}


def paint(text: str, colour: str) -> str:
    return f"\x1b[{_CODES[colour]}m{text}\x1b[0m" if colour in _CODES else text


def paint_symbols(text: str, colours: Mapping[str, str]) -> str:
    """Colour each symbol that is not part of a longer word."""
    if not colours:
        return text
    symbols = "|".join(map(re.escape, sorted(colours, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{symbols})(?!\w)", lambda s: paint(s[0], colours[s[0]]), text)
