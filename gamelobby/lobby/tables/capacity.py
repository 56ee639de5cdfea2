"""Whether there is a place for another table, seat or match. Each check raises Refused."""

from gamelobby.common.refusals import Refused
from gamelobby.match.terms import Terms

from ..identity.players import Player
from ..limits import Limits
from .proposals import Proposals, terms_of
from .tables import Tables


class Capacity:
    def __init__(self, limits: Limits, tables: Tables, proposals: Proposals) -> None:
        self._limits, self._tables, self._proposals = limits, tables, proposals
        self.doors_closed = False

    @property
    def is_out_of_tables(self) -> bool:
        return len(self._tables) - len(self._tables.awake_slow) >= self._limits.max_tables

    def check_doors(self) -> None:
        if self.doors_closed:
            raise Refused(
                "closed", "The server is closing for maintenance.", advice="Try again later."
            )

    def check_player_tables(self, player: Player, terms: Terms | None = None) -> None:
        """Whether the player can have one more table or, on slow terms, one more slow match.

        Requests count too, so that being paired later never breaks a limit.
        """
        proposed = [terms_of(each).is_slow for each in self._proposals.made_by(player.id)]
        slow = len(self._tables.slow.of(player.id))
        if terms and terms.is_slow:
            if slow + sum(proposed) >= (limit := self._limits.max_slow_matches):
                cause = f"You are at the limit of {limit} slow matches, with your offers of more."
                raise Refused("too_many_tables", cause, "matches", "unplay")
            return
        promised, limit = len(player.queued) + proposed.count(False), self._limits.max_player_tables
        awake = sum(each.table_id in player.tables for each in self._tables.slow.of(player.id))
        if (
            len(player.tables) - awake + promised - len(self._tables.finished_quick_of(player))
            >= limit
        ):
            raise Refused(
                "too_many_tables",
                f"You are at the limit of {limit} tables for one player.",
                "stand",
                "unwatch",
                "unplay",
                typed="Try: stand, unwatch or unplay",
            )

    def check_challenges(self, challenger: Player, target: int, target_name: str) -> None:
        limit = self._limits.max_challenges
        if sum(each.target is not None for each in self._proposals.made_by(challenger.id)) >= limit:
            raise Refused("not_allowed", f"You are at the limit of {limit} challenges.", "unplay")
        if len(self._proposals.challenges_to(target)) >= limit:
            cause = f"{target_name} is at the limit of {limit} challenges that wait for one player."
            raise Refused("not_allowed", cause)

    def check_server_tables(self, terms: Terms | None, *players: Player) -> None:
        """The finished tables that these players would leave do not count."""
        if not self.is_out_of_tables or (terms and terms.is_slow):
            return
        limit, ids = self._limits.max_tables, {player.id for player in players}
        left = {table for player in players for table in self._tables.finished_quick_of(player)}
        if (
            len(self._tables)
            - len(self._tables.awake_slow)
            - sum(ids.issuperset(table.people) for table in left)
            >= limit
        ):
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
