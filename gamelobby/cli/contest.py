"""`gamelobby contest`."""

from typing import Any


def declare(commands: Any) -> None:
    pass
