"""Chance that replays the same on every Python, which `random.Random` does not promise."""

import hmac
from collections.abc import Iterable, Sequence
from typing import TypeVar

_T = TypeVar("_T")
_SPAN = 1 << 64


class Dice:
    """A stream of draws, fixed by a secret seed and a label.

    Draw n, from 0, is the first eight bytes, big-endian, of HMAC-SHA256 with the seed as key
    and `dice1:LABEL:n` as message. Stored matches depend on that, so it never changes.
    """

    __slots__ = ("_drawn", "_label", "_seed")

    def __init__(self, seed: bytes, label: str = "") -> None:
        self._seed = seed
        self._label = label
        self._drawn = 0

    def below(self, limit: int) -> int:
        """A whole number from 0 to `limit` - 1."""
        if not 0 < limit <= _SPAN:
            raise ValueError(f"The limit of a draw must be 1 to 2**64, not {limit}.")
        # Draws from the last, incomplete run of `limit` values would favour small numbers.
        while (draw := self._draw()) >= _SPAN - _SPAN % limit:
            pass
        return draw % limit

    def roll(self, sides: int = 6) -> int:
        """A throw of one die, from 1 to `sides`."""
        return self.below(sides) + 1

    def choice(self, items: Sequence[_T]) -> _T:
        """One of `items`."""
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[_T]) -> list[_T]:
        """`items` in a drawn order."""
        order = list(items)
        for last in range(len(order) - 1, 0, -1):
            other = self.below(last + 1)
            order[last], order[other] = order[other], order[last]
        return order

    def _draw(self) -> int:
        message = f"dice1:{self._label}:{self._drawn}".encode()
        self._drawn += 1
        return int.from_bytes(hmac.digest(self._seed, message, "sha256")[:8], "big")


class _NoDice(Dice):
    def _draw(self) -> int:
        raise RuntimeError("A game that draws must set has_dice = True and be given Dice.")


NO_DICE: Dice = _NoDice(b"")
