"""All tournaments, and what the rest of the lobby tells them."""

from functools import partial

from gamelobby.common.refusals import Refused
from gamelobby.match.records import MatchRecord

from ..runtime import Runtime
from .tournament import Tournament


class Tournaments(dict[int, Tournament]):
    """By id."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self.open: dict[int, Tournament] = {}
        """The tournaments that are not over."""

    def find(self, number: int) -> Tournament:
        if tournament := self.get(number):
            return tournament
        raise Refused("no_such_tournament", f"There is no tournament {number}.", "tournaments")

    def of(self, player: int) -> list[Tournament]:
        return [each for each in self.open.values() if each.has(player)]

    def has_in_a_draw(self, player: int) -> bool:
        return any(each.is_under_way and not each.is_ladder for each in self.of(player))

    def wake_for(self, player: int) -> None:
        """The player has come, gone or become free."""
        for tournament in self.of(player):
            tournament.wake()

    def rivals_of(self, tournament: Tournament) -> list[Tournament]:
        """The tournaments whose matches keep a player from this one's, with itself."""
        fast = [each for each in self.open.values() if each.seats_at_once]
        return fast if tournament.seats_at_once else [tournament]

    def busy_players(self, tournament: Tournament) -> set[int | None]:
        fixtures = (each for rival in self.rivals_of(tournament) for each in rival.live.values())
        return {player for fixture in fixtures for player in fixture.seats}

    def take_result(self, tournament_id: int, match: MatchRecord) -> None:
        tournament, ending = self[tournament_id], match.result
        assert ending is not None
        if fixture := tournament.live.pop(match.id, None):  # Once stopped, it loads none.
            tournament.decide(fixture, ending.winner, ending.reason)
        for player in match.players:
            # After an abort they wait a second, or rules that always fail would spin a ladder.
            tournament.free_since[player] = self._runtime.play_time() + (ending.reason == "aborted")
        self._runtime.outbox.callbacks.append(partial(self._go_on, tournament, match.players))

    def _go_on(self, tournament: Tournament, players: tuple[int, int]) -> None:
        """The players have been told their result, so their next match can free its seats."""
        tournament.wake()
        for player in players:
            self.wake_for(player)
