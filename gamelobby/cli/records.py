"""`gamelobby import`, and `pgn`, `sgf` and `psq`, which go the other way."""

import argparse
import os
import sys
from collections.abc import Iterator
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from msgspec import convert

from gamelobby.catalog.discovery import discover
from gamelobby.common.refusals import Refused
from gamelobby.common.text import harmless
from gamelobby.common.writing import write_whole
from gamelobby.kit.formats import FORMATS, games_in
from gamelobby.kit.psq import RULES
from gamelobby.match import exports, verdicts
from gamelobby.match.verification import BadRecord, verify

from . import arguments, files
from .record_files import JSON, json_readings, naming, numbered, records_in


def declare(commands: Any) -> None:
    importing = arguments.add_command(
        commands["import"],
        _import,
        "Replay each game of each .pgn, .sgf or .psq file, print its verdict, and write it as a "
        "record for verify and replay. Nothing is overwritten.",
    )
    add = importing.add_argument
    add("files", type=Path, nargs="+", metavar="FILE")
    rule = "of a .psq; default: the file's, or else freestyle"
    add("--rule", type=str.casefold, choices=RULES, help=rule)
    add("-o", "--output", type=Path, default=Path(), metavar="FOLDER", help="default: this one")
    arguments.add_encoding(importing)
    for name in ("pgn", "sgf", "psq"):
        _declare_converting(commands[name], f".{name}")


def _declare_converting(parser: Any, suffix: str) -> None:
    games, holds_several = FORMATS[suffix].games, FORMATS[suffix].holds_several
    description = (
        f"Write saved records of {games}, or a folder of them, as one {suffix} file."
        if holds_several
        else f"Write a saved record of {games} in the format of Piskvork and Gomocup."
    )
    add = arguments.add_command(parser, partial(_convert, suffix), description).add_argument
    add("files", type=Path, nargs="+" if holds_several else 1, metavar="RECORD.json")
    add("-o", "--output", metavar="FILE", help=f"default: RECORD{suffix}; - is standard output")
    arguments.add_record_limit(parser)


def _import(args: argparse.Namespace) -> int:
    status = 0
    for file in args.files:
        for refusal in _import_file(file, args):
            print(harmless(f"gamelobby: {refusal}"), file=sys.stderr)
            status = 1
    return status


def _import_file(file: Path, args: argparse.Namespace) -> Iterator[str]:
    """It gives a line for each game that is refused, and goes on to the next."""
    games = games_in(file, args.encoding, partial(arguments.remark_on, file), args.rule)
    try:
        for number, reading in numbered(games):
            name = f"{file}, game {number}" if number else file
            try:
                document = reading()
            except BadRecord as error:
                yield f"{name}: {error}"
                continue
            data = f"{exports.as_text(document)}\n".encode()
            target = _save(data, args.output, f"{file.stem}-{number}" if number else file.stem)
            print(harmless(f"{name} -> {target}: {_verdict(document)}"))
    except BadRecord as error:
        yield f"{file}: {error}"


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
        message = f"{folder} cannot be written: {error.strerror}"
        raise Refused("bad_argument", harmless(message)) from error
    return target


def _verdict(document: dict[str, Any]) -> str:
    record = convert(document, exports.Export)
    result = record.result
    length = "1 ply" if len(record.moves) == 1 else f"{len(record.moves)} plies"
    if record.game != "gomoku":
        verdict = verdicts.result(result, record.players, None)
        return f"{' against '.join(record.players)}, {length}. {verdict}"
    if result.winner is None:
        verdict = "draw" if result.reason == "rules" else "unfinished"
    else:
        colour, name = ("black", "white")[result.winner], record.players[result.winner]
        verdict = f"{colour} wins" if name == colour.title() else f"{colour} wins ({name})"
    board = "{rule}, {size}x{size}".format_map(record.options)
    return f"{verdict}: {result.detail} ({board}, {length})"


def _convert(suffix: str, args: argparse.Namespace) -> int:
    games, texts, first, written = discover().games, [], args.files[0], FORMATS[suffix]
    for path in args.files:
        for file in _files_for(path) if written.holds_several else [path]:
            with naming(file):
                for reading in json_readings(file, args.max_mib):
                    verify(document := reading(), games)
                    texts.append(written.write(document))
    if len(texts) > 1 and not written.holds_several:
        message = f"{first} has {len(texts):,} records, and a {suffix} holds one."
        raise Refused("bad_argument", harmless(message))
    data = "".join(texts).encode(errors="replace")
    if args.output == "-":
        sys.stdout.buffer.write(data)
        return 0
    stem = first.resolve().name if first.is_dir() else first.stem
    target = Path(args.output or f"{'games' if args.files[1:] else stem}{suffix}")
    files.save(target, data)
    print(harmless(f"Wrote {target}" + (f", with {len(texts):,} games." if texts[1:] else ".")))
    return 0


def _files_for(path: Path) -> list[Path]:
    """Of a contest's results, the games and not the trials."""
    if not path.is_dir():
        return [path]
    return records_in(path / "games" if (path / "games").is_dir() else path, JSON)
