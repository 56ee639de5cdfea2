"""`gamelobby export`."""

import argparse
import json
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

from gamelobby.catalog.discovery import discover
from gamelobby.client import Lobby, connect
from gamelobby.common.refusals import Refused
from gamelobby.common.text import harmless
from gamelobby.kit.formats import FORMATS, Format
from gamelobby.match import exports
from gamelobby.match.match import Match
from gamelobby.match.record_file import SUFFIXES_OF_LINES
from gamelobby.match.terms import Menu
from gamelobby.match.verification import BadRecord, verify
from gamelobby.store.names import is_postgres, shown
from gamelobby.store.opening import open_archive

from . import arguments, files
from .database_flags import add_database, database, refusing_on_error
from .export_sources import LAST_NUMBER, Document, Finder, Selection
from .progress import Progress

_BULK_FILE = "matches.jsonl"
_RANGE = re.compile(r"([0-9]{1,18})-([0-9]{0,18})")
_ALL = range(1, LAST_NUMBER)
_OF_A_SERVER = ("server", "db", "config", "tournament")
_FILTERS = ("game", "player", "option", "since", "until", "tournament", "played_out")


def declare(commands: Any) -> None:
    export = arguments.add_command(
        commands["export"],
        _export,
        "Write a finished match as one JSON file, or many as JSON lines, from the database (even "
        "while the server runs), from a server, or from folders of records. A server gives a game "
        "with secrets only to its players: give a token or your login's code with --token. "
        "That takes over the login.",
    )
    add = export.add_argument
    add(
        "sources",
        type=_source,
        nargs="+",
        metavar="MATCH",
        help="its number; for many: all, a range such as 10-50 or 10-, or a folder of records",
    )
    add(
        "-o",
        "--output",
        metavar="FILE",
        help=f"default: match-MATCH.json, or {_BULK_FILE} for many; - prints it; "
        "it may end in .pgn or .sgf, or for one match in .psq",
    )
    add_database(export)
    add("--server", type=arguments.address, metavar="HOST:PORT", help="ask this server instead")
    add("--join-password", metavar="PASSWORD", help="the server's, if it has one")
    arguments.add_token(export)
    _declare_filters(export.add_argument_group("of many matches"))


def _declare_filters(group: Any) -> None:
    add = group.add_argument
    add("--game", type=str.casefold, help="only those of this game")
    add("--player", action="append", default=[], metavar="NAME", help="twice for two opponents")
    arguments.add_options(group)
    add("--since", type=_first_ms, metavar="DATE", help="such as 2026-03-01, by when they ended")
    add("--until", type=_last_ms, metavar="DATE", help="with that day; a time may follow after T")
    add("--tournament", type=arguments.count, metavar="N", help="only those of this tournament")
    add("--played-out", action="store_true", help="only those that the game's rules ended")
    add(
        "--secrets",
        action="store_true",
        help="from a database: also private matches, and games with secrets",
    )
    arguments.add_rules(group)
    arguments.add_record_limit(group)


def _source(text: str) -> int | range | Path:
    if text == "all":
        return _ALL
    if found := _RANGE.fullmatch(text):
        if numbers := range(int(found[1]), int(found[2]) + 1 if found[2] else LAST_NUMBER):
            return numbers
        raise argparse.ArgumentTypeError(f"{text!r} ends before it begins")
    if text.isdecimal():
        return arguments.count(text)
    if os.path.exists(text):  # noqa: PTH110  A Path raises on a name that is too long.
        return Path(text)
    raise argparse.ArgumentTypeError(
        f"{text!r} is not a number from 1 up, a range such as 10-50, all, or a folder"
    )


def _first_ms(text: str) -> int:
    """Without an offset, it is this machine's time."""
    try:
        return round(1000 * datetime.fromisoformat(text).timestamp())
    except (ValueError, OverflowError, OSError):
        message = f"{text!r} is not a date such as 2026-03-01 or 2026-03-01T18:30"
        raise argparse.ArgumentTypeError(message) from None


def _last_ms(text: str) -> int:
    is_a_day = re.fullmatch("[0-9-]{8,10}", text)
    return _first_ms(f"{text}T23:59:59.999" if is_a_day else text)


@refusing_on_error()
def _export(args: argparse.Namespace) -> int:
    if args.server and (args.db or args.config):
        raise Refused("bad_argument", "Give either --server, or --db or --config.")
    first, *others = args.sources
    is_filtered = any(getattr(args, name) for name in _FILTERS)
    is_lines = (args.output or "").lower().endswith(SUFFIXES_OF_LINES)
    if others or is_filtered or is_lines or not isinstance(first, int):
        return _export_many(args)
    args.match = first
    return _export_one(args)


def _export_one(args: argparse.Namespace) -> int:
    document = _from_server(args) if args.server else _from_database(args)
    target = Path(args.output or f"match-{args.match}.json")
    format_ = FORMATS.get(target.suffix.lower())
    try:
        data = (format_.write(document) if format_ else f"{exports.as_text(document)}\n").encode()
    except BadRecord as error:
        raise Refused("bad_argument", f"Match {args.match}: {error}") from error
    if args.output == "-":
        sys.stdout.buffer.write(data)
        return 0
    files.save(target, data)
    print(f"Wrote {target}.{_advice_on(target)}")
    return 0


def _export_many(args: argparse.Namespace) -> int:
    finder, target = Finder(_selection(args)), Path(args.output or _BULK_FILE)
    format_ = FORMATS.get(target.suffix.lower())
    if format_ and not format_.holds_several:
        raise Refused("bad_argument", f"A {target.suffix} holds one match. Try: -o {_BULK_FILE}")
    is_printed, written = args.output == "-", 0
    with ExitStack() as stack:
        mode = 0o600 if args.secrets else 0o666
        file = sys.stdout.buffer if is_printed else stack.enter_context(files.saving(target, mode))
        progress = stack.enter_context(Progress())
        documents = _many(args, finder, stack)
        texts = _written_as(format_, documents, finder) if format_ else map(_line, documents)
        for written, text in enumerate(texts, 1):
            file.write(text.encode())
            if not is_printed:
                progress.show("Matches", written, None)
        for cause, count in finder.left_out.items():
            progress.say(harmless(f"Left out: {count:,} {cause}."))
        if not written:
            raise Refused("no_match", "No finished match fits, so nothing was written.")
    if not is_printed:
        matches = "1 match" if written == 1 else f"{written:,} matches"
        print(f"Wrote {matches} to {target}.{_advice_on(target)}")
    return 1 if finder.damaged else 0


def _line(document: Document) -> str:
    """In ASCII, a line is the same to every reader, whatever its encoding and its line ends."""
    return json.dumps(document, separators=(",", ":")) + "\n"


def _written_as(format_: Format, documents: Iterable[Document], finder: Finder) -> Iterator[str]:
    games = discover().games
    for document in documents:
        try:
            if document["game"] in games:  # Any other game is refused by name.
                verify(document, games)
            yield format_.write(document)
        except BadRecord as error:
            finder.left_out[f"where {error}"] += 1


def _advice_on(target: Path) -> str:
    is_json = target.suffix.lower() not in FORMATS
    return f" To check it, run: gamelobby verify {target}" if is_json else ""


def _selection(args: argparse.Namespace) -> Selection:
    numbers = [range(each, each + 1) if isinstance(each, int) else each for each in args.sources]
    return Selection(
        numbers=[each for each in numbers if isinstance(each, range)] or [range(LAST_NUMBER)],
        game=args.game,
        players=args.player,
        options=dict(args.option),
        ended_ms=range(args.since or 0, LAST_NUMBER if args.until is None else args.until + 1),
        tournament=args.tournament,
        played_out=args.played_out,
    )


def _many(args: argparse.Namespace, finder: Finder, stack: ExitStack) -> Iterator[Document]:
    if paths := [each for each in args.sources if isinstance(each, Path)]:
        if len(paths) < len(args.sources) or any(getattr(args, name) for name in _OF_A_SERVER):
            raise Refused("bad_argument", "Give either folders, or a server's matches.")
        return finder.in_files(paths, args.max_mib)
    if args.server:
        return finder.on_server(stack.enter_context(_visit(args)))
    games = Menu(discover(args.rules).games)
    return finder.in_database(_existing_database(args), games, with_secrets=args.secrets)


def _from_server(args: argparse.Namespace) -> Document:
    with _visit(args) as lobby:
        return lobby.export(args.match)


@contextmanager
def _visit(args: argparse.Namespace) -> Iterator[Lobby]:
    lobby = connect(
        args.server, token=args.token, join_password=args.join_password, reconnect=0, visit=True
    )
    try:
        yield lobby
    finally:
        lobby._hang_up()  # `close` would resign any match that this player has elsewhere.


def _existing_database(args: argparse.Namespace) -> str:
    db = database(args)
    if not (is_postgres(db) or Path(db).exists()):
        raise Refused("no_match", f"There is no {db}. Give --db, --config or --server.")
    return db


def _from_database(args: argparse.Namespace) -> Document:
    db = _existing_database(args)
    with open_archive(db) as stored:
        found = stored.match(args.match)
    if found is None:
        raise Refused("no_match", f"{shown(db)} has no match {args.match}.")
    if found.record.result is None:
        raise Refused("in_match", f"Match {args.match} is still live, so its secrets are kept.")
    return exports.export(Match(found.record, None, found.plies))
