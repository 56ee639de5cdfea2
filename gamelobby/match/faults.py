"""The ways in which a game's rules can fail the server."""


class RulesBroken(Exception):
    """A game did not keep to the contract."""


class RulesMissing(RulesBroken):
    """The version of a game that a match was begun under is not installed."""

    def __init__(self, game: str, version: int) -> None:
        super().__init__(f"version {version} of {game} is not installed")


class RulesChanged(RulesBroken):
    """A stored log does not lead to what its players were shown."""

    def __init__(self, game: str, version: int, difference: str) -> None:
        super().__init__(
            f"the rules of {game} are not those that it was played by, though both are version "
            f"{version}: {difference}"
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
