"""What each audience is told of a match. Whatever a seat or a watcher learns is filtered here.

A viewer is given by their seat in the match, which is None for a watcher.
"""

from collections.abc import Iterator
from enum import IntEnum

from msgspec.structs import replace

from gamelobby import events
from gamelobby.rules import Dice, Drawn, Level

from . import seeds
from .bot_request import BotRequest
from .faults import RULE_FAULTS, RulesStuck
from .match import Match
from .records import PlyRecord
from .room import Room
from .terms import own_options


class Views(IntEnum):
    """What a program wants with each `moved`."""

    OFF = 0
    ON = 1
    DRAWN = 2


def start_event(room: Room, seat: int | None) -> events.Start:
    match, record = room.match, room.match.record
    return events.Start(
        record.table_id,
        record.id,
        record.game,
        record.version,
        record.options,
        record.names,
        seat,
        len(match.log),
        match.view(seat),
        () if seat is None else match.history(seat),
        clock_ms=room.times.clock_ms() if room.times else None,
        commitment=seeds.commitment(record.seed) if match.has_dice else None,
        salts=record.salts if match.has_dice else None,
        to_move=match.to_move,
        running=room.running_clocks,
    )


def turn_event(room: Room, seat: int) -> events.TurnDue | None:
    """None if the seat owes no move."""
    match, times = room.match, room.times
    view, ply = match.view(seat), match.due_ply(seat)
    if ply is None:
        return None
    turn = events.TurnDue(match.record.table_id, match.id, ply, match.at.legal[seat], view, None)
    if times and (times.clock or match.at.deadlines):
        turn.clock_ms, turn.deadline_ms = times.clock_ms(), times.deadline_ms(seat)
    if match.is_unusual:
        turn.wide, turn.can_undo = seat in match.at.wide, match.can_undo(seat)
    return turn


def bot_request(match: Match, seat: int, level: Level, key: bytes) -> BotRequest | None:
    """None if the seat owes no move. The bot's own chance follows from `key`."""
    view, ply = match.view(seat), match.due_ply(seat)
    if ply is None:
        return None
    assert match.game is not None
    return BotRequest(
        match=match.id,
        ply=ply,
        game=match.game.name,
        level=level,
        seed=Dice(key, f"house{ply}").below(1 << 63),
        options=own_options(match.game, match.record.options),
        seat=seat,
        view=view,
        legal=match.legal(seat),
        history=match.history(seat),
        version=match.record.version,
    )


def presence_event(room: Room, seat: int) -> events.Presence:
    record, status = room.match.record, room.attendance[seat].status
    clock_ms = room.times.clock_ms() if room.times else None
    return events.Presence(record.table_id, record.id, seat, status, clock_ms, room.running_clocks)


def moved_event(match: Match, ply: PlyRecord) -> events.Moved:
    """The `moved` event as its mover is told it, without a view."""
    return events.Moved(
        match.record.table_id,
        match.id,
        ply.ply,
        ply.seat,
        ply.move,
        ply.undoes,
        ply.clock_ms,
        None,
        ply.late,
    )


def plain_events(table: int, room: Room, ply: PlyRecord) -> tuple[events.Moved, events.TurnDue]:
    """`moved_event` and `turn_event` in few steps, for a move that has just passed the turn."""
    match, seat, number = room.match, 1 - ply.seat, ply.ply
    position = match.at
    moved = events.Moved(table, ply.match, number, ply.seat, ply.move, (), ply.clock_ms)
    if ply.clock_ms or position.deadlines or match.is_unusual or not position.views:
        turn = turn_event(room, seat)
        assert turn is not None
        return moved, turn
    legal, view = position.legal_1 if seat else position.legal_0, position.views[seat]
    return moved, events.TurnDue(table, ply.match, number + 1, legal, view, None)


class PlyNews:
    """The events of one ply. One object serves all who are shown the same, so is encoded once."""

    def __init__(self, match: Match, ply: PlyRecord) -> None:
        self._match, self._ply = match, ply
        self._own = own = moved_event(match, ply)
        self._public = own if ply.public is None else replace(own, move=ply.public)
        self._with_view: dict[tuple[int | None, bool], events.Moved] = {}

    def moved(self, seat: int | None, *, views: Views, is_person: bool) -> events.Moved:
        match = self._match
        moved = self._own if seat == self._ply.seat else self._public
        if not (views or (is_person and self._is_drawn_for(seat))):
            return moved
        is_drawn = views is Views.DRAWN and not is_person and isinstance(match.game, Drawn)
        if (seat, is_drawn) not in self._with_view:
            picture = self._picture(seat) if is_drawn else None
            self._with_view[seat, is_drawn] = replace(
                moved, view=match.view(seat), to_move=match.to_move, picture=picture
            )
        return self._with_view[seat, is_drawn]

    def _picture(self, seat: int | None) -> object:
        """Where there is none, the page asks with `look`, which logs the fault."""
        try:
            return self._match.picture(seat) if self._ply is self._match.log[-1] else None
        except RULE_FAULTS as error:
            if isinstance(error, RulesStuck):
                self._match.fail(error)
            return None

    def notices(self) -> Iterator[tuple[events.Notice, tuple[int | None, ...]]]:
        """Each notice, with the seats that may hear it."""
        place = self._match.record.table_id, self._match.id, self._ply.ply
        for notice in self._ply.notices:
            yield events.Notice(*place, notice.kind, notice.data, notice.text), tuple(notice.to)

    def _is_drawn_for(self, seat: int | None) -> bool:
        """A person gets one board for two moves made at once, and for another's run of moves."""
        match, ply = self._match, self._ply
        return ply is match.log[-1] and (seat == ply.seat or match.to_move != (ply.seat,))
