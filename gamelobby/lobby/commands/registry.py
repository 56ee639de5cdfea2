"""How a command is declared."""

import inspect
from collections.abc import Callable, Sequence
from typing import TypeVar

from attrs import frozen

from .calls import Answer, Call, ForMatch
from .syntax import Syntax

Handler = Callable[..., Answer]
FindMatch = Callable[..., Answer | ForMatch]
_H = TypeVar("_H", bound=Handler)
OPERATING, RUNNING = "Operating", "Runners"
"""The group of commands that only operators may use."""
GROUPS = (
    "Entering",
    "Account",
    "Finding a match",
    "Tables",
    "Playing",
    "Ratings",
    "Tournaments",
    "Courses",
    "Chat",
    "Settings",
    OPERATING,
    RUNNING,
)
VERBS_BEFORE_MOVES = frozenset(
    """
    ? abort accept announce ban block board challenge claim color colour create crosstable
    decline doors draw enrol enroll enter export follow games help history ignore invite issue
    kick knock leaderboard link login logout look mode move moves mute operator organise
    organize password ping play quit rating ratings ready register rematch replay reset resign
    results resume revoke roster rules sanctions say shout sit stand standings tables takeback
    tell token tokens tournament tournaments unban unblock unfollow unignore unlock unmute
    unplay unready unwatch versus views watch who withdraw
    """.split()  # noqa: SIM905
)
"""The verbs that a game's moves must keep clear of. This list is closed: any other command
gives way to a legal move that is typed the same, so that a new one takes no move from a game.
"""


@frozen
class Command:
    verb: str
    syntax: Syntax
    group: str
    help: str
    handler: Handler
    call_kind: type[Call]
    """What the lobby gives to `find_match` or, without that, to the handler."""
    needs_login: bool
    find_match: FindMatch | None
    """Set if the command is for a match, so that its handler runs in the room."""
    is_repeatable: bool
    """Whether the command is safe to send again, if a node was lost before answering."""
    is_for_organisers: bool
    """Whether an operator's token that may organise is enough for it."""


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
    organising: bool = False,
) -> Callable[[_H], _H]:
    """Declare a command. Its handler takes a Call and the arguments; its docstring is its help.

    For a command that is for a match, `match` takes those in its place. It finds the table, or
    answers by itself. The handler then takes a MatchCall and the arguments.
    """

    def declare(handler: _H) -> _H:
        verb, _, arguments = usage.partition(" ")
        text = " ".join((inspect.getdoc(handler) or "").split())
        declared = Command(
            verb,
            Syntax(verb, arguments),
            group,
            text,
            handler,
            inspect.signature(match or handler).parameters["call"].annotation,
            needs_login,
            match,
            repeatable,
            organising,
        )
        COMMANDS.update(dict.fromkeys((verb, *aliases), declared))
        return handler

    return declare


def commands_in(group: str) -> list[Command]:
    return [each for verb, each in COMMANDS.items() if each.group == group and verb == each.verb]


def verbs(for_an_operator: bool) -> list[str]:
    """The verbs and aliases that are worth suggesting."""
    return [
        verb
        for verb, each in COMMANDS.items()
        if each.group not in (OPERATING, RUNNING) or for_an_operator
    ]
