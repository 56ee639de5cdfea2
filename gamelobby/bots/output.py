"""Showing what a bot has printed, so that it stays text."""

from collections.abc import Iterable

from gamelobby.common.text import harmless

_LINES_SHOWN = 30
_CHARACTERS_SHOWN = 1 << 20


def as_text(lines: Iterable[str]) -> str:
    return "\n".join(harmless(line).encode(errors="replace").decode() for line in lines)


def indented(text: str, most: int | None = _LINES_SHOWN) -> list[str]:
    """A bot's output, or the end of it."""
    if len(text) > _CHARACTERS_SHOWN:
        text = f"...{text[-_CHARACTERS_SHOWN:]}"
    lines = text.rstrip().expandtabs(4).splitlines()
    shown = ["...", *lines[-most:]] if most and len(lines) > most else lines
    return [f"    | {line}" for line in shown]
