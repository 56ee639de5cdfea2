"""A room with no time, for tools that play or replay a match move by move."""

from collections.abc import Mapping
from math import inf
from random import Random
from typing import Any

from msgspec.json import decode

from gamelobby.common.refusals import Refused
from gamelobby.common.text import some_of
from gamelobby.rules import Dice, Game, Outcome, Seen

from . import seeds
from .match import Match
from .positions import Pace
from .records import MatchRecord, PlyRecord
from .room import Regulations, Room
from .terms import Menu, own_options, spell_value

_OF_SEAT_1 = "1:"
_UNLIMITED = Regulations(max_plies=inf)


def checked_options(game: Game[Any], given: Mapping[str, object]) -> dict[str, Any]:
    """A table's options, from some of the game's own, as values or as typed. Raises Refused."""
    known = [option.name for option in game.options]
    if unknown := given.keys() - known:
        others = f"It has: {some_of(known)}" if known else "It has none"
        raise Refused("bad_argument", f"{game.name} has no option {min(unknown)}. {others}.")
    typed = {name: spell_value(name, value) for name, value in given.items()}
    try:
        return Menu({game.name: game}).terms(game.name, typed).options
    except Refused as refusal:
        raise refusal.without_commands() from None


def offline_record(
    game: Game[Any], options: Mapping[str, object], seed: str, salts: tuple[str, str]
) -> MatchRecord:
    """The record of a match that has no table and no players. Raises Refused."""
    return MatchRecord(
        id=1,
        table_id=1,
        game=game.name,
        version=game.version,
        options=checked_options(game, options),
        seed=seed,
        players=(1, 2),
        names=("Seat 0", "Seat 1"),
        started_ms=0,
        salts=salts,
    )


class Playthrough:
    """Where the lobby would abort a match, this raises what the game did."""

    def __init__(
        self,
        game: Game[Any],
        options: Mapping[str, object] | None = None,
        seed: int | str = 0,
        salts: tuple[str, str] = seeds.NO_SALTS,
    ) -> None:
        record = offline_record(game, options or {}, seeds.from_text(str(seed)), salts)
        self.game, self.options = game, own_options(game, record.options)
        self.match = Match(record, game)
        self.room = Room(self.match, _UNLIMITED)
        self.room.begin()
        self._raise_any_failure()

    @property
    def state(self) -> Any:
        return self.match.state

    @property
    def outcome(self) -> Outcome | None:
        return self.match.outcome

    @property
    def log(self) -> list[PlyRecord]:
        return self.match.log

    @property
    def to_move(self) -> tuple[int, ...]:
        """The seats that still owe a move."""
        return tuple(seat for seat in self.match.to_move if not self.match.holds(seat))

    @property
    def held(self) -> tuple[PlyRecord, ...]:
        return self.match.held

    def dice(self, ply: int) -> Dice:
        return self.match.dice(ply)

    def canonical(self, seat: int, text: str) -> str | None:
        return self.match.canonical(seat, text)

    def legal(self, seat: int) -> tuple[str, ...]:
        return self.match.legal(seat)

    def view(self, viewer: int | None) -> Any:
        view = self.match.view(viewer)
        self._raise_any_failure()
        return decode(view)

    def seen(self, seat: int) -> Seen:
        return Seen(
            options=self.options,
            seat=seat,
            view=self.view(seat),
            legal=self.legal(seat),
            history=self.match.history(seat),
        )

    @property
    def is_at_own_pace(self) -> bool:
        return self.match.position().pace is Pace.OWN

    def next_seat(self, rng: Random) -> int:
        """The seat to ask for a move. At their own pace, it is either."""
        return rng.getrandbits(1) if self.is_at_own_pace else self.to_move[0]

    def scripted(self, seat: int, move: str) -> str:
        """A move for a list of them. It names its seat only if that is not the first to owe one."""
        return f"{_OF_SEAT_1}{move}" if seat and self.is_at_own_pace else move

    def unscripted(self, text: str) -> tuple[int | None, str]:
        if self.is_at_own_pace and text.startswith(_OF_SEAT_1):
            return 1, text.removeprefix(_OF_SEAT_1)
        return next(iter(self.to_move), None), text

    def play(self, move: str, seat: int | None = None) -> list[PlyRecord]:
        """Play a move as typed, by default as `scripted` spells it. Gives what joined the log."""
        if seat is None:
            seat, move = self.unscripted(move)
        if seat is None or seat not in self.to_move:
            raise ValueError(f"{move!r} comes out of turn, or after the end")
        if (legal := self.canonical(seat, move)) is None:
            raise ValueError(f"{move!r} is not legal; these are: {some_of(self.legal(seat))}")
        update = self.room.move(seat, legal)
        assert update is not None
        self._raise_any_failure()
        return [ply for ply in update.plies if not ply.held]

    def take_back(self, seat: int, plies: tuple[int, ...] = ()) -> None:
        """By default, the seat's latest move and those after it."""
        if not self.match.take_back(seat, plies or self.match.plies_to_undo(seat)):
            raise ValueError("later moves need the one that is taken back")
        self._raise_any_failure()

    def _raise_any_failure(self) -> None:
        if self.match.failure:
            raise self.match.failure
