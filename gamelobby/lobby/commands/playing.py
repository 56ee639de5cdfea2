"""Moving, and ending a match by oneself."""

from collections.abc import Callable

from gamelobby.common.refusals import Refused
from gamelobby.common.text import harmless, quoted, some_of
from gamelobby.match.faults import RULE_FAULTS
from gamelobby.match.match import Match
from gamelobby.match.records import StoredMatch
from gamelobby.replies import Ending, Ok
from gamelobby.rules import Refusal

from .. import referee
from ..hall import Hall
from ..outbox import Query
from ..tables.table import Table
from .registry import OK, Answer, Call, command


@command("move MOVE [ply=N] [match=ID]", "Playing")
def move(call: Call, text: str, ply: int | None, match_id: int | None) -> Answer:
    """Make a move. In text mode the move alone will do: 4, or h8. With ply= and match=, a move
    that is sent twice is played once.
    """
    if match_id is None and ply is None:
        return _play(call, *call.match(), text)
    table = call.playing_table() if match_id is None else call.hall.table_of_match.get(match_id)
    if match_id is not None and table is None:
        return with_stored_match(call, match_id, lambda match: _repeat(call, match, ply, text))
    match = table.match if table else None
    if table is None or match is None:
        return _play(call, *call.match(), text)
    call.need_position(table)
    seat = match.record.seat_of(call.player.id)
    if seat is not None and match.live and _is_open(match, seat, ply):
        return _play(call, table, match, seat, text)
    return _repeat(call, match, ply, text)


@command("resign [crash|illegal]", "Playing")
def resign(call: Call, cause: str | None) -> Ok:
    """Give up your match. A program can add how its bot failed, which is then the reason."""
    table, match, seat = call.match()
    if cause is None:
        referee.resign(call.hall, table, match, seat)
    else:
        failure = "crashed" if cause == "crash" else "chose an illegal move"
        ending = Ending(1 - seat, cause, f"the bot of {match.record.names[seat]} {failure}")
        referee.end(call.hall, table, match, ending)
    return OK


@command("claim", "Playing")
def claim(call: Call) -> Ok:
    """Take the win from an opponent who has stayed away past the table's absence limit."""
    table, match, seat = call.seat_in_match()
    if not table.occupant(1 - seat).overdue:
        raise Refused(
            "too_soon",
            f"{match.record.names[1 - seat]} is here, or has been away for under "
            f"{table.terms.absence} seconds. "
            "You will be told if you can claim.",
        )
    referee.end(call.hall, table, match, Ending(seat, "abandoned"))
    return OK


def with_stored_match(
    call: Call, match_id: int, then: Callable[[Match | None], Answer]
) -> Query[StoredMatch | None]:
    """Go on with a match that has left memory."""
    return Query(
        lambda archive: archive.match(match_id),
        lambda stored: then(Match(stored.record, None, stored.plies) if stored else None),
    )


def _is_open(match: Match, seat: int, ply: int | None) -> bool:
    """Whether `ply` is the one due: from this seat or, if it has no part in it, from the other."""
    if ply is None:
        return True
    return ply == (match.due_ply(seat) if seat in match.to_move else len(match.log))


def _repeat(call: Call, match: Match | None, ply: int | None, text: str) -> Ok:
    """Only one's own plies are compared, so a guess at the opponent's move learns nothing."""
    seat = match.record.seat_of(call.player.id) if match else None
    if match and seat is not None and ply is not None and match.sent(seat, ply, text):
        return OK
    raise Refused("stale", "That move is not for the ply that is due. Try: look")


def game_failed(hall: Hall, table: Table, match: Match) -> Refused:
    referee.abort_if_broken(hall, table, match)
    return Refused("game_failed", "The game's rules failed, so the match is aborted. Try: ready")


def _play(call: Call, table: Table, match: Match, seat: int, text: str) -> Ok:
    if (legal := match.canonical(seat, text)) is None and not match.failure:
        refusal = _refusal(call, match, seat, text)
        raise game_failed(call.hall, table, match) if match.failure else refusal
    if legal is None or not referee.play(call.hall, table, match, seat, legal):
        raise game_failed(call.hall, table, match)
    if not match.held:
        return OK
    awaited = "its time" if len(match.held) == len(match.to_move) else "your opponent's"
    return Ok(message=f"Your move waits for {awaited}.")


def _refusal(call: Call, match: Match, seat: int, text: str) -> Refused:
    try:
        why, hint = match.explain(seat, text)
        why = Refusal(harmless(why.message), why.reason and int(why.reason)) if why else None
    except RULE_FAULTS as error:
        # Any text reaches this call, so a crash in it must not let a loser void the match.
        call.hall.host.report(f"{match.record.game} could not explain a refusal", error)
        why, hint = None, ""
    reason = why.reason if why else None
    if match.due_ply(seat) is None:
        cause = why.message if why and reason is not None else "It is not your turn."
        if match.holds(seat):
            return Refused("not_your_turn", "You have moved, and that move is held. Wait.", reason)
        return Refused("not_your_turn", f"{cause} Wait for {match.record.names[1 - seat]}.", reason)
    cause = why.message if why else f"{quoted(text)} is not a legal move."
    way_out = f"Type {hint}." if hint else f"Type one of: {some_of(match.legal(seat))}."
    return Refused("illegal", f"{cause} {way_out}", reason)
