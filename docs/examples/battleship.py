"""Battleship. Both players lay out a fleet at their own pace, and then shoot in turn."""

import re
from collections import Counter

from attrs import evolve, frozen

from gamelobby.rules import (
    EITHER,
    Drawn,
    Notice,
    Outcome,
    ReadsMoves,
    ScoresForfeits,
    Step,
    Undoable,
    WideMoves,
)
from gamelobby.rules.drawing import Counters, Grid, Picture, Piece

LENGTHS = (5, 4, 3, 3, 2)
ROWS = [[f"{column}{row}" for column in "abcdefghij"] for row in range(10, 0, -1)]
CELLS = [cell for row in ROWS for cell in row]
LINES = [*ROWS, *zip(*reversed(ROWS), strict=True)]
SHIPS = {
    f"{line[first]}-{line[first + length - 1]}": frozenset(line[first : first + length])
    for length in sorted(set(LENGTHS))
    for line in LINES
    for first in range(11 - length)
}
"""Every way to lay a ship, such as a1-a5, with its cells."""
OF_LENGTH = {n: [ship for ship, cells in SHIPS.items() if len(cells) == n] for n in LENGTHS}
PIECES = {
    "#": Piece("square", "grey", name="ship"),
    "o": Piece("dot", "white", name="miss"),
    "x": Piece("cross", "red", name="hit"),
    "X": Piece("square", "red", label="X", name="sunk ship"),
}


@frozen
class Side:
    ships: tuple[str, ...] = ()
    is_done: bool = False
    shots: tuple[str, ...] = ()
    """The opponent's, at this side."""

    def sunk(self):
        shots = set(self.shots)
        return [ship for ship in self.ships if SHIPS[ship] <= shots]


def cells_of(ships):
    return {cell for ship in ships for cell in SHIPS[ship]}


def berths(length, taken):
    return [ship for ship in OF_LENGTH[length] if SHIPS[ship].isdisjoint(taken)]


def random_fleet(lengths, rng, taken=frozenset(), hits=frozenset()):
    """Ships that keep clear of `taken`, and cover `hits` but are not sunk by them. Or None."""
    if not lengths:
        return None if hits else []
    if hits:  # Any of the ships may be the one that covers the first of them.
        first, ships = min(hits), (ship for n in sorted(set(lengths)) for ship in berths(n, taken))
        choices = [ship for ship in ships if first in SHIPS[ship] and SHIPS[ship] - hits]
    else:
        choices = berths(lengths[0], taken)
    while choices:
        ship = choices.pop(rng.randrange(len(choices)))
        others, cells = list(lengths), SHIPS[ship]
        others.remove(len(cells))
        if (rest := random_fleet(others, rng, taken | cells, hits - cells)) is not None:
            return sorted([ship, *rest], key=lambda each: -len(SHIPS[each]))
    return None


class Battleship(Drawn, ReadsMoves, WideMoves, Undoable, ScoresForfeits):
    name = "battleship"
    summary = "Hide five ships, and sink your opponent's first."
    manual = "Lay ships of 5, 4, 3, 3 and 2 cells. Then shoot in turn, until one fleet is sunk."
    has_secrets = True

    def start(self, options, dice):
        return Side(), Side()

    def to_move(self, state):
        laying = [seat for seat in (0, 1) if not state[seat].is_done]
        if laying:
            return EITHER if len(laying) == 2 else laying[0]
        return len(state[1].shots) - len(state[0].shots)

    def legal(self, state, seat):
        own = state[seat]
        if own.is_done:
            return [cell for cell in CELLS if cell not in state[1 - seat].shots]
        if len(own.ships) == len(LENGTHS):
            return ["done"]
        return berths(LENGTHS[len(own.ships)], cells_of(own.ships))

    def play(self, state, seat, move, dice):
        sides = list(state)
        if move == "done":
            sides[seat] = evolve(state[seat], is_done=True)
            return tuple(sides)
        if not state[seat].is_done:
            ships = move.removeprefix("fleet ").split()
            sides[seat] = evolve(state[seat], ships=(*state[seat].ships, *ships))
            return Step(tuple(sides), public="a fleet" if len(ships) > 1 else "a ship")
        sides[1 - seat] = target = evolve(state[1 - seat], shots=(*state[1 - seat].shots, move))
        result = "hit" if move in cells_of(target.ships) else "miss"
        result = "sunk" if move in cells_of(target.sunk()) else result
        return Step(tuple(sides), notices=[Notice("shot", result, text=f"{result.title()}.")])

    def outcome(self, state):
        if 0 not in (afloat := self.afloat(state)):
            return None
        return Outcome(1 - afloat.index(0), scores=afloat, detail="a fleet is sunk")

    def afloat(self, state):
        return tuple(len(LENGTHS) - len(side.sunk()) for side in state)

    def view(self, state, viewer):
        seas = [
            {
                "ships": list(side.ships) if seat == viewer else side.sunk(),
                "laid": len(side.ships),
                "is_done": side.is_done,
                "shots": list(side.shots),
                "hits": sorted(cells_of(side.ships) & set(side.shots)),
                "sunk": side.sunk(),
            }
            for seat, side in enumerate(state)
        ]
        return {"seat": viewer, "seas": seas}

    # ReadsMoves

    def read(self, view, seat, text):
        cells = re.findall(r"[a-j]\d+", text := text.lower())
        if len(cells) < 2 or len(cells) % 2:
            return text
        ends = zip(cells[::2], cells[1::2], strict=True)
        ships = [f"{a}-{b}" if f"{a}-{b}" in SHIPS else f"{b}-{a}" for a, b in ends]
        return " ".join(["fleet", *ships] if len(ships) > 1 else ships)

    # WideMoves

    def allows(self, view, seat, move):
        word, *ships = move.split()
        if word != "fleet" or view["seas"][seat]["laid"] or not SHIPS.keys() >= set(ships):
            return False
        lengths = tuple(len(SHIPS[ship]) for ship in ships)
        return lengths == LENGTHS and len(cells_of(ships)) == sum(LENGTHS)

    def random_move(self, view, seat, rng):
        if view["seas"][seat]["laid"]:
            return None
        return " ".join(["fleet", *random_fleet(LENGTHS, rng)])

    # Undoable

    def can_undo(self, state, seat):
        return bool(state[seat].ships) and not state[seat].is_done

    # ScoresForfeits

    def forfeit(self, state, loser, reason):
        scores = list(self.afloat(state))
        scores[loser] = 0
        return Outcome(1 - loser, scores=tuple(scores))

    # Drawn

    def picture(self, view):
        seat, seas = view["seat"] or 0, view["seas"]
        titles = ("Seat 0", "Seat 1") if view["seat"] is None else ("Your sea", "Their sea")
        own = self.grid(seas[seat], titles[0], "own {column}{row}")
        if not seas[seat]["is_done"] and view["seat"] is not None:
            to_lay = ", ".join(map(str, LENGTHS[seas[seat]["laid"] :])) or "none"
            return Picture(
                Counters({"Ships to lay": to_lay}),
                own,
                moves=lambda move: move in SHIPS and {f"own {end}" for end in move.split("-")},
                labels={"done": "Done"},
            )
        return Picture(self.grid(seas[1 - seat], titles[1], "{column}{row}"), own)

    def grid(self, sea, title, names):
        symbols = dict.fromkeys(cells_of(sea["ships"]), "#") | dict.fromkeys(sea["shots"], "o")
        symbols |= dict.fromkeys(sea["hits"], "x") | dict.fromkeys(cells_of(sea["sunk"]), "X")
        rows = [[symbols.get(cell, ".") for cell in row] for row in ROWS]
        last = [names.format(column=shot[0], row=shot[1:]) for shot in sea["shots"][-1:]]
        return Grid(rows, PIECES, title=title, names=names, last=last, surface="water")

    def hint(self, view, seat):
        sea = view["seas"][seat]
        if sea["is_done"]:
            return "a cell to shoot at, such as e5"
        if sea["laid"] == len(LENGTHS):
            return "done"
        length = LENGTHS[sea["laid"]]
        whole = "" if sea["laid"] else ", or the ends of all five"
        return f"the ends of a ship of {length}, such as a1-a{length}{whole}"

    # Bots

    def sample(self, seen, rng):
        sides = []
        for seat, sea in enumerate(seen.view["seas"]):
            ships = tuple(sea["ships"]) if seat == seen.seat else self.guess(sea, rng)
            sides.append(Side(ships, sea["is_done"], tuple(sea["shots"])))
        return tuple(sides)

    def guess(self, sea, rng):
        """A fleet that fits what the shots have shown."""
        lengths = Counter(LENGTHS[: sea["laid"]]) - Counter(len(SHIPS[s]) for s in sea["sunk"])
        hits = set(sea["hits"]) - cells_of(sea["sunk"])
        afloat = random_fleet([*lengths.elements()], rng, set(sea["shots"]) - hits, hits)
        return (*sea["sunk"], *afloat)

    def house_move(self, seen, level, rng):
        if not seen.view["seas"][seen.seat]["is_done"]:
            return seen.legal[-1]  # A fleet drawn at random, and then done.
        sea, guesses = seen.view["seas"][1 - seen.seat], {"easy": 1, "medium": 10, "hard": 100}
        odds = Counter(
            cell for _ in range(guesses[level]) for cell in cells_of(self.guess(sea, rng))
        )
        return max(rng.sample(seen.legal, len(seen.legal)), key=odds.__getitem__)
