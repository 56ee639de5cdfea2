"""A move while it is carried out: the state so far, and the notices so far."""

from typing import Any, TypeVar

from attrs import Factory, define, evolve

from gamelobby.rules import Dice, Notice
from gamelobby.rules.inventory import Inventory

from .board import Side
from .cards import Cards
from .state import NAMES, Phase, State, Turn

_T = TypeVar("_T")


def replaced(pair: tuple[_T, _T], seat: int, value: _T) -> tuple[_T, _T]:
    return (pair[0], value) if seat else (value, pair[1])


@define
class Ply:
    state: State
    seat: int
    dice: Dice
    notices: list[Notice] = Factory(list)
    public: str | None = None

    @property
    def name(self) -> str:
        return NAMES[self.seat]

    @property
    def turn(self) -> Turn:
        return self.state.turn

    @property
    def side(self) -> Side:
        return self.state.sides[self.seat]

    @property
    def inventory(self) -> Inventory:
        return self.state.inventories[self.seat]

    def change(self, **changes: Any) -> None:
        self.state = evolve(self.state, **changes)

    def change_turn(self, **changes: Any) -> None:
        self.change(turn=evolve(self.turn, **changes))

    def change_side(self, side: Side) -> None:
        self.change(sides=side.by_seat(self.seat))

    def change_inventory(self, inventory: Inventory, *notices: Notice) -> None:
        self.change(inventories=replaced(self.state.inventories, self.seat, inventory))
        self.notices += notices

    def change_hand(self, seat: int, hand: Cards) -> None:
        self.change(hands=replaced(self.state.hands, seat, hand))

    def tell(
        self, kind: str, text: str, to: tuple[int | None, ...] = (0, 1, None), **data: Any
    ) -> None:
        """Give a notice, which is about the mover unless `data` names another seat."""
        self.notices.append(Notice(kind, {"seat": self.seat, **data}, text=text, to=to))

    def gain(self, seat: int, cards: Cards) -> None:
        if cards:
            self.change_hand(seat, self.state.hands[seat] + cards)
            self.tell("gained", f"{NAMES[seat]} gets {cards}.", seat=seat, cards=cards.view())

    def pay(self, cards: Cards) -> None:
        self.change_hand(self.seat, self.state.hands[self.seat] - cards)
        self.tell("paid", f"{self.name} pays {cards}.", cards=cards.view())

    def hand_over(self, giver: int, cards: Cards) -> None:
        self.change_hand(giver, self.state.hands[giver] - cards)
        self.change_hand(1 - giver, self.state.hands[1 - giver] + cards)

    def carry_on(self) -> None:
        """Go back to what the turn was at, once a step of it is done."""
        if self.turn.free and (self.side.sites["road"] or self.side.sites["ship"]):
            self.change_turn(phase=Phase.ROADS)
        else:
            self.change_turn(phase=Phase.BUILD if self.turn.dice else Phase.ROLL, free=0)
