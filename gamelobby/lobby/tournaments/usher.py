"""The tables of a tournament's matches: finding a place for one, seating it, and aborting it."""

from collections.abc import Iterator

from attrs import Factory, evolve, frozen

from gamelobby.common.refusals import Refused
from gamelobby.contest.fixtures import Fixture
from gamelobby.events import TableInfo
from gamelobby.match.terms import Menu
from gamelobby.replies import Ending

from ..identity.players import Roster
from ..runtime import Runtime
from ..tables.capacity import Capacity
from ..tables.pairing import Pairing
from ..tables.reopening import Reopening
from ..tables.rooms import Rooms
from ..tables.seating import Seating
from ..tables.tables import Tables
from .openings import Openings
from .tournament import Tournament


@frozen
class Usher:
    _menu: Menu
    _players: Roster
    _tables: Tables
    _capacity: Capacity
    _seating: Seating
    _pairing: Pairing
    _rooms: Rooms
    _reopening: Reopening
    _runtime: Runtime
    _openings: dict[int, Openings] = Factory(dict)
    """By tournament."""

    @property
    def doors_closed(self) -> bool:
        return self._capacity.doors_closed

    def has_the_game_of(self, tournament: Tournament) -> bool:
        return tournament.terms.game in self._menu.games

    def table_of(self, tournament: Tournament, match: int) -> TableInfo:
        if table := self._tables.of_match.get(match):
            return self._tables.describe(table)
        asleep, terms = self._tables.slow[match], tournament.terms
        first, second = (tournament.entrants[player].name for player in asleep.players)
        seats = (first, second), (False, False)
        return TableInfo(
            asleep.table_id, terms.game, terms.options, *seats, match, 0, None, tournament.id
        )

    def find_place_for(self, tournament: Tournament, *players: int) -> bool:
        """Whether a table can be opened for them now."""
        if tournament.is_slow:
            return not self.doors_closed
        try:
            self._capacity.check_doors()
            if self._capacity.is_out_of_tables:
                self._clear_a_finished_table()
            self._capacity.check_server_tables(None, *(self._players[player] for player in players))
        except Refused:
            return False
        return True

    def work_before_seating(self, tournament: Tournament) -> Iterator[None] | None:
        if tournament.id not in self._openings:
            game, report = self._menu.games[tournament.terms.game], self._runtime.environment.report
            self._openings[tournament.id] = Openings(tournament, game, report)
        return self._openings[tournament.id].work_to_do()

    def forget(self, tournament: Tournament) -> None:
        self._openings.pop(tournament.id, None)

    def begin(self, tournament: Tournament, fixture: Fixture) -> None:
        opening, terms = self._openings[tournament.id].of(fixture), tournament.terms
        if opening.options:
            terms = evolve(terms, options={**terms.options, **opening.options})
        table = self._seating.open_table(terms, quick=True)
        table.tournament, table.seed = tournament.id, opening.dice or table.seed
        for number, player in enumerate(fixture.seats):
            assert player is not None
            self._seating.seat(table, self._players.summon(player), number, asked=False)
        # The fixture comes first, since rules that fail end a match at once.
        tournament.started(fixture, match := next(self._tables.match_ids))
        self._pairing.begin(table, match_id=match, opening=opening.plies)

    def abort(self, match: int, cause: str) -> None:
        ending = Ending(None, "aborted", cause)
        self._reopening.with_table(match, lambda table: self._rooms.end(table, ending))

    def _clear_a_finished_table(self) -> None:
        """Such a table waits for its players' next seating, which a full server prevents."""
        finished = (each for each in self._tables.values() if not each.live_match)
        if table := next((each for each in finished if each.tournament), None):
            for player in table.people:
                self._seating.evict(table, player)
