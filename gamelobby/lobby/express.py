"""The short way of a move, which nearly every line of a busy server can take.

It is for a legal move, spelled as the game does, in its sender's default match, where
one seat moves at a time. It does what `move` and the referee would, without their parsing and
searching, and hands over to them as soon as anything more is due. A test plays the same matches
with and without it, and compares every byte.
"""

import re

from msgspec.json import encode

from gamelobby.events import Moved, TurnDue

from . import referee, timekeeping
from .commands.playing import game_failed
from .commands.registry import OK
from .hall import Hall
from .journal import PlyRecord
from .players import Session

_NUMBERED = re.compile(r"(.+?)(?: ply=([0-9]{1,9}))?(?: match=([0-9]{1,18}))?")
_OK = encode(OK) + b"\r\n"


def play(hall: Hall, session: Session, line: str) -> bool:
    """True if the line was such a move, and is played and answered. Otherwise nothing is done."""
    assert session.place is not None
    table, match, seat = session.place
    position, ply = match.at, len(match.log)
    if position is None or position.free_mover != seat or not match.live or match.offers:
        return False
    verb, _, move = line.partition(" ")
    if verb != "move":
        return False
    if "=" in move and (numbered := _NUMBERED.fullmatch(move)):
        move, named_ply, named_match = numbered.groups()
        if int(named_ply or ply) != ply or int(named_match or match.id) != match.id:
            return False
    if move not in position.legal[seat]:
        return False

    session.asked_to_quit = False
    outbox, record = hall.outbox, match.record
    hall.counts["moves", record.game] += 1
    if (entry := match.take(PlyRecord(match.id, ply, seat, move))) is None:
        place = len(outbox.output)
        outbox.output.insert(place, (session.id, hall.refusal(game_failed(hall, table, match))))
        return True
    if match.clock:
        timekeeping.after_move(hall, match, match.clock, seat, [entry])
    outbox.records.append(entry)

    opponent, position = hall.present.get(record.players[1 - seat]), match.at
    assert position is not None
    if (
        opponent is None
        or not (session.is_terse and opponent.is_terse)
        or position.free_mover != 1 - seat
        or table.watchers
        or entry.notices
        or entry.public is not None
        or ply + 1 >= hall.limits.max_plies
        or (view := match.fresh_view(1 - seat)) is None
    ):
        outbox.output.append((session.id, OK))
        referee.announce(hall, table, match, entry)
        referee.go_on(hall, table, match)
        return True

    moved = encode(Moved(table.id, match.id, ply, seat, move, (), entry.clock_ms))
    turn = TurnDue(table.id, match.id, ply + 1, position.legal[1 - seat], view, entry.clock_ms)
    outbox.output += (
        (session.id, b"%b%b\r\n" % (_OK, moved)),
        (opponent.id, b"%b\r\n%b\r\n" % (moved, encode(turn))),
    )
    if match.clock:
        referee.start_clock(hall, table, match, 1 - seat)
    return True
