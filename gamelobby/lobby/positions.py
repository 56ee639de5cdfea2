"""Asking a game about a state, and holding its answers to the contract."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from msgspec import Raw, Struct
from msgspec.json import Decoder, encode
from msgspec.structs import replace

from gamelobby.rules import BOTH, Deadline, Dice, Game, Outcome, Step

from .journal import PlyRecord

_LONGEST_DEADLINE_MS = 30 * 86_400_000
_NO_DEADLINES: Mapping[int, Deadline] = MappingProxyType({})
_SEATS = {0: (0,), 1: (1,), BOTH: (0, 1)}
_decode_outcome, _decode_ply = Decoder(Outcome).decode, Decoder(PlyRecord).decode


class RulesBroken(Exception):
    """A game did not keep to the contract, or a stored log does not fit it."""


class Position(Struct):
    """What a game says of a state, asked once."""

    state: Any
    to_move: tuple[int, ...] = ()
    legal: tuple[tuple[str, ...], tuple[str, ...]] = ((), ())
    """By seat."""
    deadlines: Mapping[int, Deadline] = _NO_DEADLINES
    outcome: Outcome | None = None
    views: dict[int | None, Raw] = {}

    @property
    def choices(self) -> dict[int, tuple[str, ...]]:
        return {seat: self.legal[seat] for seat in self.to_move}


def survey(game: Game[Any], state: Any) -> Position:
    if (outcome := game.outcome(state)) is not None:
        if not isinstance(outcome, Outcome):
            raise RulesBroken(f"outcome gave {outcome!r:.60}, not an Outcome or None")
        if outcome.winner not in (0, 1, None):
            raise RulesBroken(f"the winner is {outcome.winner!r}, not 0, 1 or None")
        return Position(state, outcome=_decode_outcome(encode(outcome)))
    mover = game.to_move(state)
    if mover not in (0, 1, BOTH):
        raise RulesBroken(f"to_move gave {mover!r}, not 0, 1 or BOTH")
    position = Position(state, _SEATS[mover])
    for seat in position.to_move:
        moves = tuple(game.legal(state, seat))
        try:
            "".join(moves or None)  # type: ignore[arg-type]  # The quickest test of both.
        except TypeError:
            raise RulesBroken(f"legal must give one or more strings, not {moves!r:.60}") from None
        position.legal = (position.legal[0], moves) if seat else (moves, ())
        if deadline := game.deadline(state, seat):
            position.deadlines = {**position.deadlines, seat: _checked(deadline, moves)}
    return position


def step(game: Game[Any], state: Any, entry: PlyRecord, dice: Dice) -> tuple[Any, PlyRecord]:
    """The state after a legal move, and the move as the log holds it."""
    assert entry.move is not None
    result = game.play(state, entry.seat, entry.move, dice)
    if result is None:
        raise RulesBroken("play returned None, not the next state")
    if not isinstance(result, Step):
        return result, entry
    entry = replace(entry, public=result.public, notices=tuple(result.notices))
    # The round trip proves that the store can write the notices and read them again.
    return result.state, _decode_ply(encode(entry))


def _checked(deadline: Deadline, legal: tuple[str, ...]) -> Deadline:
    if not (isinstance(deadline.ms, int) and 0 < deadline.ms <= _LONGEST_DEADLINE_MS):
        raise RulesBroken(f"a deadline is whole milliseconds up to 30 days, not {deadline.ms!r}")
    if deadline.move not in legal:
        raise RulesBroken(f"the deadline's move, {deadline.move!r}, is not legal")
    return deadline
