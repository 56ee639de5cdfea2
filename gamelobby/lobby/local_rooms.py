"""The rooms of a lone server, whose referee is in the lobby's own process."""

from collections.abc import Sequence
from functools import partial

from gamelobby.common.refusals import Refused
from gamelobby.common.steps import Steps
from gamelobby.match.records import PlyRecord, StoredMatch
from gamelobby.match.room import Room
from gamelobby.replies import Ending

from .commands.calls import Answer, MatchCall
from .commands.dispatch import run_in_room
from .identity.sessions import Session, Sessions
from .journal import HOUSE
from .referee.hosted_room import Tickets
from .referee.plain_moves import OK_JSON, PlainMoves, join_lines
from .referee.referee import Referee
from .tables.rooms import viewer_of, viewers_at, viewers_for
from .tables.table import Table
from .tables.tables import Tables


class LocalRooms:
    """It is the lobby's `Rooms`, where each method is described."""

    def __init__(self, referee: Referee, sessions: Sessions, tables: Tables) -> None:
        self._referee, self._sessions, self._tables = referee, sessions, tables
        self._runtime = referee.runtime
        self.take_plain_move = PlainMoves(referee, self._tell_both).take

    def open(self, table: Table, tickets: Tickets, opening: list[PlyRecord]) -> None:
        assert table.match is not None
        stored = StoredMatch(table.match.record, opening)
        hosted = self._referee.open(
            stored, table.terms, table.tournament, table.attendance, is_new=True
        )
        self._referee.start(hosted, viewers_at(table, self._sessions), tickets)

    def restore(self, table: Table, stored: StoredMatch) -> None:
        time_left = self._tables.slow.time_left(stored.record.id)
        hosted = self._referee.open(
            stored, table.terms, table.tournament, table.attendance, time_left
        )
        # A house bot cannot come back to be asked, and a slow clock runs with nobody there.
        if table.live_match and (table.terms.bot or table.is_slow):
            self._referee.begin_unattended(hosted, HOUSE)

    def work_before_joining(self, table: Table, player: int) -> Steps[None] | None:
        return self._referee.rooms[table.id].work_before_joining(player)

    def attend(self, table: Table, player: int, newcomers: Sequence[int] = ()) -> None:
        if table.live_match:
            hosted = self._referee.rooms[table.id]
            viewers = viewers_for(player, table, self._sessions)
            self._referee.attend(hosted, player, viewers, table.attendance)
            if newcomers:
                self._referee.catch_up(
                    hosted, [each for each in viewers if each.session in newcomers]
                )

    def run(self, table: Table, session: Session, line: str, otherwise: Refused | None) -> Answer:
        hosted, describe = self._referee.rooms[table.id], partial(self._tables.describe, table)
        call = MatchCall(self._referee, hosted, viewer_of(session), describe, otherwise)
        return run_in_room(call, line)

    def end(self, table: Table, ending: Ending) -> None:
        hosted = self._referee.rooms[table.id]
        self._referee.carry_out(hosted, hosted.room.end(ending))

    def dismiss_audience(self, table: Table) -> None:
        self._referee.rooms[table.id].dismiss_audience()

    def close(self, table: Table) -> None:
        self._referee.close(table.id)

    def at_hand(self, table: Table) -> Room | None:
        return self._referee.rooms[table.id].room

    def _tell_both(
        self, mover: int, opponent: int, ply: PlyRecord, moved: bytes, turn: bytes
    ) -> None:
        output = self._runtime.outbox.output
        output.append((mover, join_lines((OK_JSON, moved, b""))))
        output.append((opponent, join_lines((moved, turn, b""))))
