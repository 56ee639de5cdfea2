"""The short way of a move, which nearly every line of a busy server can take.

It is for a legal move, spelled as the game does, in its sender's default match, where
one seat moves at a time. It does what `move` and the referee would, without their parsing and
searching, and hands over to them as soon as anything more is due. A test plays the same matches
with and without it, and compares every byte.
"""

from msgspec.json import encode

from gamelobby.events import Moved, TurnDue
from gamelobby.match.records import PlyRecord

from . import referee, timekeeping
from .commands.playing import game_failed
from .commands.registry import OK
from .hall import Hall
from .identity.players import Place, Session

END = b"\r\n"
OK_LINE = encode(OK) + END


def play(hall: Hall, session: Session, place: Place, line: str) -> bool:
    """True if the line was such a move, and is played and answered. Otherwise nothing is done."""
    table, match, seat, opponent_id = place
    position, ply = match.at, len(match.log)
    verb, _, move = line.partition(" ")
    if position.free_mover != seat or verb != "move" or match.offers or not match.live:
        return False
    if move not in position.legal[seat]:
        move = _without_numbers(move, ply, match.id)
        if move not in position.legal[seat]:
            return False

    outbox, other = hall.outbox, 1 - seat
    hall.counts[match.tally] += 1
    if (entry := match.take(PlyRecord(match.id, ply, seat, move))) is None:
        first = len(outbox.output)
        outbox.output.insert(first, (session.id, hall.refusal(game_failed(hall, table, match))))
        return True
    if clock := match.clock:
        timekeeping.after_move(hall, match, clock, seat, [entry])
    outbox.records.append(entry)

    position, opponent = match.at, hall.present.get(opponent_id)
    if (
        opponent
        and opponent.is_terse
        and session.is_terse
        and position.free_mover == other
        and not (table.watchers or entry.notices)
        and entry.public is None
        and ply + 1 < hall.limits.max_plies
        and entry.shown is not None
    ):
        view = match.view(other)
        match.forget_views()
        times = entry.clock_ms
        moved = encode(Moved(table.id, match.id, ply, seat, move, (), times))
        turn = encode(TurnDue(table.id, match.id, ply + 1, position.legal[other], view, times))
        if hall.on_terse_move:
            hall.on_terse_move(session, opponent, entry, moved, turn)
        else:
            moved += END
            outbox.output.append((session.id, OK_LINE + moved))
            outbox.output.append((opponent.id, moved + turn + END))
        if clock:
            referee.start_clock(hall, table, match, other)
    else:
        outbox.output.append((session.id, OK))
        referee.announce(hall, table, match, entry)
        referee.go_on(hall, table, match)
    return True


def _without_numbers(text: str, ply: int, match: int) -> str:
    """As the Python client sends a move, if they are the right ones."""
    return text.removesuffix(f" match={match}").removesuffix(f" ply={ply}")
