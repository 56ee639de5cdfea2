"""The short way of a move, which nearly every line of a busy server can take.

It skips the parsing of a line that is a move as the game spells it, and the search for its table.
Where both players are programs and nobody watches, it also skips the general code that tells them.
The room makes every check, as it does for any move. A test compares the two ways byte for byte.
"""

from collections.abc import Callable

from msgspec.json import Encoder

from gamelobby.common.refusals import Refused
from gamelobby.match import announcements
from gamelobby.match.records import PlyRecord
from gamelobby.replies import Ok

from .referee import Referee

_encode = Encoder().encode
OK = Ok()
OK_JSON = _encode(OK)
join_lines = b"\r\n".join

TellBoth = Callable[[int, int, PlyRecord, bytes, bytes], object]
"""Takes the mover's and the opponent's sessions, the ply, and `moved` and `turn` as JSON."""
_OTHER_SEAT = (1,), (0,)


def game_failed() -> Refused:
    return Refused("game_failed", "The game's rules failed, so the match is aborted.", "ready")


class PlainMoves:
    def __init__(self, referee: Referee, tell_both: TellBoth) -> None:
        self._referee, self._tell_both = referee, tell_both
        self._rooms, self._runtime = referee.rooms, referee.runtime

    def take(self, table: int, session: int, line: str) -> bool:
        """Play and answer the line if it is a plain, legal move. Otherwise nothing is done."""
        move = line.removeprefix("move ")
        if move == line or (hosted := self._rooms.get(table)) is None:
            return False
        room = hosted.room
        match = room.match
        seat = match.at.plain_mover  # A move that may be held gets a reply of its own.
        if seat is None or hosted.first_sessions[seat] != session:
            return False
        if "=" in move:  # The Python client numbers its moves.
            move = move.removesuffix(f" match={match.id}").removesuffix(f" ply={len(match.log)}")
        if (update := room.move(seat, move)) is None:
            return False

        runtime = self._runtime
        runtime.counts[hosted.moves_metric] += 1
        if (
            hosted.is_terse
            and update.turns == _OTHER_SEAT[seat]
            and not (hosted.has_stored_offers or (ply := update.plies[0]).notices)
            and ply.public is None
        ):
            runtime.outbox.records.append(ply)
            moved, turn = announcements.plain_events(table, room, ply)
            opponent = hosted.first_sessions[1 - seat]
            self._tell_both(session, opponent, ply, _encode(moved), _encode(turn))
            match.at.views = None
            if turn.clock_ms or turn.deadline_ms is not None:
                self._referee.start_time_when_told(hosted)
        else:
            runtime.send(session, OK if update.plies else runtime.refusal(game_failed()))
            self._referee.carry_out(hosted, update)
        return True
