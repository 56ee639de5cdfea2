"""One match in an environment. It is played in a room, as a match anywhere else is."""

import time
from typing import Any, SupportsIndex

from msgspec.json import Decoder

from gamelobby.arena.offline import new_match
from gamelobby.match import exports
from gamelobby.match.match import Match
from gamelobby.match.positions import Pace
from gamelobby.match.records import MatchRecord, PlyRecord
from gamelobby.match.room import Regulations, Room, Update
from gamelobby.replies import Ending
from gamelobby.rules.hosting import text_board

from ._codec import Observation
from ._setup import Setup

_REGULATIONS = Regulations()
_decode = Decoder().decode


class Episode:
    __slots__ = ("_codec", "_moves", "_room", "_setup", "_view", "ending", "match", "seat")

    seat: int
    """The seat that is asked for a move. Where both may move, they are asked by turns."""
    ending: Ending | None

    def __init__(self, setup: Setup, number: int, seed: str, names: tuple[str, str]) -> None:
        self._open(setup, new_match(setup.game, number, setup.table_options, seed, names))

    def observe(self, seat: int) -> Observation:
        if seat == self.seat and self.ending is None:
            return self._codec.observation(self._view, seat, self._moves)
        return self._codec.observation(self._view_of(seat), seat, ())

    def act(self, action: SupportsIndex) -> None:
        """An action that is not legal loses the match, as it would in a duel."""
        move = self._moves.get(self._codec.number_of(action))
        if move is None:
            self.resign("illegal")
        else:
            self.play(move)

    def resign(self, failure: str | None = None) -> None:
        self._go_on(self._room.resign(self.seat, failure))

    def play(self, move: str) -> None:
        """`move` is legal, and is spelled as the game does."""
        update = self._room.move(self.seat, move)
        assert update is not None
        self._go_on(update)

    def reward(self, seat: int) -> float:
        return reward_of(self.ending, seat) if self.ending else 0.0

    @property
    def was_cut_short(self) -> bool:
        """Whether it reached the limit of plies. Rules that fail raise instead."""
        return self.ending is not None and self.ending.reason == "aborted"

    def info(self, seat: int) -> dict[str, Any]:
        if (ending := self.ending) is None:
            return {"seat": seat}
        return {"seat": seat, "reason": ending.reason, "scores": ending.scores}

    def render(self, viewer: int | None) -> str | None:
        if self._setup.render_mode is None:
            return None
        board = text_board(self._setup.game, self._view_of(viewer), viewer)
        if self._setup.render_mode == "ansi":
            return board
        print(board, end="\n\n")
        return None

    def record(self) -> dict[str, Any]:
        if self.ending is None:
            raise RuntimeError("A record shows the seed, so the match must be over first.")
        return exports.export(self.match)

    def __getstate__(self) -> tuple[Setup, MatchRecord, list[PlyRecord], int]:
        """A copy replays the log, as a server does after a restart."""
        return self._setup, self.match.record, [*self.match.log, *self.match.held], self.seat

    def __setstate__(self, state: tuple[Setup, MatchRecord, list[PlyRecord], int]) -> None:
        setup, record, plies, seat = state
        self._open(setup, Match(record, setup.game, plies))
        self.seat = seat
        if self.ending is None:
            self._ask(seat)

    def _open(self, setup: Setup, match: Match) -> None:
        self._setup, self._codec, self.match = setup, setup.codec, match
        self._room = Room(match, _REGULATIONS)
        self.seat, self.ending = 1, match.record.result
        if match.live:
            self._go_on(self._room.begin())

    def _go_on(self, update: Update) -> None:
        match = self.match
        if update.verdict:
            if match.failure:
                raise match.failure
            self.ending = update.verdict
            match.finish(update.verdict, round(1000 * time.time()))  # Its room has no time.
            return
        movers = match.at.to_move
        if len(movers) == 1:
            self._ask(movers[0])
        else:
            self._ask(1 - self.seat if match.at.pace is Pace.OWN else int(match.holds(0)))

    def _ask(self, seat: int) -> None:
        self.seat, self._view = seat, _decode(self.match.view(seat))
        self._moves = self._codec.moves(self._view, seat, self.match.at.legal[seat])

    def _view_of(self, viewer: int | None) -> Any:
        view = self.match.view(viewer)
        if self.match.failure:
            raise self.match.failure
        return _decode(view)


def reward_of(ending: Ending, seat: int) -> float:
    return 0.0 if ending.winner is None else 1.0 if ending.winner == seat else -1.0
