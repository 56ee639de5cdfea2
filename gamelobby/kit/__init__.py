"""Checking a game from pytest. See docs/checking-a-game.md."""

from ._check import CheckFailed, Report, check

__all__ = ["CheckFailed", "Report", "check"]
