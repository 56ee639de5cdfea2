"""The house bots' judgement in clear cases. Their strength is a matter for the benchmarks."""

from random import Random

import pytest

from gamelobby.match.playthrough import Playthrough
from gamelobby.rules import Entry, Notice, Seen

from .positions import GAME, HELD_PORT, Player, Position

LEVELS = ("easy", "medium", "hard")


def choice(game, level):
    rival = 1 - game.seat
    gained = Notice("gained", {"seat": rival, "cards": game.hand(rival)})
    seen = Seen(
        options={},
        seat=game.seat,
        view=game.view(game.seat),
        legal=tuple(game.legal()),
        history=(Entry(0, rival, "roll", notices=(gained,)),),
    )
    return GAME.house_move(seen, level, Random(0))


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_finishes_a_match_and_the_same_rng_gives_the_same_move(level):
    match = Playthrough(GAME)
    while match.outcome is None:
        seen = match.seen(match.to_move[0])
        move = GAME.house_move(seen, level, Random(len(match.log)))
        assert move == GAME.house_move(seen, level, Random(len(match.log)))
        match.play(move)
    assert match.outcome.detail == "ten points"


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_robs_its_opponents_best_hex(level):
    game = Position(Player("m6"), Player("g4"), rolled=False)
    game.roll(7)
    assert choice(game, level) == "robber g3"


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_places_a_port_that_it_holds(level):
    assert choice(Position(Player("g3", items=(HELD_PORT,))), level) == "use ore-port"


@pytest.mark.parametrize("level", LEVELS[1:])
def test_a_bot_sails_to_a_gift(level):
    game = Position(Player("g3", ships="g3 g2 f2 f1, g3 h3"), gifts=(("f1-g1", "point"),))
    assert choice(game, level) == "sail g3-h3 f1-g1"


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_agrees_to_a_helpful_offer_and_refuses_a_greedy_one(level):
    for asked, answer in [(1, "agree"), (3, "refuse")]:
        o = Player("g4", hand="ore ore wheat wheat clay clay clay")
        game = Position(Player(hand="ore"), o, deck=(), gifts=())
        game.play("offer ore", *["ask clay"] * asked, "send")
        assert choice(game, level) == answer


def test_the_hard_bot_counts_cards_for_its_monopoly():
    game = Position(Player("m6", cards="monopoly"), Player("g3", hand="ore ore ore ore wood"))
    game.play(choice(game, "hard"))
    assert choice(game, "hard") == "take ore"
