"""A password that is typed, or comes from a pipe or a file."""

import sys
from getpass import getpass

from gamelobby.common.files import Unreadable, read_line
from gamelobby.common.refusals import Refused


def is_typed() -> bool:
    return bool(sys.stdin and sys.stdin.isatty())


def ask(prompt: str) -> str:
    try:
        return getpass(prompt) if is_typed() else read_line().rstrip("\r\n")
    except EOFError:
        return ""
    except Unreadable as error:
        raise Refused("bad_argument", f"The password {error}.") from error
