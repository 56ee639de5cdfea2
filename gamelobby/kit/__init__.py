"""Checking a game from pytest. See docs/checking-a-game.md."""

from .checking import CheckFailed, Report, check

__all__ = ["CheckFailed", "Report", "check"]
