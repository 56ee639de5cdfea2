"""Positions set up by hand, on one fixed map, and played with loaded dice.

3      g3 wood 8    i3 sheep 4   k3 clay 10   m3 ore 3
4   f4 wheat 5   h4 ore 9   j4 desert   l4 wood 11   n4 sheep 2
5      g5 clay 12   i5 wheat 4   k5 sheep 10   m5 wood 6
"""

from itertools import pairwise

from attrs import evolve

from gamelobby.games.isles import Isles
from gamelobby.games.isles.board import Pieces, Side
from gamelobby.games.isles.cards import Cards
from gamelobby.games.isles.geometry import edge_between
from gamelobby.games.isles.items import CARDS
from gamelobby.games.isles.state import Field, Phase, Turn
from gamelobby.rules import Dice
from gamelobby.rules.inventory import Inventory, Item

GAME = Isles()
EVERYONE = (0, 1, None)
HELD_PORT = Item("ore-port", can_cancel=True)
FIELDS = (
    Field("f4", "wheat", 5),
    Field("g3", "wood", 8),
    Field("g5", "clay", 12),
    Field("h4", "ore", 9),
    Field("i3", "sheep", 4),
    Field("i5", "wheat", 4),
    Field("k3", "clay", 10),
    Field("k5", "sheep", 10),
    Field("l4", "wood", 11),
    Field("m3", "ore", 3),
    Field("m5", "wood", 6),
    Field("n4", "sheep", 2),
)
GIFTS = (("f1-g1", "point"), ("f2-g2", "ore-port"), ("m1-n1", "card"), ("m2-n2", "any-port"))
PLENTY = "clay ore sheep wheat wood " * 7


def line(corners):
    """The edges along some corners. A comma starts another line."""
    parts = (pairwise(part.split()) for part in corners.split(","))
    return frozenset(edge_between(*ends) for part in parts for ends in part)


class Player:
    def __init__(
        self, settlements="", cities="", roads="", ships="", ports=(), hand="", cards="", items=()
    ):
        buildings = frozenset(settlements.split()), frozenset(cities.split())
        self.pieces = Pieces(*buildings, line(roads), line(ships), frozenset(dict(ports).items()))
        self.hand = Cards.of(*hand.split())
        self.cards, self.items = tuple(CARDS[card] for card in cards.split()), items

    def inventory(self, seat):
        return Inventory(seat, public=self.items, secret=self.cards).ripen()


class Loaded(Dice):
    def __init__(self, *throws):
        super().__init__(b"loaded")
        self._throws = iter(throws)

    def roll(self, sides=6):
        return next(self._throws)


class Position:
    """X is to move in turn 1, and has rolled unless `rolled` is false."""

    def __init__(self, x=None, o=None, rolled=True, **changes):
        x, o = x or Player(), o or Player()
        side = Side(x.pieces, o.pieces)
        arranged = {
            "fields": FIELDS,
            "gifts": GIFTS,
            "sides": side.by_seat(0),
            "hands": (x.hand, o.hand),
            "inventories": (x.inventory(0), o.inventory(1)),
            "turn": Turn(1, 0, Phase.BUILD, (1, 1)) if rolled else Turn(1, 0, Phase.ROLL),
        }
        first = GAME.start({"ports": "free", "turns": 300}, Dice(b""))
        self.state = evolve(first, **arranged | changes)

    @property
    def seat(self):
        return GAME.to_move(self.state)

    @property
    def phase(self):
        return self.view()["phase"]

    @property
    def outcome(self):
        return GAME.outcome(self.state)

    def view(self, viewer=None):
        return GAME.view(self.state, viewer)

    def player(self, seat):
        """What a seat sees of itself."""
        return self.view(seat)["players"][seat]

    def hand(self, seat):
        return self.player(seat)["hand"]

    def items(self, seat):
        return [(item.type, item.state) for item in self.state.inventories[seat]]

    def legal(self, verb=""):
        return [move for move in GAME.legal(self.state, self.seat) if move.startswith(verb)]

    def play(self, *moves, dice=None):
        """Gives the last step."""
        for move in moves:
            assert self.outcome is None
            assert move in self.legal()
            step = GAME.play(self.state, self.seat, move, dice or Dice(b"test"))
            self.state = step.state
        return step

    def roll(self, total):
        return self.play("roll", dice=Loaded(total // 2, total - total // 2))

    def next_own_turn(self):
        for _ in range(2):
            self.play("end")
            self.roll(2)

    def refusal(self, text, seat=None):
        seat = self.seat if seat is None else seat
        assert seat != self.seat or text not in self.legal()
        return GAME.explain(self.view(seat), seat, text)

    def why_not(self, text):
        return self.refusal(text).message


def told(step):
    return [(notice.kind, notice.to) for notice in step.notices]
