"""A position, how the first one is dealt, and the score."""

from enum import StrEnum
from typing import NamedTuple

from attrs import frozen

from gamelobby.rules import Dice, Options, Outcome
from gamelobby.rules.inventory import Inventory, Item, ItemState

from .board import Pieces, Side
from .cards import Cards
from .geometry import DESERT, ISLETS, LAND, are_neighbours
from .items import DECK, PORTS, PRIZES

NAMES = ("X", "O")
TARGET = 10
AWARD_POINTS = 2
LEAST_ROUTE, LEAST_ARMY = 5, 3
SAFE_HAND = 7
MOST_OFFERS = MOST_CANCELS = 3
MOST_CARDS_OFFERED = 4

_TERRAINS = ("wood", "sheep") * 3 + ("clay", "wheat", "ore") * 2
_NUMBERS = (2, 3, 4, 4, 5, 6, 8, 9, 10, 10, 11, 12)
_NO_CARDS = Cards()


class Phase(StrEnum):
    SETTLE = "settle"
    LINK = "link"
    ROLL = "roll"
    DISCARD = "discard"
    ROBBER = "robber"
    BUILD = "build"
    ROADS = "roads"
    MONOPOLY = "monopoly"
    DISCOVERY = "discovery"
    PORT = "port"
    OFFER = "offer"
    REPLY = "reply"
    OVER = "over"


class Field(NamedTuple):
    """A hex that produces."""

    hex: str
    resource: str
    number: int


@frozen
class Turn:
    """All that is forgotten when a turn ends. None of it is secret."""

    number: int
    """0 is the set-up."""
    seat: int
    phase: Phase
    dice: tuple[int, ...] = ()
    discards: tuple[int, int] = (0, 0)
    free: int = 0
    """The pieces or resources that a development card still gives."""
    placing: Item | None = None
    give: Cards = _NO_CARDS
    ask: Cards = _NO_CARDS
    offers: int = 0
    cancels: int = 0
    used_card: bool = False
    sailed: bool = False
    new_ships: tuple[str, ...] = ()
    new_ports: tuple[str, ...] = ()
    """Those that entered the inventory since the latest roll."""


@frozen(kw_only=True)
class State:
    fixed_ports: bool
    turn_limit: int
    fields: tuple[Field, ...]
    gifts: tuple[tuple[str, str], ...]
    """Those not yet taken, each after its edge."""
    robber: str
    sides: tuple[Side, Side]
    hands: tuple[Cards, Cards]
    inventories: tuple[Inventory, Inventory]
    deck: tuple[str, ...]
    """Sorted: a card is chosen only when it is drawn."""
    longest_route: int | None
    largest_army: int | None
    turn: Turn

    @property
    def mover(self) -> int:
        turn = self.turn
        waits = turn.phase is Phase.DISCARD and not turn.discards[turn.seat]
        return 1 - turn.seat if waits or turn.phase is Phase.REPLY else turn.seat

    @property
    def cards_for_sale(self) -> int:
        """The deck keeps a card back for each islet that still has one to give."""
        return len(self.deck) - sum(gift == "card" for _, gift in self.gifts)

    def army(self, seat: int) -> int:
        items = self.inventories[seat].public
        return sum(item.type == "knight" and item.state is ItemState.KEPT for item in items)

    def points(self, seat: int, *, secret: bool = True) -> int:
        pieces = self.sides[seat].mine
        return (
            len(pieces.settlements)
            + 2 * len(pieces.cities)
            + AWARD_POINTS * (self.longest_route, self.largest_army).count(seat)
            + self.inventories[seat].points(secret=secret)
        )

    def outcome(self) -> Outcome | None:
        if self.turn.phase is not Phase.OVER:
            return None
        scores = self.points(0), self.points(1)
        if scores[self.turn.seat] >= TARGET:
            return Outcome(self.turn.seat, scores=scores, detail="ten points")
        leader = None if scores[0] == scores[1] else scores.index(max(scores))
        return Outcome(leader, scores=scores, detail="the turn limit")


def deal(options: Options, dice: Dice) -> State:
    near, far = zip(*ISLETS.values(), strict=True)
    gifts = zip(near + far, dice.shuffled(PORTS) + dice.shuffled(PRIZES), strict=True)
    empty = Side(Pieces(), Pieces())
    return State(
        fixed_ports=options["ports"] == "fixed",
        turn_limit=options["turns"],
        fields=_lay_out(dice),
        gifts=tuple(sorted(gifts)),
        robber=DESERT,
        sides=(empty, empty),
        hands=(Cards(), Cards()),
        inventories=(Inventory(0), Inventory(1)),
        deck=DECK,
        longest_route=None,
        largest_army=None,
        turn=Turn(0, 0, Phase.SETTLE),
    )


def _lay_out(dice: Dice) -> tuple[Field, ...]:
    hexes = sorted(hex_ for hex_ in LAND if hex_ != DESERT)
    while True:
        numbers = dice.shuffled(_NUMBERS)
        if not are_neighbours(hexes[numbers.index(6)], hexes[numbers.index(8)]):
            return tuple(map(Field, hexes, dice.shuffled(_TERRAINS), numbers))
