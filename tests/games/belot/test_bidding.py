from gamelobby.match.playthrough import Playthrough
from gamelobby.rules import Outcome

from .table import BELOT, NORTH, SOUTH, Table

PASSED_OUT = "pass pass pass pass, "


def test_the_first_dealer_is_drawn_and_the_other_player_bids_first():
    views = [Playthrough(BELOT, seed=seed).view(None) for seed in range(10)]
    assert {(view["dealer"], view["to_move"]) for view in views} == {(0, 1), (1, 0)}
    assert all(view["held"] == [5, 5] for view in views)


def test_the_first_round_is_for_the_turned_suit():
    table = Table(turned="9h")
    assert (table.seat, table.legal) == (SOUTH, ["hearts", "pass"])
    table.play("pass")
    assert (table.seat, table.legal) == (NORTH, ["hearts", "pass"])


def test_the_second_round_is_for_every_other_contract():
    others = ["clubs", "diamonds", "spades", "everything", "nothing", "pass"]
    table = Table(turned="9h").play("pass pass")
    assert (table.seat, table.legal) == (SOUTH, others)
    table.play("pass")
    assert (table.seat, table.legal) == (NORTH, others)


def test_the_caller_takes_the_turned_card_and_two_more_and_the_non_dealer_leads():
    table = Table("8c 9d Jh Ks As", "9c 10d Qh Kc Ad", turned="9h")
    table.play("pass pass pass spades", stock=["8s", "9s", "Ac", "8d", "8h", "Kd"])
    assert table.view(NORTH)["hand"] == ["9s", "8s", "Kc", "9c", "Ad", "10d", "Qh", "9h"]
    assert table.view(SOUTH)["hand"] == ["As", "Ks", "Ac", "8c", "9d", "8d", "Jh", "8h"]
    assert table.notices[0].text == "North calls spades and takes 9h. Kd is out of play."
    assert table.seat == SOUTH


def test_after_four_passes_the_other_player_deals():
    table = Table().play(PASSED_OUT)
    assert [notice.kind for notice in table.notices] == ["passed_out", "deal"]
    assert (table.public["deal"], table.public["dealer"], table.seat) == (2, SOUTH, NORTH)


def test_twenty_passed_out_deals_end_the_match_on_the_totals():
    table = Table().at(totals=(40, 90)).play(PASSED_OUT * 19)
    assert table.outcome is None
    assert table.notices[-2].text.endswith("That is 19 in a row; 20 end the match.")
    table.play(PASSED_OUT)
    detail = "20 deals in a row were passed out"
    assert table.outcome == Outcome(NORTH, scores=(40, 90), detail=detail)
    assert table.public["phase"] == "over"


def test_two_players_who_always_pass_draw():
    assert Table().play(PASSED_OUT * 20).outcome.winner is None


def test_a_call_starts_the_count_of_passed_out_deals_again():
    table = Table().play(PASSED_OUT * 19)
    table.play(table.legal[0])
    assert table.public["passed_out"] == 0
