"""Linear algebra on a sparse network, in short steps that together are linear in its links.

A link measures the difference between two nodes' values, and its weight is the precision of that
measurement. So the matrix is the network's Laplacian, and values count only by their differences.
"""

from array import array
from collections.abc import Callable, Iterator, Sequence
from math import sqrt
from operator import itemgetter, mul
from statistics import fmean

from gamelobby.common.steps import Steps

Vector = list[float]

_LINKS_PER_STEP, _LINKS_PER_NODE = 500, 10
"""A step handles so many links, and a node costs as much as so many more."""
_MOST_ROUNDS = 200


class Network:
    """Its nodes are numbered from 0. It must be connected, and list each link at both ends."""

    def __init__(self) -> None:
        self.neighbours: list[Callable[[Vector], Sequence[float]]] = []
        """For each node, what picks its neighbours' values out of a vector."""
        self.precisions: Vector = []
        """The sum of each node's weights."""
        self._weights: list[Sequence[float]] = []
        self._batch_starts: list[int] = []
        self._room = 0

    def add_node(self, neighbours: Sequence[int]) -> bool:
        """Returns whether it starts a new batch. `weigh` must follow before any solving."""
        cost = len(neighbours) + _LINKS_PER_NODE
        if starts_batch := cost > self._room:
            self._batch_starts.append(len(self.neighbours))
            self._room = _LINKS_PER_STEP
        self._room -= cost
        if len(neighbours) > 1:
            self.neighbours.append(itemgetter(*neighbours))
        else:  # For one index, itemgetter would give a bare value.
            self.neighbours.append(itemgetter(slice(neighbours[0], neighbours[0] + 1)))
        self._weights.append(())
        self.precisions.append(0.0)
        return starts_batch

    def weigh(self, node: int, weights: Vector) -> None:
        self._weights[node] = array("d", weights)
        self.precisions[node] = sum(weights)

    def batches(self) -> Iterator[range]:
        """All the nodes, a step's worth at a time."""
        return map(range, self._batch_starts, [*self._batch_starts[1:], len(self.neighbours)])

    def solve(self, pulls: Vector, start: Vector, tolerance: float) -> Steps[Vector]:
        """The values that balance `pulls`, which sum to 0, by conjugate gradients.

        It stops when what is left of the pulls is `tolerance` of their size.
        """
        values, balanced = start, (yield from self._times(start))
        left = [pull - each for pull, each in zip(pulls, balanced, strict=True)]
        enough = tolerance**2 * sum(map(mul, pulls, self._per_precision(pulls))) + 1e-12
        direction, last_size = [0.0] * len(pulls), 1.0
        for _ in range(_MOST_ROUNDS):
            yield
            moves = self._per_precision(left)
            if (size := sum(map(mul, left, moves))) <= enough:
                break
            direction, last_size = _plus(moves, size / last_size, direction), size
            effect = yield from self._times(direction)
            length = size / sum(map(mul, direction, effect))
            values, left = _plus(values, length, direction), _plus(left, -length, effect)
        return values

    def noise(self, signs: Vector) -> Steps[Vector]:
        """The pulls if every link erred by its standard deviation, one way or the other.

        A link's way is the product of its two nodes' random `signs`. No two such products are
        correlated, and a network that has changed little gets nearly the same noise again.
        """
        pulls, flipped = [], [-sign for sign in signs]
        seen_from_here = signs.copy()
        for batch in self.batches():
            for node in batch:
                # Earlier nodes are flipped, so that a link pulls its two ends opposite ways.
                seen_from_here[node] = flipped[node]
                errors = map(sqrt, self._weights[node])
                ways = self.neighbours[node](seen_from_here)
                pulls.append(signs[node] * sum(map(mul, errors, ways)))
            yield
        return pulls

    def _times(self, values: Vector) -> Steps[Vector]:
        neighbours, weights, precisions = self.neighbours, self._weights, self.precisions
        product: Vector = []
        for batch in self.batches():
            yield
            product += [
                precisions[node] * values[node]
                - sum(map(mul, weights[node], neighbours[node](values)))
                for node in batch
            ]
        yield
        return product

    def _per_precision(self, pulls: Vector) -> Vector:
        return [pull / precision for pull, precision in zip(pulls, self.precisions, strict=True)]


def centred(values: Vector, count: int) -> Vector:
    """Shifted so that the mean of the first `count` is 0."""
    mean = fmean(values[:count])
    return [value - mean for value in values]


def _plus(vector: Vector, factor: float, other: Vector) -> Vector:
    return [own + factor * each for own, each in zip(vector, other, strict=True)]
