"""`gamelobby duel`."""

import argparse
import json
import os
import shlex
import sys
from contextlib import closing
from pathlib import Path
from typing import Any

from gamelobby.arena import duels, wording
from gamelobby.arena.match_spec import Conditions
from gamelobby.arena.records import Played, drafts_in
from gamelobby.bots.failures import RunStopped, stopping_on_shortage
from gamelobby.bots.output import as_text, indented
from gamelobby.bots.processes.child_processes import scratch_folder
from gamelobby.bots.specs import Spec, checked_spec
from gamelobby.bots.submissions import bot_in
from gamelobby.common.refusals import Refused
from gamelobby.common.text import harmless

from . import arguments
from .arguments import Between
from .matches import Commentary, add_conditions, read_conditions
from .progress import Progress

_GAMES, _GAMES_WITH_SPRT, _MARGIN = 100, 20_000, 30
_WIDEST_MARGIN = 1000


def declare(commands: Any) -> None:
    parser = arguments.add_command(
        commands["duel"],
        _duel,
        "Play two bots against each other, in pairs of games with the seats swapped. A bot is "
        "FILE.py, house:LEVEL, exec:COMMAND, gomocup:COMMAND or a submission's folder. "
        "Results are seen from A.",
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
    add("--duplicate", action="store_true", help="give both bots the same deals")
    add("--out", type=Path, metavar="FOLDER", help="for the records; default: a new one in duels/")


@stopping_on_shortage()
def _duel(args: argparse.Namespace) -> int:
    if args.margin and not args.sprt:
        raise Refused("bad_argument", "--margin goes with --sprt.")
    conditions = read_conditions(args)
    game = conditions.game.name
    with scratch_folder() as copies:
        a, b = (
            bot_in(Path(text), copies / side, game)
            if text and os.path.isdir(text)  # noqa: PTH112  A Path raises on a long command.
            else checked_spec(text, game)
            for side, text in (("a", args.a), ("b", args.b))
        )
        return _fight(args, conditions, a, b)


def _fight(args: argparse.Namespace, conditions: Conditions, a: Spec, b: Spec) -> int:
    game, bots = conditions.game, duels.told_apart(a, b)
    games = args.games or (_GAMES_WITH_SPRT if args.sprt else _GAMES)
    expected = args.games if args.sprt else games
    score = duels.Score(args.margin or _MARGIN if args.sprt else None)
    folder = duels.new_folder(args.out, bots)
    matches = duels.play_duel(conditions, bots, games, duplicate=args.duplicate, jobs=args.jobs)
    status = 0
    try:
        with Commentary(args) as progress, drafts_in(folder) as drafts, closing(matches):
            for played in matches:
                _check_first_start(played, progress)
                played.save(record := folder / f"game-{played.spec.number}.json", drafts)
                score.add(played, game.has_dice)
                progress.show_any_mishap(played, record)
                progress.show(score.running_total, len(score.points), expected)
                if score.is_decided:
                    break
    except KeyboardInterrupt:
        print(f"Stopped after {wording.plural(len(score.points), 'game')}.", file=sys.stderr)
        status = 130
    except RunStopped as stop:
        stop.message += ". The duel has no verdict"
        if score.points:
            stop.message += (
                f". The records of {wording.plural(len(score.points), 'game')} are in {folder}"
            )
        raise
    finally:
        if not any(folder.iterdir()) and not args.out:
            folder.rmdir()
    if args.json:
        about = {"game": game.name, "bots": [args.a, args.b], "seed": conditions.seed}
        print(json.dumps(about | score.facts() | {"records": str(folder)}, indent=2))
    elif score.points:
        report = wording.duel_report(score, bots[0].name, bots[1].name)
        again = f"To repeat this run: --seed {shlex.quote(conditions.seed)}"
        print(as_text([*report, "", f"The records are in {folder}", again]))
    return status


def _check_first_start(played: Played, progress: Progress) -> None:
    """A bot that cannot even start would only lose every game, and slowly."""
    forfeit = played.notes.forfeit
    if played.spec.number == 1 and forfeit and forfeit.ply is None:
        if forfeit.detail.strip():
            progress.say(*indented(forfeit.detail))
        raise Refused("bad_argument", harmless(f"{played.result.detail}. No game was played."))
