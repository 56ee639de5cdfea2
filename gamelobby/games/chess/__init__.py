"""Chess and Chess960, on python-chess.

Importing that takes 50 ms, which a server should not spend until somebody plays chess. So `game`
imports the modules that need it on first use.
"""

from importlib.util import find_spec

from .game import Chess

if find_spec("chess") is None:
    raise ModuleNotFoundError("No module named 'chess'", name="chess")

__all__ = ["Chess"]
