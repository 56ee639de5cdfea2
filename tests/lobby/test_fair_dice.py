"""The commitment before a match, the players' salts, and the seed at its end."""

import hmac
import json
from hashlib import sha256

import pytest

from gamelobby.match import seeds
from gamelobby.rules import Dice


def hashed(seed):
    return sha256(bytes.fromhex(seed)).hexdigest()


def bury(first, second):
    """Play out a match of cards. The result is the first card drawn."""
    first.ok("move bury ace")
    card = first.last("notice")["data"]["card"]
    second.ok("move bury ace")
    return card


def test_the_formulas_never_change():
    seed = "00" * 32
    assert seeds.commitment(seed).startswith("66687aadf862bd776c8fc18b8e9f8e20")
    assert seeds.dice_key(seed, ("", "")) == bytes(32)
    assert seeds.dice_key(seed, ("a", "")) == hmac.digest(bytes(32), b"salts1:a:", "sha256")


def test_the_hash_comes_before_the_salts_and_the_seed_after_the_match(lobby):
    ann, bob, watcher = map(lobby.login, ("ann", "bob", "wes"))
    promised = ann.ok("create cards")["commitment"]
    assert bob.ok("sit 1")["commitment"] == watcher.ok("#1 look")["info"]["commitment"] == promised
    watcher.ok("watch 1")
    ann.ok("ready salt=Pepper")
    bob.ok("ready salt=7")
    start = watcher.last("start")
    assert (start["commitment"], start["salts"]) == (promised, ["pepper", "7"])
    card = bury(ann, bob)
    seed = watcher.last("over")["seed"]
    assert hashed(seed) == promised
    key = hmac.digest(bytes.fromhex(seed), b"salts1:pepper:7", "sha256")
    assert card == 1000 + Dice(key, "0").below(9000)


def test_either_salt_changes_the_dice(make_lobby):
    cards = set()
    for first, second in (("", ""), ("salt=a", ""), ("", "salt=a"), ("salt=a", "salt=b")):
        ann, bob = make_lobby().seated_pair("cards")
        ann.ok(f"ready {first}")
        bob.ok(f"ready {second}")
        cards.add(bury(ann, bob))
    assert len(cards) == 4


def test_a_quick_match_has_its_hash_in_start_and_no_salts(lobby):
    ann, bob = lobby.login("ann"), lobby.login("bob")
    for client in (ann, bob):
        client.ok("play cards")
    bury(ann, bob)
    start = bob.last("start")
    assert (start["commitment"], start["salts"]) == (hashed(bob.last("over")["seed"]), ["", ""])


def test_a_rematch_has_a_fresh_seed_whose_hash_comes_with_over(lobby):
    ann, bob = lobby.seated_pair("cards")
    for client in (ann, bob):
        client.ok("ready salt=old")
    bury(ann, bob)
    over = ann.last("over")
    assert over["next_commitment"] != hashed(over["seed"])
    ann.ok("ready salt=new")
    bob.ok("ready")
    start = ann.last("start")
    assert (start["commitment"], start["salts"]) == (over["next_commitment"], ["", "new"])


def test_a_restart_keeps_the_promise_and_the_salts(lobby):
    ann, bob = lobby.seated_pair("cards")
    promised = ann.ok("look")["info"]["commitment"]
    lobby.restart()
    ann, bob = lobby.resume(ann), lobby.resume(bob)
    ann.ok("ready salt=x")
    bob.ok("ready")
    ann.ok("move bury ace")
    view = ann.ok("look")["view"]
    lobby.restart()
    start = lobby.resume(ann).last("start")
    assert (start["commitment"], start["salts"], start["view"]) == (promised, ["x", ""], view)


@pytest.mark.parametrize("salt", ["", "a:b", "x" * 65, "é", "\x1b[2J"])
def test_a_bad_salt_is_refused_and_readies_nobody(lobby, salt):
    ann, _ = lobby.seated_pair("cards")
    assert "A salt is 1 to 64" in ann.error(f"ready salt={salt}")["message"]
    assert ann.ok("look")["info"]["ready"] == [False, False]


def test_a_game_without_dice_says_nothing_of_them(lobby):
    ann, bob = lobby.seated_pair("connect4")
    ann.ok("ready salt=unused")
    bob.send("ready", "resign")
    assert [w for w in ("commitment", "salt", "seed") if w in json.dumps(ann.lines)] == []


def test_only_an_operator_fixes_a_seed_and_all_are_told_that_but_not_which(lobby):
    root, bob = lobby.register("root", operator=True), lobby.login("bob")
    assert "cannot fix a seed" in bob.error("create cards seed=fixed")["message"]
    root.ok("create cards seed=lesson-one")
    bob.ok("sit 1")
    cards = []
    for pair in ("root bob", "bob root"):
        lobby.restart()
        root, bob = lobby.resume(root), lobby.resume(bob)
        for client in (root, bob):
            client.ok(f"ready salt={pair[0]}")
        assert bob.last("start")["options"]["seed"] == "fixed"
        cards.append(bury(*({"root": root, "bob": bob}[name] for name in pair.split())))
        assert b"lesson" not in bob.transport.value()
    assert cards[0] == cards[1]
    root.send(f"play cards bot=easy seed={bob.last('over')['seed']}", "move bury king")
    assert root.last("notice")["data"]["card"] == cards[0]


def test_a_person_is_shown_the_hash_and_the_seed(lobby):
    ann = lobby.person("ann")
    promised = ann.type("create cards bot=easy").split("Dice sealed: ")[1].split()[0]
    assert f"Dice sealed: {promised}\nSalts: pepper." in ann.type("ready salt=pepper")
    ending = ann.type("resign")
    assert hashed(ending.split("Dice seed:")[1].split()[0]) == promised
    assert max(map(len, ending.splitlines())) < 80
