"""Round robin, Swiss and knockout, played out with seeded results."""

from collections import Counter
from itertools import combinations
from random import Random

import networkx
import pytest

from gamelobby.contest.fixtures import Fixture, Plan, next_fixtures, pairings_of
from gamelobby.contest.ratings import Rating, rated
from gamelobby.contest.standings import standings


def play_out(plan, size, judge, before_round=lambda fixtures, fresh: None, withdrawn=()):
    """`judge` gives the winning entrant of a fixture, or None."""
    fixtures = []
    while fresh := next_fixtures(plan, range(size), fixtures, withdrawn):
        before_round(fixtures, fresh)
        for fixture in fresh:
            if fixture.reason is None:
                winner = judge(*fixture.seats)
                fixture.winner = None if winner is None else fixture.seats.index(winner)
                fixture.reason = "rules"
        fixtures += fresh
    assert [fixture.number for fixture in fixtures] == list(range(1, len(fixtures) + 1))
    return fixtures


def by_chance(rng):
    return lambda *pair: rng.choice([*pair, min(pair), None])


def meetings(fixtures):
    return Counter(frozenset(pairing[0].seats) for pairing in pairings_of(fixtures))


def seat_leads(fixtures):
    played = [fixture.seats for fixture in fixtures if None not in fixture.seats]
    lead = Counter(first for first, _ in played)
    lead.subtract(second for _, second in played)
    return {abs(value) for value in lead.values()}


def table(plan, fixtures, size, withdrawn=()):
    return standings(plan, {n: "abcdefghijkl"[n] for n in range(size)}, fixtures, withdrawn)


def decided(*games):
    """Fixtures from (seat 0, seat 1, winning seat), each a pairing of its own."""
    return [
        Fixture(n, 1, n, (a, b), winner, reason[0] if reason else "rules")
        for n, (a, b, winner, *reason) in enumerate(games, 1)
    ]


@pytest.mark.parametrize("games", [1, 2, 3])
@pytest.mark.parametrize("size", [2, 3, 4, 7, 12, 60])
def test_in_a_round_robin_all_meet_once_with_balanced_seats(size, games):
    fixtures = play_out(Plan("round-robin", games), size, min)
    assert meetings(fixtures) == Counter(map(frozenset, combinations(range(size), 2)))
    assert len(fixtures) == games * size * (size - 1) // 2
    assert seat_leads(fixtures) == {games * (size - 1) % 2}
    in_round = Counter((f.round, entrant) for f in fixtures for entrant in f.seats)
    assert set(in_round.values()) == {games}
    assert fixtures[-1].round == Plan().rounds_for(size)


def test_nothing_follows_while_a_fixture_is_undecided():
    plan = Plan("swiss")
    assert next_fixtures(plan, range(4), next_fixtures(plan, range(4), [])) == []


@pytest.mark.parametrize("seed", range(40))
def test_a_swiss_repeats_no_pair_or_bye_that_it_could_avoid(seed):
    """Small fields play so many rounds that repeats become unavoidable."""
    rng = Random(seed)
    size = [200, 199, 101, 64][seed] if seed < 4 else rng.randrange(2, 24)
    rounds, withdrawn = (12 if seed < 4 else size + 1), set()

    def check(fixtures, fresh):
        active = [n for n in range(size) if n not in withdrawn]
        active += [None] * (len(active) % 2)
        assert Counter(e for f in fresh for e in f.seats) == Counter(active)
        met = meetings(fixtures)
        if repeats := sum(met[pair] for pair in meetings(fresh)):
            unmet = networkx.Graph(
                (str(a), str(b)) for a, b in combinations(active, 2) if not met[frozenset((a, b))]
            )
            most = len(networkx.max_weight_matching(unmet, maxcardinality=True))
            assert 2 * most < len(active), f"{repeats} repeats could have been avoided"
        if seed % 3 == 0 and rng.random() < 0.2:
            withdrawn.add(rng.randrange(size))

    fixtures = play_out(Plan("swiss", 1, rounds), size, by_chance(rng), check, withdrawn)
    assert fixtures[-1].round == rounds or len(withdrawn) > size - 2
    if seed < 4:
        assert set(meetings(fixtures).values()) == {1}
        assert max(seat_leads(fixtures)) <= 4


def test_a_swiss_pairs_the_halves_and_then_like_scores_and_finds_the_best():
    plan = Plan("swiss", 1, 3)
    fixtures = play_out(plan, 8, min)
    rounds = [[set(f.seats) for f in fixtures if f.round == n] for n in (1, 2, 3)]
    assert rounds[0] == [{0, 4}, {1, 5}, {2, 6}, {3, 7}]
    assert rounds[1] == [{0, 2}, {1, 3}, {4, 6}, {5, 7}]
    assert rounds[2][0] == {0, 1}
    assert table(plan, fixtures, 8)[0].name == "a"


def test_a_swiss_bye_goes_to_the_last_and_is_worth_the_pairing():
    plan = Plan("swiss", 2, 1)
    last = next(each for each in table(plan, play_out(plan, 5, min), 5) if each.name == "e")
    assert (last.points, last.byes, last.wins) == (2, 2, 0)


@pytest.mark.parametrize("size", [2, 3, 5, 8, 11])
def test_a_knockout_gives_byes_to_the_best_seeds_who_meet_last(size):
    plan = Plan("knockout", 1)
    fixtures = play_out(plan, size, min)
    byes = [fixture.seats[0] for fixture in fixtures if fixture.reason == "bye"]
    assert sorted(byes) == list(range(2 ** plan.rounds_for(size) - size))
    assert (len(fixtures) - len(byes), set(fixtures[-1].seats)) == (size - 1, {0, 1})
    ranks = [each.rank for each in table(plan, fixtures, size)]
    assert ranks == [1, 2, 3, 3, 5, 5, 5, 5, 9, 9, 9][:size]


def test_a_level_knockout_pairing_plays_on_in_twos_and_then_goes_to_the_seed():
    plan = Plan("knockout", 2)
    drawn = play_out(plan, 2, lambda *pair: None)
    assert [fixture.seats for fixture in drawn] == [(0, 1), (1, 0)] * 3
    assert table(plan, drawn, 2)[0].name == "a"
    winners = iter([0, 1, 1, None])
    upset = play_out(plan, 2, lambda *pair: next(winners))
    assert (len(upset), table(plan, upset, 2)[0].name) == (4, "b")


def test_a_round_robin_tie_goes_to_head_to_head_and_then_sonneborn_berger():
    # a and b have 2 points, c and d have 1. b beat a, and c beat d.
    games = decided((0, 1, 1), (0, 2, 0), (0, 3, 0), (1, 2, 0), (1, 3, 1), (2, 3, 0))
    rows = table(Plan(), games, 4)
    assert [(row.name, row.rank) for row in rows] == [("b", 1), ("a", 2), ("c", 3), ("d", 4)]
    assert rows[0].tie_breaks == {"head_to_head": 1, "sonneborn_berger": 2 + 1}
    # a and b drew. a beat d, who beat c; b beat c, who has nothing.
    games = decided((0, 1, None), (1, 2, 0), (0, 3, 0), (3, 2, 0))
    assert [row.name for row in table(Plan(), games, 4)] == ["a", "b", "d", "c"]


def test_a_swiss_tie_goes_to_the_stronger_opposition():
    games = decided((0, 2, 0), (1, 3, 0), (3, 4, 0))
    rows = table(Plan("swiss"), games, 5)
    assert [(row.name, row.tie_breaks["buchholz"]) for row in rows[:3]] == [
        ("b", 1),
        ("d", 1),
        ("a", 0),
    ]


def test_those_who_are_level_on_everything_share_a_rank():
    assert [row.rank for row in table(Plan(), decided((0, 1, None), (2, 3, 0)), 4)] == [1, 2, 2, 4]


def test_forfeits_are_counted_and_void_matches_are_not():
    reasons = ["resigned", "timeout", "abandoned", "no_show", "crashed"]
    games = [(0, 1, 0, reason) for reason in reasons]
    games += [(0, 1, None, reason) for reason in ("no_show", "aborted", "agreed")]
    first, second = table(Plan(), decided(*games), 2)
    assert (first.points, first.wins, first.draws, first.losses, first.forfeits) == (
        5.5,
        5,
        1,
        1,
        1,
    )
    assert (second.points, second.losses, second.forfeits) == (0.5, 6, 5)


def test_ratings_settle_near_the_true_difference_on_elos_scale():
    rng, pair, gaps = Random(0), (Rating(), Rating()), []
    for _ in range(3000):
        pair = rated(*pair, winner=int(rng.random() > 0.76))
        gaps.append(pair[0].mean - pair[1].mean)
    assert sum(gaps[500:]) / 2500 == pytest.approx(200, abs=15)
    assert pair[0].deviation == pytest.approx(60, abs=8)


def test_a_draw_moves_ratings_towards_each_other():
    strong, weak = rated(Rating(1800, 80), Rating(1500, 80), None)
    assert 1500 < weak.mean < strong.mean < 1800
