"""The 28 cards. A card is the number 7 * suit + rank, and a set of cards has a bit for each."""

from collections.abc import Iterable
from functools import lru_cache
from typing import TypeAlias

Card: TypeAlias = int
Cards: TypeAlias = int

SUITS = ("clubs", "diamonds", "hearts", "spades")
RANKS = ("8", "9", "10", "J", "Q", "K", "A")
"""In the order of a run."""

NAMES = tuple(rank + suit[0] for suit in SUITS for rank in RANKS)
CARDS = {name: card for card, name in enumerate(NAMES)}
DECK: Cards = (1 << len(NAMES)) - 1
WHOLE_SUITS = tuple(0b1111111 << 7 * suit for suit in range(4))


def suit_of(card: Card) -> int:
    return card // 7


def rank_of(card: Card) -> str:
    return RANKS[card % 7]


def set_of(cards: Iterable[Card]) -> Cards:
    return sum(1 << card for card in cards)


def named(names: Iterable[str]) -> Cards:
    return set_of(CARDS[name] for name in names)


@lru_cache(maxsize=1 << 12)
def each(cards: Cards) -> tuple[Card, ...]:
    """The cards of a set, from the lowest number up."""
    found = []
    while cards:
        lowest = cards & -cards
        found.append(lowest.bit_length() - 1)
        cards ^= lowest
    return tuple(found)
