"""Gomoku, with renju and swap2."""

from .game import Gomoku

__all__ = ["Gomoku"]
