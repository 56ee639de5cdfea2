"""Boards that stay as OpenSpiel prints them, with the numbers that their moves use."""

import re
from itertools import accumulate

from .board import Board


class Backgammon(Board):
    sides = ("x", "o")
    legend = "The points are numbered for the side that is to move."

    def text_lines(self) -> list[str]:
        home, away = range(12, 0, -1), range(13, 25)
        top, bottom = (away, home) if self.to_move == 1 else (home, away)
        rows = [_spread(line[1:7] + line[8:14]) for line in self.lines[1:12]]
        rest = [line for line in self.lines[13:] if line.startswith(("Dice", "Bar", "Scores"))]
        return [_spread(top), *rows, _spread(bottom), *rest]


class Mancala(Board):
    legend = "South sows pits 1 to 6, towards the right, and North 8 to 13."

    def text_lines(self) -> list[str]:
        north, stores, south = (re.findall(r"\d+", line) for line in self.lines[:3])
        return [
            "Pit   " + "".join(f"{pit:>3} " for pit in range(13, 7, -1)),
            "      " + "".join(f"({seeds:>2})" for seeds in north),
            f"  ({stores[0]:>2}){'':24}({stores[1]:>2})",
            "      " + "".join(f"({seeds:>2})" for seeds in south),
            "Pit   " + "".join(f"{pit:>3} " for pit in range(1, 7)),
        ]


class Nim(Board):
    def text_lines(self) -> list[str]:
        piles = map(int, self.text.partition(":")[2].split())
        return [f"Pile {number}: {size} {'|' * size}" for number, size in enumerate(piles, 1)]


class DotsAndBoxes(Board):
    sides = ("P1", "P2")
    legend = "A line goes right (h) or down (v) from the dot at a row and a column."

    def text_lines(self) -> list[str]:
        rows = (f"{' ' if n % 2 else n // 2} {line}" for n, line in enumerate(self.lines))
        return ["  0   1   2", *rows]


class Maedn(Board):
    sides = ("pieces 1", "pieces 2")
    legend = "Each side counts the fields clockwise from its own start, which is 0."
    _LEGS = "EEEENNNNEESSSSEEEESSWWWWSSSSWWNNNNWWWWNEEEE"
    """Seat 0's way round the board and into its goal. Seat 1's is opposite it."""

    def text_lines(self) -> list[str]:
        steps = ({"N": -1j, "S": 1j, "E": 1, "W": -1}[leg] for leg in self._LEGS)
        way = list(accumulate(steps, initial=-5 - 1j))
        lines = self.lines[:]
        for mark, turn in (("1", 1), ("2", -1)):
            fields = [str(n) for n, at in enumerate(way) if self._mark_at(turn * at) == mark]
            lines.append(f"Fields of {mark}: {', '.join(fields) or 'none'}")
        return lines

    def _mark_at(self, from_centre: complex) -> str:
        column = 2 * (5 + int(from_centre.real))
        return self.lines[5 + int(from_centre.imag)][column : column + 1]


class Yacht(Board):
    def text_lines(self) -> list[str]:
        """A reroll names dice by their places."""
        return [f"{line}\nNo.   0 1 2 3 4" if line[:6] == "Dice: " else line for line in self.lines]


class Hanabi(Board):
    def text_lines(self) -> list[str]:
        lines, card = [], 0
        for line in self.lines:
            lines.append(f"{card}: {line}" if "||" in line else line)
            card = card + 1 if "||" in line else 0
        return lines


class CoinGame(Board):
    sides = ("walker 0", "walker 1")

    def text_lines(self) -> list[str]:
        return [line.replace("player", "walker") for line in self.lines]


class LiarsDice(Board):
    legend = "Your die comes first, and then the bids. 2-5 is a bid of two fives."


class TradeComm(Board):
    legend = "Trade 3:7 gives item 3 for item 7."


class Quoridor(Board):
    sides = ("pawn 0, going up", "pawn @, going down")
    legend = "A wall is two cells long, and begins below (h) or right of (v) the cell it names."


class Twixt(Board):
    sides = ("x, top to bottom", "o, left to right")


class Sheriff(Board):
    sides = ("smuggler", "sheriff")


class LewisSignaling(Board):
    sides = ("sender", "receiver")


def _spread(twelve: str | range) -> str:
    """A row of backgammon's points, with the bar in the middle."""
    cells = [f"{cell:>3}" for cell in twelve]
    return "".join([*cells[:6], " |", *cells[6:]])
