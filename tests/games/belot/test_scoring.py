"""Whole deals, worked out trick by trick. In each pair of cards, the led one comes first."""

import pytest

from gamelobby.games.belot.cards import SUITS
from gamelobby.rules import Outcome

from .table import NORTH, SOUTH, called

HANDS = "Jh 9h Ah Ac 8c Kd 8s 10s", "Kh Qh 10c Jc Ad 9d As Js"
IN_HEARTS = "Jh Qh, 9h Kh, Ac Jc, 8c 10c, Ad Kd, As 8s, Js 10s, Ah 9d"
SOUTH_IN_HEARTS = (20 + 3) + (14 + 4) + (11 + 2) + (2 + 10) + (11 + 0) + 10  # With the last trick.
NORTH_IN_HEARTS = 20 + (0 + 10) + (11 + 4) + (11 + 0)  # With the belot.


def result(table):
    data = table.public["result"]
    return data["verdict"], data["raw"], data["game"]


@pytest.mark.parametrize("suit", SUITS)
def test_a_caller_with_more_points_makes_a_suit_and_each_scores_their_own(suit):
    swap = str.maketrans("h" + suit[0], suit[0] + "h")
    table = called(suit, *(hand.translate(swap) for hand in HANDS))
    table.play(IN_HEARTS.translate(swap))
    assert (SOUTH_IN_HEARTS, NORTH_IN_HEARTS) == (87, 56)
    assert result(table) == ("made", [87, 56], [87, 56])
    assert table.public["totals"] == [87, 56]


def test_a_caller_with_fewer_points_fails_and_the_opponent_scores_both():
    table = called("hearts", *HANDS, caller=NORTH).play(IN_HEARTS)
    assert result(table) == ("failed", [87, 56], [87 + 56, 0])
    assert [notice.text for notice in table.notices[-4:]] == [
        "South takes 9d with Ah, for 11 points.",
        "South scores 10 for the last trick.",
        "North fails in hearts, 56 to 87. Game points: North 0, South 143.",
        "South deals, and turns up Jd.",
    ]


def test_everything():
    table = called("everything", *HANDS)
    table.play("Jh Qh, 9h Kh, Ah 10c, 8c Jc, Js 8s, As 10s, 9d Kd, Ad Ac")
    south = (20 + 3) + (14 + 4) + (11 + 10)
    north = 20 + (0 + 20) + (20 + 0) + (11 + 10) + (14 + 4) + (11 + 11) + 10
    assert result(table) == ("failed", [south, north], [0, south + north])


def test_nothing():
    table = called("nothing", *HANDS)
    table.play("Ah Qh, Ac Jc, 9h Kh, Ad Kd, As 8s, 10c 8c, 9d Jh, Js 10s")
    south = (11 + 3) + (11 + 2) + (2 + 10) + 10
    north = (0 + 4) + (11 + 4) + (11 + 0) + (10 + 0) + (0 + 2)
    assert result(table) == ("made", [south, north], [49, 42])


@pytest.mark.parametrize(("caller", "game"), [(SOUTH, [0, 42]), (NORTH, [42, 0])])
def test_on_a_tie_only_the_opponent_scores_their_own(caller, game):
    table = called("nothing", "Ac 10c Ad 10d 8h 9h 8s Qs", "8c 9c 8d 9d Ah Kh 10s Ks", caller)
    table.play("Ac 8c, 10c 9c, Ad 8d, 10d 9d, 8h Ah, Kh 9h, 10s 8s, Ks Qs")
    south = 11 + 10 + 11 + 10
    north = 11 + 4 + 10 + (4 + 3) + 10
    assert result(table) == ("tied", [south, north], game)


@pytest.mark.parametrize(("contract", "jack_and_nine"), [("hearts", 20 + 14), ("nothing", 2 + 0)])
def test_all_eight_tricks_are_worth_90_more(contract, jack_and_nine):
    table = called(contract, "Jh 9h Ah Ac 10c Ad 10d Ks", "8c 9c Qc 8d 9d Qd 8s 9s")
    table.play("Jh 8c, 9h 8d, Ah 8s, Ac 9c, 10c Qc, Ad 9d, 10d Qd, Ks 9s")
    south = jack_and_nine + 11 + 11 + (10 + 3) + 11 + (10 + 3) + 4
    assert result(table) == ("made", [south + 10 + 90, 0], [south + 10 + 90, 0])


def test_a_bonus_still_counts_for_a_player_who_takes_no_trick():
    table = called("hearts", "Jh 9h Ah Ac 10c Ad 10d Kd", "8c 9c Qc 8d 9d 8s 9s 10s")
    table.play("Jh 8s, 9h 9s, Ah 10s, Ac 9c, 10c Qc, Ad 9d, 10d 8d, Kd 8c")
    south = 20 + 14 + (11 + 10) + 11 + (10 + 3) + 11 + 10 + 4 + 10 + 90
    assert result(table) == ("made", [south, 20], [204, 20])


@pytest.mark.parametrize(
    ("before", "after", "winner"),
    [
        ((413, 0), (500, 56), SOUTH),
        ((420, 460), (507, 516), NORTH),
        ((412, 0), (499, 56), None),
        ((420, 451), (507, 507), None),
    ],
)
def test_the_match_goes_to_whoever_has_500_and_is_ahead(before, after, winner):
    table = called("hearts", *HANDS).at(totals=before).play(IN_HEARTS)
    assert table.public["totals"] == list(after)
    won = Outcome(winner, scores=after, detail="reached 500")
    assert table.outcome == (None if winner is None else won)


def test_the_last_deal_is_played_out_and_stays_in_the_final_view():
    table = called("hearts", *HANDS, target=20)
    assert (table.public["raw"], table.outcome) == ([0, 20], None)
    table.play(IN_HEARTS)
    assert table.outcome.winner == SOUTH
    assert (len(table.public["tricks"]), table.public["raw"]) == (8, [87, 56])
    assert table.notices[-1].kind == "result"
