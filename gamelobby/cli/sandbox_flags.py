"""`--wrap` and the limits of a bot, for every command that can put one in a sandbox."""

import argparse
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from gamelobby.bots.sandbox import BUBBLEWRAP, Sandbox, open_sandbox
from gamelobby.common.refusals import Refused
from gamelobby.contest.bot_limits import ALLOWED, BotLimits
from gamelobby.rules import Game

from .arguments import Between

_NUMBERS = {
    "memory": ("memory_mib", "MB", "in all its processes"),
    "processes": ("processes", "N", "at once, counting each thread"),
    "disk": ("disk_mib", "MB", "of files in its /tmp"),
    "output": ("output_kib", "KB", "of prints in one game"),
}
"""By flag: the field of BotLimits, the unit, and the help."""
_FIELDS = {flag: field for flag, (field, _, _) in _NUMBERS.items()} | {"ponder": "ponder"}


def add_sandbox(parser: Any) -> None:
    parser.add_argument(
        "--wrap",
        metavar="COMMAND",
        help="a sandbox: bubblewrap, or a command to put before each bot's own. Without one, a "
        "bot can do all that you can",
    )
    add = parser.add_argument_group("limits of each bot, with --wrap bubblewrap").add_argument
    for flag, (field, unit, meaning) in _NUMBERS.items():
        number, usual = Between(ALLOWED[field][0], ALLOWED[field][-1]), getattr(BotLimits(), field)
        add(f"--{flag}", type=number, metavar=unit, help=f"{meaning}; default: {usual}")
    add("--ponder", action="store_true", help="let it think in its opponent's time")


def read_sandbox(
    args: argparse.Namespace, game: Game[Any], rules: Iterable[str], secret: Iterable[Path]
) -> Sandbox:
    """`secret` is what no bot may see. Raises LoadError."""
    if (given := given_limits(args)) and args.wrap not in BUBBLEWRAP:
        raise Refused("bad_argument", f"--{next(iter(given))} goes with --wrap bubblewrap.")
    return open_sandbox(args.wrap, game, rules, secret, _limits(args))


def sandbox_settings(args: argparse.Namespace, so_far: Mapping[str, Any] | None) -> dict[str, Any]:
    """By flag, what must stay the same in a contest. `so_far` is of one that is under way.

    One that was begun before there were limits takes any, since its bots may need more.
    """
    if args.wrap not in BUBBLEWRAP or (so_far is not None and "memory" not in so_far):
        return {"wrap": args.wrap}
    numbers = {flag: getattr(_limits(args), _FIELDS[flag]) for flag in _NUMBERS}
    return {"wrap": args.wrap, **numbers, "ponder": "given" if args.ponder else None}


def given_limits(args: argparse.Namespace) -> dict[str, Any]:
    """By flag."""
    return {flag: value for flag in _FIELDS if (value := getattr(args, flag))}


def _limits(args: argparse.Namespace) -> BotLimits:
    return BotLimits(**{_FIELDS[flag]: value for flag, value in given_limits(args).items()})
