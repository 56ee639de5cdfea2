"""Items that a seat holds and plays, for any game. See docs/inventory.md."""

from __future__ import annotations

from collections.abc import Iterator
from enum import IntEnum, StrEnum
from typing import Any

from attrs import evolve, field, frozen

from ._values import Notice, Refusal

__all__ = ["CannotPlay", "Inventory", "Item", "ItemState"]

_FLAGS = ("kept", "victory_point", "can_cancel")


class ItemState(StrEnum):
    NEW = "new"
    """It becomes playable when its owner's turn ends."""
    PLAYABLE = "playable"
    KEPT = "kept"
    """It stays for good, and cannot be played."""


class CannotPlay(IntEnum):
    """The `reason` of a refusal to play an item. They are checked in this order."""

    NOT_HELD = 1
    FORBIDDEN = 2
    WRONG_TIME = 3
    NO_PLACE = 4


@frozen(order=True)
class Item:
    type: str
    state: ItemState = ItemState.PLAYABLE
    kept: bool = field(default=False, kw_only=True)
    """Once played, it stays in the inventory."""
    victory_point: bool = field(default=False, kw_only=True)
    can_cancel: bool = field(default=False, kw_only=True)
    """Its play can be called off, which returns it."""

    def view(self) -> dict[str, Any]:
        """The item as JSON data."""
        flags = [flag for flag in _FLAGS if getattr(self, flag)]
        return {"type": self.type, "state": self.state.value, "flags": flags}

    @classmethod
    def from_view(cls, view: Any) -> Item:
        """The item that a view or a notice's data describes."""
        return cls(view["type"], ItemState(view["state"]), **dict.fromkeys(view["flags"], True))


def _in_order(items: tuple[Item, ...]) -> tuple[Item, ...]:
    return tuple(sorted(items))


@frozen
class Inventory:
    """One seat's items. A method that changes them gives a new inventory, and the notice to send.

    Each `text` is the notice's sentence for people, in place of a plain one.
    """

    seat: int
    public: tuple[Item, ...] = field(default=(), kw_only=True, converter=_in_order)
    secret: tuple[Item, ...] = field(default=(), kw_only=True, converter=_in_order)
    """Others learn only how many there are."""

    def __iter__(self) -> Iterator[Item]:
        return iter(self.public + self.secret)

    def points(self, *, secret: bool) -> int:
        """How many items are victory points, with or without the secret ones."""
        return sum(item.victory_point for item in (self if secret else self.public))

    def find(self, type: str, state: ItemState = ItemState.PLAYABLE) -> Item | None:
        """An item of this type in this state: a public one if there is a choice."""
        return next((item for item in self if item.type == type and item.state is state), None)

    def add(self, item: Item, *, secret: bool = False, text: str = "") -> tuple[Inventory, Notice]:
        """Take an item in. Only its owner is told of a secret one."""
        kind = "add_playable" if item.state is ItemState.PLAYABLE else "add_other"
        notice = self._notice(kind, item, text or f"Seat {self.seat} gets {item.type}.")
        if secret:
            return evolve(self, secret=(*self.secret, item)), evolve(notice, to=(self.seat,))
        return evolve(self, public=(*self.public, item)), notice

    def ripen(self) -> Inventory:
        """Make the new items playable, as the turn ends."""
        return Inventory(self.seat, public=_ripe(self.public), secret=_ripe(self.secret))

    def refusal(
        self, type: str, *, forbidden: str = "", wrong_time: str = "", no_place: str = ""
    ) -> Refusal | None:
        """Why an item cannot be played, or None. The game words each objection that it has."""
        if not self.find(type):
            if self.find(type, ItemState.NEW):
                wrong_time = wrong_time or f"Your {type} is new: it can be played next turn."
            elif self.find(type, ItemState.KEPT):
                return Refusal(f"You hold no {type} that can be played.", CannotPlay.NOT_HELD)
            else:
                return Refusal(f"You hold no {type}.", CannotPlay.NOT_HELD)
        objections = (
            (forbidden, CannotPlay.FORBIDDEN),
            (wrong_time, CannotPlay.WRONG_TIME),
            (no_place, CannotPlay.NO_PLACE),
        )
        return next((Refusal(message, reason) for message, reason in objections if message), None)

    def play(self, type: str, *, text: str = "") -> tuple[Inventory, Notice]:
        """Play an item for all to see. It leaves, or stays as KEPT if it is flagged so."""
        item = self.find(type)
        if item is None:
            raise ValueError(f"Seat {self.seat} holds no playable {type}.")
        rest = self._without(item)
        if item.kept:
            item = evolve(item, state=ItemState.KEPT)
            rest = evolve(rest, public=(*rest.public, item))
        return rest, self._notice("played", item, text or f"Seat {self.seat} plays {type}.")

    def cancel(self, item: Item, *, text: str = "") -> tuple[Inventory, Notice]:
        """Call off the play of an item. All have seen it, so it returns as a public one."""
        if not item.can_cancel:
            raise ValueError(f"The play of {item.type} cannot be cancelled.")
        rest = self._without(evolve(item, state=ItemState.KEPT)) if item.kept else self
        text = text or f"Seat {self.seat} takes back {item.type}."
        return rest.add(evolve(item, state=ItemState.PLAYABLE), text=text)

    def placing_extra(self, item: Item, *, text: str = "") -> Notice:
        """Tell all of an item that must be placed now, and so never enters the inventory."""
        text = text or f"Seat {self.seat} must place {item.type}."
        return self._notice("placing_extra", item, text)

    def view(self, viewer: int | None) -> dict[str, Any]:
        """The inventory as JSON data. For all but its owner, each secret item is None."""
        return {
            "public": [item.view() for item in self.public],
            "secret": [item.view() if viewer == self.seat else None for item in self.secret],
        }

    @classmethod
    def from_view(cls, seat: int, view: Any) -> Inventory:
        """A seat's inventory as far as a view shows it."""
        return cls(
            seat,
            public=tuple(map(Item.from_view, view["public"])),
            secret=tuple(map(Item.from_view, filter(None, view["secret"]))),
        )

    def _without(self, item: Item) -> Inventory:
        public, secret = list(self.public), list(self.secret)
        (public if item in public else secret).remove(item)
        return Inventory(self.seat, public=tuple(public), secret=tuple(secret))

    def _notice(self, kind: str, item: Item, text: str) -> Notice:
        return Notice(kind, {"seat": self.seat, **item.view()}, text=text)


def _ripe(items: tuple[Item, ...]) -> tuple[Item, ...]:
    return tuple(
        evolve(item, state=ItemState.PLAYABLE) if item.state is ItemState.NEW else item
        for item in items
    )
