"""Pong, judged by the server."""

from .game import Pong

__all__ = ["Pong"]
