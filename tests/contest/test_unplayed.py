"""Unplayed rounds in tie-breaks. The articles are those of FIDE's C.07 of 1 March 2026."""

from random import Random

import pytest

from gamelobby.contest.fixtures import AS_SCORED, FIDE, Fixture, Plan, next_fixtures
from gamelobby.contest.standings import Scorebook, standings
from tests.contest.test_pairing import by_chance, play_out

RESULTS = {
    "1-0": (0, "rules"),
    "0-1": (1, "rules"),
    "=": (None, "rules"),
    "+-": (0, "no_show"),
    "-+": (1, "no_show"),
    "--": (None, "no_show"),
    "void": (None, "aborted"),
    "bye": (0, "bye"),
}


def fixtures_of(*rounds):
    """A round is written as "ab 1-0, cd = +-, e bye": each pairing, with its first's results."""
    fixtures, pairings = [], 0
    for number, written in enumerate(rounds, 1):
        for names, *results in map(str.split, written.split(",")):
            seats, pairings = (*(ord(name) - ord("a") for name in names), None)[:2], pairings + 1
            for result in results:
                fixtures.append(
                    Fixture(len(fixtures) + 1, number, pairings, seats, *RESULTS[result])
                )
    return fixtures


def table(plan, *rounds, withdrawn=()):
    fixtures = fixtures_of(*rounds)
    entrants = sorted({seat for fixture in fixtures for seat in fixture.seats} - {None})
    rows = standings(plan, {n: chr(ord("a") + n) for n in entrants}, fixtures, withdrawn)
    return {row.name: row for row in rows}


def swiss(*rounds, games=1, rule=FIDE):
    """Each entrant's Buchholz and Sonneborn-Berger."""
    rows = table(Plan("swiss", games, tie_breaks=rule), *rounds)
    return {name: tuple(row.tie_breaks.values()) for name, row in rows.items()}


def ranks(plan, *rounds, **more):
    return {name: row.rank for name, row in table(plan, *rounds, **more).items()}


def test_a_bye_is_a_win_over_a_dummy_with_ones_own_score_up_to_half_the_rounds():
    # a ends on 3, b on 2 and c on 1. The cap is 1.5.
    rounds = "ab 1-0, c bye", "ac 1-0, b bye", "bc 1-0, a bye"
    assert swiss(*rounds) == {"a": (4.5, 4.5), "b": (5.5, 2.5), "c": (6, 1)}
    assert swiss(*rounds, rule=AS_SCORED) == {"a": (3, 3), "b": (4, 1), "c": (5, 0)}


def test_a_forfeit_is_against_a_dummy_who_is_no_better_than_the_opponent():
    # a and b end on 2, c and d on 1. a's dummy for d has 1, as has d's for a.
    breaks = swiss("ad +-, bc 1-0", "ab 0-1, cd 1-0", "ac 1-0, bd 0-1")
    assert (breaks["a"], breaks["d"]) == ((1 + 2 + 1, 1 + 1), (1 + 1 + 2, 2))


def test_two_who_both_stay_away_gain_nothing_from_each_other():
    assert swiss("ac 1-0, bd 1-0", "ad --, bc 1-0")["d"] == (2 + 0, 0)


def test_the_rounds_after_a_withdrawal_are_draws_for_those_who_met_the_one_who_left():
    # d lost to a and left, so counts as 1. a's bye has the cap of 1.5, and b ends on 2.
    assert swiss("ad 1-0, bc 1-0", "ab 1-0, c bye", "a bye, bc 1-0")["a"] == (4.5, 4.5)


def test_a_latecomers_missed_round_is_a_loss_to_a_dummy_and_adds_nothing_to_opponents():
    # d missed round 1 and ends on 1, as does c. a ends on 2.
    breaks = swiss("ab 1-0, c bye", "ac 1-0, bd 0-1")
    assert (breaks["d"], breaks["b"]) == ((1 + 0, 0), (2 + 1, 0))


@pytest.mark.parametrize(("last", "strength_of_b"), [("cb +-", 0.5), ("cb 1-0", 0), ("cb -+", 1)])
def test_a_missed_round_is_a_draw_only_if_the_entrant_never_came_again(last, strength_of_b):
    breaks = swiss("ab 1-0, cd =", "ac =, d bye", f"{last}, ad =")
    points = table(Plan("swiss", 1), "ab 1-0, cd =", "ac =, d bye", f"{last}, ad =")
    assert breaks["a"][0] == strength_of_b + points["c"].points + points["d"].points


def test_a_pairing_is_unplayed_only_if_all_of_it_is():
    assert swiss("ab 1-0 +-, cd +- +-, e bye bye", games=2) == {
        "a": (0, 0),
        "b": (2, 0),
        "c": (0, 0),
        "d": (0, 0),
        "e": (1, 2),
    }


def test_a_bye_counts_among_the_wins_that_part_the_last_ties():
    # a and d each have a point, a Buchholz of 3 and a Sonneborn-Berger of 1.
    placed = ranks(Plan("swiss", 1), "ac 1-0, bd 1-0, e bye", "ba 1-0, ce 1-0, d bye")
    assert placed == {"b": 1, "a": 2, "d": 2, "c": 4, "e": 4}


@pytest.mark.parametrize("format_", ["swiss", "round-robin"])
def test_an_aborted_match_costs_its_players_earlier_opponents_nothing(format_):
    # a beat c and b beat d. Then c's match is aborted, and d's is drawn.
    rounds = "ac 1-0, bd 1-0, ef =", "ab =, ce void, df ="
    assert ranks(Plan(format_, 1), *rounds).items() >= {"a": 1, "b": 1}.items()
    assert ranks(Plan(format_, 1, tie_breaks=AS_SCORED), *rounds)["a"] == 2


def test_a_round_robin_counts_a_forfeit_as_a_match_like_any_other():
    played = table(Plan(games=1), "ab 1-0, cd 0-1", "ac 0-1, bd 1-0", "ad 1-0, bc 1-0")
    forfeited = table(Plan(games=1), "ab +-, cd 0-1", "ac 0-1, bd 1-0", "ad 1-0, bc +-")
    assert [(n, row.rank, row.tie_breaks) for n, row in forfeited.items()] == [
        (n, row.rank, row.tie_breaks) for n, row in played.items()
    ]


def test_a_level_knockout_pairing_goes_to_the_one_who_stayed():
    plan, fixtures = Plan("knockout"), fixtures_of("ad 1-0 -+, bc 1-0 1-0")
    assert set(next_fixtures(plan, range(4), fixtures)[0].seats) == {1, 3}


@pytest.mark.parametrize("first_round", ["a bye", "ad --"])
def test_in_a_knockout_one_who_never_came_outranks_nobody_who_did(first_round):
    rounds = f"{first_round}, bc 1-0", "ab -+"
    assert ranks(Plan("knockout", 1), *rounds).items() >= {"b": 1, "a": 2, "c": 2}.items()
    assert ranks(Plan("knockout", 1, tie_breaks=AS_SCORED), *rounds)["c"] == 3


def test_a_later_withdrawal_does_not_change_who_won_a_knockout_round():
    rounds = "ad = = = = =, bc 1-0", "ab 0-1"
    assert ranks(Plan("knockout", 1), *rounds, withdrawn={0}) == {"b": 1, "a": 2, "c": 3, "d": 3}


def test_a_result_that_is_taken_back_leaves_no_trace():
    plan, rng, names = Plan("swiss", 2, 5), Random(0), dict(enumerate("abcdefg"))
    fixtures, book = play_out(plan, 7, by_chance(rng)), Scorebook(plan)
    for fixture in fixtures:
        book.add(fixture)
    games = [fixture for fixture in fixtures if None not in fixture.seats]
    outcomes = [(None, None), *(each for name, each in RESULTS.items() if name != "bye")]
    for fixture in rng.choices(games, k=200):
        book.count(fixture, -1)
        fixture.winner, fixture.reason = rng.choice(outcomes)
        book.count(fixture)
        assert book.standings(names, ()) == standings(plan, names, fixtures)
