"""The commands. Each is declared once, beside its handler; parsing and `help` derive from that."""

# Importing a module declares its commands, and `help` lists them in this order.
from . import entering, accounts, contact, membership  # noqa: F401, I001
from . import pairing, seating, playing, offers, browsing, viewing, listing, slow_play  # noqa: F401
from . import chat, friends, reporting, settings, helping, operating, ratings  # noqa: F401
from . import tournaments, organising, books, scheduling, roster, class_lists, pruning  # noqa: F401
from . import coursework, uploads, submitting, teaching, grading, running, reloading  # noqa: F401
from .dispatch import reader, run
from .registry import COMMANDS

__all__ = ["COMMANDS", "reader", "run"]
