"""`--wrap`: what a bot runs inside. See docs/sandbox.md.

    referee (`bubblewrap`, `confined`)
      `server`             has imported the worker and the game, and never runs a bot
        `guard`            one for each bot: measures it (`meter`), and kills it at a breach
          bwrap            makes the namespaces (`namespaces`), and idles in them
          the bot          a fork that joins them and gives up its rights (`entering`)

So a Python bot need not start Python, and limits hold even while the referee is busy or suspended.
"""

import shutil
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from gamelobby.catalog.discovery import LoadError
from gamelobby.contest.bot_limits import BotLimits
from gamelobby.rules import Game

from ..processes.confinement import NO_SANDBOX, Sandbox
from ..specs import find_program, split_command

__all__ = ["BUBBLEWRAP", "Sandbox", "open_sandbox"]

BUBBLEWRAP = ("bubblewrap", "bwrap")


def open_sandbox(
    wrap: str | None,
    game: Game[Any],
    rule_files: Iterable[str],
    secret: Iterable[Path],
    limits: BotLimits | None = None,
) -> Sandbox:
    """Only bubblewrap has `limits`, which are by default the usual ones. Raises LoadError.

    Opening bubblewrap starts a Python, which lives as long as the result. Keep it for many bots.
    """
    if wrap is None:
        return NO_SANDBOX
    if wrap in BUBBLEWRAP:
        if sys.platform == "linux":
            from .bubblewrap import Bubblewrap

            return Bubblewrap(game, tuple(rule_files), secret, limits or BotLimits())
        way_out = "On Windows, run this inside WSL 2, and on a Mac in a virtual machine"
        raise LoadError(f"the bubblewrap sandbox needs Linux. {way_out}; or leave out --wrap")
    try:
        program, *words = split_command(wrap)
    except ValueError as error:
        raise LoadError(f"--wrap: {error}") from error
    find_program(program)
    # Each bot runs in its own folder, where a relative path would name a student's file.
    return Sandbox((str(Path(shutil.which(program) or program).absolute()), *words))
