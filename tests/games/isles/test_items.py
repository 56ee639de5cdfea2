"""Development cards, gifts and ports: every way into and out of the inventory."""

import pytest

from gamelobby.games.isles import Isles
from gamelobby.rules.inventory import Item, ItemState

from .positions import EVERYONE, HELD_PORT, PLENTY, Player, Position, told

KEPT_KNIGHT = Item("knight", ItemState.KEPT, kept=True)
ONLY_SITE_TAKEN = {"g3-h3": "wood-port"}


def buying(card):
    return Position(Player("g3", hand="ore sheep wheat"), deck=(card,), gifts=())


def test_a_bought_card_is_new_and_ripens_when_the_turn_ends():
    game = buying("knight")
    step = game.play("buy")
    assert told(step) == [("paid", EVERYONE), ("drew", EVERYONE), ("add_other", (0,))]
    assert step.notices[-1].data == {"seat": 0, "type": "knight", "state": "new", "flags": ["kept"]}
    assert game.refusal("use knight").reason == 3
    game.play("end")
    assert game.items(0) == [("knight", "playable")]


def test_a_bought_point_is_kept_at_once_and_looks_like_any_card_to_others():
    point, knight = buying("point"), buying("knight")
    steps = [game.play("buy") for game in (point, knight)]
    assert steps[0].notices[-1].data["flags"] == ["kept", "victory_point"]
    assert point.items(0) == [("point", "kept")]
    assert point.refusal("use point").reason == 1
    for viewer in (1, None):
        assert point.view(viewer) == knight.view(viewer)
        heard = [[notice for notice in step.notices if viewer in notice.to] for step in steps]
        assert heard[0] == heard[1]


def test_the_deck_keeps_a_card_back_for_an_islet():
    game = Position(Player("m3", ships="m3 m2 n2 n1", hand=PLENTY), deck=("knight",))
    assert "No development card is left" in game.why_not("buy")
    game.play("ship m1-n1")
    assert game.items(0) == [("knight", "new")]


def test_a_knight_moves_the_robber_and_is_kept_even_before_the_roll():
    game = Position(Player(cards="knight"), Player("g3", hand="ore"), rolled=False)
    step = game.play("use knight")
    assert told(step) == [("played", EVERYONE)]
    assert game.view(1)["players"][0]["inventory"] == {"public": [KEPT_KNIGHT.view()], "secret": []}
    game.play("robber g3")
    assert (game.hand(0), game.legal()) == ({"ore": 1}, ["roll"])


@pytest.mark.parametrize(
    ("mine", "theirs", "before", "after"),
    [(1, 0, None, None), (2, 0, None, 0), (2, 3, 1, 1), (3, 3, 1, 0)],
)
def test_the_largest_army_needs_three_and_passes_only_to_a_larger_one(mine, theirs, before, after):
    x, o = (
        Player(cards="knight", items=(KEPT_KNIGHT,) * mine),
        Player(items=(KEPT_KNIGHT,) * theirs),
    )
    game = Position(x, o, largest_army=before)
    game.play("use knight")
    assert game.view()["largest_army"] == after
    assert game.player(0)["points"] == (2 if after == 0 else 0)


def test_a_monopoly_takes_all_of_one_resource_and_leaves_the_inventory():
    game = Position(Player(cards="monopoly"), Player(hand="ore ore wood"))
    game.play("use monopoly", "take ore")
    assert (game.hand(0), game.hand(1), game.items(0)) == ({"ore": 2}, {"wood": 1}, [])


def test_a_discovery_takes_two_cards_from_the_bank():
    game = Position(Player(cards="discovery"))
    game.play("use discovery", "take ore", "take wood")
    assert (game.hand(0), game.phase) == ({"ore": 1, "wood": 1}, "build")


def test_road_building_gives_two_pieces_with_any_gift_port_placed_between():
    game = Position(Player("g3", ships="g3 g2", cards="roads"))
    game.play("use roads", "ship f2-g2", "port g3-h3", "road f3-g3")
    assert game.phase == "build"


def test_road_building_ends_early_when_there_is_no_more_room():
    game = Position(Player("g4", cards="roads"), Player("h4", roads="f4 g4 g5"))
    game.play("use roads", "road g4-h4")
    assert game.phase == "build"


def test_one_development_card_a_turn_with_ports_not_counted():
    game = Position(Player("g3", cards="knight monopoly", items=(HELD_PORT,)))
    game.play("use knight", "robber g3", "use ore-port", "port g3-h3")
    assert game.refusal("use monopoly").reason == 3
    game.next_own_turn()
    game.play("use monopoly")


def test_a_gift_point_is_kept_for_all_to_see_and_goes_only_to_the_first_ship():
    game = Position(Player("g3", ships="g3 g2 f2 f1", hand=PLENTY))
    step = game.play("ship f1-g1")
    assert told(step)[1:] == [("gift", EVERYONE), ("add_other", EVERYONE)]
    assert game.view(1)["players"][0]["points"] == 2
    for move in ("sail f1-g1 g3-h3", "sail g3-h3 f1-g1"):
        game.next_own_turn()
        game.play(move)
    assert game.items(0) == [("gift", "kept")]


def test_a_gift_card_is_as_secret_as_a_bought_one_and_sailing_takes_it_too():
    game = Position(Player("m3", ships="m3 m2 n2 n1, m3 l3"))
    step = game.play("sail l3-m3 m1-n1")
    assert told(step) == [("gift", EVERYONE), ("drew", EVERYONE), ("add_other", (0,))]
    assert game.view(1)["players"][0]["inventory"]["secret"] == [None]


@pytest.mark.parametrize("fixed", [False, True])
def test_a_gift_port_with_a_site_is_placed_at_once_and_never_held(fixed):
    game = Position(Player("g3", ships="g3 g2", hand="sheep wood ore ore"), fixed_ports=fixed)
    step = game.play("ship f2-g2")
    assert told(step)[1:] == [("gift", EVERYONE), ("placing_extra", EVERYONE)]
    assert (game.legal(), game.items(0)) == (["port f3-g3", "port g3-h3"], [])
    assert "must be placed at once" in game.why_not("cancel")
    game.play("port g3-h3", "trade ore for clay")
    assert game.player(0)["ports"] == {"g3-h3": "ore-port"}


def test_a_ports_site_is_coastal_at_ones_building_and_clear_of_other_ports():
    game = Position(Player("f4", items=(HELD_PORT,)), Player("g3", ports={"f3-g3": "any-port"}))
    game.play("use ore-port")
    assert game.legal("port") == ["port e4-f4"]
    assert "not on the coast" in game.why_not("port f4-g4")
    assert "no building" in game.why_not("port m6-n6")
    assert "Another port" in game.why_not("port f3-f4")


def test_a_gift_port_with_no_site_is_held_until_after_a_later_roll():
    x = Player("g3", roads="g3 h3 i3 j3", ships="g3 g2", ports=ONLY_SITE_TAKEN, hand=PLENTY)
    game = Position(x)
    step = game.play("ship f2-g2")
    assert told(step)[-2:] == [("gift", EVERYONE), ("add_playable", EVERYONE)]
    assert step.notices[-1].data["flags"] == ["can_cancel"]
    game.play("settle j3")
    assert game.refusal("use ore-port").reason == 3
    game.play("end")
    game.roll(2)
    game.play("end")
    assert game.refusal("use ore-port").reason == 3
    game.roll(2)
    assert told(game.play("use ore-port")) == [("played", EVERYONE)]
    game.play("port j3-k3")
    assert (game.items(0), game.player(0)["ports"]["j3-k3"]) == ([], "ore-port")


def test_a_cancelled_placement_returns_the_port_three_times_a_turn():
    game = Position(Player("g3", items=(HELD_PORT,)))
    for _ in range(3):
        assert told(game.play("use ore-port", "cancel")) == [("add_playable", EVERYONE)]
        assert game.items(0) == [("ore-port", "playable")]
    game.play("use ore-port")
    assert "only 3 times" in game.why_not("cancel")


def test_road_building_with_nowhere_to_build_is_reason_4():
    game = Position(Player("g4", cards="roads"), Player(roads="f4 g4 g5, g4 h4"))
    assert game.refusal("use roads").reason == 4


def playing_from(lobby, position):
    class Arranged(Isles):
        def start(self, options, dice):
            return position.state

    lobby.games["isles"] = Arranged()
    return lobby.playing_pair("isles")


@pytest.mark.parametrize(
    ("items", "fixed", "rolled", "in_turn", "out_of_turn"),
    [
        ((), True, False, 1, 1),
        ((HELD_PORT,), True, False, 2, 2),
        ((HELD_PORT,), False, False, 3, 3),
        ((HELD_PORT,), False, True, 4, 3),
    ],
)
def test_the_first_reason_that_holds_reaches_only_the_asker(
    lobby, items, fixed, rolled, in_turn, out_of_turn
):
    inland = Player("g4", items=items), Player("m4", items=items)
    ann, bob = playing_from(lobby, Position(*inland, rolled=rolled, fixed_ports=fixed))
    heard = len(bob.lines)
    error = ann.error("move use ore-port")
    assert (error["code"], error["reason"], len(bob.lines)) == ("illegal", in_turn, heard)
    error = bob.error("move use ore-port")
    assert (error["code"], error["reason"]) == ("not_your_turn", out_of_turn)


def test_a_client_hears_played_before_it_is_asked_to_place(lobby):
    ann, bob = playing_from(lobby, Position(Player("g3", items=(HELD_PORT,))))
    events = ann.types_after(lambda: ann.ok("move use ore-port"))
    assert [kind for kind in events if kind != "ok"] == ["moved", "notice", "turn"]
    assert ann.last("turn")["view"]["phase"] == "port"
    assert bob.last("notice")["data"] == {"seat": 0, **HELD_PORT.view()}
