"""The result that a bot is handed, and what it can catch."""

from attrs import frozen


class LobbyError(Exception):
    """Anything that goes wrong between the client and the server."""


class Refused(LobbyError):
    """The server refused a command. It changed nothing, and the connection is still good."""

    def __init__(
        self,
        code: str,
        message: str,
        reason: int | None = None,
        cause: str = "",
        commands: tuple[str, ...] = (),
    ) -> None:
        super().__init__(code, message, reason)
        self.code, self.message, self.reason = code, message, reason
        self.cause, self.commands = cause or message, commands

    def __str__(self) -> str:
        return f"{self.message} [{self.code}]"


class Disconnected(LobbyError):
    """The server cannot be reached, or closed the connection."""

    def __init__(self, reason: str, message: str) -> None:
        super().__init__(reason, message)
        self.reason, self.message = reason, message

    def __str__(self) -> str:
        return self.message


@frozen(kw_only=True)
class Result:
    """How one of your matches ended. `winner` is a seat, or None."""

    table: int
    match: int
    seat: int
    players: tuple[str, str]
    winner: int | None
    reason: str
    detail: str = ""
    scores: tuple[float, float] | None = None
    seed: str | None = None
    """In a game with dice."""

    @property
    def won(self) -> bool:
        return self.winner == self.seat
