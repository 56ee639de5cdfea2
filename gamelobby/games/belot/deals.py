"""One deal, from the first bid to the last trick.

Undealt cards have no order until they are drawn, so a deal's only secrets are its two hands.
"""

from attrs import evolve, frozen

from gamelobby.rules import Dice

from .bonuses import ALL_TRICKS, LAST_TRICK, Bonus, declare
from .cards import DECK, SUITS, Card, Cards, each, set_of, suit_of
from .contracts import CONTRACTS, Contract

PASS = "pass"
BIDS, TRICKS = 4, 8


@frozen
class Trick:
    leader: int
    led: Card
    answer: Card
    winner: int
    points: int

    def card_of(self, seat: int) -> Card:
        return self.led if seat == self.leader else self.answer


@frozen
class Deal:
    dealer: int
    hands: tuple[Cards, Cards]
    turned: Card
    """The card that the bidding is about, which the caller takes."""
    bids: tuple[str, ...] = ()
    shown: Card | None = None
    """The card turned up after the call, which nobody gets."""
    bonuses: tuple[Bonus, ...] = ()
    tricks: tuple[Trick, ...] = ()
    led: Card | None = None

    @property
    def contract(self) -> Contract | None:
        return CONTRACTS.get(self.bids[-1]) if self.bids else None

    @property
    def caller(self) -> int:
        """Who made the latest bid, which is the call once there is a contract."""
        return (self.dealer + len(self.bids)) % 2

    @property
    def to_move(self) -> int:
        if self.contract is None:
            return 1 - self.caller
        leader = self.tricks[-1].winner if self.tricks else 1 - self.dealer
        return leader if self.led is None else 1 - leader

    @property
    def is_passed_out(self) -> bool:
        return self.bids.count(PASS) == BIDS

    @property
    def is_played_out(self) -> bool:
        return len(self.tricks) == TRICKS

    @property
    def raw(self) -> tuple[int, int]:
        points = [0, 0]
        for trick in self.tricks:
            points[trick.winner] += trick.points
        for bonus in self.bonuses:
            points[bonus.seat] += bonus.points
        return points[0], points[1]

    def played_by(self, seat: int) -> Cards:
        cards = set_of(trick.card_of(seat) for trick in self.tricks)
        return cards if self.led is None or seat == self.to_move else cards | 1 << self.led


def by_seat(seat: int, own: int, other: int) -> tuple[int, int]:
    """A pair with `own` in the place of `seat`."""
    return (other, own) if seat else (own, other)


def new_deal(dealer: int, dice: Dice) -> Deal:
    deck = dice.shuffled(each(DECK))
    return Deal(dealer, (set_of(deck[:5]), set_of(deck[5:10])), deck[10])


def calls(turned: Card, passes: int) -> list[str]:
    """The contracts that may be called after so many passes."""
    suit = SUITS[suit_of(turned)]
    return [suit] if passes < 2 else [name for name in CONTRACTS if name != suit]


def bid(deal: Deal, word: str, dice: Dice) -> Deal:
    deal = evolve(deal, bids=(*deal.bids, word))
    if deal.contract is None:
        return deal
    first, second = deal.hands
    stock = dice.shuffled(each(DECK ^ first ^ second ^ 1 << deal.turned))
    more = by_seat(deal.caller, set_of([deal.turned, *stock[:2]]), set_of(stock[2:5]))
    hands = first | more[0], second | more[1]
    return evolve(deal, hands=hands, shown=stock[5], bonuses=declare(deal.contract, hands))


def play_card(deal: Deal, card: Card) -> Deal:
    seat, contract, led = deal.to_move, deal.contract, deal.led
    assert contract is not None
    hands = by_seat(seat, deal.hands[seat] ^ 1 << card, deal.hands[1 - seat])
    if led is None:
        return evolve(deal, hands=hands, led=card)
    winner = seat if contract.beats(card, led) else 1 - seat
    points = contract.points[led] + contract.points[card]
    tricks, bonuses = (*deal.tricks, Trick(1 - seat, led, card, winner, points)), deal.bonuses
    if len(tricks) == TRICKS:
        bonuses += (Bonus(winner, "last_trick", LAST_TRICK),)
        if all(trick.winner == winner for trick in tricks):
            bonuses += (Bonus(winner, "all_tricks", ALL_TRICKS),)
    return evolve(deal, hands=hands, led=None, tricks=tricks, bonuses=bonuses)
