"""The map, the set-up, pieces, routes and the end of a match."""

from collections import Counter

import pytest

from gamelobby.games.isles import geometry
from gamelobby.games.isles.state import Phase, Turn
from gamelobby.match.playthrough import Playthrough
from gamelobby.rules import Outcome

from .positions import GAME, PLENTY, Player, Position


def name_of(q, r):
    return f"{geometry.COLUMNS[9 + 2 * q + r]}{4 + r}"


def test_the_hexes_lie_where_their_axial_coordinates_say():
    rows = {-1: range(-1, 3), 0: range(-2, 3), 1: range(-2, 2)}
    assert list(geometry.LAND) == [name_of(q, r) for r in rows for q in rows[r]]
    islets = [(3, -3), (0, -3), (-3, 3), (0, 3), (4, 0), (-4, 0)]
    assert set(geometry.ISLETS) == {name_of(*islet) for islet in islets}


@pytest.mark.parametrize("seed", range(10))
def test_a_map_has_all_its_hexes_and_gifts_with_6_and_8_apart(seed):
    view = Playthrough(GAME, seed=seed).view(None)
    resources, numbers = zip(*view["hexes"].values(), strict=True)
    assert Counter(resources) == {"wood": 3, "sheep": 3, "clay": 2, "wheat": 2, "ore": 2}
    assert sorted(numbers) == [2, 3, 4, 4, 5, 6, 8, 9, 10, 10, 11, 12]
    six, eight = (geometry.CORNERS_OF[h] for h, (_, n) in view["hexes"].items() if n in (6, 8))
    assert not set(six) & set(eight)
    near, far = zip(*geometry.ISLETS.values(), strict=True)
    assert len({view["gifts"][edge] for edge in near if view["gifts"][edge].endswith("port")}) == 6
    assert Counter(view["gifts"][edge] for edge in far) == {"point": 4, "card": 2}
    assert (view["robber"], view["deck"]) == ("j4", 23)


def test_the_set_up_goes_there_and_back_and_the_second_settlement_pays():
    game = Position(turn=Turn(0, 0, Phase.SETTLE))
    seats = []
    for corner, link in [
        ("g3", "ship g2-g3"),
        ("k5", "road k5-l5"),
        ("m4", "road m4-n4"),
        ("g4", "road g4-h4"),
    ]:
        seats.append(game.seat)
        game.play(f"settle {corner}", link)
    assert seats == [0, 1, 1, 0]
    assert game.hand(0) == {"ore": 1, "wheat": 1, "wood": 1}
    assert game.hand(1) == {"ore": 1, "sheep": 1, "wood": 1}
    assert (game.seat, game.legal()) == (0, ["roll"])


def test_a_set_up_piece_touches_the_new_settlement():
    game = Position(Player("g3", roads="g3 h3"), turn=Turn(0, 0, Phase.SETTLE))
    game.play("settle m6")
    assert game.legal() == ["road l6-m6", "road m6-n6", "ship l6-m6", "ship m6-m7", "ship m6-n6"]
    assert game.why_not("road f3-g3") == "It must touch your new settlement at m6."


@pytest.mark.parametrize(
    ("move", "cost"),
    [
        ("road i3-j3", "clay wood"),
        ("ship g2-g3", "sheep wood"),
        ("settle i3", "clay sheep wheat wood"),
        ("city g3", "ore ore ore wheat wheat"),
        ("buy", "ore sheep wheat"),
    ],
)
def test_each_thing_has_its_cost(move, cost):
    game = Position(Player("g3", roads="g3 h3 i3", hand=cost))
    game.play(move)
    assert game.hand(0) == {}
    first, rest = cost.split(" ", 1)
    poor = Position(Player("g3", roads="g3 h3 i3", hand=rest))
    assert poor.why_not(move).endswith(f"you lack 1 {first}.")


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ("settle h3", "two edges apart"),
        ("settle j3", "is taken"),
        ("settle m6", "No road or ship of yours reaches m6"),
        ("settle h2", "islets take no settlement"),
        ("city j3", "j3 is not one"),
        ("road g3-h3", "is taken"),
        ("road j3-k3", "building blocks the way"),
        ("road m6-n6", "touches no road or building"),
        ("road g2-h2", "off the big island"),
        ("ship h3-h4", "inland"),
        ("ship i2-i3", "join only at your own"),
        ("road g3-f3", "the other way round: f3-g3"),
        ("road g3-g4", "not an edge"),
        ("road f3 g3", "as in road g4-h4"),
        ("build road f3-g3", "Leave out the first word"),
        ("roll", "rolled already"),
        ("robber g3", "only after a 7"),
    ],
)
def test_a_refusal_names_its_cause(move, cause):
    game = Position(Player("g3", roads="g3 h3 i3 j3", ships="g3 g2", hand=PLENTY), Player("j3"))
    assert cause in game.why_not(move)


def test_nothing_is_built_before_the_roll():
    game = Position(Player("g3", hand=PLENTY), rolled=False)
    assert game.why_not("city g3") == "You must roll first."


def test_a_settlement_joins_a_ship_to_a_road():
    game = Position(Player("g3", ships="g3 h3 i3", hand=PLENTY))
    assert "road i3-j3" not in game.legal()
    game.play("settle i3", "road i3-j3")
    assert game.player(0)["route"] == 3


def test_pieces_run_out_and_a_city_frees_a_settlement():
    game = Position(Player("g3 i3 k3 m3 g6", roads="g6 h6 i6", hand=PLENTY))
    assert "all 5 are on the map" in game.why_not("settle i6")
    game.play("city g3", "settle i6")
    assert game.player(0)["points"] == 7
    shore = "f3 g3 h3 i3 j3 k3 l3 m3 n3 n4 o4 o5 n5 n6 m6 l6"
    for kind, player in [
        ("city", Player("g6", "g3 i3 k3 m3", hand=PLENTY)),
        ("road", Player("g3", roads=shore, hand=PLENTY)),
        ("ship", Player("g3", ships=shore, hand=PLENTY)),
    ]:
        assert Position(player).legal(kind) == []


def test_one_ship_a_turn_sails_from_an_open_end():
    game = Position(Player("i3", ships="i3 i2 j2, i3 h3"))
    assert "open end" in game.why_not("sail i2-i3 g3-h3")
    assert "Without that ship" in game.why_not("sail i2-j2 j2-k2")
    game.play("sail h3-i3 j2-k2")
    assert game.player(0)["ships"] == ["i2-i3", "i2-j2", "j2-k2"]
    assert "Only one ship" in game.why_not("sail j2-k2 h3-i3")
    game.next_own_turn()
    game.play("sail j2-k2 h3-i3")


def test_a_ship_stays_in_the_turn_that_it_is_built():
    game = Position(Player("i3", hand="sheep wood"))
    game.play("ship i2-i3")
    assert "the turn that it is built" in game.why_not("sail i2-i3 h3-i3")
    game.next_own_turn()
    game.play("sail i2-i3 h3-i3")


def test_ships_between_two_of_ones_buildings_have_no_open_end():
    assert Position(Player("g3 i3", ships="g3 h3 i3")).legal("sail") == []


@pytest.mark.parametrize(
    ("x", "o", "length"),
    [
        (Player("g3", roads="g3 h3 i3 j3, h3 h4"), Player(), 3),
        (Player("g3", roads="g3 h3 h4 g4 f4 f3 g3"), Player(), 6),
        (Player("g3", roads="g3 h3 h4 g4 f4 f3 g3, h3 i3 j3"), Player(), 8),
        (Player("g3", roads="g3 h3 i3", ships="g3 g2 h2"), Player(), 4),
        (Player("g3 k3", roads="g3 h3 i3", ships="i3 j3 k3"), Player(), 2),
        (Player("g3", roads="g3 h3 i3 j3 k3 l3"), Player("i3"), 3),
    ],
    ids=["fork", "ring", "ring and tail", "joined", "not joined", "broken"],
)
def test_the_length_of_a_route(x, o, length):
    assert Position(x, o).player(0)["route"] == length


def test_the_longest_route_needs_five_and_passes_only_to_a_longer_one():
    game = Position(
        Player("g3", roads="g3 h3 i3 j3 k3", hand="clay wood"),
        Player("g6", ships="g6 h6 i6 j6 k6", hand="sheep wood " * 2),
    )
    assert game.play("road k3-l3").notices[-1].data == {"seat": 0}
    assert game.player(0)["points"] == 3
    game.play("end")
    game.roll(2)
    game.play("ship k6-l6")
    assert game.view()["longest_route"] == 0
    game.play("ship l6-m6")
    assert [player["points"] for player in game.view()["players"]] == [1, 3]


def test_a_settlement_can_break_the_longest_route():
    game = Position(
        Player("k4", roads="k4 j4 j3", hand=PLENTY),
        Player("g3", roads="g3 h3 i3 j3 k3 l3"),
        longest_route=1,
    )
    assert game.play("settle j3").notices[-1].text == "Nobody now has the longest route."


def test_ten_points_win_at_once_and_the_secret_ones_are_then_shown():
    game = Position(Player("g3", "i3 k3 m3", cards="point point", hand=PLENTY))
    assert game.view()["players"][0]["points"] == 7
    game.play("city g3")
    assert game.outcome == Outcome(0, scores=(10, 0), detail="ten points")
    winner = game.view()["players"][0]
    assert winner["points"] == 10
    assert [item["type"] for item in winner["inventory"]["secret"]] == ["point", "point"]


def test_ten_points_win_only_on_ones_own_turn():
    game = Position(Player("g3", hand=PLENTY), Player("", "g6 i6 k6 m6", cards="point point"))
    game.play("road g3-h3")
    assert game.outcome is None
    game.play("end")
    assert game.outcome.winner == 1


@pytest.mark.parametrize(("cards", "winner"), [("", 0), ("point", None), ("point point", 1)])
def test_the_turn_limit_ends_a_match_on_points(cards, winner):
    game = Position(Player("g3 i3"), Player("g6", cards=cards), turn_limit=2)
    game.play("end")
    game.roll(2)
    game.play("end")
    assert (game.outcome.winner, game.outcome.detail) == (winner, "the turn limit")
