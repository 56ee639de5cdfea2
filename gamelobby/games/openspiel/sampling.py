"""Searching for a way in which a match could have gone, given one seat's clues.

OpenSpiel's own `resample_from_infostate` is no use here, since it starts from the true state.
"""

from collections.abc import Callable, Iterator, Sequence
from random import Random

from attrs import evolve, frozen

from .clues import Clue, Guess
from .position import Position

_BUDGETS = [round(1_000 * 1.1**attempt) for attempt in range(60)]
"""Dead ends for each attempt. An early mistake is quicker to start again from than to undo."""


@frozen
class Search:
    start: Position
    seat: int
    clues: Sequence[Clue]
    text: Callable[[Position, int], str]
    ends_well: Callable[[Position], bool]

    def run(self, guess: Guess | None, rng: Random) -> Position:
        for budget in _BUDGETS:
            guessed = guess(self.clues, self.seat, rng) if guess else {}
            clues = [evolve(c, move=guessed.get(at, c.move)) for at, c in enumerate(self.clues)]
            if found := self._attempt(clues, budget, rng):
                return found
        raise ValueError(f"No state was found that fits what seat {self.seat} has seen.")

    def _attempt(self, clues: Sequence[Clue], budget: int, rng: Random) -> Position | None:
        """Depth first, with the positions yet to be tried after each number of clues."""
        untried = [iter([self.start])]
        while untried and budget:
            position = next(untried[-1], None)
            if position is None:
                untried.pop()
                budget -= 1
            elif len(untried) <= len(clues):
                untried.append(self._fitting(position, clues[len(untried) - 1], rng))
            elif self.ends_well(position):
                return position
        return None

    def _fitting(self, position: Position, clue: Clue, rng: Random) -> Iterator[Position]:
        if position.spiel.current_player() != clue.player:
            return
        if clue.move is None:
            actions = position.spiel.legal_actions()
            rng.shuffle(actions)
        else:
            actions = [position.moves[clue.move]] if clue.move in position.moves else []
        for child in map(position.after, actions):
            if self.text(child, self.seat) == clue.text:
                yield child
