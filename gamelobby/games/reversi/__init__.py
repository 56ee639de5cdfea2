"""Reversi."""

from .game import Reversi

__all__ = ["Reversi"]
