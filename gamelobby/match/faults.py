"""The ways in which a game's rules can fail the server."""

from enum import Enum


class RulesBroken(Exception):
    """A game did not keep to the contract."""


class RulesMissing(RulesBroken):
    """The version of a game that a match was begun under is not installed."""

    def __init__(self, game: str, version: int) -> None:
        super().__init__(f"version {version} of {game} is not installed")


class Mismatch(Enum):
    """How a log can fail to fit a game's rules."""

    OVER = "the match is over before ply {ply}"
    TURN = "ply {ply} is by a seat that is not to move"
    ILLEGAL = "the move at ply {ply} is not legal"
    NOT_LATE = "no deadline makes the move at ply {ply}"
    SPELLING = "ply {ply} is spelled otherwise in public"
    NOTICES = "ply {ply} makes other things known"
    SHOWN = "ply {ply} leads to another position"
    HALF = "both seats move at once at ply {ply}"
    RESULT = "the match ends otherwise"


class RulesChanged(RulesBroken):
    """A stored log does not lead to what its players were shown."""

    def __init__(self, game: str, version: int, mismatch: Mismatch, ply: int) -> None:
        self.mismatch, self.ply = mismatch, ply
        super().__init__(
            f"the rules of {game} are not those that it was played by, though both are version "
            f"{version}: {mismatch.value.format(ply=ply)}"
        )


class RulesStuck(BaseException):
    """Raised inside a call to the rules that has run for too long.

    It is no Exception, so that a loop with `except Exception` in it does not swallow it.
    """


RULE_FAULTS = (Exception, SystemExit, RulesStuck)
"""What to catch around a call to the rules."""


def cause_of(fault: BaseException) -> str:
    """What players are told. An exception's own words could give a secret away."""
    if isinstance(fault, RulesMissing | RulesChanged):
        return str(fault)
    if isinstance(fault, RulesStuck):
        return "the game's rules ran for too long"
    return "the game's rules failed"
