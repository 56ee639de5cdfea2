"""What the server and the tools need of the contract, beyond its public names. Private."""

from ._dice import NO_DICE
from ._values import LEVELS, standing

__all__ = ["LEVELS", "NO_DICE", "standing"]
