"""The rating fit, against closed forms and in seeded simulations.

`python -m tests.contest.test_bradley_terry` prints the simulated rates.
"""

from itertools import combinations, product
from math import isfinite, log10
from random import Random
from statistics import fmean

import pytest

from gamelobby.contest.bradley_terry import fit
from gamelobby.contest.statistics import share_of

from .test_statistics import chances


def repeating(elo):
    """Both games of a pair go the same way, so a pair is worth only one game."""
    return [1 - share_of(elo), 0, 0, 0, share_of(elo)]


KINDS = {
    "no draws": chances,
    "40% draws": lambda elo: chances(elo, draws=0.8 * share_of(-abs(elo))),
    "lopsided openings": lambda elo: chances(elo, lopsided=1.2 * share_of(-abs(elo))),
    "repeated games": repeating,
}
GAUNTLET = [0, 30, -400, -100, 50, 300], list(product((0, 1), range(2, 6)))


def coverage(elos, meetings, pairs, kind, runs, zero=0):
    rng, held = Random(1), []
    base = fmean(elos) if zero is None else elos[zero]
    for _ in range(runs):
        samples = (rng.choices(range(5), kind(elos[a] - elos[b]), k=pairs) for a, b in meetings)
        counts = ([sample.count(score) for score in range(5)] for sample in samples)
        fitted = fit(dict(zip(meetings, counts, strict=True)), zero)
        held += [e.low <= elos[bot] - base <= e.high for bot, e in fitted.items() if bot != zero]
    return fmean(held)


def ladder(size, opponents):
    """Each bot has met the next few above it, and the field spans 1,200 Elo."""
    meetings = [(a, b) for a, b in combinations(range(size), 2) if b - a <= opponents]
    return [1200 * bot / size for bot in range(size)], meetings


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("pairs", "most"), [(5, 1), (100, 0.975)])
def test_the_intervals_of_a_gauntlet_hold_their_rate(kind, pairs, most):
    assert 0.93 <= coverage(*GAUNTLET, pairs, KINDS[kind], 250) <= most


def test_the_intervals_of_a_sparse_ladder_hold_their_rate():
    assert 0.93 <= coverage(*ladder(20, 8), 2, chances, 40, zero=None) <= 0.99


@pytest.mark.parametrize(("pairs", "points"), [([0, 0, 0, 0, 20], 40), ([3, 0, 5, 2, 10], 28)])
def test_two_bots_each_get_half_a_win(pairs, points):
    fitted = fit({("a", "b"): pairs}, "b")
    assert fitted["a"].elo == pytest.approx(400 * log10((points + 0.5) / (40.5 - points)), abs=0.1)
    assert (fitted["b"].elo, fitted["b"].low, fitted["b"].high) == (0, 0, 0)


def test_a_chain_of_perfect_scores_stays_finite_and_in_order():
    fitted = fit({(bot, bot + 1): [0, 0, 0, 0, 5000] for bot in range(15)})
    assert all(isfinite(e.low) and e.low < e.elo < e.high for e in fitted.values())
    assert fitted[0].elo - fitted[15].elo == pytest.approx(15 * 400 * log10(20_001), abs=1)
    assert fmean(e.elo for e in fitted.values()) == pytest.approx(0, abs=0.01)


def test_a_round_robin_with_no_upset_stays_finite_and_in_order():
    fitted = fit(dict.fromkeys(combinations(range(12), 2), (0, 0, 0, 0, 50)))
    elos = [fitted[bot].elo for bot in range(12)]
    assert elos == sorted(elos, reverse=True) and all(isfinite(e.high) for e in fitted.values())


def test_it_does_not_matter_from_whose_side_a_meeting_is_seen():
    one = fit({"ab": [1, 0, 3, 0, 6], "bc": [2, 1, 0, 0, 1]}, "a")
    other = fit({"cb": [1, 0, 0, 1, 2], "ba": [6, 0, 3, 0, 1]}, "a")
    assert (one["c"].elo, one["c"].low) == pytest.approx((other["c"].elo, other["c"].low))


def test_bots_that_no_game_links_are_left_out():
    even = [1, 0, 0, 0, 1]
    results = {"ab": even, "cd": even, "de": even, "ac": [0] * 5}
    assert (set(fit(results)), set(fit(results, "a"))) == (set("cde"), set("ab"))
    assert fit(results, "z") == fit({}) == {}


if __name__ == "__main__":
    for (name, kind), pairs in product(KINDS.items(), (5, 20, 100)):
        print(f"A gauntlet, {name}, {pairs} pairs: {coverage(*GAUNTLET, pairs, kind, 1000):.1%}")
    print(f"A ladder of 120: {coverage(*ladder(120, 30), 1, chances, 10, zero=None):.1%}")
