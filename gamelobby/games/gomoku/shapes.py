"""What a stone makes in one line: a five, fours or a three."""

from functools import cache, lru_cache

from attrs import frozen

from .grid import EMPTY, REACH, WALL, put


@frozen
class Shape:
    five: bool = False
    overline: bool = False
    """Six or more, for a player with whom only exactly five wins."""
    fours: int = 0
    """One line can hold two, as in X.XXX.X"""
    straight_four: bool = False
    """Four in a row that either end turns into five."""
    three: tuple[int, ...] = ()
    """The offsets from the stone at which another would make a straight four."""


def needs_exactly_five(rule: str, black: bool) -> bool:
    return rule == "standard" or (rule == "renju" and black)


@lru_cache(maxsize=1 << 16)
def shape_of(line: str, stone: str, exact: bool) -> Shape:
    """The shape that `stone` makes in the middle of `line`."""
    return _shape(reachable(line, stone), stone, exact)


def reachable(line: str, stone: str) -> str:
    """`line` with `stone` in the middle, and walls from the first obstacle on each side."""
    start, end = _span(line, stone + EMPTY)
    return WALL * start + put(line, REACH, stone)[start:end] + WALL * (len(line) - end)


@cache
def _shape(line: str, stone: str, exact: bool) -> Shape:
    if _is_five(line, stone, exact):
        return Shape(five=True)
    if _run(line, stone) > 5:
        return Shape(overline=True)
    if ends := _five_points(line, stone, exact):
        straight = _is_straight_four(line, stone, exact)
        return Shape(fours=1 if straight else len(ends), straight_four=straight)
    return Shape(
        three=tuple(
            gap - REACH
            for gap in gaps(line)
            if _is_straight_four(put(line, gap, stone), stone, exact)
        )
    )


def gaps(line: str) -> list[int]:
    """The empty cells that could share a five with the middle."""
    return [index for index in range(1, 2 * REACH) if line[index] == EMPTY]


def _span(line: str, marks: str) -> tuple[int, int]:
    """Where the unbroken stretch of `marks` on both sides of the middle starts and ends."""
    return len(line[:REACH].rstrip(marks)), len(line) - len(line[REACH + 1 :].lstrip(marks))


def _run(line: str, stone: str) -> int:
    start, end = _span(line, stone)
    return end - start


def _is_five(line: str, stone: str, exact: bool) -> bool:
    run = _run(line, stone)
    return run == 5 if exact else run >= 5


def _five_points(line: str, stone: str, exact: bool) -> list[int]:
    start, end = _span(line, stone)
    return [
        index
        for index in (start - 1, end)
        if line[index] == EMPTY and _is_five(put(line, index, stone), stone, exact)
    ]


def _is_straight_four(line: str, stone: str, exact: bool) -> bool:
    return _run(line, stone) == 4 and len(_five_points(line, stone, exact)) == 2
