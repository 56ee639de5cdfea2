"""The `gamelobby` command. Its Python names are private.

Only the module of the command that is run is imported, so each command pays for its own imports.
"""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module

_COMMANDS = {
    "bot": ("bot", "run a bot on a server"),
    "starter": ("starter", "write a bot to start from, in Python, Java or C++"),
    "duel": ("duel", "find out which of two bots is stronger"),
    "gauntlet": ("gauntlet", "measure one bot, or several versions, against a field"),
    "replay": ("replay", "show a saved match, or call a bot on one of its positions"),
    "contest": ("contest", "play a folder of submissions against each other"),
    "accounts": ("organising", "make accounts and tokens from a class list"),
    "enrol": ("organising", "enter someone in a tournament, also late in a Swiss"),
    "book": ("book", "give a tournament a file of openings"),
    "standings": ("organising", "show or export a tournament's standings"),
    "submit": ("submit", "hand a bot in to a hosted tournament, and wait for its trial"),
    "runner": ("runner", "play the games of a server's hosted tournaments on this machine"),
    "grades": ("course", "write the grades and feedback of a hosted tournament"),
    "archive": ("course", "close a hosted tournament, and write all of it to one zip"),
    "new-game": ("authoring", "write a working game to start from"),
    "try": ("authoring", "play both seats of a game in the terminal"),
    "check": ("authoring", "look for broken rules and leaks in a game"),
    "balance": ("balance", "measure a game by self-play: fairness, length and depth"),
    "export": ("export", "write the record of a finished match"),
    "verify": ("verify", "replay an exported record, and name what was altered"),
    "import": ("records", "turn .pgn, .sgf and .psq files into records"),
    "pgn": ("records", "turn chess records into a .pgn file"),
    "sgf": ("records", "turn Go or Hex records into an .sgf file"),
    "psq": ("records", "turn a gomoku record into a .psq file"),
    "backup": ("database", "copy the database, even while the server runs"),
    "operator": ("database", "make an account an operator"),
    "migrate": ("database", "copy a SQLite database into PostgreSQL, while the server is stopped"),
    "bench": ("bench", "measure how much a server on this machine can carry"),
}
"""The module that declares each command, and its summary."""


def main(argv: Sequence[str] | None = None) -> int:
    try:
        return _run(_parsed(sys.argv[1:] if argv is None else argv))
    except BrokenPipeError:  # As under `| head`. Python flushes once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        return 130


def _parsed(words: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="gamelobby",
        description="Tools for a gamelobby server. To start one, run: twistd -n gamelobby",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action=_ShowVersion, nargs=0, help="show the version and exit")
    add = parser.add_subparsers(metavar="COMMAND", required=True).add_parser
    commands = {
        name: add(name, allow_abbrev=False, help=summary)
        for name, (_, summary) in _COMMANDS.items()
    }
    if chosen := next((word for word in words if word in commands), None):
        from gamelobby.common.console import prepare_streams

        prepare_streams()
        import_module(f"{__name__}.{_COMMANDS[chosen][0]}").declare(commands)
    args, strays = parser.parse_known_args(words)
    if strays:
        from gamelobby.store.names import shown

        parser.error(f"unrecognized arguments: {' '.join(map(shown, strays))}")
    return args


def _run(args: argparse.Namespace) -> int:
    try:
        status: int = args.run(args)
    except Exception as error:
        if (complaint := _complaint_about(error)) is None:
            raise
        print(complaint, file=sys.stderr)
        return 1
    sys.stdout.flush()
    return status


def _complaint_about(error: Exception) -> str | None:
    """None for an error that nobody foresaw."""
    from gamelobby.bots.failures import RunStopped
    from gamelobby.bots.output import as_text, indented
    from gamelobby.catalog.discovery import LoadError
    from gamelobby.client import LobbyError
    from gamelobby.common.refusals import Refused

    if isinstance(error, RunStopped):
        return as_text([*indented(error.detail), f"gamelobby: {error.message}."])
    return f"gamelobby: {error}" if isinstance(error, LoadError | LobbyError | Refused) else None


class _ShowVersion(argparse.Action):
    """argparse's own action would have every command wait for the version to be looked up."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(f"gamelobby {version('gamelobby')}")
        parser.exit()
