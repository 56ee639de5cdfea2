"""`gamelobby verify`."""

import argparse
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from gamelobby.catalog.discovery import discover
from gamelobby.common.text import harmless
from gamelobby.match import verdicts
from gamelobby.match.record_file import read_each
from gamelobby.match.verification import BadRecord, verify
from gamelobby.rules import Game

from . import arguments
from .progress import Progress


def declare(commands: Any) -> None:
    check = arguments.add_command(
        commands["verify"],
        _verify,
        "Check a record's checksums and dice, and replay it. It needs no server. "
        "In a file of JSON lines, it checks the record on each line.",
    )
    check.add_argument("file", type=Path, metavar="FILE")
    arguments.add_rules(check)
    arguments.add_record_limit(check)


def _verify(args: argparse.Namespace) -> int:
    games = discover(args.rules).games
    sound = faulty = 0
    with Progress() as progress:
        for place, found in read_each(args.file, args.max_mib):
            try:
                if isinstance(found, BadRecord):
                    raise found
                report = _report(found, games)
            except BadRecord as error:
                progress.say(harmless(f"gamelobby: {args.file}: {place}{error}"))
                faulty += 1
            else:
                sound += 1
            progress.show("Records", sound + faulty, None)
    if (sound, faulty) == (1, 0):
        print(report)
    elif sound + faulty > 1:
        verdict = "The checksums hold, and the replay agrees"
        print(f"{verdict}, in {sound:,} of {sound + faulty:,} records.")
    elif not faulty:
        print(harmless(f"gamelobby: {args.file}: it holds no record"), file=sys.stderr)
    return 1 if faulty or not sound else 0


def _report(document: dict[str, Any], games: Mapping[str, Game[Any]]) -> str:
    """Raises BadRecord."""
    record = verify(document, games)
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
    return "\n".join(map(harmless, lines))
