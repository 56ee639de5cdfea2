"""The care that a user's words need before anyone else is shown them."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

# Controls, line separators, and the marks that reorder the text around them.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_MAIL_ADDRESS = re.compile(r"[\w+'-]+(\.[\w+'-]+)*@[a-zA-Z0-9-]+(\.[a-zA-Z0-9-]+)*", re.ASCII)


def harmless(text: str) -> str:
    """`text` with a space for whatever could break a line or steer a terminal."""
    return text if text.isprintable() else _UNSAFE.sub(" ", text)


def is_mail_address(text: str) -> bool:
    """Whether it is one plain address, with nothing that a mail's header would read as more."""
    return len(text) <= 254 and _MAIL_ADDRESS.fullmatch(text) is not None


def quoted(text: str) -> str:
    """A user's input, fit to stand in a message."""
    return f'"{harmless(text[:30])}{"..." if len(text) > 30 else ""}"'


def nearest(word: str, known: Iterable[str], cutoff: float = 0.7) -> str | None:
    """The known word that `word` is most likely a slip for."""
    by_folded = {name.casefold(): name for name in known}
    close = get_close_matches(word.casefold()[:40], by_folded, 1, cutoff)
    return by_folded[close[0]] if close else None


def did_you_mean(word: str, known: Iterable[str], cutoff: float = 0.7) -> str:
    """A sentence to follow the cause, with its leading space, or nothing."""
    guess = nearest(word, known, cutoff)
    return f" Did you mean {guess}?" if guess else ""


def some_of(words: Iterable[str], most: int = 12) -> str:
    listed = list(words)
    more = f" and {len(listed) - most} more" if len(listed) > most else ""
    return ", ".join(listed[:most]) + more
