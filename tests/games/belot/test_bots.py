"""That the bots play sensibly and repeat. Their strength is for benchmarks/house_strength.py."""

from random import Random

import pytest

from gamelobby.games.belot.cards import CARDS, NAMES
from gamelobby.games.belot.solver import Solver
from gamelobby.match.playthrough import Playthrough
from gamelobby.rules.hosting import LEVELS

from .table import BELOT, SOUTH, Table, called

HOPELESS = "8c 9d 8s Qs Qd"
every_level = pytest.mark.parametrize("level", LEVELS)


@every_level
def test_a_bot_calls_with_the_best_trumps_and_passes_with_none(level):
    assert Table("Jh Ah 10h Ac As", turned="9h").house_move(level) == "hearts"
    assert Table(HOPELESS, turned="8h").house_move(level) == "pass"


@every_level
def test_a_bot_that_is_behind_does_not_pass_the_match_away(level):
    table = Table(HOPELESS, turned="8h").at(totals=(0, 100), passed_out=19).play("pass pass")
    assert table.house_move(level) != "pass"


@every_level
def test_a_bot_takes_a_ten_with_its_ace(level):
    table = called("nothing", "10c Ad 10d Kd Ah 10h Kh As", "Ac 8c 8d 9d 8h 9h 8s 9s")
    assert table.play("10c").house_move(level) == "Ac"


@every_level
def test_a_bot_plays_a_deal_and_the_same_rng_gives_the_same_moves(level):
    def moves():
        rng, match = Random(0), Playthrough(BELOT, {"target": 1, "duties": "strict"})
        while match.outcome is None:
            match.play(BELOT.house_move(match.seen(match.to_move[0]), level, rng))
        return match.seen(0).moves

    assert moves() == moves()


def test_the_solver_agrees_with_trying_every_line_through_the_rules():
    def best_margin(state):
        if BELOT.outcome(state):
            return state.result.raw[0] - state.result.raw[1]
        seat = BELOT.to_move(state)
        following = (BELOT.after(state, seat, move) for move in BELOT.legal(state, seat))
        return (min if seat else max)(map(best_margin, following))

    rng = Random(0)
    for contract in ("hearts", "everything", "nothing") * 5:
        cards = rng.sample(NAMES, 16)
        table = called(contract, " ".join(cards[:8]), " ".join(cards[8:]), target=1)
        for _ in range(11):
            table.play(rng.choice(table.legal))
        deal, leader = table.state.deal, 1 - table.seat
        unbeaten = all(trick.winner == leader for trick in deal.tricks)
        to_come = Solver(deal.contract, strict=False).after_lead(
            deal.hands[leader], deal.hands[1 - leader], unbeaten, CARDS[table.public["led"]]
        )
        so_far = deal.raw[0] - deal.raw[1]
        assert so_far + (to_come if leader == SOUTH else -to_come) == best_margin(table.state)
