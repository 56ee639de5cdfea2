"""What a person reads."""

from random import Random

import pytest

from gamelobby.match.playthrough import Playthrough

from .table import BELOT, NORTH, SOUTH, Table, called
from .test_scoring import HANDS, IN_HEARTS


def test_the_board_in_play():
    table = called("hearts", *HANDS).play("8c 10c, As")
    assert BELOT.board(table.view(SOUTH)).splitlines() == [
        "Deal 1       Tricks  Raw  Total/500",
        "South (you)       0    0          0",
        "North             1   30          0",
        "Contract:    hearts, by South, who took 10s; 9c is out",
        "High to low: J 9 A 10 K Q 8 in hearts (trumps), A 10 K Q J 9 8 in the rest",
        "Bonuses:     North scores 20 for the belot Qh Kh",
        "Last trick:  North takes 8c with 10c, for 10 points",
        "North leads: As",
        "Your hand:   Jh 9h Ah   Ac   Kd   10s 8s",
    ]
    assert BELOT.hint(table.view(SOUTH), SOUTH) == "a card to answer As: 10s or 8s"


def test_the_next_deal_keeps_the_last_trick_and_the_result_in_sight():
    table = called("hearts", *HANDS).play(IN_HEARTS).play("pass")
    assert BELOT.board(table.public).splitlines() == [
        "Deal 2       Tricks  Raw  Total/500 | Last result",
        "South             0    0         87 | raw  87, game  87: hearts, made",
        "North             0    0         56 | raw  56, game  56",
        "Last trick:  South takes 9d with Ah, for 11 points",
        "Bidding:     South dealt; first round, and North has passed",
        "High to low: J 9 A 10 K Q 8 in trumps, A 10 K Q J 9 8 in the rest",
        "Turned up:   Jd (diamonds), which the caller takes",
    ]


@pytest.mark.parametrize(
    ("moves", "text", "cause"),
    [
        ("", "spades", "The first round is only for hearts"),
        ("", "jh", "No card is played until the bidding is over."),
        ("pass pass", "hearts", "Both players passed hearts"),
    ],
)
def test_a_refused_bid_is_explained(moves, text, cause):
    assert Table(turned="9h").play(moves).why_not(text).startswith(cause)


@pytest.mark.parametrize(
    ("led", "text", "cause"),
    [
        ("Ac", "pass", "The bidding is over: the contract is hearts."),
        ("Ac", "jc", "You do not hold Jc."),
        ("Ac", "7c", "The deck has only 8, 9, 10, J, Q, K and A."),
        ("Ac", "tc", "A card is its rank and its suit's letter, such as 10h or Qs."),
        ("Ac", "king of clubs", "A card is its rank and its suit's letter, such as 10h or Qs."),
        ("Ac", "9h", "You hold clubs, so you must follow suit."),
        ("Ad", "qs", "With duties=strict, you must trump when you have no diamonds."),
        ("Ah", "8h", "With duties=strict, you must beat Ah when you can."),
    ],
)
def test_a_refused_card_is_explained(led, text, cause):
    hands = "Ac 8c Ad 9d Js 8s 10h Ah", "10c 9c Kc Qs As 8h Qh 9h"
    assert called("hearts", *hands, duties="strict").play(led).why_not(text) == cause


@pytest.mark.parametrize(
    "text", ["", "\0", "10", "ah", "hearts", "\N{BLACK HEART SUIT}", "j " * 500]
)
def test_any_text_can_be_explained_in_or_out_of_turn(text):
    for table in (Table(), called("hearts", *HANDS), called("nothing", *HANDS).play("Ac")):
        for seat in (SOUTH, NORTH):
            BELOT.explain(table.view(seat), seat, text)


def test_all_text_is_ascii_and_fits_78_columns():
    rng, match = Random(0), Playthrough(BELOT, {"target": 5000})
    lines = BELOT.manual.splitlines()
    while match.outcome is None:
        (ply,) = match.play(rng.choice(match.legal(match.to_move[0])))
        lines += [notice.text for notice in ply.notices]
        lines += BELOT.board(match.view(ply.seat)).splitlines()
    assert [line for line in lines if len(line) > 78 or not line.isascii()] == []
