"""Playing from Python. See docs/bots.md.

This is the blocking front. `gamelobby.client.asyncio` and `gamelobby.client.twisted` offer the
same calls for those frameworks.
"""

from gamelobby.match.hooks import MatchEnd, MatchStart, at_end, at_start
from gamelobby.match.turn import Turn

from ._blocking import Lobby, connect
from ._values import Disconnected, LobbyError, Refused, Result

__all__ = [
    "Disconnected",
    "Lobby",
    "LobbyError",
    "MatchEnd",
    "MatchStart",
    "Refused",
    "Result",
    "Turn",
    "at_end",
    "at_start",
    "connect",
]
