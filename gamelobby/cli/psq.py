"""`gamelobby import` and `gamelobby psq`."""

import argparse
import os
import sys
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from msgspec import convert

from gamelobby.catalog.discovery import discover
from gamelobby.common.refusals import Refused
from gamelobby.common.text import harmless
from gamelobby.common.writing import write_whole
from gamelobby.kit.psq import RULES, as_psq, read_psq
from gamelobby.match import exports
from gamelobby.match.record_file import read
from gamelobby.match.verification import BadRecord, verify

from . import arguments, files


def declare(commands: Any) -> None:
    importing = arguments.add_command(
        commands["import"],
        _import,
        "Replay each .psq file, print its verdict, and write it as a record for verify and "
        "replay. Nothing is overwritten.",
    )
    add = importing.add_argument
    add("files", type=Path, nargs="+", metavar="FILE.psq")
    add("--rule", type=str.casefold, choices=RULES, help="default: the file's, or else freestyle")
    add("-o", "--output", type=Path, default=Path(), metavar="FOLDER", help="default: this one")
    arguments.add_psq_encoding(importing)
    converting = arguments.add_command(
        commands["psq"],
        _convert,
        "Write a saved record of gomoku in the format of Piskvork and Gomocup.",
    )
    add = converting.add_argument
    add("file", type=Path, metavar="RECORD.json")
    add("-o", "--output", metavar="FILE", help="default: RECORD.psq; - is standard output")
    arguments.add_record_limit(converting)


def _import(args: argparse.Namespace) -> int:
    status = 0
    for file in args.files:
        try:
            document = read_psq(file, args.rule, args.encoding, partial(arguments.remark_on, file))
            target = _save(f"{exports.as_text(document)}\n".encode(), args.output, file.stem)
        except BadRecord as error:
            print(harmless(f"gamelobby: {file}: {error}"), file=sys.stderr)
            status = 1
        else:
            print(harmless(f"{file} -> {target}: {_verdict(document)}"))
    return status


def _save(data: bytes, folder: Path, stem: str) -> Path:
    """Under the first name that is free or holds the same, since Gomocup's folders repeat names."""
    names = (f"{stem}-{number}.json" if number > 1 else f"{stem}.json" for number in count(1))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for target in map(folder.joinpath, names):
            if not os.path.lexists(target):
                write_whole(target, data)
                break
            is_same_size = target.is_file() and target.stat().st_size == len(data)
            if is_same_size and target.read_bytes() == data:
                break
    except OSError as error:
        raise BadRecord(f"{folder} cannot be written: {error.strerror}") from error
    return target


def _verdict(document: dict[str, Any]) -> str:
    record = convert(document, exports.Export)
    result = record.result
    if result.winner is None:
        verdict = "draw" if result.reason == "rules" else "unfinished"
    else:
        colour, name = ("black", "white")[result.winner], record.players[result.winner]
        verdict = f"{colour} wins" if name == colour.title() else f"{colour} wins ({name})"
    board = "{rule}, {size}x{size}".format_map(record.options)
    length = "1 ply" if len(record.moves) == 1 else f"{len(record.moves)} plies"
    return f"{verdict}: {result.detail} ({board}, {length})"


def _convert(args: argparse.Namespace) -> int:
    try:
        document = read(args.file, args.max_mib)
        verify(document, discover().games)
        data = as_psq(document).encode()
    except BadRecord as error:
        raise Refused("bad_argument", harmless(f"{args.file}: {error}")) from error
    if args.output == "-":
        sys.stdout.buffer.write(data)
        return 0
    target = Path(args.output or f"{args.file.stem}.psq")
    files.save(target, data)
    print(f"Wrote {target}.")
    return 0
