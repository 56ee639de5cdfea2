"""What the checks raise."""

from collections.abc import Iterator
from contextlib import contextmanager

from gamelobby.match.faults import RulesBroken, RulesStuck


class Fault(Exception):
    """A broken promise. Two of one `kind` count as the same when a shorter way is looked for."""

    def __init__(self, kind: str, message: str) -> None:
        super().__init__(message)
        self.kind = kind


@contextmanager
def blamed(where: str = "") -> Iterator[None]:
    """Turn whatever a game raises into a Fault."""
    try:
        yield
    except Fault:
        raise
    except RulesStuck as error:
        raise Fault("endless", f"{where}{error}") from None
    except RulesBroken as error:
        raise Fault("contract", f"{where}{error}") from None
    except Exception as error:
        kind = type(error).__name__
        raise Fault(kind, f"{where}it raised {kind}: {error}".removesuffix(": ")) from error
