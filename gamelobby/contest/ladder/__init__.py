"""The ratings and pairings of a hosted ladder, with no server and no clock."""

from .ladder import Ladder

__all__ = ["Ladder"]
