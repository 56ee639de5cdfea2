"""Following one's own matches: their logs, and the turns and results not yet taken."""

import sys
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any

from attrs import define, evolve

from gamelobby import events
from gamelobby.catalog.discovery import LOBBY_OPTIONS
from gamelobby.match.hooks import MatchEnd, MatchStart
from gamelobby.match.turn import Turn
from gamelobby.rules import Entry, Game, Notice

from ._values import LobbyError, Result

_REMEMBERED = 1000
"""Results that nobody took, and ended matches whose `over` may come again."""
_REMEMBERED_LOGS = 64


@define
class Live:
    start: events.Start
    log: list[Entry]
    prompted: int = -1
    """The latest ply for which a turn was given out."""


class Matches:
    def __init__(self, find_game: Callable[[str, int], Game[Any]]) -> None:
        self._find_game = find_game
        self.live: dict[int, Live] = {}
        """By match id."""
        self.ended: deque[int] = deque(maxlen=_REMEMBERED)
        self._due: dict[int, Turn | Result | LobbyError] = {}
        """By table, the oldest first."""
        self._disowned: set[int] = set()
        self._ended_logs: deque[tuple[int, list[Entry]]] = deque(maxlen=_REMEMBERED_LOGS)

    def take(self, table: int | None) -> Turn | Result | None:
        due = self._due.pop(next(iter(self._due), 0) if table is None else table, None)
        if isinstance(due, LobbyError):
            raise due
        return due

    def fail(self, table: int, error: LobbyError) -> None:
        self._due[table] = error

    def disown(self, table: int) -> None:
        """Give out no more of the match at this table."""
        if not isinstance(self._due.pop(table, None), Result):
            self._disowned.add(table)

    def forget_result(self, table: int) -> None:
        if isinstance(self._due.get(table), Result):
            del self._due[table]

    def started(self, start: events.Start) -> bool:
        """False if the match is known already, and this is its repeat after a resume."""
        known = self.live.get(start.match)
        # A server that was restored from a backup asks for plies again.
        prompted = known.prompted if known and start.ply >= len(known.log) else -1
        self.live[start.match] = Live(start, list(start.moves), prompted)
        waiting = self._due.get(start.table)
        if not (isinstance(waiting, Turn) and start.ply <= waiting.ply <= prompted):
            self._due.pop(start.table, None)
        return known is None

    def moved(self, event: events.Moved) -> None:
        if live := self.live.get(event.match):
            live.log.append(Entry(event.ply, event.seat, event.move, event.undoes))
            self._due.pop(event.table, None)

    def noticed(self, event: events.Notice) -> None:
        if live := self.live.get(event.match):
            entry, notice = live.log[event.ply], Notice(event.kind, event.data, text=event.text)
            live.log[event.ply] = evolve(entry, notices=(*entry.notices, notice))

    def prompted(self, event: events.TurnDue) -> Turn | None:
        """The turn, unless it was given out before a resume."""
        live = self.live[event.match]
        if event.ply <= live.prompted or event.table in self._disowned:
            return None
        start = live.start
        assert start.seat is not None
        turn = Turn(
            table=event.table,
            match=event.match,
            ply=event.ply,
            seat=start.seat,
            players=start.players,
            options=_games_own_options(start),
            clocks=_clocks(start),
            view=event.view,
            legal=tuple(map(sys.intern, event.legal)),
            history=tuple(live.log),
            clock_ms=event.clock_ms,
            deadline_ms=event.deadline_ms,
            find_game=partial(self._find_game, start.game, start.version),
        )
        live.prompted, self._due[event.table] = event.ply, turn
        return turn

    def finished(self, over: events.Over, seat: int) -> None:
        if live := self.live.pop(over.match, None):
            self._ended_logs.append((over.match, live.log))
        self.ended.append(over.match)
        if over.table in self._disowned:
            self._disowned.remove(over.table)
            return
        self._due[over.table] = Result(
            table=over.table,
            match=over.match,
            seat=seat,
            players=over.players,
            winner=over.winner,
            reason=over.reason,
            detail=over.detail,
            scores=over.scores,
            seed=over.seed,
        )
        if len(self._due) > len(self.live) + _REMEMBERED:
            del self._due[next(t for t, due in self._due.items() if isinstance(due, Result))]

    def end_as_told(self, over: events.Over, seat: int) -> MatchEnd:
        return MatchEnd(
            match=over.match,
            seat=seat,
            players=over.players,
            winner=over.winner,
            reason=over.reason,
            detail=over.detail,
            scores=over.scores,
            history=tuple(dict(self._ended_logs).get(over.match, ())),
        )


def start_as_told(start: events.Start) -> MatchStart:
    assert start.seat is not None
    return MatchStart(
        match=start.match,
        seat=start.seat,
        players=start.players,
        options=_games_own_options(start),
        clocks=_clocks(start),
    )


def _games_own_options(start: events.Start) -> dict[str, Any]:
    return {key: value for key, value in start.options.items() if not _is_lobby_option(key)}


def _clocks(start: events.Start) -> tuple[str, str]:
    clock = start.options.get("clock", "off")
    return clock, clock


def _is_lobby_option(name: str) -> bool:
    return name in LOBBY_OPTIONS or name.startswith("lobby.")
