"""What each viewer is shown, and what `sample` makes of it."""

import json
import re
from random import Random

import pytest

from gamelobby.games.belot.cards import CARDS
from gamelobby.match.playthrough import Playthrough

from .table import BELOT, NORTH, SOUTH, Table, called

HANDS = "Ac 8c Ad 9d Js 8s 10h Ah", "10c 9c Kc Qs As 8h Qh 9h"


def guesses(table, count=150):
    """North's hand in many states that South samples."""
    rng = Random(0)
    states = (BELOT.sample(table.seen(SOUTH), rng) for _ in range(count))
    return [set(BELOT.view(state, NORTH)["hand"]) for state in states]


def possible(table):
    return set().union(*guesses(table))


def certain(table):
    return set.intersection(*guesses(table))


def cards_in(data):
    return set(re.findall(r"\w+", json.dumps(data))) & set(CARDS)


def test_a_watcher_sees_no_hand_and_a_seat_only_its_own():
    table = called("hearts", *HANDS).play("Ac")
    face_up = {"Ah", table.public["shown"], "Ac"}
    assert cards_in(table.public) == face_up
    assert cards_in([(notice.data, notice.text) for notice in table.notices]) <= face_up
    for seat in (SOUTH, NORTH):
        assert cards_in(table.view(seat)) == face_up | set(HANDS[seat].split())


def test_during_the_bidding_any_unseen_card_is_possible():
    table = Table(south="8c 9d Jh Ks As", turned="9h")
    assert possible(table) == set(CARDS) - {"8c", "9d", "Jh", "Ks", "As", "9h"}


def test_the_caller_has_the_turned_card_and_nobody_the_shown_one():
    table = called("hearts", *HANDS, caller=NORTH)
    assert certain(table) == {"9h"}
    assert table.public["shown"] not in possible(table)


def test_not_following_suit_shows_a_void():
    table = called("hearts", *HANDS).play("Ad Qs")
    assert {card[-1] for card in possible(table)} == set("chs")


def test_with_strict_duties_not_trumping_shows_that_there_are_no_trumps():
    north = "10c 9c Kc Jc Qs As 9s 10s"
    table = called("hearts", HANDS[SOUTH], north, duties="strict").play("Ad Qs")
    assert {card[-1] for card in possible(table)} == set("cs")


@pytest.mark.parametrize(("duties", "higher"), [("follow", {"Jh", "9h"}), ("strict", set())])
def test_with_strict_duties_not_beating_a_trump_shows_that_none_is_higher(duties, higher):
    table = called("hearts", HANDS[SOUTH], "10c 9c Kc Qs As 8h Qh 10d", duties=duties)
    assert possible(table.play("Ah 8h")) & {"Jh", "9h"} == higher


def test_a_run_that_scored_is_held_and_is_no_longer_than_announced():
    table = called("clubs", HANDS[SOUTH], "10d Jd Qd Kc Qs As 8h Qh")
    assert certain(table) == {"10d", "Jd", "Qd"}
    assert "Kd" not in possible(table)


def test_silence_rules_out_a_belot_except_in_nothing():
    assert not any({"Kh", "Qh"} <= hand for hand in guesses(called("hearts", *HANDS)))
    assert any({"Kh", "Qh"} <= hand for hand in guesses(called("nothing", *HANDS)))


def test_a_run_that_neither_scored_nor_lost_has_met_its_twin():
    table = called("hearts", "8c 9c 10c Jc Qc Kc Ac 8h", "8s 9s 10s Js Qs Ks As 9h")
    assert table.bonuses == []
    for hand in guesses(table, 20):
        assert 7 in (sum(card[-1] == suit for card in hand) for suit in "ds")


def test_a_run_that_was_beaten_in_secret_is_possible():
    table = called("hearts", "Jc Qc Kc Ac 8d Ad 8h Ah", "8c 9c 10d Qd 10h Qh 8s As")
    assert any({"8s", "9s", "10s"} <= hand for hand in guesses(table))


@pytest.mark.parametrize("duties", ["follow", "strict"])
def test_a_sample_looks_like_the_truth_all_through_a_match(duties):
    rng, match = Random(1), Playthrough(BELOT, {"duties": duties})
    while match.outcome is None:
        (mover,) = match.to_move
        for seat in (SOUTH, NORTH):
            state = BELOT.sample(match.seen(seat), rng)
            assert BELOT.view(state, seat) == match.view(seat)
            assert BELOT.view(state, None) == match.view(None)
            assert seat != mover or tuple(BELOT.legal(state, seat)) == match.legal(seat)
        match.play(rng.choice(match.legal(mover)))
