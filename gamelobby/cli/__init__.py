"""The `gamelobby` command. Its Python names are private."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version

from gamelobby.catalog.discovery import LoadError
from gamelobby.client import LobbyError
from gamelobby.common.refusals import Refused
from gamelobby.daemon.settings import SettingsError
from gamelobby.store.files import StoreError
from gamelobby.store.names import shown

from . import (
    authoring,
    bench,
    bot,
    contest,
    database,
    duel,
    organising,
    psq,
    records,
    replay,
    starter,
)


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="gamelobby",
        description="Tools for a gamelobby server. To start one, run: twistd -n gamelobby",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"gamelobby {version('gamelobby')}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for module in (
        bot,
        starter,
        duel,
        replay,
        contest,
        organising,
        authoring,
        records,
        psq,
        database,
        bench,
    ):
        module.declare(commands)
    if isinstance(sys.stdout, io.TextIOWrapper):  # Its encoding may lack the letters of a name.
        sys.stdout.reconfigure(errors="backslashreplace")
    args, strays = parser.parse_known_args(argv)
    if strays:
        parser.error(f"unrecognized arguments: {' '.join(map(shown, strays))}")
    try:
        status: int = args.run(args)
        sys.stdout.flush()
    except (LoadError, LobbyError, Refused, SettingsError, StoreError) as error:
        print(f"gamelobby: {error}", file=sys.stderr)
        return 1
    except BrokenPipeError:  # As under `| head`. Python flushes once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        return 130
    return status
