"""The commands. Each is declared once, beside its handler; parsing and `help` derive from that."""

# Importing a module declares its commands, and `help` lists them in this order.
from . import entering, accounts, pairing, seating, playing, offers  # noqa: F401, I001
from . import browsing, viewing, chat, settings, helping, operating  # noqa: F401
from . import ratings, tournaments, organising, roster  # noqa: F401
from .dispatch import reader, run
from .registry import COMMANDS

__all__ = ["COMMANDS", "reader", "run"]
