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

from .hosted_room import Viewer
from .referee import Referee

_encode = Encoder().encode
OK = Ok()
END = b"\r\n"
OK_LINE = _encode(OK) + END

TellBoth = Callable[[Viewer, Viewer, PlyRecord, bytes, bytes], object]
"""Takes the mover, the opponent, the ply, and its `moved` and the next `turn` as JSON."""


def game_failed() -> Refused:
    return Refused("game_failed", "The game's rules failed, so the match is aborted.", "ready")


class PlainMoves:
    def __init__(self, referee: Referee, tell_both: TellBoth) -> None:
        self._referee, self._runtime, self._tell_both = referee, referee.runtime, tell_both

    def take(self, table: int, session: int, line: str) -> bool:
        """Play and answer the line if it is a plain, legal move. Otherwise nothing is done."""
        referee, move = self._referee, line.removeprefix("move ")
        if move == line or (hosted := referee.rooms.get(table)) is None:
            return False
        room = hosted.room
        match = room.match
        if not match.at.is_plain:  # A move that may be held gets a reply of its own.
            return False
        seat = match.at.to_move[0]
        if not (own := hosted.seated[seat]) or own[0].session != session:
            return False
        if "=" in move:  # The Python client numbers its moves.
            move = move.removesuffix(f" match={match.id}").removesuffix(f" ply={len(match.log)}")
        if (update := room.move(seat, move)) is None:
            return False

        runtime = self._runtime
        runtime.counts[hosted.moves_metric] += 1
        if (
            hosted.is_terse
            and update.turns == (1 - seat,)
            and not (hosted.is_slow or hosted.has_stored_offers or (ply := update.plies[0]).notices)
            and ply.public is None
        ):
            runtime.outbox.records.append(ply)
            moved, turn = announcements.plain_events(room, ply)
            self._tell_both(own[0], hosted.seated[1 - seat][0], ply, _encode(moved), _encode(turn))
            match.at.views = None
            if turn.clock_ms or turn.deadline_ms is not None:
                referee.start_time_when_told(hosted)
        else:
            runtime.send(session, OK if update.plies else runtime.refusal(game_failed()))
            referee.carry_out(hosted, update)
        return True
