"""Beginning a table's match, and bringing someone to one that is under way."""

from collections.abc import Sequence

from gamelobby.match.records import MatchRecord
from gamelobby.match.terms import Menu
from gamelobby.openings.opening import Ply, log_of

from ..identity.players import Player, Roster
from ..identity.sessions import Session, Sessions
from ..outbox import NotYet
from ..referee.hosted_room import Tickets
from ..runtime import Runtime
from .absences import Absences
from .results import unconfirmed_result
from .rooms import Rooms
from .table import Table, TableMatch
from .tables import Tables


class Matches:
    def __init__(
        self,
        runtime: Runtime,
        menu: Menu,
        players: Roster,
        sessions: Sessions,
        tables: Tables,
        rooms: Rooms,
        absences: Absences,
    ) -> None:
        self._absences = absences
        self._runtime, self._menu, self._players = runtime, menu, players
        self._sessions, self._tables, self._rooms = sessions, tables, rooms

    def begin(
        self, table: Table, tickets: Tickets, match_id: int | None, opening: Sequence[Ply]
    ) -> None:
        """Start a match between the two seats. Its opening is stored in the same commit."""
        tables, game = self._tables, self._menu.games[table.terms.game]
        first, second = table.occupant(0), table.occupant(1)
        record = MatchRecord(
            match_id or next(tables.match_ids),
            table.id,
            game.name,
            game.version,
            table.terms.options,
            table.seed or tables.fresh_seed(),
            (first.player, second.player),
            (tables.name_at(table, 0), tables.name_at(table, 1)),
            self._runtime.now_ms(),
            salts=(first.salt, second.salt),
        )
        tables.seal(table)
        tables.set_match(table, TableMatch(record, game.has_dice))
        plies = log_of(opening, record, game)
        for each in (record, *plies):
            self._runtime.store(each)
        tables.changed(table)
        for seated in table.people:
            self._direct_moves(table, player := self._players[seated])
            if seated not in self._sessions.present:  # Only a slow match begins without them.
                self._absences.hold_seat(table, player, excused=False)
        self._rooms.open(table, tickets, plies)

    def check_ready_for(self, player: Player, tables: list[Table]) -> None:
        """Raises NotYet if long work must come before the player can be brought to these tables."""
        live = (table for table in tables if table.live_match)
        works = [self._rooms.work_before_joining(table, player.id) for table in live]
        if any(works):
            raise NotYet(step for work in works if work for step in work)

    def catch_up(self, table: Table, player: Player, newcomers: Sequence[Session]) -> None:
        """Tell those of a player's connections that are new at a table where its match stands."""
        if table.live_match:
            if player.id not in table.watchers:
                self._direct_moves(table, player)
            self._rooms.attend(table, player.id, [session.id for session in newcomers])
        elif over := unconfirmed_result(table, player.id):
            for session in newcomers:
                self._runtime.send(session.id, over)

    def refresh(self, player: Player) -> None:
        """One of the player's connections has gone, or wants to be shown something else."""
        for table in player.tables:
            self._rooms.attend(self._tables[table], player.id)

    def _direct_moves(self, table: Table, player: Player) -> None:
        if player.tables[-1] == table.id and player.pinned_match is None:
            for session in self._sessions.of(player.id):
                if not (session.prompt or session.asked_to_quit):
                    session.playing_at = table.id
