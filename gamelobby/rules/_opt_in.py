"""What a game can opt into, by subclassing any of these in place of `Game`.

They are not members of `Game`, since a user's game may have a method of the same name already.
"""

from abc import abstractmethod
from random import Random
from typing import Any

from ._game import Game
from ._search import search
from ._values import Level, Outcome, Seen, State
from .drawing import Picture


class Drawn(Game[State]):
    """The game describes its board, for the page and for the terminal."""

    @abstractmethod
    def picture(self, view: Any) -> Picture:
        """A view, as grids, cards, dice and counters."""

    def board(self, view: Any) -> str:
        return _picture_as_text(self, view, None)


class ReadsMoves(Game[State]):
    """The game reads what is typed, so a move can have several spellings, and case can count."""

    @abstractmethod
    def read(self, view: Any, seat: int, text: str) -> str | None:
        """The game's own spelling of `text`, or None. It need not check that the move is legal."""


class WideMoves(Game[State]):
    """The game has moves that are too many for `legal`, which then lists the others, if any."""

    @abstractmethod
    def allows(self, view: Any, seat: int, move: str) -> bool:
        """Whether a move that is not listed is legal. It can be any text."""

    @abstractmethod
    def random_move(self, view: Any, seat: int, rng: Random) -> str | None:
        """One of the moves that are not listed, or None if `legal` lists them all."""

    def house_move(self, seen: Seen, level: Level, rng: Random) -> str:
        def choices(state: State, seat: int, rng: Random) -> list[str]:
            drawn = self.random_move(self.view(state, seat), seat, rng)
            return [*self.legal(state, seat), *filter(None, [drawn])]

        return search(self, choices, seen, level, rng)


class Undoable(Game[State]):
    """A player may undo a step of a turn that they have not finished, without asking."""

    @abstractmethod
    def can_undo(self, state: State, seat: int) -> bool:
        """Whether the latest move of a seat that is to move was such a step, and showed nothing."""


class ScoresForfeits(Game[State]):
    """The game has a say in the result of a match that is not played out."""

    @abstractmethod
    def forfeit(self, state: State, loser: int, reason: str) -> Outcome:
        """A win for the other seat, or a draw. `reason` is as in the event `over`."""


class RandomStart(Game[State]):
    """`start` is given dice, though no move is. All that they decide is then in the view."""


def text_board(game: Game[Any], view: Any, viewer: int | None) -> str:
    """`game.board(view)`, turned to the viewer's side if it comes from a picture."""
    if isinstance(game, Drawn) and type(game).board is Drawn.board:
        return _picture_as_text(game, view, viewer)
    return game.board(view)


def picture_of(game: Drawn[Any], view: Any) -> Picture:
    if not isinstance(picture := game.picture(view), Picture):
        raise TypeError(f"picture must give a Picture, not {picture!r:.60}")
    return picture


def _picture_as_text(game: Drawn[Any], view: Any, viewer: int | None) -> str:
    from ._text_board import as_text  # Its table of widths is slow to import, for a bot's process.

    return as_text(picture_of(game, view), viewer)
