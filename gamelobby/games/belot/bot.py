"""The house bots. They start from a state in which the other hand is empty, and guess it."""

from math import tanh
from random import Random

from gamelobby.rules import Level

from . import habits
from .bonuses import LAST_TRICK, declare
from .cards import DECK, NAMES, Card, Cards, each, set_of
from .contracts import CONTRACTS
from .deals import BIDS, PASS, by_seat, calls
from .sampling import Guesser
from .scores import MOST_PASSED_OUT, State, ahead, champion, game_points
from .solver import Solver

_DEALS_FOR_A_BID = 300
_GUESSES_FOR_A_CARD = {"medium": 6, "hard": 60}
_POSITIONS_FOR_A_CARD = 20_000
_BIG_LEAD = 250
"""A lead that wins about seven matches in eight."""


def choose(state: State, level: Level, rng: Random) -> str:
    if state.deal.contract is None:
        return _bid(state, level, rng)
    if level == "easy":
        return NAMES[_usual_card(state)]
    return NAMES[_solved_card(state, _GUESSES_FOR_A_CARD[level], rng)]


def _bid(state: State, level: Level, rng: Random) -> str:
    deal, seat = state.deal, state.deal.to_move
    hand, passes = deal.hands[seat], len(deal.bids)
    is_last_chance = state.passed_out == MOST_PASSED_OUT - 1 and passes >= 2
    if is_last_chance and ahead(state.totals) != seat:
        return habits.bid(hand, deal.turned, passes, boldness=1_000)
    if level == "hard":
        return _simulated_bid(state, rng)
    whim = rng.uniform(-80, 40) if level == "easy" else 0
    return habits.bid(hand, deal.turned, passes, boldness=whim)


def _usual_card(state: State) -> Card:
    deal = state.deal
    contract, hand = deal.contract, deal.hands[deal.to_move]
    assert contract is not None
    if deal.led is None:
        return habits.lead(contract, hand, DECK ^ hand ^ deal.played_by(0) ^ deal.played_by(1))
    return habits.answer(contract, hand, deal.led, state.strict)


def _simulated_bid(state: State, rng: Random) -> str:
    """The bid that does best over imagined deals, if all that follows it is done by habit."""
    deal, seat = state.deal, state.deal.to_move
    hand, passes = deal.hands[seat], len(deal.bids)
    six = hand | 1 << deal.turned
    hopeful = sorted(
        calls(deal.turned, passes), key=lambda name: -habits.promise(CONTRACTS[name], six)
    )
    worth = dict.fromkeys([PASS, *hopeful[:2]], 0.0)
    for _ in range(_DEALS_FOR_A_BID):
        cards = _imagined_cards(state, rng)
        for word in worth:
            worth[word] += _after_bid(state, word, cards)
    return max(worth, key=worth.__getitem__)


def _imagined_cards(state: State, rng: Random) -> list[Card]:
    """The opponent's five cards, likely ones to have passed with, and the next five to be dealt."""
    deal = state.deal
    unseen = each(DECK ^ deal.hands[deal.to_move] ^ 1 << deal.turned)
    their_passes = range(len(deal.bids))[::-2]
    for _ in range(3):
        cards = rng.sample(unseen, 10)
        if all(habits.bid(set_of(cards[:5]), deal.turned, n) == PASS for n in their_passes):
            break
    return cards


def _after_bid(state: State, word: str, cards: list[Card]) -> float:
    deal, seat = state.deal, state.deal.to_move
    fives, caller = by_seat(seat, deal.hands[seat], set_of(cards[:5])), seat
    for passes in range(len(deal.bids) + 1, BIDS):
        if word == PASS:
            caller = 1 - caller
            word = habits.bid(fives[caller], deal.turned, passes)
    if word == PASS:
        return _prospects(state.totals, state.target, seat)
    more = by_seat(caller, set_of([deal.turned, *cards[5:7]]), set_of(cards[7:]))
    contract, hands = CONTRACTS[word], (fives[0] | more[0], fives[1] | more[1])
    raw = list(habits.play_out(contract, hands, 1 - deal.dealer, state.strict))
    for bonus in declare(contract, hands):
        raw[bonus.seat] += bonus.points
    return _after_deal(state, (raw[0], raw[1]), caller)


def _solved_card(state: State, guesses: int, rng: Random) -> Card:
    """The card that does best over guesses at the other hand, each played out face up."""
    deal, seat = state.deal, state.deal.to_move
    contract, hand, led = deal.contract, deal.hands[seat], deal.led
    assert contract is not None
    guesser, solver = Guesser(state, seat), Solver(contract, state.strict)
    unbeaten = len({trick.winner for trick in deal.tricks}) < 2
    allowed = hand if led is None else contract.answers(hand, led, state.strict)
    worth = dict.fromkeys(each(allowed), 0.0)
    for _ in range(guesses):
        other = guesser.hand(rng)
        in_play = hand | other | (0 if led is None else 1 << led)
        for card in worth:
            if led is None:
                margin = solver.after_lead(hand ^ 1 << card, other, unbeaten, card)
            else:
                margin = -solver.after_answer(other, hand, unbeaten, led, card)
            worth[card] += _after_deal(state, _final_raw(state, in_play, margin), deal.caller)
        if solver.positions > _POSITIONS_FOR_A_CARD:
            break
    return max(worth, key=worth.__getitem__)


def _final_raw(state: State, in_play: Cards, margin: int) -> tuple[int, int]:
    """The raw points at the end, if the seat to move takes `margin` more of those to come."""
    deal, seat = state.deal, state.deal.to_move
    assert deal.contract is not None
    to_come = sum(deal.contract.points[card] for card in each(in_play)) + LAST_TRICK
    # Only the bonus for all tricks gives a margin that is wider than the points in play.
    own, other = (max(0, (to_come + side) // 2, side) for side in (margin, -margin))
    raw = deal.raw
    return by_seat(seat, raw[seat] + own, raw[1 - seat] + other)


def _after_deal(state: State, raw: tuple[int, int], caller: int) -> float:
    game = game_points(raw, caller)
    totals = state.totals[0] + game[0], state.totals[1] + game[1]
    return _prospects(totals, state.target, state.deal.to_move)


def _prospects(totals: tuple[int, int], target: int, seat: int) -> float:
    """From -1 for a lost match to 1 for a won one, and a little more for winning by more."""
    lead = (totals[seat] - totals[1 - seat]) / _BIG_LEAD
    winner = champion(totals, target)
    return (tanh(lead) if winner is None else 1 if winner == seat else -1) + lead / 10
