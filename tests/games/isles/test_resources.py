"""Production, the robber and trade."""

import pytest

from .positions import Player, Position


def test_a_roll_pays_one_card_for_a_settlement_and_two_for_a_city():
    game = Position(Player("i3", "i6"), Player("j4"), rolled=False)
    step = game.roll(4)
    assert (game.hand(0), game.hand(1)) == ({"sheep": 1, "wheat": 2}, {"sheep": 1})
    assert [notice.text for notice in step.notices] == [
        "X rolls 4.",
        "X gets 1 sheep + 2 wheat.",
        "O gets 1 sheep.",
    ]


def test_the_robbers_hex_produces_nothing():
    game = Position(Player("i3", "i6"), rolled=False, robber="i5")
    game.roll(4)
    assert game.hand(0) == {"sheep": 1}


def test_on_a_7_hands_over_seven_discard_half_in_secret_with_the_roller_first():
    game = Position(Player(hand="ore " * 8 + "wood"), Player(hand="clay " * 8), rolled=False)
    game.roll(7)
    assert game.legal() == ["discard ore", "discard wood"]
    assert game.why_not("discard clay") == "You have no clay."
    step = game.play("discard wood", *["discard ore"] * 3)
    assert (step.public, step.notices, game.seat) == ("discard ?", [], 1)
    game.play(*["discard clay"] * 4)
    assert (game.hand(0), game.hand(1)) == ({"ore": 5}, {"clay": 4})
    assert (game.seat, game.phase) == (0, "robber")


def test_a_hand_of_seven_is_safe_and_the_robber_must_move_on_the_big_island():
    game = Position(Player(hand="ore " * 7), rolled=False)
    game.roll(7)
    assert len(game.legal("robber")) == 12
    assert "another hex" in game.why_not("robber j4")
    assert "stays on the big island" in game.why_not("robber g1")


def test_the_robber_steals_a_card_that_watchers_do_not_learn():
    game = Position(o=Player("g3", hand="ore"), rolled=False)
    game.roll(7)
    step = game.play("robber g3")
    assert (game.hand(0), game.hand(1), game.phase) == ({"ore": 1}, {}, "build")
    assert [(n.to, n.data["resource"], n.text) for n in step.notices] == [
        ((0, 1), "ore", "X steals 1 ore."),
        ((None,), None, "X steals a card."),
    ]


@pytest.mark.parametrize("victim", [Player("g3"), Player("m6", hand="ore")])
def test_the_robber_needs_a_building_and_a_card_to_steal(victim):
    game = Position(o=victim, rolled=False)
    game.roll(7)
    assert game.play("robber g3").notices == []


@pytest.mark.parametrize(
    ("port", "rate"), [(None, 4), ("wood-port", 4), ("any-port", 3), ("ore-port", 2)]
)
def test_the_banks_rate_depends_on_ones_ports(port, rate):
    ports = {"g3-h3": port} if port else {}
    rival = Player("g6", ports={"g6-h6": "ore-port"}) if port is None else None
    game = Position(Player("g3", ports=ports, hand="ore " * (2 * rate - 1)), rival)
    game.play("trade ore for clay")
    assert game.hand(0) == {"clay": 1, "ore": rate - 1}
    assert f"wants {rate} ore" in game.why_not("trade ore for clay")


def test_an_agreed_offer_swaps_the_cards():
    game = Position(Player(hand="ore ore wood"), Player(hand="clay sheep"))
    step = game.play("offer ore", "ask clay", "offer wood", "send")
    assert step.notices[0].text == "X offers 1 ore + 1 wood for 1 clay."
    assert (game.seat, game.legal()) == (1, ["agree", "refuse"])
    game.play("agree")
    assert game.hand(0) == {"clay": 1, "ore": 1}
    assert game.hand(1) == {"ore": 1, "sheep": 1, "wood": 1}
    assert (game.seat, game.phase) == (0, "build")


def test_an_offer_gets_a_reply_even_from_a_seat_that_cannot_pay():
    game = Position(Player(hand="ore"))
    game.play("offer ore", "ask clay", "send")
    assert (game.seat, game.legal()) == (1, ["refuse"])
    assert game.why_not("agree") == "You lack 1 clay."
    game.play("refuse")
    assert game.hand(0) == {"ore": 1}


def test_an_offer_has_one_to_four_cards_a_side_and_no_resource_on_both():
    game = Position(Player(hand="ore clay"))
    game.play("offer ore")
    assert "at least one" in game.why_not("send")
    assert "no more ore" in game.why_not("offer ore")
    assert "both sides" in game.why_not("ask ore")
    game.play(*["ask clay"] * 4)
    assert "both sides" in game.why_not("offer clay")
    assert "at most 4" in game.why_not("ask wood")


def test_three_offers_a_turn_can_be_started():
    game = Position(Player(hand="ore"))
    game.play(*["offer ore", "ask clay", "send", "refuse"] * 2, "offer ore", "cancel")
    assert "only 3 offers" in game.why_not("offer ore")
    game.next_own_turn()
    game.play("offer ore")
