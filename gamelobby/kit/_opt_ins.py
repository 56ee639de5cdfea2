"""Checks of what a game opts into: pictures, reading, wide moves, undoing and forfeits."""

from random import Random
from typing import Any

from msgspec.json import encode

from gamelobby.match import forfeits
from gamelobby.match.playthrough import Playthrough
from gamelobby.match.positions import step
from gamelobby.match.records import PlyRecord
from gamelobby.replies import Ending
from gamelobby.rules import ReadsMoves, ScoresForfeits, Seen, WideMoves
from gamelobby.rules.hosting import NO_DICE

from ._fault import Fault

_WORLDS = 6


def try_reading(match: Playthrough, seat: int, view: Any, text: str) -> None:
    """`read` and `allows` get whatever is typed. A server would hide their exceptions."""
    game, move = match.game, text
    try:
        if isinstance(game, ReadsMoves):
            move = game.read(view, seat, text) or ""
        if move and isinstance(move, str) and isinstance(game, WideMoves):
            game.allows(view, seat, move)
    except Exception as error:
        raise Fault("read", f"reading a move fails when {text!r} is typed") from error
    if not isinstance(move, str):
        raise Fault("read", f"read gave {move!r:.60}, not a string or None")


def try_forfeits(match: Playthrough) -> None:
    if isinstance(match.game, ScoresForfeits):
        for ending in (Ending(0, "resigned"), Ending(1, "timeout")):
            forfeits.scored(match.game, match.state, ending)


class UndoWatch:
    """Holds `can_undo` to its promise: the step showed nothing, and its turn has not ended."""

    def __init__(self, match: Playthrough) -> None:
        self._match = match
        self._in_mid_turn: set[int] = set()

    def after_step(self, before: Any, seen: Seen, ply: PlyRecord) -> None:
        """`before` and `seen` are the state, and what the mover knew of it, before the step."""
        match = self._match
        self._in_mid_turn = {*self._in_mid_turn, ply.seat} & set(match.to_move)
        undoing = {seat for seat in (0, 1) if match.match.can_undo(seat)}
        if match.match.failure:
            raise match.match.failure
        if late := undoing - self._in_mid_turn:
            problem = f"can_undo is true for seat {min(late)}, which has made no step in this turn"
            raise Fault("undo", problem)
        if ply.seat in undoing and (what := self._revealed(before, seen, ply)):
            raise Fault("undo", f"can_undo is true after {ply.move!r}, which {what}")

    def _revealed(self, before: Any, seen: Seen, ply: PlyRecord) -> str | None:
        game = self._match.game
        worlds = [game.sample(seen, Random(n)) for n in range(_WORLDS * game.has_secrets)]
        try:
            steps = [step(game, state, ply, NO_DICE) for state in (before, *worlds)]
        except RuntimeError:
            return "draws from the dice, so a player could throw again"
        shown = {encode([game.view(s, ply.seat), p.shown_to(ply.seat)]) for s, p in steps}
        return "shows the seat a secret" if len(shown) > 1 else None
