"""Openings that a user gives: the reading of one line, and the order in which lines are played."""

import re
from collections.abc import Mapping, Sequence
from random import Random
from string import ascii_lowercase
from typing import Any

from attrs import frozen

from gamelobby.common.refusals import Refused
from gamelobby.common.steps import Steps
from gamelobby.common.text import harmless, quoted
from gamelobby.match.match import Match
from gamelobby.match.playthrough import Playthrough
from gamelobby.match.spelling import as_the_game_gets_it
from gamelobby.rules import Game

from .opening import MOST_PLIES, Opening, given_position, has_drawn_start

MOST_LINES_ON_A_SERVER = 100
"""A tournament's book is stored again with each of its results."""
_FEN = re.compile(r"((?:[1-8a-zA-Z]+/){7}[1-8a-zA-Z]+\s+[wb]\s+\S+\s+[^\s;]+)(\s+\d+\s+\d+(?!\w))?")
_OFFSETS = re.compile(r'[-+\N{MINUS SIGN}]?\d+(?:[\s,;"]|$)(?![\s,;"]*[a-zA-Z]\d)')
"""How a line of them begins."""
_POINT = re.compile(r"(?i)[a-z]\d{1,2}")
_POINTS = re.compile(r"(?i)(?:[a-z]\d{1,2})+")
_MOVE_NUMBER = re.compile(r"\d+\.+(?!\d)")
_RESULTS = ("1-0", "0-1", "1/2-1/2", "*")
_MOST_WORDS_IN_A_MOVE, _LONGEST_LINE = 6, 20_000


class BadLine(Exception):
    def __init__(self, sentence: str, *, is_too_long: bool = False) -> None:
        super().__init__(sentence)
        self.is_too_long = is_too_long


class Book:
    """A `Series`, in a drawn order."""

    def __init__(self, openings: Sequence[Opening], secret: bytes) -> None:
        self._openings = Random(secret).sample(openings, len(openings))

    def opening(self, number: int) -> Steps[Opening]:
        yield from ()
        # Each time round it skips one, or a ladder of three could give two bots one line for good.
        rounds, place = divmod(number, len(self._openings))
        return self._openings[(place + rounds) % len(self._openings)]


@frozen
class LineReader:
    game: Game[Any]
    options: Mapping[str, Any]
    """All of the game's own."""
    longest: int | None = None
    """The plies after which a line is cut off."""
    limit: int = MOST_PLIES
    """The plies after which a line is refused."""

    def check_game(self) -> None:
        """Raises Refused if no book can go with this game."""
        if self.game.has_dice:
            cause = f"The first moves of {self.game.name} depend on its dice, so it takes no book."
            raise Refused("bad_argument", cause)
        if option := given_position(self.game, self.options):
            raise Refused("bad_argument", f"A book and the option {option} both give an opening.")

    def read(self, line: str) -> Opening:
        """Moves, Gomocup's offsets, or a position in EPD or FEN. Raises BadLine."""
        if len(line) > _LONGEST_LINE:
            raise BadLine(f"It is over {_LONGEST_LINE:,} characters, the limit for a line.")
        if position := _FEN.match(line):
            rest = line[position.end() :].split()
            return self.play(rest[1:] if rest[:1] == ["moves"] else [], position[0])
        if self.game.name == "gomoku" and _OFFSETS.match(line):
            return self.play(self._points_at(list(map(_offset, re.findall(r'[^\s,;"]+', line)))))
        return self.play(line.split())

    def play(self, words: Sequence[str], fen: str | None = None) -> Opening:
        """Raises BadLine, and whatever the rules raise."""
        match = self._begin(fen)
        left, longest = list(reversed(words)), self.longest
        while left and match.to_move and (longest is None or len(match.log) < longest):
            if len(match.log) >= self.limit:
                cause = f"It is over {self.limit} plies, the limit for an opening."
                raise BadLine(cause, is_too_long=True)
            _play_next(match, left)
        if not match.to_move:
            raise BadLine(f"It ends the match, after {len(match.log)} plies.", is_too_long=True)
        if match.held:
            raise BadLine("Both seats move at once there, and it has only one of their moves.")
        if not (match.log or fen or longest == 0):
            raise BadLine("It has no move.")
        return Opening.of(match, {"fen": match.options["fen"]} if fen else None)

    def _begin(self, fen: str | None) -> Playthrough:
        if fen is None:
            match = Playthrough(self.game, self.options)
            if has_drawn_start(self.game, match.options):
                raise BadLine("Its moves need a position, since the first one is drawn.")
            return match
        if "fen" not in (option.name for option in self.game.options):
            raise BadLine(f"It is a position of chess, and the game is {self.game.name}.")
        try:
            return Playthrough(self.game, {**self.options, "fen": "_".join(fen.split())})
        except Refused as refusal:
            raise BadLine(refusal.cause) from None

    def _points_at(self, offsets: list[int]) -> list[str]:
        """They count from the middle of the board, to the right and downwards."""
        if len(offsets) % 2:
            raise BadLine("Offsets come in pairs, as in: 0,0, -1,2")
        size = self.options.get("size", 0)
        points = []
        for right, down in zip(offsets[::2], offsets[1::2], strict=True):
            x, y = size // 2 + right, size // 2 + down
            if not (0 <= x < size and 0 <= y < size):
                raise BadLine(f"{right},{down} from the middle is off a board of size {size}.")
            points.append(f"{ascii_lowercase[x]}{size - y}")
        return points


def _offset(word: str) -> int:
    if not re.fullmatch(r"[-+]?\d{1,3}", plain := word.replace("\N{MINUS SIGN}", "-")):
        raise BadLine(harmless(f"An offset is a small whole number, and {quoted(word)} is not."))
    return int(plain)


def _play_next(match: Playthrough, left: list[str]) -> None:
    """Play the next move of `left`, which is reversed, or take apart the word that it is in."""
    seat, _ = match.unscripted(left[-1])
    assert seat is not None
    has_spaces = bool(match.match.at.wide) or " " in "".join(match.legal(seat))
    for count in range(min(len(left), _MOST_WORDS_IN_A_MOVE) if has_spaces else 1, 0, -1):
        _, text = match.unscripted(" ".join(left[: -count - 1 : -1]))
        if move := match.canonical(seat, text):
            match.play(move, seat)
            del left[-count:]
            return
    word = left.pop()
    if (parts := _parts_of(word, match.legal(seat))) == [word]:
        raise BadLine(_why_not(match.match, seat, word))
    left += reversed(parts)


def _parts_of(word: str, legal: Sequence[str]) -> list[str]:
    """Moves may be joined, as in h8,i9 and h8i9 and 4453, and numbered, as in 1.e4."""
    if re.search(r'[,;"]', word):
        return re.findall(r'[^,;"]+', word)
    if number := _MOVE_NUMBER.match(word):
        return [word[number.end() :]] if number.end() < len(word) else []
    if _POINTS.fullmatch(word) and all(map(_POINT.fullmatch, set(legal) - {"pass", "swap"})):
        return _POINT.findall(word)
    if word.isdecimal() and all(len(move) == 1 for move in legal):
        return list(word)
    return [] if word in _RESULTS else [word]


def _why_not(match: Match, seat: int, word: str) -> str:
    refusal, hint = match.explain(seat, as_the_game_gets_it(match.game, word))
    why = f" {refusal.message}" if refusal else f" A move there is {hint}." if hint else ""
    return harmless(f"Move {len(match.log) + 1}, {quoted(word)}, is not legal.{why}")
