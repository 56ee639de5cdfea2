"""Moves and a seat's view as numbers. docs/learning.md lists them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import permutations
from typing import Any

from gamelobby.rules.inventory import ItemState

from .board import SUPPLY
from .cards import RESOURCES
from .geometry import COAST, ISLETS, LAND, LAND_AT, ROAD_EDGES, SHIP_EDGES
from .items import CARDS, DECK, PORTS, TYPES
from .state import MOST_CANCELS, MOST_CARDS_OFFERED, MOST_OFFERS, TARGET, Phase

_CORNERS, _ROADS, _SHIPS, _COAST = map(sorted, (LAND_AT, ROAD_EDGES, SHIP_EDGES, COAST))
_GIFT_EDGES = sorted(edge for edges in ISLETS.values() for edge in edges)
_TOTALS = range(2, 13)
_MANY = 20
"""A count of cards or pieces is given as a share of this. More are rare, and count as this."""

ACTIONS = (
    *("roll", "buy", "end", "send", "cancel", "agree", "refuse"),
    *(f"{verb} {corner}" for verb in ("settle", "city") for corner in _CORNERS),
    *(f"road {edge}" for edge in _ROADS),
    *(f"ship {edge}" for edge in _SHIPS),
    *(f"port {edge}" for edge in _COAST),
    *(f"robber {hex_}" for hex_ in LAND),
    *(f"use {item}" for item in (*CARDS, *PORTS) if item != "point"),
    *(f"{verb} {kind}" for verb in ("discard", "take", "offer", "ask") for kind in RESOURCES),
    *(f"trade {given} for {wanted}" for given, wanted in permutations(RESOURCES, 2)),
    *(f"sail {ship} {edge}" for ship in range(SUPPLY["ship"]) for edge in _SHIPS),
)


def action_names(view: Any, seat: int, legal: Sequence[str]) -> list[str]:
    """A ship that sails goes by its index in the view, since pairs of edges are too many."""
    ships = view["players"][seat]["ships"]

    def name(move: str) -> str:
        verb, *places = move.split()
        return f"sail {ships.index(places[0])} {places[1]}" if verb == "sail" else move

    return list(map(name, legal))


def encode(view: Any, seat: int) -> list[float]:
    hand = view["players"][seat]["hand"]
    return [
        *_map(view),
        *_turn(view),
        *(_share(hand.get(kind, 0), _MANY) for kind in RESOURCES),
        *_player(view, seat),
        *_player(view, 1 - seat),
    ]


def _map(view: Any) -> Iterator[float]:
    for hex_ in LAND:
        resource, number = view["hexes"].get(hex_, (None, None))
        yield from _among(RESOURCES, [resource])
        yield from _among(_TOTALS, [number])
        yield view["robber"] == hex_
    for edge in _GIFT_EDGES:
        yield from _among(("point", "card", *PORTS), [view["gifts"].get(edge)])
    yield view["deck"] / len(DECK)
    yield view["fixed_ports"]


def _turn(view: Any) -> Iterator[float]:
    turn = view["turn"]
    yield from _among(Phase, [view["phase"]])
    yield from _among(_TOTALS, [sum(turn["dice"])])
    yield from _among(PORTS, [turn["placing"] and turn["placing"]["type"]])
    yield from _among(PORTS, turn["new_ports"])
    yield from _among(_SHIPS, turn["new_ships"])
    for side in ("give", "ask"):
        yield from (turn[side].get(kind, 0) / MOST_CARDS_OFFERED for kind in RESOURCES)
    yield from (_share(turn["number"], view["turn_limit"]), turn["free"] / 2)
    yield from (turn["offers"] / MOST_OFFERS, turn["cancels"] / MOST_CANCELS)
    yield from (turn["used_card"], turn["sailed"])


def _player(view: Any, seat: int) -> Iterator[float]:
    player = view["players"][seat]
    yield from _among(_CORNERS, player["settlements"])
    yield from _among(_CORNERS, player["cities"])
    yield from _among(_ROADS, player["roads"])
    yield from _among(_SHIPS, player["ships"])
    yield from _among(_COAST, player["ports"])
    yield from _among(PORTS, player["ports"].values())
    yield from _inventory(player["inventory"])
    yield _share(player["points"], TARGET)
    yield from (_share(player[count], _MANY) for count in ("route", "army", "hand_size"))
    yield _share(view["turn"]["discards"][seat], _MANY)
    yield from (view[role] == seat for role in ("to_move", "longest_route", "largest_army"))
    yield view["turn"]["seat"] == seat


def _inventory(inventory: Mapping[str, list[Any]]) -> Iterator[float]:
    items = inventory["public"] + inventory["secret"]
    seen = [(item["type"], item["state"]) for item in items if item]
    yield from (_share(seen.count((kind, state)), _MANY) for kind in TYPES for state in ItemState)
    yield _share(len(inventory["secret"]), _MANY)


def _among(every: Iterable[object], present: Iterable[object]) -> Iterator[bool]:
    return map(set(present).__contains__, every)


def _share(count: int, most: int) -> float:
    return min(1, count / most)
