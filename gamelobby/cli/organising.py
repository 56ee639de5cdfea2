"""`gamelobby accounts`, `enrol` and `standings`, which work on a running server."""

import argparse
import os
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

from gamelobby import client
from gamelobby.common.refusals import Refused
from gamelobby.common.spreadsheets import as_csv
from gamelobby.common.text import harmless
from gamelobby.contest import classlist, display
from gamelobby.replies import Roster, Standings

from . import arguments, files, passwords, reports
from .class_lists import read_class_list

_NAMES_IN_A_LINE = 20
_REFRESH_SECONDS = 1
OPERATOR_HELP = "your operator account; or give a --token that may organise"


def declare(commands: Any) -> None:
    accounts = arguments.add_command(
        commands["accounts"],
        _accounts,
        "Make an account with a token for each name in a CSV file, on a running server: all of "
        "them, or none. The operator's password is asked for, or read from standard input.",
    )
    add = accounts.add_argument
    add("file", type=Path, metavar="CLASS.csv")
    add("--operator", metavar="NAME", help=OPERATOR_HELP)
    add("--tournament", type=arguments.count, metavar="ID", help="also enrol them in this")
    add(
        "-o",
        "--output",
        type=Path,
        default=Path("tokens.csv"),
        metavar="FILE",
        help="default: %(default)s",
    )
    add("--dry-run", action="store_true", help="only read the file, and list the names")
    add(
        "--column",
        action="append",
        default=[],
        metavar="HEADING",
        help="where the names are; repeat it to join columns",
    )
    add("--tidy", action="store_true", help="turn Ann O'Neil into Ann_ONeil")
    add("--encoding", metavar="NAME", help="such as cp1251, if it is not Unicode or Western")
    enrol = arguments.add_command(
        commands["enrol"],
        _enrol,
        "Enter an account, or a guest who is connected, in a tournament on a running server. A "
        "Swiss takes latecomers until its last round is paired. The operator's password is asked "
        "for, or read from standard input.",
    )
    enrol.add_argument("tournament", type=arguments.count, metavar="ID")
    enrol.add_argument("name", metavar="NAME")
    enrol.add_argument("--operator", metavar="NAME", help=OPERATOR_HELP)
    standings = arguments.add_command(
        commands["standings"],
        _standings,
        "Show a tournament's standings, or write them and its results as CSV and JSON.",
    )
    standings.add_argument("tournament", type=arguments.count, metavar="ID")
    how = standings.add_mutually_exclusive_group().add_argument
    how("--live", action="store_true", help="keep them up to date until the tournament ends")
    how("--json", action="store_true", help="print the standings and results as JSON")
    how(
        "-o",
        "--output",
        type=Path,
        metavar="FOLDER",
        help="write standings.csv, results.csv and report.json",
    )
    for parser in (accounts, enrol, standings):
        arguments.add_server(parser)


def _accounts(args: argparse.Namespace) -> int:
    from gamelobby.lobby.identity import names  # `enrol` and `standings` need no server code.

    listed = read_class_list(args.file, args, tidy=args.tidy)
    rows = listed.rows
    problems = names.problems_in([row.name for row in rows])
    problems |= {place: row.problem for place, row in enumerate(rows) if row.problem}
    if problems:
        return _refuse(args, rows, problems)
    wanted = [names.checked(row.name) for row in rows]
    if args.dry_run:
        print("\n".join(wanted))
        return 0
    check_operator(args)
    # The file comes first, since the tokens are shown only once.
    with files.create(args.output, 0o600) as file:
        try:
            made = _issue(args, wanted)
            if made.tokens:
                lines = ([n, made.tokens[n], *r.cells] for n, r in zip(wanted, rows, strict=True))
                file.write(as_csv([["account", "token", *listed.headings], *lines]))
        finally:
            if not file.tell():
                file.close()  # Windows removes no open file.
                args.output.unlink()
    if made.problems:
        return _refuse(args, rows, {wanted.index(n): why for n, why in made.problems.items()})
    enrolled = f", enrolled in tournament {args.tournament}" if args.tournament else ""
    print(f"Made {len(wanted)} accounts{enrolled}. Their tokens are in {args.output}.")
    return 0


def _refuse(
    args: argparse.Namespace, rows: list[classlist.Row], problems: Mapping[int, str]
) -> int:
    lines = [
        f"{args.file}, line {rows[place].line}: {problems[place]}" for place in sorted(problems)
    ]
    has_spaces = not args.tidy and any(" " in rows[place].name for place in problems)
    advice = " With --tidy, spaces become _ and punctuation is left out." if has_spaces else ""
    lines.append(f"gamelobby: No account was made.{advice}")
    print("\n".join(map(harmless, lines)), file=sys.stderr)
    return 1


def _issue(args: argparse.Namespace, wanted: list[str]) -> Roster:
    with visit_as_operator(args, "no account was made") as lobby:
        for first in range(0, len(wanted), _NAMES_IN_A_LINE):
            lobby.operate("roster", *wanted[first : first + _NAMES_IN_A_LINE])
        return lobby._issue(args.tournament)


def _enrol(args: argparse.Namespace) -> int:
    check_operator(args)
    with visit_as_operator(args, "nobody was enrolled") as lobby:
        print(harmless(lobby.enrol(args.tournament, args.name)))
    return 0


def check_operator(args: argparse.Namespace) -> None:
    if not (args.operator or args.token):
        raise Refused("bad_argument", "Give --operator and the name of your operator account.")


def visit_as_operator(args: argparse.Namespace, loss: str) -> AbstractContextManager[client.Lobby]:
    if not args.operator:
        return _visit(args, token=args.token)
    password = passwords.ask(f"Password of {args.operator}: ")
    if not password.strip():
        raise Refused("bad_argument", f"The password is empty, so {loss}.")
    return _visit(args, name=args.operator, password=password)


@contextmanager
def _visit(args: argparse.Namespace, **login: Any) -> Iterator[client.Lobby]:
    lobby = client.connect(args.server, join_password=args.join_password, visit=True, **login)
    try:
        yield lobby
    finally:
        lobby._hang_up()  # `close` would resign any match that this player has elsewhere.


def _standings(args: argparse.Namespace) -> int:
    # As a guest if possible, since a server of release e7d20a4 would displace the token's bot.
    os.environ.pop("GAMELOBBY_TOKEN", None)
    try:
        _show(args)
    except client.Refused as refusal:
        if refusal.code != "no_guests":
            raise
        if not args.token:
            message = "Guests are off there, so set GAMELOBBY_TOKEN or give --token."
            raise Refused("no_guests", message) from None
        _show(args, token=args.token)
    return 0


def _show(args: argparse.Namespace, **login: Any) -> None:
    with _visit(args, **login) as lobby:
        table = lobby.standings(args.tournament)
        if args.live:
            _follow(lobby, table)
        elif args.json or args.output:
            if (info := table.info).status != "finished":
                progress = f"{info.decided} of {info.fixtures} matches are decided"
                print(f"These are not final: it is {info.status}, and {progress}.", file=sys.stderr)
            report = table.standings, lobby.results(args.tournament), {"tournament": table.info}
            if args.json:
                sys.stdout.buffer.write(reports.as_json(*report))
            else:
                print("Wrote", ", ".join(map(str, reports.write_reports(args.output, *report))))
        else:
            print(_as_text(table))


def _follow(lobby: client.Lobby, table: Standings) -> None:
    from rich.live import Live
    from rich.text import Text

    with Live(Text(_as_text(table)), auto_refresh=False) as live:
        while table.info.status not in ("finished", "stopped"):
            time.sleep(_REFRESH_SECONDS)
            table = lobby.standings(table.info.tournament)
            live.update(Text(_as_text(table)), refresh=True)


def _as_text(table: Standings) -> str:
    rows = display.standings_table(table.standings, table.marks)
    return f"{display.heading(table.info)}\n{rows}"
