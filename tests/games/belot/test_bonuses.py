"""Worked examples of what is scored before the first lead, as (seat, points, cards)."""

import pytest

from .table import NORTH, SOUTH, called

NO_BONUS = "8d 10d Qd Ad 8s 10s Qs As"


@pytest.mark.parametrize(
    ("run", "rest", "points"),
    [
        ("8c 9c 10c", "Qc Ac 8h 10h Qh", 20),
        ("Jc Qc Kc Ac", "8c 8h 10h Jh", 50),
        ("9c 10c Jc Qc Kc", "8h 10h Ah", 100),
        ("8c 9c 10c Jc Qc Kc", "9h Jh", 100),
        ("8c 9c 10c Jc Qc Kc Ac", "9h", 100),
    ],
)
def test_a_run_scores_by_its_length(run, rest, points):
    table = called("hearts", f"{run} {rest}", "8d 10d Qd Ad 9s Js Ks As")
    assert table.bonuses == [(SOUTH, points, run)]
    assert table.public["raw"] == [points, 0]


def test_a_run_does_not_go_round_the_corner_or_into_the_next_suit():
    assert called("spades", "8c Kc Ac 8d 9d Ad 8h 9h", "9c Jc Jd Kd Jh Kh 9s As").bonuses == []


def test_the_longer_run_beats_the_higher_and_brings_its_holders_other_runs():
    table = called("hearts", "Qc Kc Ac Qd Kd Ad 8h Jh", "8s 9s 10s Js 8d 9d 10d Ah")
    assert table.bonuses == [(NORTH, 20, "8d 9d 10d"), (NORTH, 50, "8s 9s 10s Js")]
    assert table.public["raw"] == [0, 20 + 50]


def test_six_in_a_run_beat_five_though_both_are_worth_100():
    table = called("hearts", "10c Jc Qc Kc Ac 8h 10h Qh", "8s 9s 10s Js Qs Ks 8d Ad")
    assert table.bonuses == [(NORTH, 100, "8s 9s 10s Js Qs Ks")]


def test_of_two_equally_long_runs_the_higher_scores():
    table = called("hearts", "9c 10c Jc Ac Qd Ad Qs As", "8h 9h 10h Qc 8d 10d 8s 10s")
    assert table.bonuses == [(SOUTH, 20, "9c 10c Jc")]


def test_after_an_exact_tie_no_run_scores_even_in_trumps():
    table = called("hearts", "9h 10h Jh 8c 9c 10c Ad As", "9s 10s Js Ac 8d 10d Qd Ah")
    assert table.bonuses == []


@pytest.mark.parametrize(
    ("rank", "points"), [("J", 200), ("9", 150), ("A", 100), ("10", 100), ("K", 100), ("Q", 100)]
)
def test_four_of_a_rank(rank, points):
    four = " ".join(rank + suit for suit in "cdhs")
    a, b, c = [other for other in ("A", "Q", "10", "9") if other != rank][:3]
    south, north = f"{four} 8c 8d 8h 8s", f"{a}c {b}c {a}d {c}d {b}h {c}h {a}s {c}s"
    assert called("hearts", south, north).bonuses == [
        (SOUTH, points, four)
    ]  # Eights score nothing.


@pytest.mark.parametrize(
    ("better", "worse"), [("J", "9"), ("9", "A"), ("A", "10"), ("10", "K"), ("K", "Q")]
)
def test_only_the_better_four_in_trump_order_scores(better, worse):
    spare = "A" if "A" not in (better, worse) else "Q"
    south = " ".join(worse + suit for suit in "cdhs") + f" 8c 8d {spare}c {spare}d"
    north = " ".join(better + suit for suit in "cdhs") + f" 8h 8s {spare}h {spare}s"
    assert [seat for seat, _, _ in called("hearts", south, north).bonuses] == [NORTH]


def test_the_best_four_brings_its_holders_other_four():
    table = called("hearts", "Jc Jd Jh Js Qc Qd Qh Qs", "9c 9d 9h 9s Ac Ad Ah As")
    assert table.public["raw"] == [200 + 100, 0]


def test_runs_and_fours_are_contested_apart():
    table = called("hearts", "Jc Jd Jh Js 8c 8d Ah As", "8s 9s 10s Ac Ad 9c 9d 9h")
    assert table.public["raw"] == [200, 20]


def test_one_card_counts_in_a_run_a_four_and_a_belot():
    table = called("hearts", "Kc Kd Kh Ks Qh Ah 8c 9d", NO_BONUS)
    assert [cards for _, _, cards in table.bonuses] == ["Qh Kh Ah", "Kc Kd Kh Ks", "Qh Kh"]
    assert table.public["raw"] == [20 + 100 + 20, 0]


@pytest.mark.parametrize(
    ("contract", "raw"),
    [
        ("clubs", [20, 0]),
        ("diamonds", [0, 0]),
        ("hearts", [20, 0]),
        ("spades", [0, 20]),
        ("everything", [20 + 20, 20]),
        ("nothing", [0, 0]),
    ],
)
def test_belot_is_the_king_and_queen_of_a_trump_suit(contract, raw):
    table = called(contract, "Kc Qc Kh Qh Kd 8c 8h 8d", "Ks Qs Qd 9c 9d 9h 8s 10s")
    assert table.public["raw"] == raw


def test_nothing_has_no_runs_and_no_fours():
    assert called("nothing", "Jc Jd Jh Js 8c 9c 10c Qc", NO_BONUS).bonuses == []


def test_a_bonus_that_does_not_score_is_told_to_nobody():
    south = "Jc Jd Jh Js Qc Kc Ac 8h"
    beaten = called("hearts", south, "9c 9d 9h 9s 8s 10s Ad Ah")
    without = called("hearts", south, "9c 9d Kd Ks 8s 10s Ad Ah")
    assert beaten.notices == without.notices
    assert beaten.view(SOUTH) == without.view(SOUTH)
    assert beaten.public == without.public
