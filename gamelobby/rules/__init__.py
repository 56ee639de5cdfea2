"""The contract between a game and the lobby. See docs/writing-a-game.md."""

from ._dice import Dice
from ._game import Game
from ._options import Choice, Flag, Number, Option, Options, Text
from ._values import BOTH, Deadline, Entry, Level, Notice, Outcome, Refusal, Seen, Step

__all__ = [
    "BOTH",
    "Choice",
    "Deadline",
    "Dice",
    "Entry",
    "Flag",
    "Game",
    "Level",
    "Notice",
    "Number",
    "Option",
    "Options",
    "Outcome",
    "Refusal",
    "Seen",
    "Step",
    "Text",
]
