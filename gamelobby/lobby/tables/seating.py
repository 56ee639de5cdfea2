"""Opening and closing tables, and taking and leaving places at them."""

from gamelobby import events
from gamelobby.match.terms import Terms

from ..identity.players import Player, Roster
from ..identity.sessions import Sessions
from ..journal import HOUSE
from .rooms import Rooms
from .table import Occupant, Table
from .tables import Tables


class Seating:
    def __init__(self, players: Roster, sessions: Sessions, tables: Tables, rooms: Rooms) -> None:
        self._players, self._sessions, self._tables, self._rooms = players, sessions, tables, rooms

    def open_table(self, terms: Terms, *, quick: bool) -> Table:
        table = Table(next(self._tables.ids), terms, quick, is_news=True)
        self._tables.add(table)
        self._tables.seal(table)
        if terms.bot:
            table.set_seat(1, Occupant(HOUSE, ready=True))
        return table

    def seat(self, table: Table, player: Player, number: int, *, asked: bool = True) -> None:
        for finished in self._tables.finished_quick_of(player):
            # After a crash, only the seat could bring its player a result that had yet to go out.
            if asked or not self._tables.is_result_untold(finished):
                self.vacate(finished, player)
        table.watchers.pop(player.id, None)
        table.set_seat(number, Occupant(player.id))
        if table.terms.private:
            table.invited.add(player.id)
        self.join(table, player, asked=asked)
        self._tables.changed(table)

    def join(self, table: Table, player: Player, *, asked: bool) -> None:
        """Make this the player's default table, unless that would leave a live match unasked."""
        for session in self._sessions.of(player.id):
            session.playing_at = None
        current = self._tables.playing_of(player)
        playing = current.live_match if current and player.id in current.people else None
        player.pinned_match = playing.id if playing and not asked else None
        if table.id in player.tables:
            player.tables.remove(table.id)
        player.tables.append(table.id)
        if len(player.tables) > 1:
            self._players.save(player)

    def announce(self, table: Table, number: int, status: str) -> None:
        event = events.Seating(table.id, number, self._tables.name_at(table, number), status)
        self._sessions.tell_all(table.audience, event, but=table.occupant(number).player)

    def unready(self, table: Table, number: int) -> None:
        if table.occupant(number).ready:
            table.occupant(number).ready = False
            self._tables.changed(table, stored=False)
            self.announce(table, number, "unready")

    def vacate(self, table: Table, player: Player) -> None:
        """Free a player's seat at a table that has no live match."""
        number = table.seat_of(player.id)
        assert number is not None
        self.announce(table, number, "stood")
        if timer := table.occupant(number).absence:
            timer.cancel()
        table.set_seat(number, None)
        player.tables.remove(table.id)
        self._tables.changed(table)
        if not table.people:
            self._close(table)

    def evict(self, table: Table, player_id: int) -> None:
        """As `vacate`, for someone who may not be here, and whose last place this may be."""
        player = self._players[player_id]
        self.vacate(table, player)
        self._players.lapse_if_idle(player)

    def stop_watching(self, table: Table, player: Player) -> None:
        del table.watchers[player.id]
        player.tables.remove(table.id)
        self._tables.changed(table, stored=False)
        self._rooms.attend(table, player.id)

    def _close(self, table: Table) -> None:
        self._tables.remove(table)
        self._rooms.close(table)
        for watcher in table.watchers:
            self._players[watcher].tables.remove(table.id)
