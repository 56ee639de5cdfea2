"""`gamelobby starter`."""

import argparse
from pathlib import Path
from typing import Any

from gamelobby.bots.starter_files import STARTERS, starter_files
from gamelobby.common.refusals import Refused
from gamelobby.common.shell import join_words
from gamelobby.common.text import harmless

from . import arguments


def declare(commands: Any) -> None:
    add = arguments.add_command(
        commands["starter"],
        _write,
        "Make FOLDER, with a bot that plays any game at random. It is a submission for contest.",
    ).add_argument
    add("language", choices=STARTERS)
    add("folder", type=Path, nargs="?", metavar="FOLDER", help="default: LANGUAGE-bot")


def _write(args: argparse.Namespace) -> int:
    folder: Path = args.folder or Path(f"{args.language}-bot")
    try:
        folder.mkdir(parents=True)
        for name, content in starter_files(args.language).items():
            (folder / name).write_bytes(content)
    except OSError as error:
        message = f"{folder} cannot be made: {error.strerror}. Name another folder."
        raise Refused("bad_argument", harmless(message)) from error
    steps = [["cd", str(folder)]]
    if (folder / "build.sh").exists():  # Its one line needs no shell, so it suits Windows too.
        steps.append((folder / "build.sh").read_text("utf-8").split())
    steps.append(["gamelobby", "duel", STARTERS[args.language], "house:easy", "--game", "connect4"])
    print(harmless(f"Wrote {folder}. Next:"), end="\n\n")
    for step in steps:
        print(harmless(f"  {join_words(step)}"))
    return 0
