"""The daemon's settings. Each is declared once, and is both a flag and a key of the TOML file."""

import re
from collections.abc import Iterator, Mapping
from importlib.util import find_spec
from typing import Any
from zoneinfo import available_timezones

from attrs import field, fields, frozen

from gamelobby.common.text import harmless, is_mail_address
from gamelobby.events import Bye
from gamelobby.lobby.limits import Limits, Policy, setting
from gamelobby.store.names import problem_with

STOPPING = Bye("shutdown", "The server is stopping. When it is back, resume with your code.")
_LONGEST_NAME, _LONGEST_TEXT = 60, 2000
_URL = r"https?://([A-Za-z0-9.-]+|\[[0-9A-Fa-f:]+])(:[0-9]{1,5})?(/[!$-;=@-~]*)?"
_MAIL_SERVER = r"smtps?://([^\s@/?#\[\]]+@)?([A-Za-z0-9.-]+|\[[0-9A-Fa-f:]+])(:[0-9]{1,5})?/?"


class SettingsError(Exception):
    """The daemon cannot start as asked. The message is one line, for the operator."""


@frozen(kw_only=True)
class Settings:
    config: str = setting("", "A TOML file with any of these settings; flags win.", "FILE.toml")
    listen: tuple[str, ...] = setting(
        ("4040",), "Where players and bots connect: a port, or a Twisted endpoint.", "ENDPOINT"
    )
    web: str = setting("8040", "The web port, or off.", "ENDPOINT")
    netconnect4: str = setting("", "A port for NetConnect4 clients, usually 1234.", "ENDPOINT")
    belot: str = setting("", "A port for Color Belot clients, usually 41962.", "ENDPOINT")
    lan: bool = setting(False, "Open bare ports to the local network.", None)
    db: str = setting(
        "gamelobby.db",
        "A SQLite file, :memory: to keep nothing, or a postgresql:// address.",
        "FILE",
    )
    bus: str = setting("", "Join other nodes on this Redis; --db must be PostgreSQL.", "ADDRESS")
    rules: tuple[str, ...] = setting((), "A file that defines more games.", "FILE.py")
    runners: int = setting(0, "Play hosted tournaments' bots here, N games at once.", "N", least=0)
    json_log: str = setting("", "Also log to this file, as JSON lines.", "FILE")
    policy: Policy = field(factory=Policy)
    limits: Limits = field(factory=Limits)

    @property
    def rules_seconds(self) -> int:
        """A node must get out of a loop in the rules before its five-second lease runs out."""
        return min(self.limits.rules_seconds, 3) if self.bus else self.limits.rules_seconds


@frozen
class Flag:
    name: str
    default: Any
    help: str
    metavar: str | None
    least: int

    @property
    def is_repeatable(self) -> bool:
        return isinstance(self.default, tuple)

    def value(self, text: str, place: str) -> str | int:
        """One value for this flag. `place` is how the operator would find it."""
        if isinstance(self.default, int):
            if not (text.isascii() and text.isdigit()):
                raise SettingsError(f"{place} must be a whole number, not {text!r}")
            if not self.least <= int(text[:20]) < 1 << 31:
                raise SettingsError(f"{place} must be at least {self.least} and below 2147483648")
            return int(text)
        if self.metavar == "TEXT":
            return _checked_text(text.strip(), place)
        if not text or text != text.strip():
            raise SettingsError(f"{place} cannot be empty, or begin or end with a space")
        if self.metavar == "PASSWORD" and not text.isprintable():
            raise SettingsError(f"{place} has an invisible character, such as a no-break space")
        if self.metavar == "NAME" and (harmless(text) != text or len(text) > _LONGEST_NAME):
            raise SettingsError(f"{place} must be one line of up to {_LONGEST_NAME} characters")
        if self.metavar == "ZONE" and text not in available_timezones():
            raise SettingsError(f"{place} must be a time zone such as Europe/Sofia, not {text!r}")
        if self.metavar == "URL" and not re.fullmatch(_URL, text):
            raise SettingsError(f"{place} must be an address such as https://games.example.org/")
        if self.name == "mail" and not re.fullmatch(_MAIL_SERVER, text):
            raise SettingsError(
                f"{place} must be such as smtp://NAME:PASSWORD@mail.example.org:587"
            )
        if self.name == "mail-from" and not is_mail_address(text):
            raise SettingsError(f"{place} must be an address such as club@example.org")
        if self.name == "notify-service" and not re.fullmatch(r"[a-z0-9]+://(\S+/)?", text):
            raise SettingsError(f"{place} must end in a slash, as ntfys://ntfy.example.org/ does")
        if self.name == "db" and (problem := problem_with(text)):
            raise SettingsError(f"{place} {problem}")
        if self.name == "bus" and not text.startswith(("redis://", "rediss://", "unix://")):
            raise SettingsError(f"{place} must be an address such as redis://localhost:6379")
        return text

    def describe(self) -> str:
        default = ", ".join(self.default) if self.is_repeatable else self.default
        more = " Can be repeated." if self.is_repeatable else ""
        return self.help + more + (f" Default: {default}." if default else "")


def _checked_text(text: str, place: str) -> str:
    if len(text) > _LONGEST_TEXT:
        raise SettingsError(f"{place} is over the limit of {_LONGEST_TEXT:,} characters")
    return text


def _flags() -> Iterator[Flag]:
    for each in (*fields(Settings), *fields(Policy), *fields(Limits)):
        if each.metadata:
            yield Flag(each.name.replace("_", "-"), each.default, **each.metadata)


FLAGS = {flag.name: flag for flag in _flags()}


def settings_from(given: Mapping[str, Any]) -> Settings:
    """Settings from checked values, by flag name."""
    values = {name.replace("-", "_"): value for name, value in given.items()}
    policy, limits = (
        {each.name: values.pop(each.name) for each in fields(part) if each.name in values}
        for part in (Policy, Limits)
    )
    if policy.get("mail") and not policy.get("mail_from"):
        raise SettingsError("--mail needs --mail-from, the address that the mails come from")
    if policy.get("notify_service") and not find_spec("apprise"):
        raise SettingsError("--notify-service needs the notify extra: pip install '.[notify]'")
    return Settings(**values, policy=Policy(**policy), limits=Limits(**limits))
