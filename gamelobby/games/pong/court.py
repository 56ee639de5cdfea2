"""The court and the ball, in whole numbers so that every screen shows the same flight."""

from attrs import frozen

HALF_PADDLE = 40
STEP = 8
"""A paddle stands at a multiple of this, and travels this far in a tick."""
TICKS_A_SECOND = 30
SERVE_SPREAD = 240
SLOPE = 12
"""The next dy for each unit by which the ball missed the paddle's centre."""
SPIN = 10
"""For each hit of the rally."""


def ticks(hits: int) -> int:
    """How long the ball flies after this many hits in a rally."""
    return max(12, 60 - 4 * hits)


@frozen
class Court:
    width: int
    height: int

    @property
    def middle(self) -> int:
        return self.height // 2 // STEP * STEP

    def folded(self, y: int) -> int:
        """Where a ball is that would be at `y` if there were no walls."""
        y %= 2 * self.height
        return min(y, 2 * self.height - y)

    def reach(self, paddle: int, hits: int) -> range:
        """Where a paddle can get to during one flight."""
        travel = STEP * ticks(hits)
        low, high = max(HALF_PADDLE, paddle - travel), self.height - HALF_PADDLE
        return range(low, min(high, paddle + travel) + 1, STEP)
