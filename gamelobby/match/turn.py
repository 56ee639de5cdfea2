"""What a bot's `choose` is handed, on a server and with none. It is public as client.Turn."""

from collections.abc import Callable
from random import Random
from typing import Any, ClassVar

from attrs import field, frozen

from gamelobby.rules import Game, Seen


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
