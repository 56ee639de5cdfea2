"""The mixed load: who plays what."""

from pathlib import Path

from attrs import frozen

from . import volley

RULES = (Path(volley.__file__), Path(__file__).parents[2] / "docs" / "examples" / "standoff.py")
"""The games that are not built in."""


@frozen
class Role:
    name: str
    players: int
    request: str = ""
    """What they send after `play`, match after match. Entrants are seated, and send nothing."""
    is_guest: bool = False
    may_resign: bool = True
    """Not where moves are held, since a resignation rightly discards the opponent's held one."""


# Each clock and absence is shorter than the longer outages, so charging one would lose a match.
_STRICT = "clock=1s/move absence=1s"
ENTRANT = Role("entrant", 9)
ROLES = (
    ENTRANT,
    Role("rated", 8, f"connect4 rated=yes {_STRICT}"),
    Role("banked", 4, "gomoku size=9 rated=yes clock=10s+0s absence=1s"),
    Role("guest", 4, "connect4", is_guest=True),
    Role("cards", 4, f"belot target=100 rated=yes {_STRICT}"),
    Role("settler", 4, f"isles turns=40 {_STRICT}", is_guest=True),
    Role("bluffer", 4, f"standoff rated=yes {_STRICT}", may_resign=False),
    Role("volleyer", 4, "volley rated=yes absence=1s", may_resign=False),
    Role("paddler", 2, "pong pace=live target=1", may_resign=False),
    Role("solo", 2, f"connect4 bot=easy {_STRICT}", is_guest=True),
    Role("solo-cards", 1, "belot target=100 bot=easy"),
)
TOURNAMENTS = (
    f"swiss connect4 games=1 rounds=4 rated=yes {_STRICT}",
    f"knockout connect4 rated=yes {_STRICT}",
    f"round-robin connect4 games=1 {_STRICT}",
)
"""They are held one after another, and then again."""
