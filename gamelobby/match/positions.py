"""Asking a game about a state, and holding its answers to the contract."""

from collections.abc import Iterable, Mapping
from enum import IntEnum
from random import Random
from types import MappingProxyType
from typing import Any
from zlib import crc32

from msgspec import Raw, Struct
from msgspec.json import Decoder, Encoder
from msgspec.structs import replace

from gamelobby.rules import BOTH, EITHER, Deadline, Dice, Game, Outcome, Step, WideMoves

from .faults import RulesBroken
from .records import PlyRecord

_LONGEST_DEADLINE_MS = 30 * 86_400_000
_NO_DEADLINES: Mapping[int, Deadline] = MappingProxyType({})
_ALONE = ((0,), (1,))
_BY_MOVERS: dict[tuple[int, ...], tuple[int, tuple[int, ...]]] = {
    seats: (crc32(bytes(seats)), seats or (0, 1)) for seats in ((), *_ALONE, (0, 1))
}
"""How a digest begins, and whose views it covers."""
_encode, _encode_sorted, _decode = (
    Encoder().encode,
    Encoder(order="sorted").encode,
    Decoder().decode,
)
_decode_outcome, _decode_ply = Decoder(Outcome).decode, Decoder(PlyRecord).decode


class Pace(IntEnum):
    IN_TURN = 0
    AT_ONCE = 1
    OWN = 2
    """Both seats may move, and neither waits for the other."""


_PACES: dict[int, Pace] = {BOTH: Pace.AT_ONCE, EITHER: Pace.OWN}


class Position(Struct, gc=False):
    """What a game says of a state, asked once."""

    state: Any
    to_move: tuple[int, ...] = ()
    legal_0: tuple[str, ...] = ()
    legal_1: tuple[str, ...] = ()
    """Not one pair, which would be one more object to make and to read at every move."""
    plain_mover: int | None = None
    """The seat that is to move, if only one is, and it has no deadline."""
    deadlines: Mapping[int, Deadline] = _NO_DEADLINES
    outcome: Outcome | None = None
    views: dict[int | None, Raw] | None = None
    pace: Pace = Pace.IN_TURN
    wide: tuple[int, ...] = ()
    """The seats whose last legal move was drawn, to stand for those that are too many to list."""

    @property
    def legal(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """By seat."""
        return self.legal_0, self.legal_1

    @property
    def choices(self) -> dict[int, tuple[str, ...]]:
        return {seat: self.legal[seat] for seat in self.to_move}


def survey(game: Game[Any], state: Any, chance: str | None = None) -> Position:
    """A game with wide moves needs `chance`, a secret from which they are drawn."""
    if (outcome := game.outcome(state)) is not None:
        if not isinstance(outcome, Outcome):
            raise RulesBroken(f"outcome gave {outcome!r:.60}, not an Outcome or None")
        if outcome.winner not in (0, 1, None):
            raise RulesBroken(f"the winner is {outcome.winner!r}, not 0, 1 or None")
        return Position(state, outcome=_decode_outcome(_encode(outcome)))
    mover = game.to_move(state)
    if mover in (0, 1) and chance is None:
        seat = 1 if mover else 0
        moves = _checked_moves(game.legal(state, seat))
        position = Position(state, _ALONE[seat], () if seat else moves, moves if seat else (), seat)
        if deadline := game.deadline(state, seat):
            position.plain_mover = None
            position.deadlines = {seat: _checked(deadline, game, position, seat)}
        return position
    return _survey_unusual(game, state, mover, chance)


def _survey_unusual(game: Game[Any], state: Any, mover: int, chance: str | None) -> Position:
    if mover not in (0, 1, BOTH, EITHER):
        raise RulesBroken(f"to_move gave {mover!r}, not 0, 1, BOTH or EITHER")
    pace = _PACES.get(mover, Pace.IN_TURN)
    seats = (0, 1) if pace else _ALONE[1 if mover else 0]
    position = Position(state, seats, pace=pace)
    legal: list[tuple[str, ...]] = [(), ()]
    for seat in seats:
        drawn = _drawn_move(game, position, seat, Random(f"{chance} {seat}")) if chance else ()
        listed = tuple(game.legal(state, seat))
        position.wide += (seat,) * len(drawn)
        legal[seat] = _checked_moves(tuple(move for move in listed if move not in drawn) + drawn)
    position.legal_0, position.legal_1 = legal
    asked = {seat: game.deadline(state, seat) for seat in seats}
    position.deadlines = {s: _checked(due, game, position, s) for s, due in asked.items() if due}
    return position


def _drawn_move(game: Game[Any], position: Position, seat: int, rng: Random) -> tuple[str, ...]:
    assert isinstance(game, WideMoves)
    view = _decode(view_of(game, position, seat))
    if (move := game.random_move(view, seat, rng)) is None:
        return ()
    if not (isinstance(move, str) and game.allows(view, seat, move)):
        raise RulesBroken(f"random_move gave {move!r:.60}, which allows does not take")
    return (move,)


def is_legal(game: Game[Any] | None, position: Position, seat: int, move: str) -> bool:
    """Whether a seat may make a move that is spelled as the game does."""
    if move in position.legal[seat]:
        return True
    if seat not in position.wide or not isinstance(game, WideMoves):
        return False
    return move.isprintable() and game.allows(_decode(view_of(game, position, seat)), seat, move)


def whom(viewer: int | None) -> str:
    return "a watcher" if viewer is None else f"seat {viewer}"


def view_of(game: Game[Any], position: Position, viewer: int | None) -> Raw:
    """A view as JSON. Encoding it here proves that it is JSON, and freezes it."""
    views = position.views = position.views or {}
    if viewer not in views:
        views[viewer] = _frozen(game.view(position.state, viewer), viewer)
    return views[viewer]


def _frozen(view: object, viewer: int | None) -> Raw:
    try:
        return Raw(_encode(view))
    except TypeError as error:
        raise RulesBroken(f"the view of {whom(viewer)} is not JSON: {error}") from None


def digest(game: Game[Any], position: Position) -> int:
    """A checksum of what the seats that are to move are shown, or both seats at the end.

    Stored plies and exported records hold it, so its formula never changes. A guess at a secret
    could be tested against it, so it is sent to nobody while the match is live.
    """
    checksum, seats = _BY_MOVERS[position.to_move]
    views = position.views = position.views or {}
    for seat in seats:
        view = game.view(position.state, seat)
        views[seat] = _frozen(view, seat)  # Its player is about to be shown it.
        try:
            checksum = crc32(_encode_sorted(view), checksum)
        except TypeError:  # Keys that are numbers are sorted as the text that they are in JSON.
            checksum = crc32(_encode_sorted(_decode(views[seat])), checksum)
    return checksum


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
    return result.state, _decode_ply(_encode(entry))


def _checked_moves(given: Iterable[str]) -> tuple[str, ...]:
    moves = tuple(given)
    try:
        "".join(moves or None)  # type: ignore[arg-type]  # The quickest test of both.
    except TypeError:
        raise RulesBroken(f"legal must give one or more strings, not {moves!r:.60}") from None
    return moves


def _checked(deadline: Deadline, game: Game[Any], position: Position, seat: int) -> Deadline:
    if not (isinstance(deadline.ms, int) and 0 < deadline.ms <= _LONGEST_DEADLINE_MS):
        raise RulesBroken(f"a deadline is whole milliseconds up to 30 days, not {deadline.ms!r}")
    if not is_legal(game, position, seat, deadline.move):
        raise RulesBroken(f"the deadline's move, {deadline.move!r}, is not legal")
    if deadline.exact and position.pace is Pace.OWN:
        raise RulesBroken("a deadline cannot be exact where each seat moves at its own pace")
    return deadline
