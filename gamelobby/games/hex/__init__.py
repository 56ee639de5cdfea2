"""Hex."""

from .game import Hex

__all__ = ["Hex"]
