"""What both matches of a pair begin with."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol, Self

from attrs import field, frozen

from gamelobby.common.steps import Steps
from gamelobby.match.match import Match
from gamelobby.match.playthrough import Playthrough
from gamelobby.match.records import MatchRecord, PlyRecord
from gamelobby.match.room import Regulations, Room
from gamelobby.rules import Game, Text
from gamelobby.rules.hosting import NO_DICE, RandomStart

Ply = tuple[int, str]
"""A seat and its move."""

USUAL_PLIES, MOST_PLIES = 4, 200
POSITION_OPTIONS = ("opening", "fen")
"""The names of the options that give a game its first position."""


@frozen
class Opening:
    plies: tuple[Ply, ...] = ()
    options: Mapping[str, Any] = field(factory=dict)
    """Those that it sets, to begin from a position of its own."""
    dice: str | None = None
    """The seed of the match, in a game whose first position is drawn."""

    @property
    def moves(self) -> tuple[str, ...]:
        return tuple(move for _, move in self.plies)

    @classmethod
    def of(cls, played: Playthrough, options: Mapping[str, Any] | None = None) -> Self:
        is_drawn = has_drawn_start(played.game, played.options)
        plies = tuple((ply.seat, str(ply.move)) for ply in played.log)
        return cls(plies, options or {}, played.match.record.seed if is_drawn else None)


class Series(Protocol):
    """Openings without end, numbered from 0. Those that are near each other differ if they can."""

    def opening(self, number: int) -> Steps[Opening]:
        """Always the same for one number. Raises whatever the game's rules raise."""


def log_of(plies: Sequence[Ply], record: MatchRecord, game: Game[Any]) -> list[PlyRecord]:
    """These as the first plies of a match. There are none if its rules no longer allow them."""
    if not plies:
        return []
    room = Room(match := Match(record, game), Regulations())
    room.begin()
    is_legal = all(room.move(seat, move) for seat, move in plies)
    return match.log if is_legal and match.live else []


def default_plies(game: Game[Any], options: Mapping[str, Any] | None = None) -> int:
    """Dice vary a game by themselves, and a position that is given is meant as it is."""
    return 0 if game.has_dice or given_position(game, options or {}) else USUAL_PLIES


def has_drawn_start(game: Game[Any], options: Mapping[str, Any]) -> bool:
    """Whether chance decides the first position, and nothing else."""
    if isinstance(game, RandomStart) and not game.has_dice:
        try:
            game.start(options, NO_DICE)
        except RuntimeError:
            return True
    return False


def given_position(game: Game[Any], options: Mapping[str, Any]) -> str | None:
    """The name of the option that sets the first position, if one does."""
    setters = (o for o in game.options if isinstance(o, Text) and o.name in POSITION_OPTIONS)
    return next((o.name for o in setters if options.get(o.name, o.default) != o.default), None)
