"""The inventory by itself, and in a game that has nothing to do with Isles."""

import pytest

from gamelobby.rules import Game, Outcome, Step
from gamelobby.rules.inventory import CannotPlay, Inventory, Item, ItemState

EVERYONE = (0, 1, None)
SPELL = Item("spell")
SEED = Item("seed", ItemState.NEW)
CROWN = Item("crown", ItemState.KEPT, victory_point=True)
TENT = Item("tent", kept=True, can_cancel=True)


def holding(*public, secret=()):
    return Inventory(1, public=public, secret=secret)


@pytest.mark.parametrize(
    ("item", "kind"), [(SPELL, "add_playable"), (SEED, "add_other"), (CROWN, "add_other")]
)
@pytest.mark.parametrize(("secret", "audience"), [(False, EVERYONE), (True, (1,))])
def test_an_added_item_is_told_to_its_owner_or_to_all(item, kind, secret, audience):
    inventory, notice = holding().add(item, secret=secret)
    assert list(inventory) == [item]
    assert (notice.kind, notice.to, notice.data["seat"]) == (kind, audience, 1)
    assert Item.from_view(notice.data) == item


def test_only_new_items_ripen_and_secret_ones_stay_secret():
    ripe = holding(SEED, CROWN, secret=(SEED,)).ripen()
    assert ripe == holding(Item("seed"), CROWN, secret=(Item("seed"),))


def test_a_played_item_leaves_and_all_are_told_even_if_it_was_secret():
    inventory, notice = holding(secret=(SPELL, SPELL)).play("spell", text="Zap!")
    assert inventory == holding(secret=(SPELL,))
    assert (notice.kind, notice.to, notice.text) == ("played", EVERYONE, "Zap!")
    assert notice.data == {"seat": 1, "type": "spell", "state": "playable", "flags": []}


def test_a_played_item_with_the_kept_flag_stays_in_the_open():
    inventory, notice = holding(secret=(TENT,)).play("tent")
    kept = {"type": "tent", "state": "kept", "flags": ["kept", "can_cancel"]}
    assert inventory.view(None) == {"public": [kept], "secret": []}
    assert notice.data == {"seat": 1, **kept}


@pytest.mark.parametrize("item", [TENT, Item("rope", can_cancel=True)])
def test_a_cancelled_play_returns_the_item(item):
    played, _ = holding(item).play(item.type)
    inventory, notice = played.cancel(item)
    assert inventory == holding(item)
    assert (notice.kind, notice.to) == ("add_playable", EVERYONE)


def test_a_game_that_skips_the_checks_is_told_so():
    with pytest.raises(ValueError, match="no playable seed"):
        holding(SEED).play("seed")
    with pytest.raises(ValueError, match="cannot be cancelled"):
        holding().cancel(SPELL)


def test_an_extra_item_is_told_to_all():
    notice = holding().placing_extra(SPELL)
    assert (notice.kind, notice.to, notice.data["type"]) == ("placing_extra", EVERYONE, "spell")


def test_the_reasons_are_checked_in_order():
    objections = {"forbidden": "Not here.", "wrong_time": "Not now.", "no_place": "No room."}
    assert holding().refusal("spell", **objections).reason == CannotPlay.NOT_HELD == 1
    for reason, name in enumerate(list(objections), 2):
        refusal = holding(SPELL).refusal("spell", **objections)
        assert (refusal.reason, refusal.message) == (reason, objections.pop(name))
    assert holding(SPELL).refusal("spell") is None


def test_a_new_item_is_too_early_and_a_kept_one_is_not_there_to_play():
    inventory = holding(SEED, CROWN)
    assert inventory.refusal("seed", no_place="No room.").reason == CannotPlay.WRONG_TIME
    assert inventory.refusal("seed", forbidden="Not here.").reason == CannotPlay.FORBIDDEN
    assert inventory.refusal("crown").reason == CannotPlay.NOT_HELD


def test_others_see_only_how_many_items_are_secret():
    inventory = holding(CROWN, secret=(SEED, CROWN))
    assert Inventory.from_view(1, inventory.view(1)) == inventory
    for viewer in (0, None):
        assert inventory.view(viewer)["secret"] == [None, None]
        assert Inventory.from_view(1, inventory.view(viewer)) == holding(CROWN)
    assert (inventory.points(secret=False), inventory.points(secret=True)) == (1, 2)


class Orchard(Game):
    """Each turn, plant an apple or eat a ripe one. The first to eat wins."""

    name = "orchard"

    def start(self, options, dice):
        return 0, (Inventory(0), Inventory(1))

    def to_move(self, state):
        return state[0]

    def legal(self, state, seat):
        return ["plant"] if state[1][seat].refusal("apple") else ["plant", "eat"]

    def play(self, state, seat, move, dice):
        baskets = list(state[1])
        apple = Item("apple", ItemState.NEW, kept=True)
        basket, notice = baskets[seat].play("apple") if move == "eat" else baskets[seat].add(apple)
        baskets[seat] = basket.ripen()
        return Step((1 - seat, tuple(baskets)), notices=[notice])

    def outcome(self, state):
        fed = [basket.seat for basket in state[1] if basket.find("apple", ItemState.KEPT)]
        return Outcome(fed[0]) if fed else None

    def view(self, state, viewer):
        return {"to_move": state[0], "baskets": [basket.view(viewer) for basket in state[1]]}

    def board(self, view):
        return str(view)

    def explain(self, view, seat, text):
        basket = Inventory.from_view(seat, view["baskets"][seat])
        return basket.refusal("apple", wrong_time="" if view["to_move"] == seat else "Not now.")


def test_another_game_gets_notices_and_reasons_to_its_clients(lobby):
    lobby.games["orchard"] = Orchard()
    ann, bob = lobby.playing_pair("orchard")
    assert ann.error("move eat")["reason"] == 1
    ann.ok("move plant")
    assert ann.error("move eat")["reason"] == 3
    bob.ok("move plant")
    ann.ok("move eat")
    assert [n["kind"] for n in bob.received("notice")] == ["add_other", "add_other", "played"]
    assert bob.last("over")["winner"] == 0
