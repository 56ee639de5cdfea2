"""The daemon's flags, each declared once."""

from collections.abc import Iterator, Mapping
from typing import Any

from attrs import field, fields, frozen

from gamelobby.lobby.limits import Limits


class SettingsError(Exception):
    """The daemon cannot start as asked. The message is one line, for the operator."""


def _flag(default: Any, metavar: str | None, text: str) -> Any:
    return field(default=default, metadata={"metavar": metavar, "help": text})


@frozen(kw_only=True)
class Settings:
    listen: tuple[str, ...] = _flag(
        ("4040",), "ENDPOINT", "Where players and bots connect: a port, or a Twisted endpoint."
    )
    web: str = _flag("8040", "ENDPOINT", "The web port, or off.")
    lan: bool = _flag(False, None, "Open bare ports to the local network, not only this machine.")
    join_password: str = _flag("", "PASSWORD", "A password that guests must give to log in.")
    db: str = _flag("gamelobby.db", "FILE", "The SQLite database, or :memory: to keep nothing.")
    rules: tuple[str, ...] = _flag((), "FILE.py", "A file that defines more games.")
    limits: Limits = field(factory=Limits)


@frozen
class Flag:
    name: str
    default: Any
    metavar: str | None
    help: str


def _flags() -> Iterator[Flag]:
    for each in (*fields(Settings), *fields(Limits)):
        if text := each.metadata.get("help"):
            name = each.name.replace("_", "-")
            yield Flag(name, each.default, each.metadata.get("metavar", "N"), text)


FLAGS = {flag.name: flag for flag in _flags()}


def settings_from(given: Mapping[str, Any]) -> Settings:
    """Settings from values by flag name, each already of its flag's type."""
    values = {name.replace("-", "_"): value for name, value in given.items()}
    limits = {each.name: values.pop(each.name) for each in fields(Limits) if each.name in values}
    for name, value in limits.items():
        if value < 1:
            raise SettingsError(f"--{name.replace('_', '-')} must be at least 1, not {value}")
    for name in ("db", "join_password"):
        if name in values and (not values[name] or values[name] != values[name].strip()):
            flag = name.replace("_", "-")
            raise SettingsError(f"--{flag} cannot be empty, or begin or end with a space")
    if "://" in values.get("db", ""):
        raise SettingsError("--db takes the name of a SQLite file, or :memory:, not a URL")
    return Settings(**values, limits=Limits(**limits))
