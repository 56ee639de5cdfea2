"""What an inventory holds in Isles: development cards, gift points and ports."""

from gamelobby.rules.inventory import Item, ItemState

from .cards import RESOURCES

CARDS = {
    "knight": Item("knight", ItemState.NEW, kept=True),
    "roads": Item("roads", ItemState.NEW),
    "monopoly": Item("monopoly", ItemState.NEW),
    "discovery": Item("discovery", ItemState.NEW),
    "point": Item("point", ItemState.KEPT, kept=True, victory_point=True),
}
"""Each development card as it is drawn."""
DECK = tuple(sorted(["knight"] * 14 + ["roads", "monopoly", "discovery"] * 2 + ["point"] * 5))

GIFT_POINT = Item("gift", ItemState.KEPT, kept=True, victory_point=True)
PRIZES = ("point",) * 4 + ("card",) * 2
PORTS = tuple(f"{resource}-port" for resource in ("any", *RESOURCES))

TYPES = (*CARDS, GIFT_POINT.type, *PORTS)
