import pytest

from .table import NORTH, SOUTH, called

HANDS = "Ac 8c Ad 9d Js 8s 10h Ah", "10c 9c Kc Qs As 8h Qh 9h"  # North has no diamonds.
ANY_CARD = sorted(HANDS[NORTH].split())


@pytest.mark.parametrize(
    ("contract", "trick", "winner", "points"),
    [
        ("hearts", "Ac 10c", SOUTH, 11 + 10),
        ("hearts", "Js Qs", NORTH, 2 + 3),
        ("hearts", "Ah 9h", NORTH, 11 + 14),
        ("hearts", "Ad 8h", NORTH, 11 + 0),
        ("hearts", "9d As", SOUTH, 0 + 11),
        ("everything", "Js As", SOUTH, 20 + 11),
        ("everything", "Ac 9c", NORTH, 11 + 14),
        ("everything", "Ad 9h", SOUTH, 11 + 14),
        ("nothing", "Ah 9h", SOUTH, 11 + 0),
        ("nothing", "9d As", SOUTH, 0 + 11),
    ],
)
def test_the_winner_of_a_trick_takes_its_points_and_leads(contract, trick, winner, points):
    table = called(contract, *HANDS).play(trick)
    assert table.public["tricks"] == [
        {"leader": SOUTH, "cards": trick.split(), "winner": winner, "points": points}
    ]
    assert table.seat == winner


@pytest.mark.parametrize(
    ("contract", "led", "follow", "strict"),
    [
        ("hearts", "8c", ["10c", "9c", "Kc"], ["10c", "9c", "Kc"]),
        ("hearts", "Ad", ANY_CARD, ["8h", "9h", "Qh"]),
        ("hearts", "Ah", ["8h", "9h", "Qh"], ["9h"]),
        ("spades", "Js", ["As", "Qs"], ["As", "Qs"]),
        ("diamonds", "9d", ANY_CARD, ANY_CARD),
        ("everything", "Ac", ["10c", "9c", "Kc"], ["9c"]),
        ("everything", "Ad", ANY_CARD, ANY_CARD),
        ("nothing", "8c", ["10c", "9c", "Kc"], ["10c", "9c", "Kc"]),
        ("nothing", "Ad", ANY_CARD, ANY_CARD),
    ],
)
def test_strict_duties_add_trumping_and_beating_a_led_trump(contract, led, follow, strict):
    assert sorted(called(contract, *HANDS).play(led).legal) == follow
    assert sorted(called(contract, *HANDS, duties="strict").play(led).legal) == strict
