"""A start for the search, in the games that hide too much for it to try everything.

A guess reads only one seat's clues. It may be wrong: the search checks it, and asks again.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from random import Random

from attrs import frozen

from .clues import CHANCE, Clue

_Cell = tuple[int, int]
_SEA = 10
_FLEET = (2, 3, 3, 4, 5)
_HAND_OF_EIGHTS = 7
_HANABI_DECK = Counter(map("".join, product("RYGWB", "1112233445")))


@frozen
class _Ship:
    move: str
    cells: frozenset[_Cell]


def battleship(clues: Sequence[Clue], seat: int, rng: Random) -> dict[int, str]:
    """A fleet that lies under every hit and under no miss, and sinks when it did."""
    shots: dict[_Cell, str] = {}
    for row, column, result in re.findall(r"/shot_(\d)_(\d):(.)", clues[-1].text if clues else ""):
        shots.setdefault((int(row), int(column)), result)

    def fits(ship: _Ship) -> bool:
        results = "".join(result for cell, result in shots.items() if cell in ship.cells)
        size = len(ship.cells)
        return results == ("H" * (size - 1) + "S")[: len(results)]

    berths = {n: list(filter(fits, _ships(size))) for n, size in enumerate(_FLEET)}
    for ships in berths.values():
        rng.shuffle(ships)
    fleet = next(_fleets(berths, [cell for cell, result in shots.items() if result != "W"], rng))
    placings = [at for at, clue in enumerate(clues) if clue.move is None]
    return {at: fleet[n].move for n, at in enumerate(placings)}


def _ships(size: int) -> Iterator[_Ship]:
    for line, first in product(range(_SEA), range(_SEA - size + 1)):
        run = range(first, first + size)
        move = "place ship {} with top-left corner in ({}, {})".format
        yield _Ship(move("horizontally", line, first), frozenset(product([line], run)))
        yield _Ship(move("vertically", first, line), frozenset(product(run, [line])))


def _fleets(
    berths: dict[int, list[_Ship]], hits: list[_Cell], rng: Random
) -> Iterator[dict[int, _Ship]]:
    """The ways to give each ship one of its berths, so that none overlap and all hits are hit."""
    if len(hits) > sum(_FLEET[n] for n in berths):
        return
    if not berths:
        yield {}
    for n in rng.sample(list(berths), len(berths)):
        for ship in berths[n]:
            if hits and hits[0] not in ship.cells:
                continue
            others = {
                m: [other for other in berths[m] if ship.cells.isdisjoint(other.cells)]
                for m in berths
                if m != n
            }
            for fleet in _fleets(others, [hit for hit in hits if hit not in ship.cells], rng):
                yield fleet | {n: ship}


def crazy_eights(clues: Sequence[Clue], seat: int, rng: Random) -> dict[int, str]:
    """Each card that the opponent played was dealt to it earlier; its others were never seen."""
    shown = [clue.text for clue in clues if clue.text]
    first_mover = next((c.player for c in clues if c.player != CHANCE), None)
    if first_mover is None:
        first_mover = rng.randrange(2)
    dealt = range(1, 2 * _HAND_OF_EIGHTS + 1)  # The first action picks the dealer.
    mine, theirs = (dealt[::2], dealt[1::2]) if seat == first_mover else (dealt[1::2], dealt[::2])
    cards, unknown = dict(zip(mine, _held(shown[0]), strict=True)), list(theirs)
    for at, (before, clue) in enumerate(pairwise(clues), 1):
        if before.player == 1 - seat and before.move == "Take":
            unknown.append(at)
        elif clue.player == 1 - seat and clue.move and clue.move.startswith("Lay"):
            cards[unknown.pop(rng.randrange(len(unknown)))] = clue.move[-2:]
    seen = {*cards.values(), *re.findall(r"Previous card: (..)", shown[0])}
    seen.update(*map(_held, shown))
    unseen = [c for c in map("".join, product("CDHS", "23456789TJQKA")) if c not in seen]
    cards.update(zip(unknown, rng.sample(unseen, len(unknown)), strict=True))
    dealer = {0: f"Decide Player {1 - first_mover} to be the dealer"}
    return dealer | {at: f"Deal {card}" for at, card in cards.items()}


def _held(text: str) -> list[str]:
    suits = re.findall(r"Suit (.): (.*)", text)
    return [suit + rank for suit, ranks in suits for rank in ranks if rank != " "]


def hanabi(clues: Sequence[Clue], seat: int, rng: Random) -> dict[int, str]:
    """One's own cards: those that were shown as they left the hand, and others to fit the hints."""
    cards: dict[int, str] = {}
    hand: list[int] = []
    for at, clue in enumerate(clues):
        if len(_hints(clue.text)) > len(hand):
            hand.append(at)
        elif len(_hints(clue.text)) < len(hand) and clue.move:
            (card,) = _on_the_table(clue.text) - _on_the_table(clues[at - 1].text)
            cards[hand.pop(int(clue.move[-1]))] = card
    now = clues[-1].text
    unseen = _HANABI_DECK - _on_the_table(now) - Counter(re.findall(r"(\w\d) \|\|", now))
    cards.update(zip(hand, next(_hands(_hints(now), unseen, rng)), strict=True))
    return {at: f"Deal {card}" for at, card in cards.items()}


def _hints(text: str) -> list[str]:
    """For each of one's own cards, the colours and ranks that it may have."""
    return re.findall(r"XX \|\| ..\|(\w+)", text)


def _on_the_table(text: str) -> Counter[str]:
    fireworks, discards = re.findall(r"(?:Fireworks|Discards):(.*)", text)
    played = [f"{pile[0]}{n + 1}" for pile in fireworks.split() for n in range(int(pile[1]))]
    return Counter([*played, *discards.split()])


def _hands(hints: list[str], unseen: Counter[str], rng: Random) -> Iterator[list[str]]:
    if not hints:
        yield []
        return
    possible = [card for card in unseen.elements() if set(card) <= set(hints[0])]
    for card in dict.fromkeys(rng.sample(possible, len(possible))):
        for others in _hands(hints[1:], unseen - Counter([card]), rng):
            yield [card, *others]
