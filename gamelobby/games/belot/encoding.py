"""A seat's view as numbers. docs/learning.md lists them."""

from collections.abc import Collection, Iterable
from typing import Any

from .cards import NAMES, SUITS
from .contracts import CONTRACTS
from .deals import BIDS, PASS, TRICKS

ACTIONS = (*NAMES, *CONTRACTS, PASS)
_SUIT_LETTERS = tuple(suit[0] for suit in SUITS)
_MANY_POINTS = 500
"""A deal can bring more, but hardly ever does."""


def encode(view: Any, seat: int) -> list[float]:
    numbers = [
        *_among(NAMES, view["hand"]),
        *_among(NAMES, [view["turned"]]),
        *_among(NAMES, [view["shown"]]),
        *_among(NAMES, [view["led"]]),
        *_among(CONTRACTS, [view["contract"]]),
        *_among(range(BIDS + 1), [view["bids"].count(PASS)]),
        float(view["duties"] == "strict"),
    ]
    return numbers + _of_seat(view, seat) + _of_seat(view, 1 - seat)


def _of_seat(view: Any, seat: int) -> list[float]:
    tricks = view["tricks"]
    played = [trick["cards"][trick["leader"] != seat] for trick in tricks]
    declared = [card for each in view["bonuses"] if each["seat"] == seat for card in each["cards"]]
    answered = (trick["cards"] for trick in tricks if trick["leader"] != seat)
    lacking = [led[-1] for led, answer in answered if led[-1] != answer[-1]]
    return [
        *_among(NAMES, played),
        *_among(NAMES, declared),
        *_among(_SUIT_LETTERS, lacking),
        *(float(view[role] == seat) for role in ("to_move", "dealer", "caller")),
        sum(trick["winner"] == seat for trick in tricks) / TRICKS,
        min(1, view["raw"][seat] / _MANY_POINTS),
        min(1, view["totals"][seat] / view["target"]),
    ]


def _among(every: Iterable[object], present: Collection[object]) -> list[float]:
    return [float(each in present) for each in every]
