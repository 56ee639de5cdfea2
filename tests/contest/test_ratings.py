"""The numbers themselves, since releases of openskill have disagreed about a draw."""

from math import exp, hypot, sqrt

import pytest

from gamelobby.contest.ratings import Rating, rated


def by_hand(own, other, score):
    """Weng and Lin's update for two players, with the beta, tau and gamma of docs/ratings.md."""
    spread, others_spread = hypot(own.deviation, 10), hypot(other.deviation, 10)
    scale = sqrt(spread**2 + others_spread**2 + 2 * 104**2)
    expected = 1 / (1 + exp((other.mean - own.mean) / scale))
    mean = own.mean + spread**2 / scale * (score - expected)
    return mean, spread * sqrt(1 - (spread / scale) ** 2 * expected * (1 - expected))


@pytest.mark.parametrize(("winner", "score"), [(0, 1), (None, 0.5), (1, 0)])
@pytest.mark.parametrize("second", [Rating(), Rating(1700, 80), Rating(1100, 200)])
def test_a_win_a_draw_and_a_loss_follow_the_formula(second, winner, score):
    first = Rating(1550, 120)
    one, two = rated(first, second, winner)
    assert (one.mean, one.deviation) == pytest.approx(by_hand(first, second, score))
    assert (two.mean, two.deviation) == pytest.approx(by_hand(second, first, 1 - score))


def test_twenty_draws_leave_two_newcomers_at_1500():
    pair = Rating(), Rating()
    for _ in range(20):
        pair = rated(*pair, winner=None)
    assert [(round(each.mean, 3), round(each.deviation, 3)) for each in pair] == [
        (1500, 127.945)
    ] * 2
