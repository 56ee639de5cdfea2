"""Arguments that several commands share."""

import argparse
import os
import sys
from pathlib import Path
from typing import Any

from gamelobby.common.server_address import DEFAULT_ADDRESS, Address
from gamelobby.common.text import harmless
from gamelobby.match.record_file import DEFAULT_MIB


def add_command(parser: Any, run: Any, description: str) -> Any:
    parser.description = description
    parser.set_defaults(run=run)
    return parser


def add_server(parser: Any) -> None:
    add = parser.add_argument
    add(
        "--server",
        type=address,
        default=DEFAULT_ADDRESS,
        metavar="HOST:PORT",
        help="or several, with commas; default: %(default)s",
    )
    add("--join-password", metavar="PASSWORD", help="the server's, if it has one")
    add_token(parser)


def add_token(parser: Any) -> None:
    parser.add_argument(
        "--token",
        type=_token,
        default=os.environ.get("GAMELOBBY_TOKEN"),
        help="an account's token; default: the variable GAMELOBBY_TOKEN",
    )


def add_options(parser: Any) -> None:
    parser.add_argument(
        "--option",
        type=_option,
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="an option, such as size=19; can be repeated",
    )


def add_rules(parser: Any) -> None:
    parser.add_argument(
        "--rules",
        action="append",
        default=[],
        metavar="FILE.py",
        help="a file that defines the game, if it is not installed; can be repeated",
    )


def add_record_limit(parser: Any) -> None:
    parser.add_argument(
        "--max-mib",
        type=count,
        default=DEFAULT_MIB,
        metavar="N",
        help="the largest record to read; default: %(default)s",
    )


def add_encoding(parser: Any) -> None:
    parser.add_argument(
        "--encoding", metavar="NAME", help="of a file that is not Unicode or Western, such as gbk"
    )


def remark_on(file: Path, remark: str) -> None:
    print(harmless(f"{file}: {remark}"), file=sys.stderr)


def address(text: str) -> str:
    try:
        Address.parse_all(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from error
    return text


def count(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text[:30]) < 1 << 63:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number from 1 up")
    return int(text)


class Between:
    def __init__(self, least: int, most: int) -> None:
        self._least, self._most = least, most

    def __call__(self, text: str) -> int:
        if text.isdecimal() and self._least <= int(text[:30]) <= self._most:
            return int(text)
        message = f"{text!r} is not a number from {self._least} to {self._most}"
        raise argparse.ArgumentTypeError(message)


def _token(text: str) -> str:
    """The server shows a token after the variable's name, and cmd.exe keeps quotes in a value."""
    return text.strip().removeprefix("GAMELOBBY_TOKEN=").strip("'\"")


def _option(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"{text!r} is not NAME=VALUE")
    return name.casefold(), value


def rule_files(args: argparse.Namespace) -> tuple[str, ...]:
    """What a daemon needs to have `--game`, which may itself be a file."""
    files = [args.game] if args.game.lower().endswith(".py") else args.rules
    return tuple(str(Path(file).resolve()) for file in files)
