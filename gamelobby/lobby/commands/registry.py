"""How a command is declared."""

import inspect
from collections.abc import Callable, Sequence
from typing import TypeVar

from attrs import frozen

from .calls import Answer, ForMatch
from .syntax import Syntax

Handler = Callable[..., Answer]
FindMatch = Callable[..., Answer | ForMatch]
_H = TypeVar("_H", bound=Handler)
OPERATING = "Operating"
"""The group of commands that only operators may use."""
GROUPS = (
    "Entering",
    "Account",
    "Finding a match",
    "Tables",
    "Playing",
    "Ratings",
    "Tournaments",
    "Chat",
    "Settings",
    OPERATING,
)


@frozen
class Command:
    verb: str
    syntax: Syntax
    group: str
    help: str
    handler: Handler
    needs_login: bool
    find_match: FindMatch | None
    """Set if the command is for a match, so that its handler runs in the room."""
    is_repeatable: bool
    """Whether the command is safe to send again, if a node was lost before answering."""


COMMANDS: dict[str, Command] = {}
"""By verb and by alias."""


def command(
    usage: str,
    group: str,
    *,
    needs_login: bool = True,
    aliases: Sequence[str] = (),
    match: FindMatch | None = None,
    repeatable: bool = False,
) -> Callable[[_H], _H]:
    """Declare a command. Its handler takes a Call and the arguments; its docstring is its help.

    For a command that is for a match, `match` takes those in its place. It finds the table, or
    answers by itself. The handler then takes a MatchCall and the arguments.
    """

    def declare(handler: _H) -> _H:
        verb, _, arguments = usage.partition(" ")
        text = " ".join((inspect.getdoc(handler) or "").split())
        declared = Command(
            verb, Syntax(verb, arguments), group, text, handler, needs_login, match, repeatable
        )
        COMMANDS.update(dict.fromkeys((verb, *aliases), declared))
        return handler

    return declare


def commands_in(group: str) -> list[Command]:
    return [each for verb, each in COMMANDS.items() if each.group == group and verb == each.verb]


def verbs(for_an_operator: bool) -> list[str]:
    """The verbs and aliases that are worth suggesting."""
    return [verb for verb, each in COMMANDS.items() if each.group != OPERATING or for_an_operator]
