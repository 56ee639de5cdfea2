"""Moving, and ending a match by oneself."""

from collections.abc import Callable

from gamelobby.common.refusals import Refused
from gamelobby.common.text import harmless, quoted, some_of
from gamelobby.match.faults import RULE_FAULTS
from gamelobby.match.match import Match
from gamelobby.match.records import StoredMatch
from gamelobby.match.spelling import fold_move
from gamelobby.replies import Ending, Ok
from gamelobby.rules import ReadsMoves, Refusal

from ..outbox import Query, Work
from ..referee.plain_moves import OK, game_failed
from .call_kinds import RoomsCall
from .calls import Answer, Call, ForMatch, MatchCall, own_match
from .registry import command


def _find_moves_match(
    call: Call, text: str, ply: int | None, match_id: int | None
) -> Answer | ForMatch:
    """A numbered move may be a repeat, which is answered even if its match is over."""
    if match_id is not None:
        if table := call.tables.of_match.get(match_id):
            return ForMatch(table)
        player = call.player.id
        return with_stored_match(call, match_id, lambda match: _repeat(match, player, ply, text))
    if ply is not None and (table := call.playing_table()) and table.match:
        return ForMatch(table)
    return own_match(call)


@command("move MOVE [ply=N] [match=ID]", "Playing", match=_find_moves_match, repeatable=True)
def move(call: MatchCall, text: str, ply: int | None, match_id: int | None) -> Answer:
    """Make a move. In text mode the move alone will do: 4, or h8. With ply= and match=, a move
    that is sent twice is played once.
    """
    match, seat = call.match, call.seat
    if match_id is None and ply is None:
        return _play(call, call.live_seat(), text)
    if seat is not None and match.live and _is_open(match, seat, ply, text):
        return _play(call, seat, text)
    return _repeat(match, call.viewer.player, ply, text)


@command("resign [crash|illegal]", "Playing", match=own_match, repeatable=True)
def resign(call: MatchCall, cause: str | None) -> Ok:
    """Give up your match. A program can add how its bot failed, which is then the reason."""
    return call.carry_out(call.room.resign(call.live_seat(), cause))


@command("claim", "Playing")
def claim(call: RoomsCall) -> Ok:
    """Take the win from an opponent who has stayed away past the table's absence limit."""
    table, seat = call.seat_in_match()
    if table.is_slow:
        raise Refused("too_soon", "In a slow match, only the clock can end a wait.", "look")
    if not table.occupant(1 - seat).overdue:
        raise Refused(
            "too_soon",
            f"{call.tables.name_at(table, 1 - seat)} is here, or has been away for "
            f"under {table.terms.absence} seconds.",
            advice="You will be told if you can claim.",
        )
    call.rooms.end(table, Ending(seat, "abandoned"))
    return OK


def with_stored_match(
    call: Call, match_id: int, then: Callable[[Match | None], Answer]
) -> Query[StoredMatch | None]:
    """Go on with a match that is not in memory."""

    def found(stored: StoredMatch | None) -> Answer:
        if stored is None:
            return then(None)
        rules = call.menu.rules_of(stored.record.game, stored.record.version)
        return then(Match(stored.record, rules, stored.plies))

    return Query(lambda archive: archive.match(match_id), found)


def _is_open(match: Match, seat: int, ply: int | None, text: str) -> bool:
    """Whether `ply` is the one due: from this seat or, if it has no part in it, from the other."""
    if ply is None:
        return True
    if seat not in match.to_move:
        return ply == len(match.log)
    # The opponent, moving at their own pace, may have made the move illegal since that ply.
    return match.is_due(seat, ply) and (ply >= len(match.log) or bool(match.canonical(seat, text)))


def _repeat(match: Match | None, player: int, ply: int | None, text: str) -> Answer:
    """Only one's own plies are compared, so a guess at the opponent's move learns nothing."""
    seat = match.record.seat_of(player) if match else None
    sent = match.sent(seat, ply) if match and seat is not None and ply is not None else None
    if not (match and sent and sent.move):
        return _ok_or_stale(False)
    if isinstance(match.game, ReadsMoves) and text != sent.move:
        return Work(match.reads_as(text, sent), _ok_or_stale)
    return _ok_or_stale(fold_move(text) == fold_move(sent.move))


def _ok_or_stale(is_a_repeat: bool) -> Ok:
    if not is_a_repeat:
        raise Refused("stale", "That move is not for the ply that is due.", "look")
    return OK


def _play(call: MatchCall, seat: int, text: str) -> Ok:
    match = call.match
    update = call.referee.move(call.hosted, seat, match.canonical(seat, text) or "")
    if update is None:
        refusal = None if match.failure else _why_refused(call, seat, text)
        if refusal and not match.failure:  # The rules can fail at explaining, too.
            raise refusal
        update = call.room.abort_if_broken()
    call.carry_out(update)
    if not update.plies:
        raise game_failed()
    if not match.held:
        return OK
    awaited = "its time" if len(match.held) == len(match.to_move) else "your opponent's"
    return Ok(message=f"Your move waits for {awaited}.")


def _why_refused(call: MatchCall, seat: int, text: str) -> Refused:
    match = call.match
    try:
        why, hint = match.explain(seat, text)
        why = Refusal(harmless(why.message), why.reason and int(why.reason)) if why else None
    except RULE_FAULTS as error:
        # Any text reaches this call, so a crash in it must not let a loser void the match.
        what = f"{match.record.game} could not explain a refusal"
        call.referee.runtime.environment.report(what, error)
        why, hint = None, ""
    reason = why.reason if why else None
    if match.due_ply(seat) is None:
        cause = why.message if why and reason is not None else "It is not your turn."
        if match.holds(seat):
            return Refused(
                "not_your_turn",
                "You have moved, and that move is held.",
                advice="Wait.",
                reason=reason,
            )
        return Refused(
            "not_your_turn",
            cause,
            advice=f"Wait for {match.record.names[1 - seat]}.",
            reason=reason,
        )
    cause = why.message if why else f"{quoted(text)} is not a legal move."
    way_out = f"Type {hint}." if hint else f"Type one of: {some_of(match.legal(seat))}."
    return Refused("illegal", cause, "move MOVE", typed=way_out, reason=reason)
