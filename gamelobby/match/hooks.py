"""The calls that a Python bot can ask for, at the start and the end of each match.

The decorators and their values are public in gamelobby.client. See docs/other-languages.md.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from attrs import frozen

from gamelobby.rules import Entry
from gamelobby.rules.hosting import standing

from .turn import Turn

if TYPE_CHECKING:  # A bot's process has no need to import it.
    from .match import Match

Moment = Literal["start", "end"]
Hook = Callable[..., object]
_AnyHook = TypeVar("_AnyHook", bound=Hook)
_collections: list[list[tuple[Moment, Hook]]] = []


@frozen(kw_only=True)
class MatchStart:
    """One of your matches begins."""

    match: int
    seat: int
    players: tuple[str, str]
    options: dict[str, Any]
    clocks: tuple[str, str] = ("off", "off")
    """Each seat's, such as "5m+3s", "2s/move" or "off"."""

    @classmethod
    def of(cls, turn: Turn) -> "MatchStart":
        """The start of the match that a turn is in."""
        return cls(
            match=turn.match,
            seat=turn.seat,
            players=turn.players,
            options=dict(turn.options),
            clocks=turn.clocks,
        )


@frozen(kw_only=True)
class MatchEnd:
    """One of your matches is over. `winner` is a seat, or None."""

    match: int
    seat: int
    players: tuple[str, str]
    winner: int | None
    reason: str
    detail: str = ""
    scores: tuple[float, float] | None = None
    history: tuple[Entry, ...] = ()

    @classmethod
    def of(cls, match: "Match", seat: int) -> "MatchEnd":
        """The end of a finished match, as one seat is told it."""
        result = match.record.result
        assert result is not None
        return cls(
            match=match.id,
            seat=seat,
            players=match.record.names,
            winner=result.winner,
            reason=result.reason,
            detail=result.detail,
            scores=result.scores,
            history=match.history(seat),
        )

    @property
    def won(self) -> bool:
        return self.winner == self.seat

    @property
    def moves(self) -> list[str]:
        """All of them, without those that were taken back."""
        return [entry.move for entry in standing(self.history) if entry.move is not None]


def at_start(function: _AnyHook) -> _AnyHook:
    """In a bot's file: have `function` called with a MatchStart before each match."""
    return _noted("start", function)


def at_end(function: _AnyHook) -> _AnyHook:
    """In a bot's file: have `function` called with a MatchEnd after each match."""
    return _noted("end", function)


@contextmanager
def collecting() -> Iterator[list[tuple[Moment, Hook]]]:
    """The calls that are asked for while a bot's file runs."""
    _collections.append([])
    try:
        yield _collections[-1]
    finally:
        _collections.pop()


def _noted(moment: Moment, function: _AnyHook) -> _AnyHook:
    if not callable(function):
        raise TypeError(f"at_{moment} takes a function")
    if _collections:
        _collections[-1].append((moment, function))
    return function
