"""`--web`, for `try` and `replay`."""

import argparse
import sys
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from threading import Thread
from typing import Any

from gamelobby.rules import Game

from .arguments import Between


def add_web(parser: Any, what: str) -> None:
    parser.add_argument("--web", action="store_true", help=what)
    parser.add_argument(
        "--port",
        type=Between(0, 65535),
        default=0,
        metavar="N",
        help="for --web; default: any that is free",
    )


def show_page(
    args: argparse.Namespace,
    script: str,
    answer: Callable[[list[str], dict[str, list[str]]], object],
    find_game: Callable[[str], Game[Any] | None],
) -> int:
    from gamelobby.web.local_page import serve  # Twisted is slow to import.

    serve(script, answer, find_game, args.port, _announce)
    return 0


def _announce(url: str) -> None:
    print(f"Open {url} in a browser. Ctrl-C stops this.", flush=True)
    with suppress(webbrowser.Error):
        # A browser that runs in a terminal would take over this one.
        is_for_terminals = type(webbrowser.get()) in (webbrowser.GenericBrowser, webbrowser.Elinks)
        if sys.stdout.isatty() and not is_for_terminals:
            Thread(target=webbrowser.open, args=[url], daemon=True).start()
