"""Color Belot for two players."""

from .game import Belot

__all__ = ["Belot"]
