"""`gamelobby book`, which gives a tournament on a running server its openings."""

import argparse
from pathlib import Path
from typing import Any

from gamelobby import client
from gamelobby.arena.books import lines_of
from gamelobby.arena.wording import plural
from gamelobby.openings.book import MOST_LINES_ON_A_SERVER
from gamelobby.openings.book_files import bad_line, drawn_from

from . import arguments
from .organising import OPERATOR_HELP, check_operator, visit_as_operator


def declare(commands: Any) -> None:
    parser = arguments.add_command(
        commands["book"],
        _book,
        "Add a file's openings to an open tournament on a running server: a line of moves each, "
        "Gomocup's offsets, PGN or EPD. The operator's password is asked for, or read from "
        "standard input.",
    )
    add = parser.add_argument
    add("tournament", type=arguments.count, metavar="ID")
    add("file", type=Path, metavar="FILE")
    add("--operator", metavar="NAME", help=OPERATOR_HELP)
    arguments.add_server(parser)


def _book(args: argparse.Namespace) -> int:
    check_operator(args)
    with visit_as_operator(args, "no opening was added") as lobby:
        info = lobby.standings(args.tournament).info
        lines = lines_of(args.file, info.options)
        chosen = drawn_from(lines, MOST_LINES_ON_A_SERVER, str(args.tournament))
        if len(chosen) < len(lines):
            arguments.remark_on(args.file, f"{len(chosen)} of its {len(lines):,} lines are drawn.")
        for line in chosen:
            try:
                info = lobby.add_opening(args.tournament, line.text)
            except client.Refused as refusal:
                if refusal.code not in ("illegal", "line_too_long"):
                    raise
                way_on = "The lines before it are added, and the same command adds the rest."
                raise bad_line(str(args.file), line.number, f"{refusal} {way_on}") from None
    print(f"The book of tournament {args.tournament} has {plural(info.book, 'opening')}.")
    return 0
