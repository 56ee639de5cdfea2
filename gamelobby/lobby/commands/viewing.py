"""Looking at a match: its position, its log and its record."""

from collections.abc import Callable

from msgspec.json import decode

from gamelobby.common.refusals import Refused
from gamelobby.common.steps import Steps
from gamelobby.events import TableInfo
from gamelobby.match import exports
from gamelobby.match.faults import RULE_FAULTS, RulesChanged, RulesStuck, cause_of
from gamelobby.match.match import Match
from gamelobby.match.room import Room
from gamelobby.replies import Exported, Log, Looked
from gamelobby.rules.hosting import text_board

from ..course_records import NO_TABLE
from ..outbox import Environment, Work
from .call_kinds import ViewingCall
from .calls import Answer, Call, ForMatch, MatchCall
from .playing import with_stored_match
from .registry import command


def _find_match_to_look_at(call: Call) -> Looked | ForMatch:
    table = call.table() or call.joined_table()
    return (
        ForMatch(table)
        if table.shows_its_match_to(call.viewer)
        else Looked(call.tables.describe(table), None)
    )


@command("look", "Playing", aliases=["board"], match=_find_match_to_look_at, repeatable=True)
def look(call: MatchCall) -> Looked:
    """Show the position at your table. #12 look shows the one at table 12."""
    match = call.match

    def show() -> Looked:
        shown = looked(call.describe_table(), call.room, call.viewer.player)
        offers = call.room.offer_from(0), call.room.offer_from(1)
        shown.running, shown.offers = call.room.running_clocks, offers if any(offers) else ()
        if not call.viewer.text:
            add_drawing(shown, match, call.referee.runtime.environment)
        return shown

    shown = show()
    if match.failure is None:
        return shown
    call.carry_out(call.room.abort_if_broken())
    if isinstance(match.failure, RulesChanged):
        raise cannot_be_shown(match.id, match.failure)
    return show()


def cannot_be_shown(match_id: int, fault: BaseException) -> Refused:
    cause = f"Match {match_id} cannot be shown, since {cause_of(fault)}."
    return Refused("game_failed", cause, f"moves {match_id}")


def looked(table: TableInfo, room: Room, player: int) -> Looked:
    match = room.match
    seat = match.record.seat_of(player)
    view = match.view(seat)
    is_due = seat is not None and match.due_ply(seat) is not None
    return Looked(
        table,
        view,
        match.id,
        match.record.names,
        seat,
        len(match.log),
        match.to_move,
        match.legal(seat) if seat is not None and is_due else (),
        match.record.result,
        room.times.clock_ms() if room.times else None,
        version=match.record.version,
        wide=is_due and seat in match.at.wide,
        can_undo=seat is not None and match.can_undo(seat),
    )


def add_drawing(shown: Looked, match: Match, environment: Environment) -> None:
    """Add the text board and any picture for a program. A person's front draws the view itself."""
    if (game := match.game) is None or (view := decode(shown.view)) is None:
        return
    try:
        hint = game.hint(view, shown.seat) if shown.seat is not None and shown.legal else ""
        board = text_board(game, view, shown.seat)
        sides = tuple(str(game.side(view, seat)) for seat in (0, 1))
        shown.board, shown.hint, shown.sides = str(board), str(hint), sides
        shown.picture = match.picture(shown.seat)
    except RULE_FAULTS as error:
        environment.report(f"{game.name} could not draw a view", error)
        if isinstance(error, RulesStuck):
            match.fail(error)


@command("moves [MATCH] [from=N]", "Playing", repeatable=True)
def moves(call: ViewingCall, match_id: int | None, first: int | None) -> Answer:
    """List the moves of a match, live or finished, from ply N on. Without MATCH, it is the
    latest at your table.
    """

    def show(match: Match, seat: int | None) -> Steps[Log]:
        yield from match.histories.prepare(seat)
        record, log = match.record, match.history(seat)[first or 0 :]
        shared = record.id, record.game, record.options, record.names
        return Log(*shared, log, record.result, record.table_id)

    return with_match(call, match_id, "moves", lambda match, seat: Work(show(match, seat)))


@command("export [MATCH]", "Playing")
def export(call: ViewingCall, match_id: int | None) -> Answer:
    """Get the whole record of a finished match, as JSON that `gamelobby verify` can check. In a
    game with secrets, only its two players can, and the organisers of a hosted tournament.
    """

    def give(match: Match, seat: int | None) -> Answer:
        record = match.record
        if match.live:
            raise Refused("in_match", f"Match {match.id} is still live.", f"moves {match.id}")
        game = call.menu.rules_of(record.game, record.version)
        is_organisers = record.table_id == NO_TABLE and call.may_organise
        if (game is None or game.has_secrets) and seat is None and not is_organisers:
            raise Refused(
                "not_allowed",
                "A record holds secrets, so only its players get it.",
                f"moves {match.id}",
            )
        return Work(exports.exporting(match), Exported)

    return with_match(call, match_id, "export", give)


def with_match(
    call: ViewingCall, match_id: int | None, verb: str, then: Callable[[Match, int | None], Answer]
) -> Answer:
    """Go on with a match that the sender may know of, and their seat in it. By default it is the
    latest at their table.
    """
    if match_id is None:
        table = call.table()
        if table is None or table.match is None:
            raise Refused("no_match", "There is no match at your table.", f"{verb} MATCH")
        match_id = table.match.id

    def found(match: Match | None) -> Answer:
        if match is None or not _may_see(call, match):
            raise Refused("no_match", f"There is no match {match_id}.", "tables")
        return _with_seat(call, match, then)

    table = call.tables.of_match.get(match_id)
    if room := table and call.rooms.at_hand(table):
        return found(room.match)
    return with_stored_match(call, match_id, found)


def _with_seat(
    call: ViewingCall, match: Match, then: Callable[[Match, int | None], Answer]
) -> Answer:
    """A hosted game's record names one member of a team, and the others share that seat."""
    record, viewer = match.record, call.viewer
    if record.table_id != NO_TABLE or viewer in record.players:
        return then(match, record.seat_of(viewer))
    courses = [c for c in call.courses.values() if c.entrant_of(viewer) in record.players]

    def look() -> Answer:
        if unread := next((course for course in courses if not course.is_loaded), None):
            return unread.once_loaded(look)
        own = next((course for course in courses if record.id in course.scores.games), None)
        return then(match, record.seat_of(own.entrant_of(viewer)) if own else None)

    return look()


def _may_see(call: Call, match: Match) -> bool:
    record, viewer = match.record, call.viewer
    if not record.options["private"] or viewer in record.players:
        return True
    table = call.tables.of_match.get(record.id)
    return table is not None and table.shows_its_match_to(viewer)
