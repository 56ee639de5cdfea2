"""One round of a Swiss: like scores meet, and nobody meets twice if that can be helped.

A bye is a meeting with None, so it is not repeated either.
"""

from collections import defaultdict
from collections.abc import Generator, Mapping
from itertools import groupby

from .matching import cheapest_matching

Meetings = defaultdict[int | None, dict[int | None, int]]
"""How often each entrant has been paired with each other."""


def pair(
    points: Mapping[int, float], met: Meetings
) -> Generator[None, None, list[tuple[int, int | None]]]:
    """`points` has the best seed first, and the result the leaders. It may pause at each yield."""
    waiting: list[int | None] = list(_folded(points))
    pairs: list[tuple[int | None, int | None]] = []
    bye = []
    if len(waiting) % 2:
        lowest = min(reversed(waiting), key=lambda entrant: met[entrant].get(None, 0))
        waiting.remove(lowest)
        bye.append((lowest, None))
    while waiting:
        first = waiting.pop(0)
        second = next((e for e in waiting if e not in met[first]), waiting[0])
        waiting.remove(second)
        pairs.append((first, second))
        yield
    pairs += bye
    # The greedy way is quick, and gets stuck only near the end. An exact matching takes time
    # that grows with the cube, so it redoes no more of the tail than it must.
    redone = 0
    while redone < len(pairs) and any(second in met[first] for first, second in pairs):
        redone = max(4, 2 * redone)
        tail = [entrant for each in pairs[-redone:] for entrant in each]
        pairs[-redone:] = yield from _best_matching(tail, points, met)
    return [(first, second) for first, second in pairs if first is not None]


def _folded(points: Mapping[int, float]) -> list[int]:
    """By score. Within one, the top half of the seeds alternates with the bottom half."""
    order: list[int] = []
    for _, tied in groupby(sorted(points, key=lambda e: -points[e]), points.get):
        group = list(tied)
        if len(order) % 2:
            order.append(group.pop(0))  # It meets the one left over from the score above.
        half = len(group) // 2
        order += [e for two in zip(group[:half], group[half:], strict=False) for e in two]
        order += group[2 * half :]
    return order


def _best_matching(
    entrants: list[int | None], points: Mapping[int, float], met: Meetings
) -> Generator[None, None, list[tuple[int | None, int | None]]]:
    """With the fewest repeats, and then the least differences of score."""
    entrants = sorted(entrants, key=lambda entrant: entrant is None)
    halves = {e: 0 if e is None else round(2 * points[e]) for e in entrants}
    repeat = len(entrants) * max(halves.values()) ** 2 + 1
    costs = []
    for entrant, score in halves.items():
        times = met[entrant]
        costs.append([repeat * times.get(e, 0) + (score - s) ** 2 for e, s in halves.items()])
        yield
    mates = yield from cheapest_matching(costs)
    return [(entrants[a], entrants[b]) for a, b in enumerate(mates) if a < b]
