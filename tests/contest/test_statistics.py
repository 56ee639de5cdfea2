"""Seeded simulations hold the interval and the test to their stated error rates."""

from functools import cache
from math import inf
from random import Random

import pytest

from gamelobby.contest import statistics
from gamelobby.contest.statistics import count_pairs, elo_of, share_of

estimate, sprt = cache(statistics.estimate), cache(statistics.sprt)


def chances(elo, draws=0.0, lopsided=0.0):
    """Of a pair's five scores. A `lopsided` opening is won by one seat, whoever sits there."""
    share = 0.5 + (share_of(elo) - 0.5) / (1 - lopsided)
    win, loss = share - draws / 2, 1 - share - draws / 2
    free = [loss**2, 2 * loss * draws, draws**2 + 2 * win * loss, 2 * win * draws, win**2]
    return [(1 - lopsided) * chance + lopsided * (score == 2) for score, chance in enumerate(free)]


def coverage(elo, pairs, runs, **kind):
    rng, weights = Random(1), chances(elo, **kind)
    samples = (rng.choices(range(5), weights, k=pairs) for _ in range(runs))
    intervals = (estimate(tuple(map(sample.count, range(5)))) for sample in samples)
    return sum(interval.low <= elo <= interval.high for interval in intervals) / runs


def sprt_errors(margin, runs, **kind):
    """How often it says "stronger" of an equal, and misses one that is `margin` stronger."""
    rng = Random(1)

    def verdict(weights):
        pairs = [0] * 5
        while (said := sprt(tuple(pairs), margin)) == "undecided":
            pairs[rng.choices(range(5), weights)[0]] += 1
        return said

    return [
        sum(verdict(chances(elo, **kind)) == wrong for _ in range(runs)) / runs
        for elo, wrong in ((0, "stronger"), (margin, "not_stronger"))
    ]


@pytest.mark.parametrize(
    ("elo", "pairs", "kind"),
    [
        (0, 50, {}),
        (40, 200, {"lopsided": 0.6}),
        (100, 10, {"draws": 0.3}),
        (400, 20, {}),
        (5, 20, {"draws": 0.95}),
        (150, 2, {}),
    ],
)
def test_the_interval_covers_the_true_difference(elo, pairs, kind):
    assert coverage(elo, pairs, 1000, **kind) >= 0.94


def test_the_interval_is_no_wider_than_it_needs_to_be():
    assert coverage(0, 300, 1000) <= 0.975


@pytest.mark.parametrize(("margin", "kind"), [(80, {}), (60, {"lopsided": 0.6})])
def test_the_sprt_keeps_both_of_its_error_rates(margin, kind):
    assert max(sprt_errors(margin, 1000, **kind)) <= 0.06


def test_pairs_that_cancel_out_narrow_the_interval():
    split, swept = estimate((0, 0, 50, 0, 0)), estimate((25, 0, 0, 0, 25))
    assert split.elo == swept.elo == 0
    assert 0 < split.high < swept.high / 3


def test_a_clean_sweep_has_a_lower_limit_only():
    sweep = estimate((0, 0, 0, 0, 20))
    assert (sweep.elo, sweep.high) == (inf, inf)
    assert 200 < sweep.low < 400
    assert estimate((20, 0, 0, 0, 0)).high == -sweep.low


def test_one_won_pair_proves_nothing():
    assert estimate((0, 0, 0, 0, 1)).low < 0
    assert sprt((0, 0, 0, 0, 1), 30) == "undecided"
    assert estimate((0, 0, 0, 0, 0)) is None


def test_the_sprt_ends_when_every_pair_is_the_same():
    assert sprt((0, 0, 40, 0, 0), 30) == "not_stronger"
    assert sprt((0, 0, 0, 0, 40), 30) == "stronger"


def test_an_odd_game_has_no_pair():
    assert count_pairs([1, 0, 0.5, 1, 1]) == [0, 0, 1, 1, 0]


def test_elo_is_the_usual_scale():
    assert elo_of(10 / 11) == pytest.approx(400)
    assert share_of(-400) == pytest.approx(1 / 11)


if __name__ == "__main__":
    for kind in ({}, {"draws": 0.3}, {"lopsided": 0.6}, {"draws": 0.9}):
        for elo in (0, 30) if kind else (0, 30, 200, 600):
            rates = [f"{coverage(elo, pairs, 4000, **kind):.1%}" for pairs in (3, 10, 50, 500)]
            print(f"{kind}, {elo} Elo: coverage at 3, 10, 50 and 500 pairs:", *rates, flush=True)
        errors = [f"{rate:.1%}" for rate in sprt_errors(30, 4000, **kind)]
        print(f"{kind}: SPRT errors of both kinds:", *errors, flush=True)
