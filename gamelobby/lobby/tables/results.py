"""Taking a room's verdict: its record, its ratings and its tournament change in one commit."""

from collections.abc import Callable

from msgspec.structs import replace

from gamelobby.events import Over
from gamelobby.match.records import MatchRecord
from gamelobby.replies import Ending

from ..identity.ratings import Ratings
from ..identity.sessions import Sessions
from ..journal import HOUSE
from ..runtime import Runtime
from .rooms import Rooms
from .seating import Seating
from .table import Table, TableMatch
from .tables import Tables


class Results:
    def __init__(
        self,
        runtime: Runtime,
        sessions: Sessions,
        ratings: Ratings,
        tables: Tables,
        seating: Seating,
        rooms: Rooms,
        on_tournament_result: Callable[[int, MatchRecord], object],
    ) -> None:
        self._runtime, self._sessions, self._ratings = runtime, sessions, ratings
        self._tables, self._seating, self._rooms = tables, seating, rooms
        self._on_tournament_result = on_tournament_result

    def take_verdict(self, match_id: int, ending: Ending, ended_ms: int) -> None:
        """A verdict that is repeated, as after a failover, counts once."""
        runtime, table = self._runtime, self._tables.of_match.get(match_id)
        if table is None or (match := table.live_match) is None:
            return
        match.record = replace(match.record, ended_ms=ended_ms, result=ending)
        table.live_match = None
        match.ended_at, match.told_in = runtime.play_time(), runtime.outboxes_taken
        match.witnesses = tuple(table.invited)
        self._tables.match_left(table, match)
        self._tables.slow.remove(match_id)
        runtime.store(match.record)
        if table.terms.rated and ending.reason != "aborted":
            self._rate(match)
        if table.tournament is not None:
            self._on_tournament_result(table.tournament, match.record)
        runtime.counts["matches", ending.reason] += 1
        occupants = table.occupant(0), table.occupant(1)
        for occupant in occupants:
            occupant.ready = occupant.player == HOUSE
            occupant.overdue = occupant.knows_result = occupant.is_on_holiday = False
        self._tables.changed(table, stored=False)
        self._sessions.tell_all(table.audience, over_event(match, table))
        self._rooms.dismiss_audience(table)
        for occupant in occupants:
            if occupant.is_leaving:
                self._seating.evict(table, occupant.player)

    def _rate(self, match: TableMatch) -> None:
        before = self._ratings.pair_in(match.record)
        self._runtime.outbox.records += self._ratings.rate(match.record)
        first, second = (
            (round(old.mean), round(new.mean))
            for old, new in zip(before, self._ratings.pair_in(match.record), strict=True)
        )
        match.ratings = first, second


def over_event(match: TableMatch, table: Table | None) -> Over:
    """The match's table may have closed."""
    record, ending = match.record, match.record.result
    assert ending is not None
    return Over(
        record.table_id,
        record.id,
        ending.winner,
        ending.reason,
        record.names,
        ending.detail,
        ending.scores,
        record.seed if match.has_dice else None,
        table.commitment if table and not table.tournament else None,
        table.tournament if table else None,
        match.ratings,
    )


def unconfirmed_result(table: Table, player: int) -> Over | None:
    """An `over` that this seated player may have missed: a dead socket reports no loss."""
    match, seat = table.match, table.seat_of(player)
    if match is None or match.live or seat is None or player not in match.record.players:
        return None
    return None if table.occupant(seat).knows_result else over_event(match, table)
