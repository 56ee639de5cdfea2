"""Output for a person at a terminal."""

from .narrator import Narrator

__all__ = ["Narrator"]
