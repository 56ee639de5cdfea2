from collections import Counter

import pytest

from gamelobby.rules import Dice


def test_the_stream_is_fixed():
    # printf dice1:start:0 | openssl dgst -sha256 -hmac seed, and likewise for draw 1.
    dice = Dice(b"seed", "start")
    assert [dice.below(1 << 64) for _ in range(2)] == [0xA32309B306C55E94, 0xC9FC2FE387B2A9B0]


def test_what_is_made_of_the_stream_is_fixed():
    dice = Dice(b"seed", "start")
    assert [dice.roll(), dice.choice("abcde")] == [
        0xA32309B306C55E94 % 6 + 1,
        "abcde"[0xC9FC2FE387B2A9B0 % 5],
    ]
    assert "".join(dice.shuffled("abcdefgh")) == "cgdhfeab"


def test_each_order_of_a_shuffle_is_about_as_likely():
    dice = Dice(b"seed")
    orders = Counter("".join(dice.shuffled("abc")) for _ in range(6000))
    assert len(orders) == 6
    assert all(900 < count < 1100 for count in orders.values())


def test_a_large_limit_does_not_favour_small_numbers():
    dice, limit = Dice(b"seed"), 3 << 62
    assert 900 < sum(dice.below(limit) < limit // 3 for _ in range(3000)) < 1100


def test_there_must_be_something_to_draw():
    with pytest.raises(ValueError, match="not 0"):
        Dice(b"seed").choice([])
