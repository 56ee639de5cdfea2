"""What the commands that open a server's database share."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from gamelobby.common.refusals import Refused
from gamelobby.daemon.config import read_config
from gamelobby.daemon.settings import FLAGS, Settings, SettingsError
from gamelobby.store.files import StoreError


def add_database(parser: Any) -> None:
    parser.add_argument(
        "--db", metavar="FILE", help=f"or postgresql://...; default: {Settings().db}"
    )
    parser.add_argument("--config", type=Path, metavar="FILE.toml", help="use the server's db")


def database(args: argparse.Namespace) -> str:
    from_file = read_config(args.config) if args.config else {}
    return str(
        FLAGS["db"].value(args.db, "--db") if args.db else from_file.get("db", Settings().db)
    )


@contextmanager
def refusing_on_error() -> Iterator[None]:
    """So that `main` can show the server's errors without importing the server."""
    try:
        yield
    except (SettingsError, StoreError) as error:
        raise Refused("bad_argument", str(error)) from error
