"""A seat whose player is away: how long it waits, and what ends the wait."""

from functools import partial

from gamelobby.match.terms import Terms
from gamelobby.replies import Ending

from ..identity.players import Player, Roster
from ..journal import HOUSE
from ..limits import Limits
from ..outbox import NotYet, Query
from ..runtime import Runtime
from .results import unconfirmed_result
from .rooms import Rooms
from .seating import Seating
from .table import Table
from .tables import Tables

_DAY = 86_400
_DROWSY_SECONDS = 60
"""How long a slow match stays in memory with nobody there."""
_NOBODY_CAME = Ending(None, "aborted", "nobody came back to it")
_MOST_UNTOLD = 64
"""How many results an account keeps for its next login."""


class Absences:
    def __init__(
        self,
        runtime: Runtime,
        limits: Limits,
        players: Roster,
        tables: Tables,
        seating: Seating,
        rooms: Rooms,
    ) -> None:
        self._runtime, self._limits, self._players = runtime, limits, players
        self._since = runtime.play_time()
        self._tables, self._seating, self._rooms = tables, seating, rooms

    def begin(self, table: Table, player: Player, *, excused: bool) -> None:
        """A player is `excused` if it is the server's doing that they have gone."""
        seat = table.seat_held_by(player.id)
        if not table.live_match:
            self._seating.unready(table, seat)
        self.hold_seat(table, player, excused=excused)
        self._rooms.attend(table, player.id)

    def hold_seat(self, table: Table, player: Player, *, excused: bool) -> None:
        occupant = table.occupant(table.seat_held_by(player.id))
        if occupant.absence:
            occupant.absence.cancel()
        occupant.excused = excused and not table.is_slow  # Club time has stood still meanwhile.
        grace = self._limits.restart_seconds * excused
        if table.is_slow:
            self._wait(table, player, _DROWSY_SECONDS)
        else:
            self._wait(
                table, player, _DAY if self._is_patient(table) else max(grace, table.terms.absence)
            )

    def is_only_kept_waiting(self, guest: Player) -> bool:
        """Whether a guest who is away has no seats but those that wait a day for them."""
        tables = self._tables.seated_at(guest)
        away_for = self._runtime.play_time() - max(guest.left_at, self._since)
        return all(self._is_patient(table) and away_for >= table.terms.absence for table in tables)

    def stop_waiting_for(self, guest: Player) -> None:
        """Raises NotYet until the guest's matches, which may be on another node, have ended."""
        for table in self._tables.seated_at(guest):
            if not table.occupant(table.seat_held_by(guest.id)).is_leaving:
                self._give_up(table, guest, _NOBODY_CAME)
        if guest.tables:
            raise NotYet(Query(lambda archive: None, lambda _: None))

    def make_room_for_a_house_bot(self, terms: Terms) -> None:
        """At the limit, the match that has waited longest for its player gives way."""
        tables = self._tables
        if not terms.bot or len(tables.bot_matches) < self._limits.max_bot_matches:
            return
        now, waiting = self._runtime.play_time(), []
        for table in (tables.of_match[match] for match in tables.bot_matches):
            player = self._players[table.people[0]]
            is_long_gone = now - max(player.left_at, self._since) >= table.terms.absence
            if (
                table.occupant(table.seat_held_by(player.id)).absence
                and is_long_gone
                and self._is_patient(table)
            ):
                waiting.append((player.left_at, table.id))
        if waiting:
            table = tables[min(waiting)[1]]
            assert table.match is not None
            tables.bot_matches.discard(table.match.id)  # The verdict may come later.
            self._rooms.end(table, _NOBODY_CAME)

    def end(self, table: Table, player: Player) -> None:
        """The player is back."""
        seat = table.seat_held_by(player.id)
        if timer := (occupant := table.occupant(seat)).absence:
            timer.cancel()
            occupant.absence, occupant.overdue, occupant.excused = None, False, False

    def give_up_seat(self, table: Table, player: Player, *, excused: bool) -> None:
        """A live match is resigned or, if the server is to blame, aborted."""
        detail = f"{player.name} cannot come back after a restart"
        resignation = Ending(1 - table.seat_held_by(player.id), "resigned")
        self._give_up(table, player, Ending(None, "aborted", detail) if excused else resignation)

    def end_match_if_abandoned(self, table: Table) -> bool:
        """A rated or tournament match needs no claim, only an opponent who is here."""
        if table.live_match and table.is_serious:
            for seat in (0, 1):
                if table.occupant(1 - seat).overdue and table.occupant(seat).absence is None:
                    self._rooms.end(table, Ending(seat, "abandoned"))
                    return True
        return False

    def _give_up(self, table: Table, player: Player, ending: Ending) -> None:
        if table.live_match:
            self._rooms.end(table, ending)
        if table.live_match:  # The verdict is yet to come.
            table.occupant(table.seat_held_by(player.id)).is_leaving = True
        else:
            self._seating.vacate(table, player)

    def _is_patient(self, table: Table) -> bool:
        """Whether a seat there keeps nobody waiting, and has no `absence` of its own."""
        terms = table.terms
        awaits_a_friend = terms.private and not terms.bot and table.match is None
        is_untimed_house = terms.bot and table.live_match and terms.options["clock"] == "off"
        has_default = terms.absence == self._limits.absence_seconds
        return has_default and bool(awaits_a_friend or is_untimed_house)

    def _sleep_if_unneeded(self, table: Table) -> None:
        assert table.match is not None
        slow, occupants = self._tables.slow, (table.occupant(0), table.occupant(1))
        is_attended = any(each.player != HOUSE and not each.absence for each in occupants)
        if is_attended or table.watchers or table.match.id not in slow.settled:
            return
        _, left_ms = slow.turn_in(record := slow[table.match.id])
        if (left_ms or 0) < 2000 * _DROWSY_SECONDS or any(each.is_leaving for each in occupants):
            return
        slow.set_asleep(record, True)
        self._tables.remove(table)
        self._rooms.close(table)
        for occupant in occupants:
            if occupant.absence:
                occupant.absence.cancel()
                (player := self._players[occupant.player]).tables.remove(table.id)
                self._players.lapse_if_idle(player)

    def _wait(self, table: Table, player: Player, seconds: float) -> None:
        timer = self._runtime.after_play_time(seconds, partial(self._time_is_up, table, player))
        table.occupant(table.seat_held_by(player.id)).absence = timer

    def _time_is_up(self, table: Table, player: Player) -> None:
        seat = table.seat_held_by(player.id)
        occupant = table.occupant(seat)
        occupant.absence, occupant.excused = None, False
        if table.is_slow:
            self._wait(table, player, _DROWSY_SECONDS)
            self._sleep_if_unneeded(table)
        elif table.live_match:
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
            self._rooms.end(table, _NOBODY_CAME)
        elif not occupant.overdue:
            occupant.overdue = True
            if not self.end_match_if_abandoned(table):
                self._rooms.attend(table, player.id)

    def _time_to_hear_result(self, table: Table) -> float:
        """A seat outlasts its match by the absence limit, so that its player can come back."""
        match = table.match
        return match.ended_at + table.terms.absence - self._runtime.play_time() if match else 0
