"""The values that pass between a game, the lobby and a bot."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import Any, Final, Generic, Literal, Protocol, TypeVar

from attrs import field, frozen

from ._options import Options

State = TypeVar("State")
Level = Literal["easy", "medium", "hard"]
LEVELS: Final[tuple[Level, ...]] = ("easy", "medium", "hard")

BOTH: Final = -1
"""What `Game.to_move` returns when the two seats move at once."""
EITHER: Final = -2
"""What it returns when each seat moves at its own pace, and no move waits for the other's."""


@frozen
class Outcome:
    """How a match ended by its own rules. A `winner` of None is a draw."""

    winner: int | None
    scores: tuple[float, float] | None = field(default=None, kw_only=True)
    detail: str = field(default="", kw_only=True)


@frozen
class Notice:
    """Something that a move makes known: `data` for programs, `text` for people.

    `to` lists the viewers who are told: seats, and None for the watchers.
    """

    kind: str
    data: Any = None
    text: str = field(default="", kw_only=True)
    to: tuple[int | None, ...] = field(default=(0, 1, None), kw_only=True)


@frozen
class Step(Generic[State]):
    """A next state with its notices, and the spelling that others see of a secret move."""

    state: State
    notices: Sequence[Notice] = field(default=(), kw_only=True)
    public: str | None = field(default=None, kw_only=True)


@frozen
class Refusal:
    """Why some input is not a legal move, with a number if programs need to tell causes apart."""

    message: str
    reason: int | None = None


@frozen
class Deadline:
    """After `ms` milliseconds, `move` is played for a seat that has sent none.

    If it is `exact`, a move that comes earlier is held until then.
    """

    ms: int
    move: str
    exact: bool = field(default=False, kw_only=True)


@frozen
class Entry:
    """One ply of a log as one viewer may see it. A take-back has no move, and `undoes` plies."""

    ply: int
    seat: int
    move: str | None
    undoes: tuple[int, ...] = ()
    notices: tuple[Notice, ...] = ()


@frozen(kw_only=True)
class Seen:
    """All that one seat knows. `legal` is empty if it is not to move."""

    options: Options
    seat: int
    view: Any
    legal: tuple[str, ...]
    history: tuple[Entry, ...]

    @property
    def moves(self) -> list[str]:
        """The moves so far, without those that were taken back."""
        return [entry.move for entry in standing(self.history) if entry.move is not None]


class _Logged(Protocol):
    @property
    def ply(self) -> int: ...
    @property
    def undoes(self) -> tuple[int, ...]: ...


_AnyEntry = TypeVar("_AnyEntry", bound=_Logged)


def standing(log: Iterable[_AnyEntry]) -> list[_AnyEntry]:
    """The entries that still count."""
    kept: list[_AnyEntry] = []
    for entry in log:
        if entry.undoes:
            # The other seat's later moves stand, if it made them at its own pace.
            first = bisect_left(kept, entry.undoes[0], key=attrgetter("ply"))
            del kept[first : first + len(entry.undoes)]
        else:
            kept.append(entry)
    return kept
