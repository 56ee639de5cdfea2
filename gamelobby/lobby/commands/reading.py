"""Reading the position at a table from the lobby, wherever its room is."""

from collections.abc import Callable, Sequence
from typing import Any

from gamelobby.common.steps import Steps
from gamelobby.match.match import Match
from gamelobby.match.records import StoredMatch
from gamelobby.match.room import Regulations, Room

from ..outbox import Query, Work
from ..tables.table import Table
from .call_kinds import RoomsCall
from .calls import Answer


def with_rooms(
    call: RoomsCall, tables: Sequence[Table], then: Callable[[dict[Table, Room]], Any]
) -> Answer:
    """Go on with the replayed room of each table that has had a match. They are only to be read.

    A room that is not at hand is copied from the store.
    """
    matches = {table: table.match.id for table in tables if table.match}
    rooms = {table: room for table in matches if (room := call.rooms.at_hand(table))}
    missing = [table for table in matches if table not in rooms]

    def replay_each() -> Steps[dict[Table, Room]]:
        for room in rooms.values():
            yield from room.match.replay()
        return rooms

    def with_logs(found: list[StoredMatch | None]) -> Answer:
        for table, stored in zip(missing, found, strict=True):
            if stored:
                rules = call.menu.rules_of(stored.record.game, stored.record.version)
                match = Match(stored.record, rules, stored.plies)
                rooms[table] = Room(match, Regulations(), call.runtime.environment)
        return Work(replay_each(), then)

    if not missing:
        return Work(replay_each(), then)
    return Query(lambda archive: [archive.match(matches[table]) for table in missing], with_logs)
