"""What a house bot is asked."""

from collections.abc import Callable
from typing import Any

from attrs import frozen

from gamelobby.rules import Entry, Level


@frozen
class BotRequest:
    """A turn for a house bot, with only what its seat may see."""

    match: int
    ply: int
    game: str
    level: Level
    seed: int
    options: dict[str, Any]
    seat: int
    view: Any
    legal: tuple[str, ...]
    history: tuple[Entry, ...]
    version: int = 1
    on_advice: Callable[[str | Exception], object] | None = None
    """If this is set, it is given the answer, which no referee plays."""
