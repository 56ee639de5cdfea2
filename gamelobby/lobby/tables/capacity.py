"""Whether there is a place for another table, seat or match. Each check raises Refused."""

from gamelobby.common.refusals import Refused
from gamelobby.match.terms import Terms

from ..identity.players import Player
from ..limits import Limits
from .tables import Tables


class Capacity:
    def __init__(self, limits: Limits, tables: Tables) -> None:
        self._limits, self._tables = limits, tables
        self.doors_closed = False

    @property
    def is_out_of_tables(self) -> bool:
        return len(self._tables) >= self._limits.max_tables

    def check_doors(self) -> None:
        if self.doors_closed:
            raise Refused(
                "closed", "The server is closing for maintenance.", advice="Try again later."
            )

    def check_player_tables(self, player: Player) -> None:
        """Requests count as tables, so that being paired later never breaks the limit."""
        promised = len(player.queued) + len(player.challenged)
        limit = self._limits.max_player_tables
        if len(player.tables) + promised - len(self._tables.finished_quick_of(player)) >= limit:
            raise Refused(
                "too_many_tables",
                f"You are at the limit of {limit} tables for one player.",
                "stand",
                "unwatch",
                "unplay",
                typed="Try: stand, unwatch or unplay",
            )

    def check_server_tables(self, *players: Player) -> None:
        """The finished tables that these players would leave do not count."""
        if not self.is_out_of_tables:
            return
        limit, ids = self._limits.max_tables, {player.id for player in players}
        left = {table for player in players for table in self._tables.finished_quick_of(player)}
        if len(self._tables) - sum(ids.issuperset(table.people) for table in left) >= limit:
            raise Refused(
                "too_many_tables",
                f"The server is at its limit of {limit} tables.",
                "tables",
                advice="Wait, or take a free seat.",
            )

    def check_house_bots(self, terms: Terms) -> None:
        limit = self._limits.max_bot_matches
        if terms.bot and len(self._tables.bot_matches) >= limit:
            raise Refused(
                "server_full",
                f"The house bots are at their limit of {limit} matches.",
                f"play {terms.game}",
                advice="Wait, or play a person.",
            )


def check_may_be_rated(player: Player, terms: Terms) -> None:
    if terms.rated and player.account is None:
        raise Refused("not_allowed", "Rated matches need an account.", f"register {player.name}")
