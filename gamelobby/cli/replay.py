"""`gamelobby replay`."""

from typing import Any


def declare(commands: Any) -> None:
    pass
