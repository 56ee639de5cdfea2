"""The ladder's promises, in a smaller class than that of benchmarks/ladder.py."""

from statistics import fmean

import pytest

from benchmarks.ladder import GAMES, study


@pytest.fixture(scope="module")
def ladder():
    return study(GAMES["usual"], students=30, versions=40, seeds=range(8))


def test_it_orders_bots_better_than_random_pairings_with_as_many_games(ladder):
    at_random = study(GAMES["usual"], students=30, versions=40, seeds=range(8), at_random=True)
    assert fmean(ladder.misordered_at_first) < fmean(at_random.misordered_at_first)
    assert fmean(ladder.misordered_later) < 0.8 * fmean(at_random.misordered_later)


def test_its_intervals_hold_their_rate(ladder):
    assert 0.93 <= fmean(ladder.held) <= 0.975
    assert 0.91 <= fmean(ladder.held_when_new) <= 0.985


def test_new_versions_are_within_100_elo_after_100_games(ladder):
    assert len(ladder.errors_at_100) > 150
    assert fmean(error <= 100 for error in ladder.errors_at_100) >= 0.95
