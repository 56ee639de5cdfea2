"""Rules of thumb for bids and cards. Lesser bots use them; the hard one expects them."""

from .bonuses import ALL_TRICKS, LAST_TRICK, belots, fours, runs
from .cards import WHOLE_SUITS, Card, Cards, each, rank_of, suit_of
from .contracts import CONTRACTS, EVERYTHING, NOTHING, Contract
from .deals import PASS, TRICKS, calls

# By how many game points a call with six known cards beats the opponent: a start for the contract,
# plus so much for each card. These are a least-squares fit to `play_out` on random deals, rounded.
_AS_TRUMP = {"J": 75, "9": 55, "A": 40, "10": 40, "K": 40, "Q": 40, "8": 25}
_BESIDE_TRUMPS = {"A": 25, "10": 15, "K": 10, "Q": 5, "J": 5, "9": 5, "8": 0}
_IN_EVERYTHING = {"J": 60, "9": 45, "A": 20, "10": 10, "K": 10, "Q": 10, "8": 0}
_IN_NOTHING = {"A": 25, "10": 25, "K": 10, "Q": 5, "J": 0, "9": 0, "8": 0}
_WORTH_A_CALL = -5
"""Below zero, since a pass gives the opponent a chance to call."""


def bid(hand: Cards, turned: Card, passes: int, boldness: float = 0) -> str:
    """The most promising call, if it promises enough."""
    promises = {
        name: promise(CONTRACTS[name], hand | 1 << turned) for name in calls(turned, passes)
    }
    best = max(promises, key=promises.__getitem__)
    return best if promises[best] + boldness >= _WORTH_A_CALL else PASS


def promise(contract: Contract, cards: Cards) -> int:
    if contract == NOTHING:
        return -80 + _worth(cards, _IN_NOTHING)
    melds = sum(meld.points for meld in runs(cards) + fours(cards) + belots(cards, contract))
    if contract == EVERYTHING:
        return -195 + melds + _worth(cards, _IN_EVERYTHING)
    trumps = cards & contract.trumps
    return -150 + melds + _worth(trumps, _AS_TRUMP) + _worth(cards ^ trumps, _BESIDE_TRUMPS)


def lead(contract: Contract, hand: Cards, unseen: Cards) -> Card:
    """The best card that no `unseen` one of its suit can beat, or else the cheapest."""
    masters = [
        card
        for card in each(hand)
        if not contract.beaten_by[card] & unseen & WHOLE_SUITS[suit_of(card)]
    ]
    if masters:
        return max(masters, key=lambda card: (contract.is_trump(card), contract.points[card]))
    return _cheapest(contract, hand)


def answer(contract: Contract, hand: Cards, led: Card, strict: bool) -> Card:
    """The cheapest card that wins, or else the cheapest."""
    allowed = contract.answers(hand, led, strict)
    return _cheapest(contract, allowed & contract.beaten_by[led] or allowed)


def play_out(
    contract: Contract, hands: tuple[Cards, Cards], leader: int, strict: bool
) -> tuple[int, int]:
    """The raw points that each seat takes in eight tricks, if both play by habit."""
    leading, following = hands[leader], hands[1 - leader]
    points, tricks, gone = [0, 0], [0, 0], 0
    while leading:
        led = lead(contract, leading, ~(leading | gone))
        card = answer(contract, following, led, strict)
        leading, following = leading ^ 1 << led, following ^ 1 << card
        gone |= 1 << led | 1 << card
        if contract.beats(card, led):
            leader, leading, following = 1 - leader, following, leading
        points[leader] += contract.points[led] + contract.points[card]
        tricks[leader] += 1
    points[leader] += LAST_TRICK + (ALL_TRICKS if tricks[leader] == TRICKS else 0)
    return points[0], points[1]


def _worth(cards: Cards, by_rank: dict[str, int]) -> int:
    return sum(by_rank[rank_of(card)] for card in each(cards))


def _cheapest(contract: Contract, cards: Cards) -> Card:
    return min(
        each(cards),
        key=lambda card: (contract.is_trump(card), contract.points[card], -contract.place[card]),
    )
