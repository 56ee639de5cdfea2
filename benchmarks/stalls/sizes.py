"""How large each scenario is."""

from attrs import frozen


@frozen(kw_only=True)
class Sizes:
    accounts: int = 100_000
    entrants: int = 300
    swiss_rounds: int = 100
    ladder_games: int = 60
    upload_bytes: int = 10_000_000
    connections: int = 15_000
    plies: int = 20_000
    isles_matches: int = 100
    isles_plies: int = 800
    quick_matches: int = 20
    spectators: int = 100
    games: int = 2
    """In each pairing of the spectators' round robin, which must outlast the timing."""
    pace_seconds: float = 3
    """How long play is timed for, at a stretch."""
    pace_pairs: int = 15
    idle_beats: int = 6
    """The beats of the probe without work, after which a request's follow-up work has ended."""


FULL = Sizes()
TINY = Sizes(
    accounts=60,
    entrants=6,
    swiss_rounds=3,
    ladder_games=2,
    upload_bytes=10_000,
    connections=12,
    plies=100,
    isles_matches=2,
    isles_plies=20,
    quick_matches=2,
    spectators=2,
    games=100,
    pace_seconds=0.1,
    pace_pairs=1,
    idle_beats=1,
)
