"""`gamelobby verify`."""

import argparse
import sys
from pathlib import Path
from typing import Any

from gamelobby.catalog.discovery import discover
from gamelobby.common.text import harmless
from gamelobby.match import verdicts
from gamelobby.match.record_file import read
from gamelobby.match.verification import BadRecord, verify

from . import arguments


def declare(commands: Any) -> None:
    check = arguments.add_command(
        commands["verify"],
        _verify,
        "Check a record's checksums and dice, and replay it. It needs no server.",
    )
    check.add_argument("file", type=Path, metavar="FILE")
    arguments.add_rules(check)
    arguments.add_record_limit(check)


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
        verdicts.result(record.result, record.players, None),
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
