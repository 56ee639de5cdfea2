"""Each scenario makes one thing large, on a daemon of its own, and measures what that may slow."""

from . import accounts, course, crowd, long_match, restart, round_robin, spectators, swiss

SCENARIOS = {
    "accounts": accounts.run,
    "round-robin": round_robin.run,
    "swiss": swiss.run,
    "course": course.run,
    "crowd": crowd.run,
    "long-match": long_match.run,
    "restart": restart.run,
    "spectators": spectators.run,
}
