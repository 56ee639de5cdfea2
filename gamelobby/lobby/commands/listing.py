"""`matches`: a player's matches, with those in which it is their move first."""

from functools import partial

from gamelobby.common.refusals import Refused
from gamelobby.common.text import quoted
from gamelobby.match.records import MatchRecord
from gamelobby.match.room import Room
from gamelobby.replies import MatchInfo, MatchList

from ..identity.players import Player
from ..journal import AccountRecord, Archive, MatchFilter
from ..outbox import Query
from ..tables.table import Table
from .call_kinds import RoomsCall
from .calls import Answer, Call
from .paging import PAGE, page_of
from .reading import with_rooms
from .registry import command


@command("matches [NAME] [GAME] [page=N]", "Playing", repeatable=True)
def matches(call: RoomsCall, name: str | None, game: str | None, page: int | None) -> Answer:
    """List your matches, or someone else's, in all games or in one. Those in which it is their
    move come first, then the other live ones, and then the finished ones, the latest first.
    """
    if name and game is None and name.casefold() in call.menu.games and not _known(call, name):
        name, game = None, name
    whose = call.player if name is None else _known(call, name)
    if whose is None:
        raise Refused("no_such_player", f"There is no player {quoted(name or '')}.", "who")
    # A game that is no longer installed still has its matches.
    wanted = MatchFilter(whose.id, call.viewer, game.casefold() if game else None)
    page_of((), page, "matches")
    player = call.players.get(whose.id)
    seated = call.tables.seated_at(player) if player else []
    fast = [table for table in seated if table.live_match and not table.is_slow]
    return with_rooms(call, fast, partial(_list, call, wanted, page or 1))


def _known(call: Call, name: str) -> AccountRecord | Player | None:
    return call.accounts.named(name) or call.players.names.get(name)


def _list(call: Call, wanted: MatchFilter, page: int, rooms: dict[Table, Room]) -> Answer:
    slow, now_ms = call.tables.slow, call.runtime.now_ms()
    turns = {room.match.id: (room.match.to_move, None) for room in rooms.values()}
    slow_turns = {each.id: slow.turn_in(each) for each in slow.of(wanted.player)}

    def ask(archive: Archive) -> tuple[list[MatchRecord], int, list[MatchRecord]]:
        found = archive.records([*turns, *slow_turns])
        live = [record for record in found if record.result is None and wanted.admits(record)]
        skip = (page - 1) * PAGE - len(live)
        return live, *archive.finished_matches(wanted, max(0, skip), max(0, PAGE + min(0, skip)))

    def describe(record: MatchRecord) -> MatchInfo:
        turn = slow_turns.get(record.id) or turns.get(record.id)
        to_move, left_ms = turn if turn and record.result is None else ((), None)
        return MatchInfo(
            record.id,
            record.table_id,
            record.game,
            record.options,
            record.names,
            record.result,
            record.started_ms,
            record.ended_ms,
            to_move,
            None if left_ms is None else now_ms + left_ms,
        )

    def show(found: tuple[list[MatchRecord], int, list[MatchRecord]]) -> MatchList:
        live, count, finished = found
        seats = {record.id: record.seat_of(wanted.player) for record in live}
        first = sorted(
            map(describe, live),
            key=lambda info: (seats[info.match] not in info.to_move, info.due_ms or 0, -info.match),
        )
        listed = [*first[(page - 1) * PAGE : page * PAGE], *map(describe, finished)]
        return MatchList(listed, page, page_of(range(len(live) + count), page, "matches")[2])

    return Query(ask, show)
