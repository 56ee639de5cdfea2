"""What the server and the tools need of the contract, beyond its public names. Private."""

from ._dice import NO_DICE
from ._layout import lay_out, names_in_a_row, names_of_cells
from ._openings import ChoosesOpenings
from ._opt_in import RandomStart, picture_of, text_board
from ._values import LEVELS, standing

__all__ = [
    "LEVELS",
    "NO_DICE",
    "ChoosesOpenings",
    "RandomStart",
    "lay_out",
    "names_in_a_row",
    "names_of_cells",
    "picture_of",
    "standing",
    "text_board",
]
