"""The ladder's promises, in a smaller class than that of benchmarks/ladder.py."""

from statistics import fmean

import pytest

from benchmarks.ladder import GAMES, Course, study


@pytest.fixture(scope="module")
def both():
    return study(GAMES["usual"], students=30, versions=40, seeds=range(6))


@pytest.fixture
def ladder(both):
    return both[0]


def test_it_orders_a_changing_class_better_than_random_pairings_with_as_many_games(both):
    ladder, at_random = both
    assert fmean(ladder.misordered_later) < 0.8 * fmean(at_random.misordered_later)
    assert fmean(ladder.misordered_at_last) < fmean(at_random.misordered_at_last)


def test_it_orders_120_new_bots_better_too():
    """In a class of 30, the first 60 games gain too little for a few seeds to show it."""
    misordered = []
    for at_random in (False, True):
        course = Course(GAMES["usual"], 120, seed=0, at_random=at_random)
        for _ in range(3600):
            course.play()
        course.refit()
        misordered.append(course.misordered())
    assert misordered[0] < misordered[1]


def test_its_intervals_hold_their_rate(ladder):
    assert 0.93 <= fmean(ladder.held) <= 0.975
    assert 0.91 <= fmean(ladder.held_when_new) <= 0.985


def test_new_versions_are_within_100_elo_after_100_games(ladder):
    assert len(ladder.errors_at_100) > 150
    assert fmean(error <= 100 for error in ladder.errors_at_100) >= 0.95
