"""The text board."""

from collections import Counter
from collections.abc import Iterable, Iterator
from textwrap import wrap

from gamelobby.rules.inventory import Item

from .geometry import COLUMNS, DESERT, EDGES_AT, ENDS, ISLETS, ROAD_EDGES, ROWS, SHORES, position
from .items import PORTS
from .state import NAMES, Phase, State

WIDTH = 78
_LINE_OF_ROW = dict(zip(ROWS, (1, 3, 5, 8, 11, 14, 16, 18), strict=True))
"""The rows of the main island are three lines apart, to fit a resource above a number."""
_LAST_LINE = 19
_GIFT_MARKS = {"point": "$", "card": "?", **dict.fromkeys(PORTS, "P")}
_LEGEND = (
    (1, 3, "(X) settlement"),
    (2, 3, "[X] city"),
    (3, 3, "=X= road"),
    (4, 3, "~X~ ship"),
    (1, 63, "$ gift point"),
    (2, 63, "? gift card"),
    (3, 63, "P port"),
    (4, 63, "#8# robber"),
    (16, 3, "Corner: f3"),
    (17, 3, "Edge: f3-g3"),
    (16, 63, "--- land"),
    (17, 63, " .  sea"),
)
_COSTS = (
    "Costs: road = clay + wood, ship = sheep + wood, city = 3 ore + 2 wheat,",
    "  settle = clay + sheep + wheat + wood, buy (a card) = ore + sheep + wheat",
)


def draw(state: State, viewer: int | None) -> str:
    lines = [_turn_line(state), *_player_lines(state, 0, viewer), *_player_lines(state, 1, viewer)]
    if viewer is not None:
        lines.append(f"Your hand ({NAMES[viewer]}): {state.hands[viewer]}.")
    wrapped = [part for line in lines for part in _wrap(line)]
    shopping = viewer == state.turn.seat and state.turn.phase is Phase.BUILD
    return "\n".join([*_map(state), *wrapped, *(_COSTS if shopping else ())])


def _wrap(line: str) -> list[str]:
    return wrap(line, WIDTH, subsequent_indent="   ", break_on_hyphens=False)


class _Canvas:
    def __init__(self) -> None:
        self._lines = [[" "] * WIDTH for _ in range(_LAST_LINE + 1)]

    def __iter__(self) -> Iterator[str]:
        return ("".join(line).rstrip() for line in self._lines)

    def write(self, line: int, start: int, text: str) -> None:
        self._lines[line][start : start + len(text)] = text

    def corner(self, corner: str, text: str, below: int = 0) -> None:
        line, middle = _spot(corner)
        self.write(line + below, middle - len(text) // 2, text)

    def edge(self, edge: str, mark: str) -> None:
        (line, left), (end_line, right) = map(_spot, ENDS[edge])
        self.write(max(line, end_line - 1), (left + right) // 2 - len(mark) // 2, mark)


def _spot(corner: str) -> tuple[int, int]:
    column, row = position(corner)
    return _LINE_OF_ROW[row], 3 + 4 * column


def _map(state: State) -> _Canvas:
    canvas = _Canvas()
    _draw_grid(canvas)
    for hex_, resource, number in (*state.fields, (DESERT, "desert", "")):
        canvas.corner(hex_, resource, below=1)
        canvas.corner(hex_, f"#{number or '#'}#" if hex_ == state.robber else str(number), below=2)
    gifts = dict(state.gifts)
    for edge, gift in gifts.items():
        canvas.edge(edge, _GIFT_MARKS[gift])
    for islet, (near, _) in ISLETS.items():
        if near in gifts:
            canvas.corner(islet, "P:" + gifts[near].removesuffix("-port"), below=1)
    for edge, _ in state.sides[0].mine.ports | state.sides[1].mine.ports:
        canvas.edge(edge, "P")
    for name, side in zip(NAMES, state.sides, strict=True):
        for edges, stroke in ((side.mine.roads, "="), (side.mine.ships, "~")):
            for edge in edges:
                # Beside its owner's building, a second letter would only blur the two.
                is_plain = edge[1] == edge[4] and not side.mine.buildings.isdisjoint(ENDS[edge])
                canvas.edge(edge, stroke + (stroke if is_plain else name) + stroke)
    for name, side in zip(NAMES, state.sides, strict=True):
        for corner in side.mine.buildings:
            canvas.corner(corner, f"[{name}]" if corner in side.mine.cities else f"({name})")
    return canvas


def _draw_grid(canvas: _Canvas) -> None:
    for line in (0, _LAST_LINE):
        canvas.write(line, 3, "   ".join(COLUMNS))
    for row, line in _LINE_OF_ROW.items():
        canvas.write(line, 0, f"{row}{row:>{WIDTH - 1}}")
    for line, start, text in _LEGEND:
        canvas.write(line, start, text)
    for edge, ends in ENDS.items():
        on_land = edge in ROAD_EDGES or edge in SHORES
        (top, column), (bottom, _) = map(_spot, ends)
        if top == bottom:
            canvas.edge(edge, "---" if on_land else ".")
        for line in range(top + 1, bottom):
            canvas.write(line, column, "|" if on_land else ":")
    for corner in EDGES_AT:
        canvas.corner(corner, "+")


def _turn_line(state: State) -> str:
    turn, name = state.turn, NAMES[state.turn.seat]
    if turn.number == 0:
        return f"Set-up: {name} places a settlement and a road or ship. Order: X, O, O, X."
    doing = f"{name} rolled {sum(turn.dice)}" if turn.dice else f"{name} has yet to roll"
    line = f"Turn {turn.number} of {state.turn_limit}: {doing}."
    if turn.give:
        return f"{line} {name} offers {turn.give} for {turn.ask or 'cards not yet named'}."
    return f"{line} Development cards for sale: {state.cards_for_sale}."


def _player_lines(state: State, seat: int, viewer: int | None) -> list[str]:
    side, inventory = state.sides[seat], state.inventories[seat]
    is_open = seat == viewer or state.turn.phase is Phase.OVER
    shown, points = state.points(seat, secret=False), state.points(seat, secret=is_open)
    facts = [
        _count(points, "point") + (f" ({points - shown} secret)" if points > shown else ""),
        _count(len(state.hands[seat]), "card"),
        f"route {side.route}" + (" (longest)" if state.longest_route == seat else ""),
        f"army {state.army(seat)}" + (" (largest)" if state.largest_army == seat else ""),
        *(f"{port} at {edge}" for edge, port in sorted(side.mine.ports)),
    ]
    items = _items(inventory if is_open else inventory.public)
    if inventory.secret and not is_open:
        items.append(f"{len(inventory.secret)} secret")
    standing = f"{NAMES[seat]}: {', '.join(facts)}."
    holdings = f"Inventory: {', '.join(items) or 'empty'}."
    joined = f"{standing} {holdings}"
    return [joined] if len(joined) <= WIDTH else [standing, f"   {holdings}"]


def _items(items: Iterable[Item]) -> list[str]:
    return [f"{count} {item.type} ({item.state})" for item, count in Counter(items).items()]


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
