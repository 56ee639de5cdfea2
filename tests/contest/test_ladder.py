"""A hosted ladder's ratings and pairings. tests/benchmarks/test_ladder.py has the simulations."""

from collections import Counter
from itertools import combinations
from math import isfinite, nan
from random import Random
from statistics import fmean

import pytest

from benchmarks.ladder import Game
from gamelobby.common.steps import run_at_once
from gamelobby.contest import bradley_terry
from gamelobby.contest.ladder import Ladder
from gamelobby.contest.ladder.fit import ANCHORS


def random_results(elos, count, seed=0, game=None, bots=None):
    rng, game = Random(seed), game or Game()
    pairs = [rng.sample(bots or range(len(elos)), 2) for _ in range(count)]
    return [(a, b, game.pair(elos[a] - elos[b], rng)) for a, b in pairs]


def fitted(results, ladder=None):
    ladder = ladder or Ladder()
    for result in results:
        ladder.count(*result)
    run_at_once(ladder.refit())
    return ladder


def figures(ladder, bots):
    estimates = map(ladder.estimate, bots)
    return [figure for each in estimates for figure in (each.low, each.elo, each.high)]


def width(estimate):
    return estimate.high - estimate.low


def play_out(ladder, current, marks, most_games):
    """Every pair is level. Returns the pairs."""
    pairs = []
    while pair := ladder.next_pair(current, marks, [], most_games):
        ladder.count(*pair, 1)
        pairs.append(pair)
    return pairs


ELOS = [20 * bot for bot in range(30)]
BOTS = range(len(ELOS))
RESULTS = random_results(ELOS, 900)


def test_a_bot_has_no_rating_before_its_first_pair():
    ladder = fitted([])
    assert (ladder.estimate(1), ladder.games(1)) == (None, 0)
    ladder.count(1, 2, 1.5)
    assert ladder.estimate(1).elo > 1500 > ladder.estimate(2).elo
    assert (ladder.games(1), ladder.games(2), ladder.estimate(3)) == (2, 2, None)


def test_with_many_games_it_agrees_with_the_exact_fit():
    results, tallies = random_results(ELOS[:ANCHORS], 4000), {}
    for a, b, points in results:
        tallies.setdefault((a, b), [0] * 5)[int(2 * points)] += 1
    ladder = fitted(results)
    for bot, exact in bradley_terry.fit(tallies).items():
        assert ladder.estimate(bot).elo == pytest.approx(1500 + exact.elo, abs=2)
        assert width(ladder.estimate(bot)) == pytest.approx(1.1 * width(exact), rel=0.1)


def test_a_rebuilt_ladder_has_the_same_ratings_in_any_order():
    grown = Ladder()
    for start in range(0, len(RESULTS), 100):
        fitted(RESULTS[start : start + 100], grown)
    rebuilt = fitted((b, a, 2 - points) for a, b, points in sorted(RESULTS))
    in_bulk = fitted((*result, times) for result, times in Counter(RESULTS).items())
    assert figures(rebuilt, BOTS) == pytest.approx(figures(grown, BOTS), abs=1)
    assert figures(in_bulk, BOTS) == pytest.approx(figures(grown, BOTS), abs=1)


def test_pairs_that_are_taken_out_leave_no_trace():
    mistakes = [(0, 29, 2)] * 20 + [(99, 3, 0.5)]
    ladder = fitted(RESULTS + mistakes)
    fitted([(*mistake, -1) for mistake in mistakes], ladder)
    assert figures(ladder, BOTS) == pytest.approx(figures(fitted(RESULTS), BOTS), abs=1)
    assert (ladder.estimate(99), ladder.games(99)) == (None, 0)


@pytest.mark.parametrize(
    "pair", [(1, 1, 1), (1, 2, 2.5), (1, 2, -1), (1, 2, nan), (1, 3, 1, -1), (1, 2, 0, -1)]
)
def test_an_impossible_pair_is_refused_and_changes_nothing(pair):
    ladder = fitted([(1, 2, 2)])
    before = figures(ladder, (1, 2))
    with pytest.raises(ValueError, match="pair"):
        ladder.count(*pair)
    assert (figures(ladder, (1, 2)), ladder.games(1)) == (before, 2)


@pytest.mark.parametrize("times", [1, 100, 5000])
@pytest.mark.parametrize(
    "meetings", [[(0, 1)], [(bot, bot + 1) for bot in range(15)], list(combinations(range(12), 2))]
)
def test_perfect_scores_stay_finite_and_in_order(meetings, times):
    ladder = fitted((*meeting, 2, times) for meeting in meetings)
    bots = range(meetings[-1][1] + 1)
    elos = [ladder.estimate(bot).elo for bot in bots]
    assert all(map(isfinite, figures(ladder, bots))) and elos == sorted(elos, reverse=True)


def test_bots_that_only_draw_keep_an_interval():
    estimate = fitted([(1, 2, 1, 500)]).estimate(1)
    assert estimate.elo == pytest.approx(1500) and 5 < width(estimate) < 50


def test_groups_that_never_met_are_not_told_apart():
    ladder = fitted([(1, 2, 2, 200), (1, 2, 0, 200), (3, 4, 2, 200), (3, 4, 0, 200)])
    assert ladder.estimate(1).elo == pytest.approx(ladder.estimate(3).elo, abs=1)
    assert width(ladder.estimate(1)) > 200


def test_draws_narrow_the_intervals_and_repeated_games_widen_them():
    games = Game(draws=0.7, repeats=0), Game(draws=0, repeats=0), Game(draws=0, repeats=1)
    drawn, plain, repeated = (
        width(fitted(random_results(ELOS, 900, game=game)).estimate(20)) for game in games
    )
    assert 1.15 * drawn < plain < repeated / 1.15


def test_the_scale_stays_still_while_the_class_improves():
    """Each generation is 100 Elo better, and meets only the one before and itself."""
    elos = [100 * (bot // 30) + 100 * (bot % 8) for bot in range(300)]
    ladder = Ladder()
    for first in range(0, 270, 30):
        fitted(random_results(elos, 1500, first, bots=range(first, first + 60)), ladder)
    errors = [ladder.estimate(bot).elo - (1500 + elos[bot] - 350) for bot in range(300)]
    assert abs(fmean(errors[:30])) < 15 and abs(fmean(errors[-30:])) < 60


def test_a_new_version_follows_each_result_without_a_refit():
    ladder, estimates = fitted(RESULTS), []
    for opponent in range(10, 30):
        ladder.count(30, opponent, 2)
        estimates.append(ladder.estimate(30).elo)
    assert estimates == sorted(set(estimates)) and estimates[-1] > ladder.estimate(29).elo
    ladder.count(30, 29, 0)
    assert ladder.estimate(30).elo < estimates[-1]


def test_in_a_small_class_the_intervals_narrow_between_refits():
    results = random_results(ELOS[:4], 400)
    ladder = fitted(results[:200])
    before = width(ladder.estimate(0))
    for result in results[200:]:
        ladder.count(*result)
    assert width(fitted(results).estimate(0)) - 3 < width(ladder.estimate(0)) < before


def test_pairs_that_are_counted_during_a_refit_are_kept():
    ladder = fitted([*RESULTS[:800], (77, 1, 1)])
    late = [(77, 1, 1, -1), *((30, bot, 1.5) for bot in BOTS), *RESULTS[800:]]
    waiting = late.copy()
    for _ in ladder.refit():
        if waiting:
            ladder.count(*waiting.pop(0))
        assert ladder.next_pair(BOTS, [], [], 1000)
    whole = fitted(RESULTS[:800] + late[1:])
    assert not waiting and ladder.estimate(77) is None
    assert figures(ladder, range(31)) == pytest.approx(figures(whole, range(31)), abs=20)
    assert figures(fitted([], ladder), range(31)) == pytest.approx(figures(whole, range(31)), abs=1)


def test_refits_may_overlap_or_be_abandoned():
    ladder = fitted(RESULTS[:800])
    older, abandoned = ladder.refit(), ladder.refit()
    next(older), next(abandoned)
    fitted([*RESULTS[800:], (30, 0, 1)], ladder)
    ladder.count(30, 0, 1, -1)
    run_at_once(older)
    assert figures(ladder, BOTS) == pytest.approx(figures(fitted(RESULTS), BOTS), abs=20)


def test_a_new_version_plays_first_on_every_runner_and_meets_different_bots():
    ladder, under_way = fitted(RESULTS), []
    for _ in range(6):
        under_way.append(ladder.next_pair([*BOTS, 30], [], under_way, 200))
    assert {first for first, _ in under_way} == {30} and len(set(under_way)) == 6


def test_a_bot_meets_many_opponents_of_about_its_strength():
    ladder = fitted(RESULTS)
    ladder.count(30, 25, 1, 10)
    opponents = [second for _, second in play_out(ladder, [*BOTS, 30], [], 60)]
    assert len(opponents) == 20 and len(set(opponents)) >= 12 and fmean(opponents) > 19


def test_it_rests_when_every_current_bot_has_its_games():
    ladder, current, marks = Ladder(), [3, 4, 5], [0, 1, 2]
    pairs = play_out(ladder, current, marks, 40)
    assert min(map(ladder.games, current)) == 40
    assert all(first in current and first != second for first, second in pairs)
    assert {first for first, _ in play_out(ladder, [*current, 6], [], 40)} == {6}


def test_pairs_under_way_count_towards_the_quota():
    assert Ladder().next_pair([1], [0], [(1, 0)], 4) == (1, 0)
    assert Ladder().next_pair([1], [0], [(1, 0), (0, 1), (8, 9)], 4) is None


@pytest.mark.parametrize(("current", "marks"), [([], []), ([1], []), ([], [1, 2]), ([1], [1, 2])])
def test_there_is_no_pair_without_a_student_and_an_opponent(current, marks):
    assert Ladder().next_pair(current, marks, [], 200) is None


def test_every_mark_is_played_though_it_joins_late():
    ladder = fitted(RESULTS)
    for _ in range(100):
        ladder.count(*ladder.next_pair(BOTS, [30, 31, 32], [], 200), 1)
    assert min(map(ladder.games, (30, 31, 32))) >= 20


def test_the_order_of_the_lists_does_not_change_the_pairs():
    assert play_out(Ladder(), [2, 3, 4, 5], [0, 1], 30) == play_out(
        Ladder(), [5, 4, 3, 2], [1, 0], 30
    )
