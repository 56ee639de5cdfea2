"""A room, with the connections that attend it."""

from collections.abc import Sequence
from functools import cache

from msgspec import Struct

from gamelobby import events
from gamelobby.common.steps import Steps
from gamelobby.common.timers import Timer
from gamelobby.match import announcements
from gamelobby.match.bot_request import BotRequest
from gamelobby.match.records import PlyRecord
from gamelobby.match.room import Room
from gamelobby.match.terms import Terms

from ..journal import HOUSE

Tickets = tuple[int | None, int | None]
"""What each seat waited with in the queue, if it did."""
_NO_SESSIONS = -1, -1


class Viewer(Struct, array_like=True, frozen=True, gc=False):
    """A connection, and what it wants to be shown."""

    session: int
    player: int
    text: bool
    views: announcements.Views


class Progress(Struct, array_like=True):
    """Where a slow match stands, which the lobby must know once its room has gone to sleep."""

    match: int
    ply: int
    owing: tuple[int, ...]
    clock_ms: tuple[int, int]
    is_settled: bool
    """Whether only a person's move is awaited: no house bot's, and no deadline of the game's."""


class TimeLeft(Struct, array_like=True):
    """How much time the seats that owe a move in a slow match have left for it."""

    ply: int
    ms: tuple[int | None, int | None]


@cache
def _moves_metric(game: str) -> tuple[str, str]:
    """One key for all rooms of a game, which is then in the processor's cache at every move."""
    return "moves", game


class HostedRoom:
    __slots__ = (
        *("alarm", "alarm_at", "house_level", "moves_metric", "restored_ply", "room"),
        *("first_sessions", "has_stored_offers", "is_slow", "is_terse", "seated"),
        *("tournament", "watchers"),
    )

    def __init__(self, room: Room, terms: Terms, tournament: int | None) -> None:
        self.room, self.house_level, self.tournament = room, terms.bot, tournament
        self.is_slow, self.has_stored_offers = terms.is_slow, False
        self.seated: list[tuple[Viewer, ...]] = [(), ()]
        self.watchers: dict[int, tuple[Viewer, ...]] | None = None
        """By player."""
        self.first_sessions = _NO_SESSIONS
        """By seat, the oldest of its connections."""
        self.is_terse = False
        """Whether one program attends each seat and wants no views. Never in a slow match."""
        self.restored_ply: int | None = None
        """The length of the log when the match was taken up from the store."""
        self.alarm: Timer | None = None
        self.alarm_at = 0.0
        self.moves_metric = _moves_metric(room.match.record.game)

    def seat_of(self, player: int) -> int | None:
        return self.room.match.record.seat_of(player)

    def set_viewers(self, player: int, viewers: Sequence[Viewer]) -> None:
        if (seat := self.seat_of(player)) is not None:
            self.seated[seat] = ()
        elif self.watchers and viewers:
            self.watchers[player] = ()  # The watcher keeps their place in the order.
        elif self.watchers:
            self.watchers.pop(player, None)
        self.add_viewers(viewers)

    def add_viewers(self, viewers: Sequence[Viewer]) -> None:
        for viewer in viewers:
            if (seat := self.seat_of(viewer.player)) is not None:
                self.seated[seat] += (viewer,)
            else:
                self.watchers = self.watchers or {}
                self.watchers[viewer.player] = (*self.watchers.get(viewer.player, ()), viewer)
        first, second = self.seated
        self.first_sessions = first[0].session if first else -1, second[0].session if second else -1
        match self.seated:
            case [[one], [other]] if not (self.watchers or self.is_slow):
                self.is_terse = not (one.text or one.views or other.text or other.views)
            case _:
                self.is_terse = False

    def dismiss_audience(self) -> None:
        self.seated, self.watchers, self.is_terse = [(), ()], None, False
        self.first_sessions = _NO_SESSIONS

    def audience(self) -> list[tuple[int | None, Viewer]]:
        """Each viewer with their seat, the players first."""
        seated: list[tuple[int | None, Viewer]] = [
            (seat, viewer) for seat, viewers in enumerate(self.seated) for viewer in viewers
        ]
        if not self.watchers:
            return seated
        return seated + [(None, viewer) for each in self.watchers.values() for viewer in each]

    def work_before_joining(self, player: int) -> Steps[None] | None:
        """Whatever is slow in working out the player's `start` event."""
        match, seat = self.room.match, self.seat_of(player)
        if match.is_replayed and (seat is None or match.histories.is_at_hand(seat)):
            return None

        def steps() -> Steps[None]:
            yield from match.replay()
            if seat is not None:
                yield from match.histories.prepare(seat)

        return steps()

    def start_event(self, seat: int | None, tickets: Tickets = (None, None)) -> events.Start:
        start = announcements.start_event(self.room, seat)
        start.ticket, start.tournament = None if seat is None else tickets[seat], self.tournament
        start.time_reset = self.restored_ply == start.ply and self.room.is_timed
        return start

    def news_of(
        self, ply: PlyRecord, audience: list[tuple[int | None, Viewer]]
    ) -> list[tuple[int, events.Event]]:
        """What these viewers are told of a ply, by session."""
        news = announcements.PlyNews(self.room.match, ply)
        told: list[tuple[int, events.Event]] = [
            (viewer.session, news.moved(seat, views=viewer.views, is_person=viewer.text))
            for seat, viewer in audience
        ]
        for notice, seats in news.notices() if ply.notices else ():
            told += ((viewer.session, notice) for seat, viewer in audience if seat in seats)
        return told

    def progress(self) -> Progress:
        match, times = self.room.match, self.room.times
        clock_ms = times.clock_ms() if times else None
        assert clock_ms is not None
        owing = tuple(seat for seat in match.to_move if not match.holds(seat))
        awaits_house = any(match.record.players[seat] == HOUSE for seat in owing)
        is_settled = not (awaits_house or match.deadlines)
        return Progress(match.id, len(match.log), owing, clock_ms, is_settled)

    def bot_request(self, seat: int) -> BotRequest | None:
        """None if the seat owes no move."""
        match = self.room.match
        assert self.house_level is not None
        return announcements.bot_request(
            match, seat, self.house_level, bytes.fromhex(match.record.seed)
        )
