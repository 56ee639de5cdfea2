"""The points of a board, and what can be said of stones on it without their history."""

from collections.abc import Iterator, Sequence
from functools import cache

from ..bitboards import Layout

COLUMNS = "abcdefghjklmnopqrst"
"""As in GTP, there is no i."""


class Board(Layout):
    """Row 1 is at the bottom."""

    def __init__(self, size: int) -> None:
        super().__init__(COLUMNS[:size], range(size, 0, -1))
        self.first_line = self._square(0) ^ self._square(1)
        self.second_line = self._square(1) ^ self._square(2)
        self.opening_lines = self._square(2) ^ self._square(4)
        """The third and the fourth."""
        self.opening_corners = self._crossings((2, 3, size - 4, size - 3))

    def _square(self, margin: int) -> int:
        return self._crossings(range(margin, self.size - margin))

    def _crossings(self, lines: Sequence[int]) -> int:
        return sum(1 << row * self.stride + column for row in lines for column in lines)

    def beside(self, points: int) -> int:
        """The points that have one of these as a neighbour."""
        down = self.stride
        return (points << 1 | points >> 1 | points << down | points >> down) & self.everywhere

    def joined(self, start: int, within: int) -> int:
        """`start`, and the points of `within` that lines join to it."""
        down, within = self.stride, within | start
        while True:
            grown = (start | start << 1 | start >> 1 | start << down | start >> down) & within
            if grown == start:
                return start
            start = grown

    def parts(self, points: int) -> Iterator[int]:
        """The groups of some stones, or the regions of some empty points."""
        while points:
            yield (part := self.joined(points & -points, points))
            points ^= part

    def territories(self, black: int, white: int) -> tuple[int, int]:
        """For each colour, the empty points from which lines lead only to its stones."""
        empty = self.everywhere ^ black ^ white
        near_black, near_white = (self.joined(stones, empty) & empty for stones in (black, white))
        return near_black & ~near_white, near_white & ~near_black

    def beyond_capture(self, mine: int, theirs: int) -> int:
        """The stones of `mine` that would live even if their player only passed (Benson's test)."""
        empty = self.everywhere ^ mine ^ theirs
        groups, regions = list(self.parts(mine)), list(self.parts(self.everywhere ^ mine))
        while True:
            living = [
                group
                for group in groups
                if sum(self._is_eye(region, empty, group) for region in regions) >= 2
            ]
            if len(living) == len(groups):
                return sum(living)
            groups, unsafe = living, self.beside(mine ^ sum(living))
            regions = [region for region in regions if not region & unsafe]

    def _is_eye(self, region: int, empty: int, group: int) -> bool:
        touched = self.beside(group)
        return bool(region & touched) and not region & empty & ~touched

    def handicap(self, stones: int) -> int:
        """GTP's fixed placement of none, or of 2 to 9 stones."""
        low = 3 if self.size < 13 else 4
        middle, high = (self.size + 1) // 2, self.size + 1 - low
        corners = [(low, low), (high, high), (low, high), (high, low)]
        sides = [(low, middle), (high, middle), (middle, low), (middle, high)]
        has_centre = stones >= 5 and stones % 2 == 1
        places = [*corners, *sides][: stones - has_centre] + [(middle, middle)] * has_centre
        return self.named([f"{COLUMNS[column - 1]}{row}" for column, row in places])


board_of = cache(Board)
