"""One round of a Swiss: like scores meet, and nobody meets twice if that can be helped.

A bye is a meeting with None, so it is not repeated either.
"""

from collections import Counter
from collections.abc import Mapping
from itertools import combinations, groupby

Meetings = Counter[frozenset[int | None]]


def pair(points: Mapping[int, float], met: Meetings) -> list[tuple[int, int | None]]:
    """`points` has the best seed first. The result has the leaders first."""
    waiting: list[int | None] = list(_folded(points))
    pairs: list[tuple[int | None, int | None]] = []
    bye = []
    if len(waiting) % 2:
        lowest = min(reversed(waiting), key=lambda entrant: met[frozenset((entrant, None))])
        waiting.remove(lowest)
        bye.append((lowest, None))
    while waiting:
        first = waiting.pop(0)
        second = next((e for e in waiting if not met[frozenset((first, e))]), waiting[0])
        waiting.remove(second)
        pairs.append((first, second))
    pairs += bye
    # The greedy way is quick, and gets stuck only near the end. An exact matching takes time
    # that grows with the cube, so it redoes no more of the tail than it must.
    redone = 0
    while redone < len(pairs) and any(met[frozenset(each)] for each in pairs):
        redone = max(4, 2 * redone)
        tail = [entrant for each in pairs[-redone:] for entrant in each]
        pairs[-redone:] = _best_matching(tail, points, met)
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
) -> list[tuple[int | None, int | None]]:
    """With the fewest repeats, and then the least differences of score."""
    import networkx  # It takes a fifth of a second, and most servers never need it.

    entrants = sorted(entrants, key=lambda entrant: entrant is None)
    halves = [0 if entrant is None else round(2 * points[entrant]) for entrant in entrants]
    repeat = len(entrants) * max(halves) ** 2 + 1
    graph = networkx.Graph()
    for a, b in combinations(range(len(entrants)), 2):
        cost = repeat * met[frozenset((entrants[a], entrants[b]))] + (halves[a] - halves[b]) ** 2
        graph.add_edge(a, b, weight=cost)
    matched = sorted(sorted(edge) for edge in networkx.min_weight_matching(graph))
    return [(entrants[a], entrants[b]) for a, b in matched]
