"""Asking a game about a state, and holding its answers to the contract."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import Any
from zlib import crc32

from msgspec import Raw, Struct
from msgspec.json import Decoder, Encoder
from msgspec.structs import replace

from gamelobby.rules import BOTH, Deadline, Dice, Game, Outcome, Step

from .faults import RulesBroken
from .records import PlyRecord

_LONGEST_DEADLINE_MS = 30 * 86_400_000
_NO_DEADLINES: Mapping[int, Deadline] = MappingProxyType({})
_ALONE = ((0,), (1,))
_CHECKSUMS_OF_SEATS: dict[tuple[int, ...], int] = {
    seats: crc32(bytes(seats)) for seats in ((), *_ALONE, (0, 1))
}
_encode, _encode_sorted, _decode = (
    Encoder().encode,
    Encoder(order="sorted").encode,
    Decoder().decode,
)
_decode_outcome, _decode_ply = Decoder(Outcome).decode, Decoder(PlyRecord).decode


class Position(Struct, gc=False):
    """What a game says of a state, asked once."""

    state: Any
    to_move: tuple[int, ...] = ()
    legal: tuple[tuple[str, ...], tuple[str, ...]] = ((), ())
    """By seat."""
    is_plain: bool = False
    """Whether one seat is to move, with no deadline."""
    deadlines: Mapping[int, Deadline] = _NO_DEADLINES
    outcome: Outcome | None = None
    views: dict[int | None, Raw] | None = None

    @property
    def choices(self) -> dict[int, tuple[str, ...]]:
        return {seat: self.legal[seat] for seat in self.to_move}


def survey(game: Game[Any], state: Any) -> Position:
    if (outcome := game.outcome(state)) is not None:
        if not isinstance(outcome, Outcome):
            raise RulesBroken(f"outcome gave {outcome!r:.60}, not an Outcome or None")
        if outcome.winner not in (0, 1, None):
            raise RulesBroken(f"the winner is {outcome.winner!r}, not 0, 1 or None")
        return Position(state, outcome=_decode_outcome(_encode(outcome)))
    mover = game.to_move(state)
    if mover in (0, 1):
        seat = 1 if mover else 0
        moves = _checked_moves(game.legal(state, seat))
        legal: tuple[tuple[str, ...], tuple[str, ...]] = ((), moves) if seat else (moves, ())
        if deadline := game.deadline(state, seat):
            return Position(state, _ALONE[seat], legal, False, {seat: _checked(deadline, moves)})
        return Position(state, _ALONE[seat], legal, True)
    if mover != BOTH:
        raise RulesBroken(f"to_move gave {mover!r}, not 0, 1 or BOTH")
    legal = _checked_moves(game.legal(state, 0)), _checked_moves(game.legal(state, 1))
    asked = {seat: game.deadline(state, seat) for seat in (0, 1)}
    deadlines = {seat: _checked(due, legal[seat]) for seat, due in asked.items() if due}
    return Position(state, (0, 1), legal, False, deadlines)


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
    checksum = _CHECKSUMS_OF_SEATS[position.to_move]
    views = position.views = position.views or {}
    for seat in position.to_move or (0, 1):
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


def _checked(deadline: Deadline, legal: tuple[str, ...]) -> Deadline:
    if not (isinstance(deadline.ms, int) and 0 < deadline.ms <= _LONGEST_DEADLINE_MS):
        raise RulesBroken(f"a deadline is whole milliseconds up to 30 days, not {deadline.ms!r}")
    if deadline.move not in legal:
        raise RulesBroken(f"the deadline's move, {deadline.move!r}, is not legal")
    return deadline
