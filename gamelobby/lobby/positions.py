"""Asking a game about a state, and holding its answers to the contract."""

from typing import Any

from attrs import Factory, define
from msgspec import Raw
from msgspec.json import decode, encode

from gamelobby.rules import BOTH, Deadline, Dice, Game, Outcome, Step

from .journal import PlyRecord

_LONGEST_DEADLINE_MS = 30 * 86_400_000


class RulesBroken(Exception):
    """A game did not keep to the contract, or a stored log does not fit it."""


@define
class Position:
    state: Any
    outcome: Outcome | None
    legal: dict[int, tuple[str, ...]]
    """For each seat that is to move."""
    deadlines: dict[int, Deadline] = Factory(dict)
    views: dict[int | None, Raw] = Factory(dict)


def survey(game: Game[Any], state: Any) -> Position:
    if (outcome := game.outcome(state)) is not None:
        if not isinstance(outcome, Outcome):
            raise RulesBroken(f"outcome gave {outcome!r:.60}, not an Outcome or None")
        if outcome.winner not in (0, 1, None):
            raise RulesBroken(f"the winner is {outcome.winner!r}, not 0, 1 or None")
        return Position(state, decode(encode(outcome), type=Outcome), {})
    mover = game.to_move(state)
    if mover not in (0, 1, BOTH):
        raise RulesBroken(f"to_move gave {mover!r}, not 0, 1 or BOTH")
    position = Position(state, None, {})
    for seat in (0, 1) if mover == BOTH else (int(mover),):
        position.legal[seat] = moves = tuple(game.legal(state, seat))
        if not moves or not all(issubclass(kind, str) for kind in set(map(type, moves))):
            raise RulesBroken(f"legal must give one or more strings, not {moves!r:.60}")
        if deadline := game.deadline(state, seat):
            position.deadlines[seat] = _checked(deadline, moves)
    return position


def step(game: Game[Any], state: Any, asked: PlyRecord, dice: Dice) -> tuple[Any, PlyRecord]:
    """The state after a legal move, and the move as the log holds it."""
    assert asked.move is not None
    result = game.play(state, asked.seat, asked.move, dice)
    if result is None:
        raise RulesBroken("play returned None, not the next state")
    entry = PlyRecord(asked.match, asked.ply, asked.seat, asked.move, late=asked.late)
    if not isinstance(result, Step):
        return result, entry
    entry.public, entry.notices = result.public, tuple(result.notices)
    # The round trip proves that the store can write the notices and read them again.
    return result.state, decode(encode(entry), type=PlyRecord)


def _checked(deadline: Deadline, legal: tuple[str, ...]) -> Deadline:
    if not (isinstance(deadline.ms, int) and 0 < deadline.ms <= _LONGEST_DEADLINE_MS):
        raise RulesBroken(f"a deadline is whole milliseconds up to 30 days, not {deadline.ms!r}")
    if deadline.move not in legal:
        raise RulesBroken(f"the deadline's move, {deadline.move!r}, is not legal")
    return deadline
