"""What a built-in game opts into if it knows a fair opening. Private."""

from abc import abstractmethod
from collections.abc import Sequence
from random import Random

from ._game import Game
from ._values import State


class ChoosesOpenings(Game[State]):
    """Random playouts cannot judge the game's openings, so it proposes them itself."""

    @abstractmethod
    def fair_opening(self, start: State, plies: int, rng: Random) -> Sequence[str]:
        """At most `plies` moves that leave the seats level, within a millisecond or two.

        If they turn out illegal, lost or used already, it is asked again.
        """
