"""One of OpenSpiel's states as an immutable value, with moves that a person can type."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import Any

from attrs import field, frozen

from gamelobby.rules import Dice

_LABEL = re.compile(r"^(\d+ - |Pl\d: |Player \d (?=bid:)|player=-?\d move=)|;$")
"""What some games put around every action: its number, or whose it is."""
_SYNONYMS = {"Draw": "Take", "Move": "Shift", "Play": "Lay", "moves": "advances", "stand": "stay"}
"""For first words that the lobby would take for a command."""
_PRECISION = 1 << 53


@frozen
class Position:
    spiel: Any = field(eq=lambda state: tuple(state.history()))
    """A `pyspiel.State`, which must not be changed: take a `clone()` first."""

    @cached_property
    def moves(self) -> dict[str, int]:
        """The legal actions by their spellings, which differ after case folding."""
        spiel = self.spiel
        spelled = {each: _plain(spiel.action_to_string(each)) for each in spiel.legal_actions()}
        # In chess, bxc4 and Bxc4 can both be legal, and neither must be taken for the other.
        rivals = Counter(move.casefold() for move in set(spelled.values()))
        moves: dict[str, int] = {}
        for action, move in spelled.items():
            is_unclear = move in moves or rivals[move.casefold()] > 1
            moves[f"{move} ({action})" if is_unclear else move] = action
        return moves

    @property
    def moves_again(self) -> bool:
        """Whether the player who is to move also made the latest move."""
        latest = self.spiel.full_history()[-1:]
        return any(each.player == self.spiel.current_player() for each in latest)

    def after(self, action: int) -> "Position":
        return Position(self.spiel.child(action))

    def onward(self, dice: Dice) -> Iterator["Position"]:
        """This position, and that after each chance event until a seat moves or the match ends."""
        position = self
        yield position
        while position.spiel.is_chance_node():
            position = position.after(_draw(position.spiel.chance_outcomes(), dice))
            yield position


@lru_cache(maxsize=4096)
def _plain(action: str) -> str:
    if action.startswith("(") and action.endswith(")") and action.count("(") == 1:
        action = action[1:-1]
    first, *rest = _LABEL.sub("", action).split()
    return " ".join([_SYNONYMS.get(first, first), *rest])


def _draw(outcomes: list[tuple[int, float]], dice: Dice) -> int:
    actions, chances = zip(*outcomes, strict=True)
    bounds = list(accumulate(chances))
    drawn = dice.below(_PRECISION) / _PRECISION * bounds[-1]
    return int(actions[bisect(bounds, drawn, hi=len(bounds) - 1)])
