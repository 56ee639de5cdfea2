"""What a bot is handed, and what it can catch."""

from collections.abc import Callable
from random import Random
from typing import Any, ClassVar

from attrs import field, frozen

from gamelobby.rules import Game, Seen


class LobbyError(Exception):
    """Anything that goes wrong between the client and the server."""


class Refused(LobbyError):
    """The server refused a command. It changed nothing, and the connection is still good."""

    def __init__(self, code: str, message: str, reason: int | None = None) -> None:
        super().__init__(code, message, reason)
        self.code, self.message, self.reason = code, message, reason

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
class Turn(Seen):
    """You are to move: one of `legal`, given `view` and `history`."""

    type: ClassVar[str] = "turn"
    table: int
    match: int
    ply: int
    players: tuple[str, str]
    clock_ms: tuple[int, int] | None
    deadline_ms: int | None = None
    """After this long, the game moves for you."""
    _find_game: Callable[[], Game[Any]] = field(repr=False, eq=False)

    @property
    def time_left(self) -> float | None:
        """Your seconds when the turn was sent, or None if the match has no clock."""
        return None if self.clock_ms is None else self.clock_ms[self.seat] / 1000

    @property
    def game(self) -> Game[Any]:
        """The game's own rule object, for a search."""
        return self._find_game()

    def sample(self, rng: Random | None = None) -> Any:
        """A state for `game`: the true one or, with secrets, one that fits all you have seen."""
        return self.game.sample(self, rng or Random())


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
