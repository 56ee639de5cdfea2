"""The six contracts: what each card is worth, what beats it, and what may answer it."""

from attrs import field, frozen

from .cards import DECK, SUITS, WHOLE_SUITS, Card, Cards, each, rank_of, set_of, suit_of

# Each rank's points, from the strongest rank down.
TRUMP = {"J": 20, "9": 14, "A": 11, "10": 10, "K": 4, "Q": 3, "8": 0}
PLAIN = {"A": 11, "10": 10, "K": 4, "Q": 3, "J": 2, "9": 0, "8": 0}


@frozen
class Contract:
    """`points`, `beaten_by` and `place` have an item for each card."""

    name: str
    trumps: Cards = field(eq=False, repr=False)
    points: tuple[int, ...] = field(eq=False, repr=False)
    beaten_by: tuple[Cards, ...] = field(eq=False, repr=False)
    """The answers that take the trick when the card is led."""
    place: tuple[int, ...] = field(eq=False, repr=False)
    """Where it goes in a sorted hand: trumps first, then by suit, each from its strongest card."""

    def is_trump(self, card: Card) -> bool:
        return bool(self.trumps >> card & 1)

    def beats(self, answer: Card, led: Card) -> bool:
        return bool(self.beaten_by[led] >> answer & 1)

    def answers(self, hand: Cards, led: Card, strict: bool) -> Cards:
        """The cards of `hand` that may be played to `led`."""
        following = hand & WHOLE_SUITS[suit_of(led)]
        if strict and (not following or self.is_trump(led)):
            return hand & self.beaten_by[led] or following or hand
        return following or hand

    def sorted(self, cards: Cards) -> list[Card]:
        return sorted(each(cards), key=self.place.__getitem__)


def _contract(name: str, trumps: Cards) -> Contract:
    points, beaten_by, place = [], [], []
    for card in each(DECK):
        suit, is_trump = suit_of(card), trumps >> card & 1
        ranks = TRUMP if is_trump else PLAIN
        higher = list(ranks)[: list(ranks).index(rank_of(card))]
        stronger = set_of(other for other in each(WHOLE_SUITS[suit]) if rank_of(other) in higher)
        points.append(ranks[rank_of(card)])
        beaten_by.append(stronger if is_trump else stronger | trumps)
        place.append(7 * (suit if is_trump else suit + len(SUITS)) + len(higher))
    return Contract(name, trumps, tuple(points), tuple(beaten_by), tuple(place))


def in_words(contract: str) -> str:
    """A contract's name within a sentence, where "fails in nothing" would mislead."""
    return {"everything": "all trumps", "nothing": "no trumps"}.get(contract, contract)


EVERYTHING = _contract("everything", DECK)
NOTHING = _contract("nothing", 0)
CONTRACTS = {
    contract.name: contract
    for contract in (*map(_contract, SUITS, WHOLE_SUITS), EVERYTHING, NOTHING)
}
