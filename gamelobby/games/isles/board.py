"""The pieces on the map, and what follows from them alone: where more can go, routes and rates."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property, lru_cache

from attrs import evolve, frozen

from .cards import RESOURCES
from .geometry import COAST, EDGES_AT, ENDS, LAND_AT, ROAD_EDGES, SHIP_EDGES, WAYS_FROM

SUPPLY = {"road": 15, "ship": 15, "settle": 5, "city": 4}
EDGES_FOR = {"road": ROAD_EDGES, "ship": SHIP_EDGES}


@frozen
class Pieces:
    """One seat's. A kind of piece is known by the first word of the move that builds it."""

    settlements: frozenset[str] = frozenset()
    cities: frozenset[str] = frozenset()
    roads: frozenset[str] = frozenset()
    ships: frozenset[str] = frozenset()
    ports: frozenset[tuple[str, str]] = frozenset()
    """Each as its edge and its type."""

    @property
    def buildings(self) -> frozenset[str]:
        return self.settlements | self.cities

    def of_kind(self, kind: str) -> frozenset[str]:
        if kind in EDGES_FOR:
            return self.roads if kind == "road" else self.ships
        return self.cities if kind == "city" else self.settlements

    def spare(self, kind: str) -> int:
        return SUPPLY[kind] - len(self.of_kind(kind))

    def plus(self, kind: str, place: str) -> Pieces:
        if kind == "road":
            return evolve(self, roads=self.roads | {place})
        if kind == "ship":
            return evolve(self, ships=self.ships | {place})
        if kind == "settle":
            return evolve(self, settlements=self.settlements | {place})
        return evolve(self, settlements=self.settlements - {place}, cities=self.cities | {place})


@frozen(slots=False)
class Side:
    """The board as one seat faces it. Most moves build nothing, so they share its answers."""

    mine: Pieces
    theirs: Pieces

    @cached_property
    def taken(self) -> frozenset[str]:
        """The edges that have a road or a ship."""
        return self.mine.roads | self.mine.ships | self.theirs.roads | self.theirs.ships

    @cached_property
    def vacant(self) -> tuple[str, ...]:
        """The corners of the main island that are two edges or more from every building."""
        buildings = self.mine.buildings | self.theirs.buildings
        crowded = buildings | {end for corner in buildings for _, end in WAYS_FROM[corner]}
        return tuple(corner for corner in LAND_AT if corner not in crowded)

    @cached_property
    def sites(self) -> dict[str, tuple[str, ...]]:
        """Where each kind of piece can be built after the set-up: nowhere, if none is spare."""
        reached = _corners(self.mine.roads | self.mine.ships)
        sites = {
            "settle": tuple(corner for corner in self.vacant if corner in reached),
            "city": tuple(sorted(self.mine.settlements)),
            "road": self.free_edges("road", self.heads("road")),
            "ship": self.free_edges("ship", self.heads("ship")),
        }
        return {kind: places if self.mine.spare(kind) else () for kind, places in sites.items()}

    @cached_property
    def port_sites(self) -> tuple[str, ...]:
        served = _corners(edge for edge, _ in self.mine.ports | self.theirs.ports)
        edges = COAST.intersection(edge for at in self.mine.buildings for edge in EDGES_AT[at])
        return tuple(sorted(edge for edge in edges if served.isdisjoint(ENDS[edge])))

    @cached_property
    def sailings(self) -> dict[str, tuple[str, ...]]:
        """Each ship at the open end of a route, with the edges that it can move to."""
        ships, buildings = self.mine.ships, self.mine.buildings
        return {
            ship: self.free_edges("ship", self.without_ship(ship).heads("ship"))
            for ship in sorted(ships)
            if any(
                end not in buildings and len(ships.intersection(EDGES_AT[end])) == 1
                for end in ENDS[ship]
            )
        }

    @cached_property
    def rates(self) -> dict[str, int]:
        """How many of each resource the bank takes for one card."""
        ports = {port for _, port in self.mine.ports}
        usual = 3 if "any-port" in ports else 4
        return {resource: 2 if f"{resource}-port" in ports else usual for resource in RESOURCES}

    @cached_property
    def route(self) -> int:
        """The length of the longest route."""
        mine = self.mine
        return _longest_route(mine.roads, mine.ships, mine.buildings, self.theirs.buildings)

    @property
    def unlinked(self) -> set[str]:
        """The settlement, during the set-up, that still lacks its road or ship."""
        return set(self.mine.settlements) - _corners(self.mine.roads | self.mine.ships)

    def plus(self, kind: str, place: str) -> Side:
        return Side(self.mine.plus(kind, place), self.theirs)

    def without_ship(self, edge: str) -> Side:
        return Side(evolve(self.mine, ships=self.mine.ships - {edge}), self.theirs)

    def by_seat(self, seat: int) -> tuple[Side, Side]:
        """Both seats' sides, given whose this one is."""
        opposite = Side(self.theirs, self.mine)
        return (opposite, self) if seat else (self, opposite)

    def heads(self, kind: str) -> set[str]:
        """The corners from which a road, or a ship, can go on."""
        return (_corners(self.mine.of_kind(kind)) - self.theirs.buildings) | self.mine.buildings

    def free_edges(self, kind: str, corners: Iterable[str]) -> tuple[str, ...]:
        edges = {edge for corner in corners for edge in EDGES_AT[corner]}
        return tuple(sorted((edges & EDGES_FOR[kind]) - self.taken))


def _corners(edges: Iterable[str]) -> set[str]:
    return {end for edge in edges for end in ENDS[edge]}


@lru_cache(maxsize=1024)
def _longest_route(
    roads: frozenset[str], ships: frozenset[str], joints: frozenset[str], blocks: frozenset[str]
) -> int:
    unused = set(roads | ships)

    def onward(corner: str, allowed: frozenset[str]) -> int:
        longest = 0
        for edge, end in WAYS_FROM[corner]:
            if edge in unused and edge in allowed:
                unused.remove(edge)
                like = both if end in joints else roads if edge in roads else ships
                longest = max(longest, 1 if end in blocks else 1 + onward(end, like))
                unused.add(edge)
        return longest

    def is_midway(corner: str) -> bool:
        """A route that starts in the middle of a plain stretch could start further back."""
        links = {len(kind.intersection(EDGES_AT[corner])) for kind in (roads, ships)}
        return links == {0, 2} and corner not in joints and corner not in blocks

    both = roads | ships
    return max((onward(start, both) for start in _corners(both) if not is_midway(start)), default=0)
