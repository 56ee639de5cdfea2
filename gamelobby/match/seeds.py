"""Fair dice: a seed that is promised before a match, salted by its players, and shown after it.

Stored matches and exported records depend on these formulas, so they never change.
"""

import hmac
import re
from hashlib import sha256

from gamelobby.rules import Dice
from gamelobby.rules.hosting import NO_DICE

SEED_BYTES = 32
SALT = re.compile(r"[a-z0-9_-]{1,64}")
NO_SALTS = ("", "")


def commitment(seed: str) -> str:
    return sha256(bytes.fromhex(seed)).hexdigest()


def dice_key(seed: str, salts: tuple[str, str]) -> bytes:
    key = bytes.fromhex(seed)
    if salts == NO_SALTS:
        return key
    return hmac.digest(key, f"salts1:{salts[0]}:{salts[1]}".encode(), "sha256")


def dice(key: bytes | None, label: object) -> Dice:
    """The dice of one ply, or of the start. A game without dice has no key."""
    return Dice(key, str(label)) if key else NO_DICE


def from_text(text: str) -> str:
    """The seed that someone asks for: one that a match revealed, or the hash of any other text."""
    text = text.casefold()
    return text if re.fullmatch("[0-9a-f]{64}", text) else sha256(text.encode()).hexdigest()
