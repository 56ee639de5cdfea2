"""`gamelobby import`, and `pgn`, `sgf` and `psq`, which go the other way."""

import argparse
import os
import re
import sys
from collections.abc import Iterator
from functools import partial
from itertools import chain, count, islice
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
from gamelobby.match.record_file import read
from gamelobby.match.verification import BadRecord, verify

from . import arguments, files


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
        first_two = list(islice(games, 2))
    except BadRecord as error:
        yield f"{file}: {error}"
        return
    for number, reading in enumerate(chain(first_two, games), 1):
        name, stem = str(file), file.stem
        if len(first_two) > 1:
            name, stem = f"{name}, game {number}", f"{stem}-{number}"
        try:
            document = reading()
        except BadRecord as error:
            yield f"{name}: {error}"
            continue
        target = _save(f"{exports.as_text(document)}\n".encode(), args.output, stem)
        print(harmless(f"{name} -> {target}: {_verdict(document)}"))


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
    games, texts, first = discover().games, [], args.files[0]
    for file in _records_in(args.files) if FORMATS[suffix].holds_several else args.files:
        try:
            document = read(file, args.max_mib)
            verify(document, games)
            texts.append(FORMATS[suffix].write(document))
        except BadRecord as error:
            raise Refused("bad_argument", harmless(f"{file}: {error}")) from error
    data = "".join(texts).encode(errors="replace")
    if args.output == "-":
        sys.stdout.buffer.write(data)
        return 0
    stem = first.resolve().name if first.is_dir() else first.stem
    target = Path(args.output or f"{'games' if args.files[1:] else stem}{suffix}")
    files.save(target, data)
    print(harmless(f"Wrote {target}" + (f", with {len(texts):,} games." if texts[1:] else ".")))
    return 0


def _records_in(paths: list[Path]) -> Iterator[Path]:
    """A folder's are in the order of their numbers. A contest keeps its own in games/."""
    for path in paths:
        if not path.is_dir():
            yield path
            continue
        folder = path / "games" if (path / "games").is_dir() else path
        if not (found := [file for file in folder.glob("*.json") if file.name != "report.json"]):
            raise Refused("bad_argument", harmless(f"{path} holds no record."))
        yield from sorted(found, key=lambda f: re.sub(r"\d+", lambda n: n[0].zfill(20), f.name))
