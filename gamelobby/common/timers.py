"""A timer, as code that knows no reactor sees it."""

from typing import Protocol


class Timer(Protocol):
    def cancel(self) -> None:
        """Harmless once it has fired."""
