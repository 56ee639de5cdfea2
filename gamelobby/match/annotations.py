"""What a record may hold beyond its match: how long each move took, and its file's own words."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from msgspec import Struct, ValidationError, convert

from .clocks import control_of
from .exports import Export
from .verification import BadRecord


class Annotations(Struct, frozen=True, omit_defaults=True):
    """The fields that an imported record has beyond an exported one. Each list is by ply."""

    spent_ms: tuple[int, ...] = ()
    comments: tuple[str, ...] = ()
    tags: dict[str, str] = {}
    """PGN's tags or SGF's properties that say where, when and by whom it was played."""

    def comment(self, ply: int) -> str:
        return self.comments[ply] if ply < len(self.comments) else ""


class _Measured(Struct):
    ply: int
    ms: int


class _Duel(Struct):
    turns: tuple[_Measured, ...] = ()
    clocks: tuple[str, str] | None = None


def annotations_of(document: dict[str, Any]) -> Annotations:
    """Raises BadRecord."""
    try:
        return convert(document, Annotations)
    except ValidationError as error:
        raise BadRecord(str(error)) from error


def clocks_of(document: dict[str, Any], record: Export) -> tuple[str, str]:
    """Each seat's, which in a duel at odds is not the table's."""
    clock = str(record.options.get("clock", "off"))
    return _duel(document).clocks or (clock, clock)


def spent_ms(document: dict[str, Any], record: Export) -> list[int]:
    """For each ply: as imported, as a duel measured them, or as the clock shows. 0 if unknown."""
    known = {turn.ply: turn.ms for turn in _duel(document).turns} or dict(
        enumerate(annotations_of(document).spent_ms or _by_the_clock(record))
    )
    return [known.get(move.ply, 0) for move in record.moves]


def _duel(document: dict[str, Any]) -> _Duel:
    try:
        return convert(document.get("arena", {}), _Duel)
    except ValidationError as error:
        raise BadRecord(str(error)) from error


def _by_the_clock(record: Export) -> Iterator[int]:
    """A clock that starts afresh with each move keeps no trace of them."""
    control = control_of(record.options.get("clock", "off"))
    if control is None or control.increment_ms is None:
        return
    before = control.start_ms, control.start_ms
    for move, following in zip_longest(record.moves, record.moves[1:]):
        after = move.clock_ms or before
        moves_again = following and following.move and following.seat == move.seat
        gained = 0 if moves_again else control.increment_ms
        yield max(0, before[move.seat] + gained - after[move.seat])
        before = after
