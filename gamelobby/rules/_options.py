"""The typed settings that a table is opened with, typed as `name=value`."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

from attrs import field, frozen

Options = Mapping[str, Any]
"""A value for each of a game's options, by name."""


@frozen
class Option(ABC):
    """A setting. Its values are strings, integers or booleans."""

    name: str
    default: Any
    help: str = field(default="", kw_only=True)

    @property
    @abstractmethod
    def allowed(self) -> str:
        """The values in words, to complete "size must be ..."."""

    @abstractmethod
    def parse(self, text: str) -> Any:
        """The value that lower-case `text` spells, or None if it spells no allowed one."""


@frozen
class Number(Option):
    """A whole number from `low` to `high`."""

    low: int
    high: int

    @property
    def allowed(self) -> str:
        return f"{self.low} to {self.high}"

    def parse(self, text: str) -> int | None:
        try:
            number = int(text)
        except ValueError:
            return None
        return number if self.low <= number <= self.high else None


@frozen
class Choice(Option):
    """One of a few words."""

    choices: Sequence[str]

    @property
    def allowed(self) -> str:
        *others, last = self.choices
        return f"{', '.join(others)} or {last}" if others else last

    def parse(self, text: str) -> str | None:
        return next((choice for choice in self.choices if choice.casefold() == text), None)


@frozen
class Flag(Option):
    """Yes or no."""

    @property
    def allowed(self) -> str:
        return "yes or no"

    def parse(self, text: str) -> bool | None:
        if text in ("yes", "on", "true", "1"):
            return True
        return False if text in ("no", "off", "false", "0") else None


@frozen
class Text(Option):
    """Any text without spaces. `Game.check_options` says what it may hold."""

    keeps_case: bool = field(default=False, kw_only=True)

    @property
    def allowed(self) -> str:
        return "text"

    def parse(self, text: str) -> str | None:
        return text if text.isprintable() else None
