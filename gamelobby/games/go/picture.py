"""The board, and while counting its dead stones and territory."""

from typing import Any

from gamelobby.rules.drawing import Counters, Grid, Picture, Piece

from ..bitboards import COLOURS, DISCS, EMPTY
from .board import COLUMNS
from .state import CONTINUE, DEAD, PASS

_TERRITORY = "+-"
_PIECES = {
    **DISCS,
    "x": Piece("disc", "black", faint=True, name="dead black stone"),
    "o": Piece("disc", "white", faint=True, name="dead white stone"),
    "+": Piece("dot", "black", name="black's territory"),
    "-": Piece("dot", "white", name="white's territory"),
}
_COUNTING_LABELS = {PASS: "Agree", CONTINUE: "Disagree and play on"}


def picture_of(view: Any) -> Picture:
    count, last = view["count"], view["last"]
    is_a_stone = last not in (PASS, CONTINUE) and not count
    grid = Grid(
        _counted_rows(view) if count else view["board"],
        _PIECES,
        kind="points",
        columns=COLUMNS,
        last=last if is_a_stone else None,
    )
    if count:
        numbers = {"Black": count["scores"][0], "White, with komi": count["scores"][1]}
    else:
        black, white = view["captures"]
        numbers = {"Black took": black, "White took": white, "Komi": view["komi"]}
    return Picture(
        grid,
        Counters({name: f"{number:g}" for name, number in numbers.items()}),
        _news(view),
        moves=lambda move: None if move in (PASS, CONTINUE) else move.removeprefix(DEAD),
        labels=_COUNTING_LABELS if view["phase"] == "counting" else {PASS: "Pass"},
        sides=COLOURS,
    )


def _counted_rows(view: Any) -> list[list[str]]:
    rows, count = [list(row) for row in view["board"]], view["count"]
    for symbol, points in zip(_TERRITORY, count["territory"], strict=True):
        for row, column in _cells(view, points):
            rows[row][column] = symbol if rows[row][column] == EMPTY else rows[row][column]
    for row, column in _cells(view, count["dead"]):
        rows[row][column] = rows[row][column].lower()
    return rows


def _cells(view: Any, points: list[str]) -> list[tuple[int, int]]:
    return [(view["size"] - int(point[1:]), COLUMNS.index(point[0])) for point in points]


def _news(view: Any) -> str | None:
    if view["to_move"] is None:
        return None
    other = COLOURS[1 - view["to_move"]].capitalize()
    if view["phase"] == "counting":
        agreed = f" {other} agrees." if view["passes"] else ""
        return f"Counting: mark each group that is dead.{agreed}"
    if view["passes"]:
        sequel = "starts the count" if view["phase"] == "play" else "ends the match"
        return f"{other} passed. Another pass {sequel}."
    return "At the end, every stone will count as alive." if view["phase"] == "play_out" else None
