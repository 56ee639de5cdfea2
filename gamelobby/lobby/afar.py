"""In a cluster, one hall holds the lobby, and the halls of the tables' owners referee its matches.

The first then knows of a match only its record. It still stores the result, since that goes into
one commit with the ratings and the tournament.
"""

from typing import Protocol

from gamelobby.replies import Ending

from .identity.players import Session
from .tables.table import Table

Tickets = tuple[int | None, int | None]
"""What each seat waited with in the queue, if it did."""


class Elsewhere(Exception):
    """A command needs a match's position. It has changed nothing, and is for the table's owner."""

    def __init__(self, table: Table) -> None:
        self.table = table


class Afar(Protocol):
    """What the lobby tells a table's owner."""

    def begin(self, table: Table, tickets: Tickets) -> None: ...

    def attend(self, table: Table, player: int, *, catch_up: bool = False) -> None:
        """Someone came to a live match, went from it, or is no longer excused."""

    def propose(self, table: Table, ending: Ending) -> None:
        """The match is to end so, unless its owner knows that it has ended already."""

    def close(self, table: Table) -> None: ...

    def redirect(self, session: Session, table: Table) -> None: ...
