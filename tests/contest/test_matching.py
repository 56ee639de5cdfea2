"""The matching that can pause, against the one of networkx."""

from itertools import combinations
from random import Random

import networkx
import pytest

from gamelobby.common.steps import run_at_once
from gamelobby.contest.matching import cheapest_matching


def random_costs(rng):
    """Points in clusters make odd rings, and few distinct costs make ties."""
    size, spread = 2 * rng.randrange(1, 16), rng.choice([2, 10, 1000])
    places = [rng.randrange(spread) * rng.randrange(3) for _ in range(size)]
    noise, repeats = rng.choice([1, 3, spread]), rng.choice([0, 0.5, 0.9])
    costs = [[0] * size for _ in places]
    for a, b in combinations(range(size), 2):
        cost = abs(places[a] - places[b]) + rng.randrange(noise)
        costs[a][b] = costs[b][a] = cost + 10**9 * (rng.random() < repeats)
    return costs


@pytest.mark.parametrize("seed", range(8))
def test_it_pairs_everyone_as_cheaply_as_networkx(seed):
    rng = Random(seed)
    for costs in (random_costs(rng) for _ in range(25)):
        mates, graph = run_at_once(cheapest_matching(costs)), networkx.Graph()
        assert all(mate != n and mates[mate] == n for n, mate in enumerate(mates))
        for a, b in combinations(range(len(costs)), 2):
            graph.add_edge(a, b, weight=costs[a][b])
        least = sum(costs[a][b] for a, b in networkx.min_weight_matching(graph))
        assert sum(costs[n][mate] for n, mate in enumerate(mates)) == 2 * least
