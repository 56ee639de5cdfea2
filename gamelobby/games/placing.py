"""Level openings for the games in which stones are placed on free points."""

from collections.abc import Callable, Sequence
from random import Random

_LEVEL = 0.1
_EFFORT = 400
"""The stones that may be weighed for one opening."""


def level_stones(
    free: Sequence[str], count: int, rng: Random, lead: Callable[[list[str]], float]
) -> list[str]:
    """Random points, which are drawn again one at a time until their `lead` is near 0.

    A lead is the logarithm of one seat's odds.
    """
    if not (stones := rng.sample(free, min(count, len(free)))):
        return stones
    gap = abs(lead(stones))
    for _ in range(_EFFORT // len(stones)):
        if gap <= _LEVEL:
            break
        if (point := rng.choice(free)) not in stones:
            changed = stones.copy()
            changed[rng.randrange(len(stones))] = point
            if (new_gap := abs(lead(changed))) < gap:
                stones, gap = changed, new_gap
    return stones
