"""The contract between a game and the lobby. See docs/writing-a-game.md."""

from ._dice import Dice
from ._encoding import Encoded, planes
from ._game import Game
from ._opt_in import Drawn, ReadsMoves, ScoresForfeits, Undoable, WideMoves
from ._options import Choice, Flag, Number, Option, Options, Text
from ._values import BOTH, EITHER, Deadline, Entry, Level, Notice, Outcome, Refusal, Seen, Step

__all__ = [
    "BOTH",
    "EITHER",
    "Choice",
    "Deadline",
    "Dice",
    "Drawn",
    "Encoded",
    "Entry",
    "Flag",
    "Game",
    "Level",
    "Notice",
    "Number",
    "Option",
    "Options",
    "Outcome",
    "ReadsMoves",
    "Refusal",
    "ScoresForfeits",
    "Seen",
    "Step",
    "Text",
    "Undoable",
    "WideMoves",
    "planes",
]
