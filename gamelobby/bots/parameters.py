"""What every kind of bot says of a parameter that it does not have, or cannot take."""

from collections.abc import Collection

from gamelobby.common.text import nearest, quoted, some_of

_FLAGS = dict.fromkeys(("yes", "true", "on", "1"), True) | dict.fromkeys(
    ("no", "false", "off", "0"), False
)


def unknown(name: str, known: Collection[str], how_to_declare: str = "") -> str:
    """It completes "the bot ..."."""
    if guess := nearest(name, [*known, "clock"]):
        return f"has no parameter {quoted(name)}. Did you mean {guess}?"
    others = f"It has: {some_of(known)}" if known else "It has none"
    return f"has no parameter {quoted(name)}. {others}. {how_to_declare}".rstrip()


def unfit(name: str, allowed: str, value: str) -> str:
    """It completes "the bot ..."."""
    return f"takes {allowed} for {name}, not {quoted(value)}"


def as_flag(value: str) -> bool | None:
    return _FLAGS.get(value.casefold())
