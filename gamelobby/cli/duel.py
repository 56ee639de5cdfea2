"""`gamelobby duel`."""

import argparse
from pathlib import Path
from typing import Any

from gamelobby.arena.duels import Duel, new_folder, told_apart
from gamelobby.arena.wording import duel_report
from gamelobby.bots.failures import stopping_on_shortage
from gamelobby.bots.specs import FORMS
from gamelobby.common.refusals import Refused

from . import arguments
from .arguments import Between
from .duelling import add_duelling, open_bots, play_and_save, print_report
from .matches import add_conditions, read_conditions, with_any_book

_GAMES, _GAMES_WITH_SPRT, _MARGIN = 100, 20_000, 30
_WIDEST_MARGIN = 1000
_FOLDER = "duels"


def declare(commands: Any) -> None:
    parser = arguments.add_command(
        commands["duel"],
        _duel,
        "Play two bots against each other, in pairs of games with the seats swapped. Results are "
        f"seen from A. A bot is {FORMS}",
    )
    add = parser.add_argument
    add("a", metavar="A", help="a bot, such as new.py")
    add("b", metavar="B", help="its opponent, such as old.py or house:medium")
    add_conditions(parser)
    add(
        "--games",
        type=arguments.count,
        metavar="N",
        help=f"default: {_GAMES}; with --sprt, at most {_GAMES_WITH_SPRT}",
    )
    add("--sprt", action="store_true", help="stop as soon as it is known whether A is stronger")
    add(
        "--margin",
        type=Between(1, _WIDEST_MARGIN),
        metavar="ELO",
        help=f"the least gain that --sprt must not miss; default: {_MARGIN}",
    )
    add_duelling(parser, _FOLDER)


@stopping_on_shortage()
def _duel(args: argparse.Namespace) -> int:
    if args.margin and not args.sprt:
        raise Refused("bad_argument", "--margin goes with --sprt.")
    games = args.games or (_GAMES_WITH_SPRT if args.sprt else _GAMES)
    margin = args.margin or _MARGIN if args.sprt else None
    conditions = with_any_book(args, read_conditions(args), (games + 1) // 2)
    with open_bots(args, conditions, (args.a, args.b)) as bots:
        a, b = told_apart(bots, "AB")
        duel = Duel(conditions, (a, b), games, duplicate=args.duplicate, margin=margin)
        folder = new_folder(args.out, Path(_FOLDER, duel.name))
        status = play_and_save(args, {duel: folder}, folder, args.games if args.sprt else games)
    facts = {
        "bots": [args.a, args.b],
        "clocks": list(map(conditions.clock_of, duel.bots)),
        **duel.score.facts(),
        "sprt": duel.score.verdict,
    }
    print_report(args, conditions, folder, facts, list(duel_report(duel)))
    return status
