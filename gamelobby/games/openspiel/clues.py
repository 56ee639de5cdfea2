"""What one seat learns of each action in a match with secrets."""

from collections.abc import Callable, Sequence
from random import Random

from attrs import frozen

from gamelobby.rules import Seen
from gamelobby.rules.hosting import standing

CHANCE = -1
"""OpenSpiel's number for it."""
HIDDEN = "?"
"""The public spelling of a secret move."""


@frozen
class Clue:
    player: int
    move: str | None
    """None if the seat was not told it."""
    text: str
    """What OpenSpiel showed the seat after it."""


Guess = Callable[[Sequence[Clue], int, Random], dict[int, str]]
"""From a seat's clues: spellings for some of the unknown actions, by their index."""


def clues_in(seen: Seen) -> list[Clue]:
    clues = [Clue(CHANCE, None, text) for text in seen.view["deal"]]
    for entry in standing(seen.history):
        after_move, *after_chance = entry.notices[0].data
        clues.append(Clue(entry.seat, None if entry.move == HIDDEN else entry.move, after_move))
        clues += [Clue(CHANCE, None, text) for text in after_chance]
    return clues
