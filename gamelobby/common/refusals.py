"""Saying no to a command, or to a request of a tool."""


class Refused(Exception):
    """A command cannot be carried out. The message gives the cause, then the way out."""

    def __init__(self, code: str, message: str, reason: int | None = None) -> None:
        super().__init__(message)
        self.code, self.message, self.reason = code, message, reason
