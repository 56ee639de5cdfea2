"""`gamelobby export`."""

import argparse
import sys
from pathlib import Path
from typing import Any

from gamelobby.client import connect
from gamelobby.common.refusals import Refused
from gamelobby.kit.psq import as_psq
from gamelobby.match import exports
from gamelobby.match.match import Match
from gamelobby.match.verification import BadRecord
from gamelobby.store.names import is_postgres, shown
from gamelobby.store.opening import open_archive

from . import arguments, files
from .database_flags import add_database, database, refusing_on_error


def declare(commands: Any) -> None:
    export = arguments.add_command(
        commands["export"],
        _export,
        "Write a finished match as one JSON file, from the database (even while the server runs) "
        "or from a server. A server gives a game with secrets only to its players: set "
        "GAMELOBBY_TOKEN to a token or to your login's code. That takes over the login.",
    )
    add = export.add_argument
    add("match", type=arguments.count, metavar="MATCH", help="its number")
    add(
        "-o",
        "--output",
        metavar="FILE",
        help="default: match-MATCH.json; - prints it; for gomoku, it may end in .psq",
    )
    add_database(export)
    add("--server", type=arguments.address, metavar="HOST:PORT", help="ask this server instead")
    add("--join-password", metavar="PASSWORD", help="the server's, if it has one")


@refusing_on_error()
def _export(args: argparse.Namespace) -> int:
    if args.server and (args.db or args.config):
        raise Refused("bad_argument", "Give either --server, or --db or --config.")
    document = _from_server(args) if args.server else _from_database(args)
    target = Path(args.output or f"match-{args.match}.json")
    is_psq = target.suffix.lower() == ".psq"
    try:
        data = (as_psq(document) if is_psq else f"{exports.as_text(document)}\n").encode()
    except BadRecord as error:
        raise Refused("bad_argument", f"Match {args.match}: {error}") from error
    if args.output == "-":
        sys.stdout.buffer.write(data)
        return 0
    files.save(target, data)
    print(f"Wrote {target}." + ("" if is_psq else f" To check it, run: gamelobby verify {target}"))
    return 0


def _from_server(args: argparse.Namespace) -> dict[str, Any]:
    lobby = connect(args.server, join_password=args.join_password, reconnect=0, visit=True)
    try:
        return lobby.export(args.match)
    finally:
        lobby._hang_up()  # `close` would resign any match that this player has elsewhere.


def _from_database(args: argparse.Namespace) -> dict[str, Any]:
    db = database(args)
    if not (is_postgres(db) or Path(db).exists()):
        raise Refused("no_match", f"There is no {db}. Give --db, --config or --server.")
    with open_archive(db) as stored:
        found = stored.match(args.match)
    if found is None:
        raise Refused("no_match", f"{shown(db)} has no match {args.match}.")
    if found.record.result is None:
        raise Refused("in_match", f"Match {args.match} is still live, so its secrets are kept.")
    return exports.export(Match(found.record, None, found.plies))
