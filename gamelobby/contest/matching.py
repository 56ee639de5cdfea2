"""The cheapest way to pair everyone off, by Edmonds' blossom algorithm, in short steps.

networkx finds the same optimum, and the tests compare the two. But its search cannot be paused,
and takes seconds in a late round of a long Swiss.

Each vertex has a potential. An edge's *slack* is its cost less the potentials of its ends, and is
never negative between two blossoms. Only edges without slack are matched. A search grows a tree of
such edges from one unmatched vertex, in which *outer* and *inner* blossoms alternate. When it is
stuck, it raises the outer potentials and lowers the inner ones until another edge has no slack.
"""

from collections.abc import Generator, Iterator, Sequence
from heapq import heappop, heappush
from math import inf

from attrs import Factory, define

_Edge = tuple[int, int]
_OUTER, _INNER, _UNMATCHED = 1, -1, -1


@define(eq=False)
class _Blossom:
    """One vertex, or an odd ring of blossoms that are matched in twos after the first."""

    vertices: list[int]
    base: int
    """The only vertex that is not matched inside it."""
    ring: list["_Blossom"] = Factory(list)
    links: list[_Edge] = Factory(list)
    """From each blossom of the ring to the next."""
    potential: float = 0
    """The part of its vertices' potentials that they owe to it."""

    def place_of(self, vertex: int) -> int:
        return next(place for place, each in enumerate(self.ring) if vertex in each.vertices)

    def way_to_base(self, place: int) -> list[tuple[_Edge, "_Blossom"]]:
        """The even way round the ring: each link, and where it leads. The first is matched."""
        ring, links = self.ring, self.links
        if place % 2:
            return [(links[n], ring[(n + 1) % len(ring)]) for n in range(place, len(ring))]
        return [(links[n][::-1], ring[n]) for n in reversed(range(place))]


def cheapest_matching(costs: Sequence[Sequence[int]]) -> Generator[None, None, list[int]]:
    """Each vertex's mate. `costs` is symmetric, of an even size, and has nothing negative.

    Potentials are multiples of a half, so floats hold them exactly. A step between two yields
    takes time in proportion to the size, or to that of a blossom times its depth.
    """
    matching = _Matching(costs)
    for vertex in range(len(costs)):
        if matching.mates[vertex] == _UNMATCHED:
            yield from _Search(matching).match(vertex)
    return matching.mates


class _Matching:
    def __init__(self, costs: Sequence[Sequence[int]]) -> None:
        self.costs = costs
        self.mates = [_UNMATCHED] * len(costs)
        self.potentials = [0.0] * len(costs)
        self.tops = [_Blossom([vertex], vertex) for vertex in range(len(costs))]
        """The largest blossom that holds each vertex."""

    def lift(self, blossom: _Blossom) -> None:
        for vertex in blossom.vertices:
            self.tops[vertex] = blossom

    def join(self, first: int, second: int) -> None:
        """Match two vertices, and match the rest of their blossoms anew around them."""
        self.mates[first], self.mates[second] = second, first
        due = [(self.tops[first], first), (self.tops[second], second)]
        while due:
            blossom, base = due.pop()
            if blossom.base == base:
                continue
            place = blossom.place_of(base)
            due.append((blossom.ring[place], base))
            way = blossom.way_to_base(place)
            for (_, near), ((one, other), far) in zip(way[::2], way[1::2], strict=True):
                self.mates[one], self.mates[other] = other, one
                due += [(near, one), (far, other)]
            blossom.base = base
            blossom.ring = blossom.ring[place:] + blossom.ring[:place]
            blossom.links = blossom.links[place:] + blossom.links[:place]


class _Search:
    """One tree. Slacks are kept plus `_raised`, so that raising potentials changes none of them."""

    def __init__(self, matching: _Matching) -> None:
        self._matching, self._tops, size = matching, matching.tops, len(matching.mates)
        self._sides: dict[_Blossom, int] = {}
        self._stems: dict[_Blossom, _Edge] = {}
        """The edge from its parent to each blossom of the tree but the root."""
        self._raised = 0.0
        self._unscanned: list[int] = []
        self._is_scanned = [False] * size
        self._nearest = [(inf, 0)] * size
        """For each vertex, its cheapest edge from an outer one: its slack, and that end."""
        self._bridges: list[tuple[float, int, int]] = []
        """A heap of the edges between outer vertices, by the `_raised` that uses up their slack."""

    def match(self, root: int) -> Iterator[None]:
        self._attach(self._tops[root], _OUTER, None)
        while True:
            while self._unscanned:
                self._scan(self._unscanned.pop())
                yield
            while self._bridges and self._is_inside(*self._bridges[0][1:]):
                heappop(self._bridges)
                yield
            if self._step():
                return
            yield

    def _is_inside(self, first: int, second: int) -> bool:
        return self._tops[first] is self._tops[second]

    def _step(self) -> bool:
        """Do whatever the least rise of potentials allows. True if that matches the root."""
        potentials, mates = self._matching.potentials, self._matching.mates
        to_grow, _, outside = min(
            (self._nearest[v][0] - self._raised - potentials[v], mates[v] != _UNMATCHED, v)
            for v, top in enumerate(self._tops)
            if top not in self._sides
        )
        to_shrink = self._bridges[0][0] - self._raised if self._bridges else inf
        inner = [each for each, side in self._sides.items() if side == _INNER and each.ring]
        spent = min(inner, key=lambda blossom: blossom.potential, default=None)
        rise = min(to_grow, to_shrink, spent.potential if spent else inf)
        self._raise(rise)
        if rise == to_grow:
            return self._grow(self._nearest[outside][1], outside)
        if spent and not spent.potential:
            self._expand(spent)
        else:
            self._shrink(*heappop(self._bridges)[1:])
        return False

    def _scan(self, outer: int) -> None:
        potentials, raised, nearest = self._matching.potentials, self._raised, self._nearest
        offset = raised - potentials[outer]
        for vertex, cost in enumerate(self._matching.costs[outer]):
            if not self._is_scanned[vertex]:
                if cost + offset < nearest[vertex][0]:
                    nearest[vertex] = cost + offset, outer
            elif not self._is_inside(outer, vertex):
                slack = cost - potentials[outer] - potentials[vertex]
                heappush(self._bridges, (raised + slack / 2, outer, vertex))
        self._is_scanned[outer] = True

    def _raise(self, rise: float) -> None:
        self._raised += rise
        for blossom, side in self._sides.items() if rise else ():
            blossom.potential += side * rise
            for vertex in blossom.vertices:
                self._matching.potentials[vertex] += side * rise

    def _attach(self, blossom: _Blossom, side: int, stem: _Edge | None) -> None:
        self._sides[blossom] = side
        if stem:
            self._stems[blossom] = stem
        if side == _OUTER:
            self._unscanned += [v for v in blossom.vertices if not self._is_scanned[v]]

    def _ancestry(self, vertex: int) -> list[_Blossom]:
        """From a vertex's blossom up to the root."""
        line = [self._tops[vertex]]
        while stem := self._stems.get(line[-1]):
            line.append(self._tops[stem[0]])
        return line

    def _grow(self, outer: int, outside: int) -> bool:
        blossom = self._tops[outside]
        if (mate := self._matching.mates[blossom.base]) != _UNMATCHED:
            self._attach(blossom, _INNER, (outer, outside))
            self._attach(self._tops[mate], _OUTER, (blossom.base, mate))
            return False
        for edge in [(outer, outside), *(self._stems[b] for b in self._ancestry(outer)[1::2])]:
            self._matching.join(*edge)
        return True

    def _shrink(self, first: int, second: int) -> None:
        """Make one outer blossom of the ring that an edge between two outer vertices closes."""
        down, up = self._ancestry(first), self._ancestry(second)
        while down and up and down[-1] is up[-1]:
            fork = down.pop()
            up.pop()
        down.reverse()
        ring = [fork, *down, *up]
        links = [*map(self._stems.pop, down), (first, second)]
        links += [self._stems.pop(each)[::-1] for each in up]
        for each in ring:
            del self._sides[each]
        blossom = _Blossom([v for each in ring for v in each.vertices], fork.base, ring, links)
        self._matching.lift(blossom)
        self._attach(blossom, _OUTER, self._stems.pop(fork, None))

    def _expand(self, blossom: _Blossom) -> None:
        """Break up an inner blossom. The even way from its stem to its base stays in the tree."""
        del self._sides[blossom]
        stem = self._stems.pop(blossom)
        for each in blossom.ring:
            self._matching.lift(each)
        self._attach(self._tops[stem[1]], _INNER, stem)
        for step, (link, each) in enumerate(blossom.way_to_base(blossom.place_of(stem[1]))):
            self._attach(each, _INNER if step % 2 else _OUTER, link)
