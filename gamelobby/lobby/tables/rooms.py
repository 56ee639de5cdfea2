"""The one port through which the lobby reaches the rooms in which its matches are played.

On a lone server the referee is in the same process (lobby/local_rooms.py). In a cluster it may
be on any node (cluster/remote_rooms.py). Either way, the lobby knows only a match's record, and
learns of its end from a verdict, which may come during a call or long after it.
"""

from collections.abc import Callable, Sequence
from typing import Protocol

from gamelobby.common.refusals import Refused
from gamelobby.common.steps import Steps
from gamelobby.match.records import PlyRecord, StoredMatch
from gamelobby.match.room import Room
from gamelobby.replies import Ending, Ok

from ..identity.sessions import Session, Sessions
from ..outbox import Later
from ..referee.hosted_room import Tickets, Viewer
from .table import Table

OnVerdict = Callable[[int, Ending, int], object]
"""Takes a match's id, how it ended, and when, in milliseconds since the epoch."""


class Rooms(Protocol):
    def open(self, table: Table, tickets: Tickets, opening: list[PlyRecord]) -> None:
        """The table has a new match, which its players take up after those plies."""

    def restore(self, table: Table, stored: StoredMatch) -> None:
        """The table and its latest match were read from the store."""

    def work_before_joining(self, table: Table, player: int) -> Steps[None] | None:
        """Any long work that must be done here before the player can catch up with the match."""

    def attend(self, table: Table, player: int, newcomers: Sequence[int] = ()) -> None:
        """A player's connections at a live match have changed. Those that are new catch up."""

    def run(
        self, table: Table, session: Session, line: str, otherwise: Refused | None
    ) -> Ok | Later | None:
        """Carry out a command that is for the table's match. None if the reply comes later.

        `otherwise` is the answer if the match turns out to have no use for the command.
        """

    def take_plain_move(self, table: int, session: int, line: str) -> bool:
        """Play and answer the line if it is a plain, legal move. Otherwise nothing is done."""

    def end(self, table: Table, ending: Ending) -> None:
        """End the table's match so, unless it has just ended otherwise."""

    def dismiss_audience(self, table: Table) -> None:
        """The result has been told, so nobody attends the match any more."""

    def close(self, table: Table) -> None: ...

    def at_hand(self, table: Table) -> Room | None:
        """The room, if it can be read here. Otherwise its log is to be read from the store."""


def viewer_of(session: Session) -> Viewer:
    assert session.player is not None
    return Viewer(session.id, session.player, session.text, session.views)


def viewers_for(player: int, table: Table, sessions: Sessions) -> list[Viewer]:
    """The player's connections, if the player sits at the table or watches it."""
    is_there = player in table.watchers or table.seat_of(player) is not None
    return list(map(viewer_of, sessions.of(player))) if is_there else []


def viewers_at(table: Table, sessions: Sessions) -> list[Viewer]:
    return [viewer_of(session) for player in table.audience for session in sessions.of(player)]
