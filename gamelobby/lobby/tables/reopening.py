"""Bringing a table back from the store: after a restart, or when its slow match wakes.

A slow match is awake while one of its players is connected, while it is watched, and for a minute
after anything else has needed it. Otherwise its table and its room are only in the store.
"""

from collections.abc import Callable, Iterable

from attrs import frozen

from gamelobby.match.records import StoredMatch
from gamelobby.match.terms import Menu, Terms
from gamelobby.replies import Ending

from ..identity.players import Roster
from ..journal import HOUSE, TableRecord
from ..outbox import NotYet, Query
from ..runtime import Runtime
from ..waiting import SlowRecord
from .absences import Absences
from .rooms import Rooms
from .table import Occupant, Table, TableMatch
from .tables import Tables

_Found = list[tuple[TableRecord, StoredMatch]]


@frozen
class Reopening:
    _runtime: Runtime
    _menu: Menu
    _players: Roster
    _tables: Tables
    _absences: Absences
    _rooms: Rooms

    def reopen(self, record: TableRecord, stored: StoredMatch | None) -> None:
        """Its players are all away, until they are told otherwise."""
        tables = self._tables
        table = Table(
            record.id,
            Terms(record.game, record.options, record.seed if "seed" in record.options else None),
            record.quick,
            invited=set(record.invited),
            seed=record.seed,
            tournament=record.tournament,
            key=record.key,
        )
        for seat, seated in enumerate(record.seats):
            if seated is not None:
                table.set_seat(seat, Occupant(seated, ready=seated == HOUSE))
        tables.add(table)
        if table.seed is None:
            tables.seal(table)
            if table.seed:
                tables.changed(table)
        if stored:
            tables.set_match(table, TableMatch.of(stored.record, self._menu))
        for player in map(self._players.summon, table.people):
            # A slow match that wakes must not become anyone's default table.
            player.tables.insert(0 if table.is_slow else len(player.tables), table.id)
            self._absences.hold_seat(table, player, excused=True)
        if stored:
            self._rooms.restore(table, stored)

    def need_awake(self, matches: Iterable[SlowRecord | None]) -> None:
        """For a command that needs the tables of these slow matches. Raises NotYet."""
        if asleep := [record for record in matches if record and record.asleep]:
            raise NotYet(self._waking(asleep, lambda: None))

    def with_table(self, match: int, action: Callable[[Table], object]) -> None:
        """Act on a live match's table, now or once it is awake. The match may end first."""

        def act() -> None:
            if (table := self._tables.of_match.get(match)) and table.live_match:
                action(table)

        if (record := self._tables.slow.get(match)) and record.asleep:
            self._runtime.environment.in_background(self._waking([record], act))
        else:
            act()

    def on_due(self, record: SlowRecord, is_overdue: bool) -> None:
        """Once it is awake, its room finds that the time is up, unless its rules have gone."""
        ending = Ending(None, "aborted", "its rules cannot be loaded")
        self.with_table(record.id, lambda t: self._rooms.end(t, ending) if is_overdue else None)

    def on_holiday_change(self, player: int) -> None:
        is_on_holiday = bool(self._tables.slow.clock.holiday_left_ms(player))
        for record in self._tables.slow.of(player):
            if table := self._tables.get(record.table_id):
                table.occupant(table.seat_held_by(player)).is_on_holiday = is_on_holiday
                self._rooms.attend(table, player)

    def _waking(self, matches: list[SlowRecord], then: Callable[[], None]) -> Query[_Found]:
        def wake(found: _Found) -> None:
            slow = self._tables.slow
            for table, stored in found:
                if (record := slow.of_table.get(table.id)) and record.asleep:
                    slow.set_asleep(record, False)
                    self.reopen(table, stored)
            if missing := {each.table_id for each in matches} - {table.id for table, _ in found}:
                raise LookupError(f"Table {min(missing)} is not in the database.")
            then()

        return Query(lambda archive: archive.tables([each.table_id for each in matches]), wake)
