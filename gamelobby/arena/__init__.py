"""Playing with no server. See docs/bots.md.

The names in `__all__` are public. The modules, which hold `duel` and `contest`, are private.
"""

from gamelobby.catalog.discovery import LoadError

from ._in_process import load_game, play

__all__ = ["LoadError", "load_game", "play"]
