"""The game as the lobby sees it. Only a match makes it import python-chess."""

from collections.abc import Sequence
from functools import reduce
from importlib.resources import files
from random import Random
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from gamelobby.rules import (
    Dice,
    Drawn,
    Encoded,
    Flag,
    Level,
    Options,
    Outcome,
    ReadsMoves,
    Refusal,
    ScoresForfeits,
    Seen,
    Text,
)
from gamelobby.rules.drawing import Grid, Picture, Piece
from gamelobby.rules.hosting import ChoosesOpenings, RandomStart

if TYPE_CHECKING:
    from .position import Position

_SHAPES = {"K": "king", "Q": "queen", "R": "rook", "B": "bishop", "N": "knight", "P": "pawn"}
_PIECES = {letter: Piece(shape, "white") for letter, shape in _SHAPES.items()} | {
    letter.lower(): Piece(shape, "black") for letter, shape in _SHAPES.items()
}


class Chess(
    Drawn["Position"],
    Encoded["Position"],
    ReadsMoves["Position"],
    ScoresForfeits["Position"],
    RandomStart["Position"],
    ChoosesOpenings["Position"],
):
    name = "chess"
    summary = "Checkmate the king. Chess960 too."
    manual = (files(__package__) / "rules.md").read_text("utf-8")
    browser_files = files(__package__) / "browser"
    options = (
        Flag("chess960", False, help="The pieces behind the pawns start in a drawn order."),
        Text("fen", "", keeps_case=True, help="The first position: a FEN with _ for each space."),
        Flag("early_draws", True, help="Draw at 3 repetitions or 50 moves, and not at 5 or 75."),
    )
    colours = MappingProxyType(dict.fromkeys(_SHAPES, "yellow"))

    def check_options(self, options: Options) -> Options:
        if not options["fen"]:
            return options
        from .setups import checked_fen

        return {**options, "fen": checked_fen(options)}

    def start(self, options: Options, dice: Dice) -> "Position":
        from .setups import first_position

        return first_position(options, dice)

    def to_move(self, state: "Position") -> int:
        return state.seat

    def legal(self, state: "Position", seat: int) -> Sequence[str]:
        return tuple(state.moves)

    def play(self, state: "Position", seat: int, move: str, dice: Dice) -> "Position":
        return state.after(move)

    def outcome(self, state: "Position") -> Outcome | None:
        return state.outcome

    def forfeit(self, state: "Position", loser: int, reason: str) -> Outcome:
        return state.forfeited(loser, reason)

    def view(self, state: "Position", viewer: int | None) -> dict[str, Any]:
        return {
            "fen": state.fen,
            "first_fen": state.first_fen,
            "chess960": state.board.chess960,
            "board": list(state.rows),
            "last": list(state.last) if state.last else None,
            "check": state.checked_king,
            "to_move": None if state.outcome else state.seat,
        }

    def sample(self, seen: Seen, rng: Random) -> "Position":
        """The replay starts from the view, since the dice of Chess960 are not known."""
        from .position import Position
        from .setups import position_at

        return reduce(Position.after, seen.moves, position_at(seen.view["first_fen"], seen.options))

    def fair_opening(self, start: "Position", plies: int, rng: Random) -> Sequence[str]:
        from .openings import quiet_moves

        return quiet_moves(start.board, plies, rng)

    def picture(self, view: Any) -> Picture:
        from .setups import position_in

        grid = Grid(
            view["board"],
            _PIECES,
            kind="checkered",
            last=view["last"],
            marked=view["check"],
            faces=0,
        )
        moves = position_in(view).moves
        promotions = {move: _SHAPES[move[-1]].capitalize() for move in moves if "=" in move}

        def squares(move: str) -> tuple[str, str]:
            uci = moves[move].uci()  # In Chess960 a king castles by moving onto its rook.
            return uci[:2], uci[2:4]

        return Picture(grid, moves=squares, labels=promotions, sides=("white", "black"))

    def side(self, view: Any, seat: int) -> str:
        return "black kqrbnp" if seat else "white KQRBNP"

    def actions(self, options: Options) -> Sequence[str]:
        from .encoding import actions

        return actions()

    def shape(self, options: Options) -> tuple[int, ...]:
        from .encoding import SHAPE

        return SHAPE

    def encode(self, view: Any, seat: int) -> bytearray:
        from .encoding import encode

        return encode(view, seat)

    def action_names(self, view: Any, seat: int, legal: Sequence[str]) -> Sequence[str]:
        from .encoding import action_names

        return action_names(view, seat, legal)

    def hint(self, view: Any, seat: int) -> str:
        from .setups import position_in

        moves = position_in(view).moves
        # The shortest spellings are those of quiet moves, which as examples mislead least.
        example = min(moves, key=lambda move: (len(move), move not in ("e4", "e5")), default=None)
        what = "a move out of check" if view["check"] else "a move"
        return f"{what}, such as {example} or {moves[example].uci()}" if example else what

    def read(self, view: Any, seat: int, text: str) -> str | None:
        from .notation import meanings
        from .setups import position_in

        found = meanings(position_in(view), text)
        return found[0] if len(found) == 1 else None

    def explain(self, view: Any, seat: int, text: str) -> Refusal | None:
        from .notation import why_not
        from .setups import position_in

        why = why_not(position_in(view), text) if seat == view["to_move"] else ""
        return Refusal(why) if why else None

    def house_move(self, seen: Seen, level: Level, rng: Random) -> str:
        from .bot import choose_move

        return choose_move(self.sample(seen, rng), level, rng)
