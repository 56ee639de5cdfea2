"""Passwords and tokens. Only their hashes are ever stored."""

import unicodedata
from collections.abc import Callable
from hashlib import sha256

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError

GUEST_TOKEN_LETTERS = 12
"""Sixty bits: short enough to copy by eye, and it lapses with its guest."""
ACCOUNT_TOKEN_LETTERS = 24
_LETTERS = "0123456789abcdefghjkmnpqrstvwxyz"  # 32 of them, without i, l, o and u.
_RUNNER = "runner-"
_ARGON2 = PasswordHasher(memory_cost=19_456, time_cost=2, parallelism=1)


def make_token(random: bytes) -> str:
    """A letter for each byte, in groups: k7mq-x2pd-9wfa."""
    letters = "".join(_LETTERS[byte % 32] for byte in random)
    return "-".join(letters[start : start + 4] for start in range(0, len(letters), 4))


def make_runner_token(random_bytes: Callable[[int], bytes]) -> str:
    return _RUNNER + make_token(random_bytes(ACCOUNT_TOKEN_LETTERS))


def is_runner_token(token: str) -> bool:
    return token.strip().lower().startswith(_RUNNER)


def hash_token(token: str) -> str:
    return sha256(token.strip().lower().replace("-", "").encode()).hexdigest()


def hash_password(password: str) -> str:
    """Slow on purpose, so never call it on the reactor."""
    return _ARGON2.hash(_normal(password))


def is_password(password: str, password_hash: str) -> bool:
    """As slow as `hash_password`."""
    try:
        return _ARGON2.verify(password_hash, _normal(password))
    except (VerificationError, InvalidHashError):
        return False


def _normal(password: str) -> str:
    """Keyboards differ on whether an accent is a character of its own."""
    return unicodedata.normalize("NFC", password)
