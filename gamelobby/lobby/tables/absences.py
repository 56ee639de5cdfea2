"""A seat whose player is away: how long it waits, and what ends the wait."""

from functools import partial

from gamelobby.events import Presence
from gamelobby.replies import Ending

from ..identity.players import Player
from ..identity.sessions import Sessions
from ..journal import HOUSE
from ..runtime import Runtime
from .results import unconfirmed_result
from .rooms import Rooms
from .seating import Seating
from .table import Table

_MOST_UNTOLD = 64
"""How many results an account keeps for its next login."""


class Absences:
    def __init__(
        self,
        runtime: Runtime,
        restart_seconds: int,
        sessions: Sessions,
        seating: Seating,
        rooms: Rooms,
    ) -> None:
        self._runtime, self._restart_seconds = runtime, restart_seconds
        self._sessions, self._seating, self._rooms = sessions, seating, rooms

    def begin(self, table: Table, player: Player, *, excused: bool) -> None:
        """A player is `excused` if it is the server's doing that they have gone."""
        seat = table.seat_held_by(player.id)
        if not table.live_match:
            self._seating.unready(table, seat)
        self.hold_seat(table, player, excused=excused)
        if not table.occupant(seat).is_leaving:
            self._announce(table, seat)
        self._rooms.attend(table, player.id)

    def hold_seat(self, table: Table, player: Player, *, excused: bool) -> None:
        table.occupant(table.seat_held_by(player.id)).excused = excused
        self._wait(table, player, max(self._restart_seconds * excused, table.terms.absence))

    def end(self, table: Table, player: Player) -> None:
        """The player is back."""
        seat = table.seat_held_by(player.id)
        if timer := (occupant := table.occupant(seat)).absence:
            timer.cancel()
            occupant.absence, occupant.overdue, occupant.excused = None, False, False
            self._announce(table, seat)

    def give_up_seat(self, table: Table, player: Player, *, excused: bool) -> None:
        """A live match is resigned or, if the server is to blame, aborted."""
        seat = table.seat_held_by(player.id)
        if table.live_match:
            detail = f"{player.name} cannot come back after a restart"
            ending = Ending(None, "aborted", detail) if excused else Ending(1 - seat, "resigned")
            self._rooms.end(table, ending)
        if table.live_match:  # The verdict is yet to come.
            table.occupant(seat).is_leaving = True
        else:
            self._seating.vacate(table, player)

    def end_match_if_abandoned(self, table: Table) -> bool:
        """A rated or tournament match needs no claim, only an opponent who is here."""
        if table.live_match and table.is_serious:
            for seat in (0, 1):
                if table.occupant(1 - seat).overdue and table.occupant(seat).absence is None:
                    self._rooms.end(table, Ending(seat, "abandoned"))
                    return True
        return False

    def _wait(self, table: Table, player: Player, seconds: float) -> None:
        timer = self._runtime.after_play_time(seconds, partial(self._time_is_up, table, player))
        table.occupant(table.seat_held_by(player.id)).absence = timer

    def _time_is_up(self, table: Table, player: Player) -> None:
        seat = table.seat_held_by(player.id)
        occupant = table.occupant(seat)
        occupant.absence, occupant.excused = None, False
        if table.live_match:
            self._overstay(table, player, seat)
        elif (left := self._time_to_hear_result(table)) > 0:
            self._wait(table, player, left)
        else:
            if player.account and (over := unconfirmed_result(table, player.id)):
                player.account.untold = (*player.account.untold, over)[-_MOST_UNTOLD:]
                self._runtime.store(player.account)
            self._seating.evict(table, player.id)

    def _overstay(self, table: Table, player: Player, seat: int) -> None:
        """The opponent may now claim the win, or go on waiting. If they are gone too, it ends."""
        self._wait(table, player, table.terms.absence)
        occupant, opponent = table.occupant(seat), table.occupant(1 - seat)
        if opponent.overdue or opponent.player == HOUSE:
            self._rooms.end(table, Ending(None, "aborted", "nobody came back to it"))
        elif not occupant.overdue:
            occupant.overdue = True
            if not self.end_match_if_abandoned(table):
                self._announce(table, seat)
                self._rooms.attend(table, player.id)

    def _time_to_hear_result(self, table: Table) -> float:
        """A seat outlasts its match by the absence limit, so that its player can come back."""
        match = table.match
        return match.ended_at + table.terms.absence - self._runtime.play_time() if match else 0

    def _announce(self, table: Table, seat: int) -> None:
        if match := table.live_match:
            occupant = table.occupant(seat)
            event = Presence(table.id, match.id, seat, occupant.attendance.status)
            self._sessions.tell_all(table.audience, event, but=occupant.player)
