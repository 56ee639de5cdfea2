"""`gamelobby gauntlet`."""

import argparse
from pathlib import Path
from typing import Any

from gamelobby.arena.duels import fit_for_a_folder, new_folder
from gamelobby.arena.gauntlets import Gauntlet
from gamelobby.arena.scheduler import check_starts
from gamelobby.arena.wording import gauntlet_report
from gamelobby.bots.failures import stopping_on_shortage
from gamelobby.bots.specs import FORMS
from gamelobby.common.refusals import Refused

from . import arguments
from .duelling import add_duelling, open_bots, play_and_save, print_report
from .matches import add_conditions, read_conditions, with_any_book

_GAMES, _MOST_BOTS = 40, 200
_FOLDER = "gauntlets"


def declare(commands: Any) -> None:
    parser = arguments.add_command(
        commands["gauntlet"],
        _gauntlet,
        "Play a duel of each BOT against each OPPONENT, and fit one rating for all. Without "
        f"--against, the first BOT plays the others. A bot is {FORMS}",
    )
    add = parser.add_argument
    add("bots", nargs="+", metavar="BOT", help="such as new.py, or bot.py,depth=2 bot.py,depth=4")
    add(
        "--against",
        nargs="+",
        action="extend",
        metavar="OPPONENT",
        help="the field, such as house:medium old.py",
    )
    add_conditions(parser)
    add(
        "--games",
        type=arguments.count,
        default=_GAMES,
        metavar="N",
        help="of each BOT against each OPPONENT; default: %(default)s",
    )
    add_duelling(parser, _FOLDER)


@stopping_on_shortage()
def _gauntlet(args: argparse.Namespace) -> int:
    names, versions = args.bots + (args.against or []), len(args.bots) if args.against else 1
    if len(names) < 2:
        raise Refused("bad_argument", "A gauntlet needs a field, such as --against house:medium")
    if len(names) > _MOST_BOTS:
        raise Refused("bad_argument", f"A gauntlet is limited to {_MOST_BOTS} bots.")
    conditions = with_any_book(args, read_conditions(args), (args.games + 1) // 2)
    with open_bots(args, conditions, names) as bots:
        gauntlet = Gauntlet(
            conditions, bots[:versions], bots[versions:], args.games, duplicate=args.duplicate
        )
        check_starts(conditions, gauntlet.bots)
        home = new_folder(args.out, Path(_FOLDER, fit_for_a_folder(gauntlet.bots[0])))
        folders = gauntlet.folders_in(home)
        status = play_and_save(args, folders, home, len(folders) * args.games)
    print_report(args, conditions, home, gauntlet.facts(folders), gauntlet_report(gauntlet))
    return status
