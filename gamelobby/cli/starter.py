"""`gamelobby starter`."""

from typing import Any


def declare(commands: Any) -> None:
    pass
