"""`gamelobby export` and `gamelobby verify`."""

import argparse
import sys
from pathlib import Path
from typing import Any

from gamelobby.catalog.discovery import discover
from gamelobby.client import connect
from gamelobby.common.refusals import Refused
from gamelobby.common.text import harmless
from gamelobby.kit.psq import as_psq
from gamelobby.match import exports
from gamelobby.match.match import Match
from gamelobby.match.record_file import read
from gamelobby.match.verification import BadRecord, verify
from gamelobby.net.text import listings
from gamelobby.store.names import is_postgres, shown
from gamelobby.store.opening import open_archive

from . import arguments, files


def declare(commands: Any) -> None:
    export = arguments.add_command(
        commands,
        "export",
        _export,
        "write the record of a finished match",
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
    arguments.add_database(export)
    add("--server", type=arguments.address, metavar="HOST:PORT", help="ask this server instead")
    add("--join-password", metavar="PASSWORD", help="the server's, if it has one")
    check = arguments.add_command(
        commands,
        "verify",
        _verify,
        "replay an exported record, and name what was altered",
        "Check a record's checksums and dice, and replay it. It needs no server.",
    )
    check.add_argument("file", type=Path, metavar="FILE")
    arguments.add_rules(check)
    arguments.add_record_limit(check)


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
    lobby = connect(args.server, join_password=args.join_password, reconnect=0)
    try:
        return lobby.export(args.match)
    finally:
        lobby._hang_up()  # `close` would resign any match that this player has elsewhere.


def _from_database(args: argparse.Namespace) -> dict[str, Any]:
    db = arguments.database(args)
    if not (is_postgres(db) or Path(db).exists()):
        raise Refused("no_match", f"There is no {db}. Give --db, --config or --server.")
    with open_archive(db) as stored:
        found = stored.match(args.match)
    if found is None:
        raise Refused("no_match", f"{shown(db)} has no match {args.match}.")
    if found.record.result is None:
        raise Refused("in_match", f"Match {args.match} is still live, so its secrets are kept.")
    return exports.export(Match(found.record, None, found.plies))


def _verify(args: argparse.Namespace) -> int:
    games = discover(args.rules).games
    try:
        document = read(args.file, args.max_mib)
        record = verify(document, games)
    except BadRecord as error:
        print(harmless(f"gamelobby: {args.file}: {error}"), file=sys.stderr)
        return 1
    lines = [
        f"Match {record.match}, {record.game}: {' against '.join(record.players)}, "
        f"{len(record.moves)} plies.",
        listings.result(record.result, record.players, None),
        "The checksums hold, and the replay agrees with the record.",
        f"Fingerprint: {document['fingerprint']}",
    ]
    if games[record.game].has_dice:
        lines += [
            "The dice came from this seal and these salts. Compare them with what you were shown.",
            f"Dice sealed: {record.commitment}",
            f"Salts:       {', '.join(salt or '(none)' for salt in record.salts)}",
        ]
    print("\n".join(map(harmless, lines)))
    return 0
