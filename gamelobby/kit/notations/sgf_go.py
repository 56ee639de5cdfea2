"""A game of Go from SGF's main line."""

import re
from collections.abc import Iterator, Sequence
from string import ascii_lowercase
from typing import Any

from gamelobby.common.text import quoted
from gamelobby.match.verification import BadRecord
from gamelobby.rules import Game

from .sgf_moves import COLOURS, Read, SgfMove, black_lead, moves_in, number_in, size_in
from .sgf_text import Node
from .transcript import Transcript, Warn

_COLUMNS = "abcdefghjklmnopqrstuvwxyz"
_PASSES = ("", "tt", "pass")
_HANDICAPS = range(2, 10)
_RECTANGLE = re.compile("([a-z])([a-z]):([a-z])([a-z])")


def read(go: Game[Any], nodes: Sequence[Node], warn: Warn) -> Read:
    root, size, moves = nodes[0], size_in(nodes[0], 19), list(moves_in(nodes))
    options = {"size": size, "komi": f"{_komi(root):g}"}
    moves[:0] = _first_stones(nodes)
    handicap, moves = _handicap(go, options, root, moves)
    transcript = Transcript(go, options | {"handicap": handicap})
    passes: list[SgfMove] = []
    has_added_passes = False
    for move in moves:
        if move.value.casefold() in _PASSES:
            passes.append(move)
            continue
        # Two passes change nothing where play goes on, so at most one is played between stones.
        if COLOURS[transcript.seat or 0] != move.colour:
            has_added_passes |= not passes
            (passes[-1] if passes else SgfMove(move.number, move.colour, "")).play(
                transcript, "pass"
            )
        if (point := _point(move.value, size)) is None:
            raise move.refusal("is not a point of the board")
        move.play(transcript, point)
        passes = []
    if has_added_passes:
        warn("Where one colour has stones in a row, as in a free handicap, the other passes.")
    for move in passes[:2]:
        move.play(transcript, "pass")
    if len(passes) > 1:
        _count(transcript, nodes, size)
    return transcript, COLOURS, None


def sgf_point(point: str, size: int) -> str:
    """A pass is empty."""
    if point == "pass":
        return ""
    return ascii_lowercase[_COLUMNS.index(point[0])] + ascii_lowercase[size - int(point[1:])]


def stones_in(view: Any, mark: str) -> list[str]:
    """As SGF names them. `mark` is X for black and O for white."""
    rows = enumerate(view["board"])
    cells = ((x, y) for y, row in rows for x, cell in enumerate(row) if cell == mark)
    return [ascii_lowercase[x] + ascii_lowercase[y] for x, y in cells]


def _point(value: str, size: int) -> str | None:
    if len(value) != 2 or not all(letter in ascii_lowercase[:size] for letter in value):
        return None
    x, y = map(ascii_lowercase.index, value)
    return f"{_COLUMNS[x]}{size - y}"


def _points(nodes: Sequence[Node], name: str) -> Iterator[str]:
    """A list of points may give a rectangle by its corners."""
    for value in dict.fromkeys(value for node in nodes for value in node.values(name) if value):
        if corners := _RECTANGLE.fullmatch(value):
            left, top, right, bottom = map(ascii_lowercase.index, corners.groups())
            columns, rows = ascii_lowercase[left : right + 1], ascii_lowercase[top : bottom + 1]
            yield from (x + y for x in columns for y in rows)
        else:
            yield value


def _komi(root: Node) -> float:
    """Sina writes KO for KM. Fox writes hundredths, and does not always name itself.

    A Chinese komi is counted in stones, each worth two points.
    """
    text = root.get("KM") or root.get("KO") or "0"
    if (komi := number_in(text)) is None:
        raise BadRecord(f"its komi is {quoted(text)}, which is no number")
    if komi.is_integer() and abs(komi) >= (25 if "foxwq" in root.values("AP") else 362):
        komi /= 100
        if root.get("RU").casefold() == "chinese":
            return 2 * komi
    return 2 * komi if komi % 0.5 == 0.25 else komi


def _first_stones(nodes: Sequence[Node]) -> list[SgfMove]:
    removed = set(_points(nodes, "AE"))
    return [
        SgfMove(0, colour, value)
        for colour in COLOURS
        for value in dict.fromkeys(_points(nodes, f"A{colour}"))
        if value not in removed
    ]


def _handicap(
    go: Game[Any], options: dict[str, object], root: Node, moves: list[SgfMove]
) -> tuple[int, list[SgfMove]]:
    """The game's own handicap if black begins with just those stones, and the moves after it."""
    count = next((index for index, move in enumerate(moves) if move.colour == "W"), len(moves))
    if count == 0 and (stated := number_in(root.get("HA"))) in _HANDICAPS:
        return int(stated or 0), moves  # Some servers leave the usual stones unsaid.
    if count in _HANDICAPS:
        usual = stones_in(Transcript(go, options | {"handicap": count}).replay.view(None), "X")
        if set(usual) == {move.value for move in moves[:count]}:
            return count, moves[count:]
    return 0, moves


def _count(transcript: Transcript, nodes: Sequence[Node], size: int) -> None:
    """Mark the stones on the other colour's territory, and agree if that gives the file's score."""
    replay = transcript.replay
    last = [node for node in nodes if "TB" in node or "TW" in node][-1:]
    for territory, mark in (("TB", "O"), ("TW", "X")):
        dead = set(_points(last, territory)).intersection(stones_in(replay.view(None), mark))
        for value in sorted(dead):
            if (move := f"dead {_point(value, size)}") in replay.legal(transcript.seat or 0):
                transcript.play(move)
    black, white = replay.view(None)["count"]["scores"]
    if black - white == black_lead(nodes[0].get("RE")):
        transcript.play("pass")
        transcript.play("pass")
