"""What the rule object of a game with a drawn board has besides, and what chess's has."""

from typing import Any

from attrs import evolve

from gamelobby.rules import Drawn, ReadsMoves, Refusal
from gamelobby.rules.drawing import Grid, Picture, Places

from .boards.board import DrawnBoard
from .boards.chess import Chess
from .game import NOTHING_SHOWN, SpielGame, text_of
from .position import Position


class DrawnGame(SpielGame, Drawn[Position]):
    def picture(self, view: Any) -> Picture:
        if not view["text"]:
            return Picture(NOTHING_SHOWN)
        board = self.shown(view)
        assert isinstance(board, DrawnBoard)
        last = self._last_move(view) if board.marks_last_move else None
        parts = (
            evolve(part, last=last) if isinstance(part, Grid) else part for part in board.parts()
        )
        named = (board.with_names(part) if isinstance(part, str) else part for part in parts)
        sides = board.name(0), board.name(1)
        return Picture(*named, board.legend, moves=board.places, labels=board.labels(), sides=sides)

    def _last_move(self, view: Any) -> Places:
        """A game with secrets shows no actions, and so no last move."""
        actions = view.get("actions", ())
        for count in reversed(range(len(actions))):
            before = self.after_actions(actions[:count])
            if not before.spiel.is_chance_node():
                return self._places_of(before, actions[count])
        return None

    def _places_of(self, position: Position, action: int) -> Places:
        board = self.shown_as(text_of(position), self.to_move(position), lambda: position)
        assert isinstance(board, DrawnBoard)
        return board.places(next(m for m, each in position.moves.items() if each == action))


class ChessGame(DrawnGame, ReadsMoves[Position]):
    def read(self, view: Any, seat: int, text: str) -> str | None:
        found = self._chess(view).meanings(text)
        return found[0] if len(found) == 1 else None

    def explain(self, view: Any, seat: int, text: str) -> Refusal | None:
        why = self._chess(view).why_not(text) if seat == view["to_move"] else ""
        return Refusal(why) if why else None

    def _chess(self, view: Any) -> Chess:
        board = self.shown(view)
        assert isinstance(board, Chess)
        return board
