"""The fixed map: its hexes, corners and edges, each known by the name that a player types.

Hexes in rows join up just as bricks in a wall do, with three corners along the top and three
along the bottom. That puts every corner on a grid, in columns a to s and rows 1 to 8. A corner is
`f3`, an edge is its two corners, `f3-g3`, and a hex takes the name of its top middle corner.
"""

from collections.abc import Iterable, Mapping

COLUMNS = "abcdefghijklmnopqrs"
ROWS = range(1, 9)


def position(corner: str) -> tuple[int, int]:
    """A corner's column, from 0, and its row."""
    return COLUMNS.index(corner[0]), int(corner[1])


def edge_between(one: str, other: str) -> str:
    return f"{min(one, other)}-{max(one, other)}"


def _ring(hex_: str) -> tuple[str, ...]:
    column, row = position(hex_)
    clockwise = ((0, 0), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0))
    return tuple(f"{COLUMNS[column + right]}{row + down}" for right, down in clockwise)


def _sides(hex_: str) -> tuple[str, ...]:
    ring = _ring(hex_)
    return tuple(map(edge_between, ring, ring[1:] + ring[:1]))


def _inverse(parts: Mapping[str, Iterable[str]]) -> dict[str, tuple[str, ...]]:
    """For each part, the wholes that have it."""
    wholes: dict[str, tuple[str, ...]] = {}
    for whole in sorted(parts):
        for part in parts[whole]:
            wholes[part] = (*wholes.get(part, ()), whole)
    return dict(sorted(wholes.items()))


# fmt: off
LAND = (
       "g3", "i3", "k3", "m3",
    "f4", "h4", "j4", "l4", "n4",
       "g5", "i5", "k5", "m5",
)
_SEA = (
          "f2", "h2", "j2", "l2", "n2",
       "e3",                         "o3",
    "d4",                               "p4",
       "e5",                         "o5",
          "f6", "h6", "j6", "l6", "n6",
)
# fmt: on
DESERT = "j4"
ISLETS = {
    "g1": ("f2-g2", "f1-g1"),
    "m1": ("m2-n2", "m1-n1"),
    "b4": ("c4-c5", "a4-b4"),
    "r4": ("q4-q5", "r5-s5"),
    "g7": ("f7-g7", "f8-g8"),
    "m7": ("m7-n7", "m8-n8"),
}
"""Each with the near edge that has its port, and the far edge that has its prize."""

CORNERS_OF = {hex_: _ring(hex_) for hex_ in LAND}
LAND_AT = _inverse(CORNERS_OF)
"""The hexes of the main island at each of its corners."""

_LAND_BESIDE = _inverse({hex_: _sides(hex_) for hex_ in LAND})
ENDS = {
    edge: (edge[:2], edge[3:])
    for edge in _inverse({hex_: _sides(hex_) for hex_ in (*LAND, *_SEA, *ISLETS)})
}
EDGES_AT = _inverse(ENDS)
WAYS_FROM = {
    corner: tuple((edge, end) for edge in edges for end in ENDS[edge] if end != corner)
    for corner, edges in EDGES_AT.items()
}
"""Each edge at a corner, with the corner at its other end."""

ROAD_EDGES = frozenset(_LAND_BESIDE)
SHIP_EDGES = frozenset(edge for edge in ENDS if len(_LAND_BESIDE.get(edge, ())) < 2)
COAST = ROAD_EDGES & SHIP_EDGES
SHORES = frozenset(edge for islet in ISLETS for edge in _sides(islet))


def are_neighbours(hex_: str, other: str) -> bool:
    return not set(CORNERS_OF[hex_]).isdisjoint(CORNERS_OF[other])
