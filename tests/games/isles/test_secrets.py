"""What views hide, and that a sample fits all that a seat has seen."""

from random import Random

import pytest

from gamelobby.games.isles.cards import Cards
from gamelobby.games.isles.items import DECK
from gamelobby.match.playthrough import Playthrough
from gamelobby.rules import Entry, Notice, Seen

from .positions import GAME, Player, Position


def test_a_hand_shows_only_to_its_seat():
    ore, wood = Position(Player(hand="ore ore")), Position(Player(hand="wood wood"))
    assert [ore.view(viewer) == wood.view(viewer) for viewer in (0, 1, None)] == [False, True, True]


@pytest.mark.parametrize("seed", range(3))
def test_a_sample_looks_like_the_truth_and_is_the_truth_but_for_secrets(seed):
    match, rng = Playthrough(GAME, {"turns": 90}, seed), Random(seed)
    has_discarded = set()
    while match.outcome is None:
        truth, mover = match.state, match.to_move[0]
        seat = rng.randrange(2)
        sample = GAME.sample(match.seen(seat), rng)
        for viewer in (seat, None):
            assert GAME.view(sample, viewer) == match.view(viewer)
        assert (GAME.outcome(sample), len(sample.deck)) == (None, len(truth.deck))
        assert sample.hands == truth.hands or 1 - seat in has_discarded
        wanders = rng.random() < 0.3
        move = rng.choice(match.legal(mover)) if wanders else _sensible(match, mover, rng)
        if move.startswith("discard"):
            has_discarded.add(mover)
        match.play(move)


def _sensible(match, seat, rng):
    return GAME.house_move(match.seen(seat), "medium", rng)


def by_o(move, kind=None, **data):
    return Entry(0, 1, move, notices=(Notice(kind, {"seat": 1, **data}),) if kind else ())


def samples(position, history):
    seen = Seen(options={}, seat=0, view=position.view(0), legal=(), history=tuple(history))
    return [GAME.sample(seen, Random(seed)) for seed in range(80)]


def possible_hands(size, *history):
    """O had 2 ore and 2 wood, and discarded two cards."""
    start = [by_o("roll", "gained", cards={"ore": 2, "wood": 2}), *[by_o("discard ?")] * 2]
    position = Position(o=Player(hand="clay " * size))
    return {state.hands[1] for state in samples(position, [*start, *history])}


def hands(*spelled):
    return {Cards.of(*hand.split()) for hand in spelled}


def test_any_cards_may_have_been_discarded_but_not_later_ones():
    later = by_o("roll", "gained", cards={"clay": 1})
    assert possible_hands(3, later) == hands("clay ore ore", "clay ore wood", "clay wood wood")


def test_a_card_that_is_spent_or_offered_was_not_discarded():
    assert possible_hands(1, by_o("buy", "paid", cards={"ore": 1})) == hands("ore", "wood")
    assert possible_hands(2, by_o("offer ore"), by_o("offer ore")) == hands("ore ore")
    twice = [by_o("offer ore"), by_o("cancel")] * 2
    assert possible_hands(2, *twice) == hands("ore ore", "ore wood")


def test_a_monopoly_shows_what_was_discarded():
    monopoly = Notice("monopoly", {"seat": 0, "resource": "ore", "count": 1})
    assert possible_hands(1, Entry(0, 0, "take ore", notices=(monopoly,))) == hands("wood")


def test_only_a_card_from_this_turn_is_new_and_a_played_one_has_left_the_deck():
    draw, played = by_o("buy", "drew"), by_o("use roads", "played", type="roads")
    history = [draw, draw, by_o("end"), Entry(0, 0, "end"), played, draw]
    states = samples(Position(o=Player(cards="knight knight")), history)
    cards = [state.inventories[1].secret for state in states]
    assert {sum(card.state == "new" for card in held) for held in cards} == {0, 1}
    for state, held in zip(states, cards, strict=True):
        assert tuple(sorted([*state.deck, *(card.type for card in held), "roads"])) == DECK


@pytest.mark.parametrize(("settlements", "may_be_point"), [(6, True), (7, False)])
def test_a_secret_card_is_no_point_if_that_would_once_have_won(settlements, may_be_point):
    history = [
        Entry(0, 0, "end"),
        by_o("buy", "drew"),
        *[by_o("settle g3")] * settlements,
        by_o("road g3-h3", "longest_route"),
        by_o("end"),
        Entry(0, 0, "road g6-h6", notices=(Notice("longest_route", {"seat": 0}),)),
    ]
    states = samples(Position(o=Player(cards="knight")), history)
    assert any(state.points(1) for state in states) == may_be_point
