"""Isles: settling an island, and sailing for the gifts of the islets around it."""

from .game import Isles

__all__ = ["Isles"]
