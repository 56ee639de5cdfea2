"""What a bot's `choose` is handed, on a server and with none. It is public as client.Turn."""

from collections.abc import Callable
from random import Random
from typing import Any, ClassVar, Literal

from attrs import field, frozen

from gamelobby.rules import Game, Seen

from .clocks import Control, control_of

ClockKind = Literal["match", "move"]


def kind_of(control: Control) -> ClockKind:
    return "move" if control.increment_ms is None else "match"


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
    clocks: tuple[str, str] = ("off", "off")
    """Each seat's, such as "5m+3s", "2s/move" or "off"."""
    _find_game: Callable[[], Game[Any]] = field(repr=False, eq=False)

    @property
    def time_left(self) -> float | None:
        """Your seconds when the turn was sent, or None if the match has no clock."""
        return None if self.clock_ms is None else self.clock_ms[self.seat] / 1000

    @property
    def clock_kind(self) -> ClockKind | None:
        """Whether `time_left` is for the whole "match" or this "move". None with no clock."""
        control = control_of(self.clocks[self.seat])
        return kind_of(control) if control else None

    @property
    def increment(self) -> float:
        """The seconds that your clock gains with each of your moves."""
        control = control_of(self.clocks[self.seat])
        return (control.increment_ms or 0) / 1000 if control else 0.0

    @property
    def game(self) -> Game[Any]:
        """The game's own rule object, for a search."""
        return self._find_game()

    def sample(self, rng: Random | None = None) -> Any:
        """A state for `game`: the true one or, with secrets, one that fits all you have seen."""
        return self.game.sample(self, rng or Random())
