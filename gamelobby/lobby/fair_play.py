"""Keeping a house bot's advice out of live matches.

Any position can be reached in a variation of any finished match. So the bot tells nothing to
someone who is playing its game, and tells nobody of a position at which a public match stands.
Private matches are not compared, since a refusal would show an outsider where one stands.
"""

from collections.abc import Callable, Sequence

from gamelobby.common.refusals import Refused
from gamelobby.common.steps import Steps
from gamelobby.match.records import MatchRecord, PlyRecord, StoredMatch
from gamelobby.rules.hosting import standing

from .commands.call_kinds import RoomsCall
from .commands.calls import Answer
from .journal import Archive
from .outbox import Query, Work

_READ_AT_A_TIME = 50
"""Commits wait while the store reads."""


def unless_it_helps_a_live_match(
    call: RoomsCall, game: str, position: int, then: Callable[[], Answer]
) -> Answer:
    """`position` is a digest. The result raises Refused, or goes on with `then`."""

    def check(record: MatchRecord, log: Sequence[PlyRecord]) -> None:
        if call.viewer in record.players:
            cause = f"You are playing a match of {game}, so the house bot gives you no advice."
        elif not record.is_private and _latest_digest(log) == position:
            cause = "A live match stands at this position, so the house bot gives no advice on it."
        else:
            return
        raise Refused("in_match", cause, advice="Ask again later.")

    def check_those_in_memory() -> Steps[list[int]]:
        """The result is the matches that only the store can tell of."""
        elsewhere = [record.id for record in call.tables.slow.values() if record.asleep]
        for table in list(call.tables.values()):
            if table.terms.game != game or not table.live_match:
                continue
            if table.id in call.tables and (room := call.rooms.at_hand(table)):
                check(room.match.record, room.match.log)
            else:
                elsewhere.append(table.live_match.record.id)
            yield
        return elsewhere

    def check_stored(matches: list[int]) -> Answer:
        def read(archive: Archive) -> list[StoredMatch | None]:
            records = archive.records(matches[:_READ_AT_A_TIME])
            return [archive.match(r.id) for r in records if r.game == game and r.result is None]

        def go_on(found: list[StoredMatch | None]) -> Answer:
            for stored in filter(None, found):
                check(stored.record, stored.plies)
            return check_stored(matches[_READ_AT_A_TIME:])

        return Query(read, go_on) if matches else then()

    return Work(check_those_in_memory(), check_stored)


def _latest_digest(log: Sequence[PlyRecord]) -> int | None:
    """That of the position to which a log leads. None before the first move."""
    moves = standing(log) if log and log[-1].undoes else log
    return next((ply.shown for ply in reversed(moves) if not ply.held), None)
