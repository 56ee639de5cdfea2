"""The commands. Each is declared once, beside its handler; parsing and `help` derive from that."""

from . import browsing, chat, entering, helping, offers, pairing, playing, seating
from .dispatch import run

__all__ = [
    "browsing",
    "chat",
    "entering",
    "helping",
    "offers",
    "pairing",
    "playing",
    "run",
    "seating",
]
