"""`gamelobby new-game`, `try` and `check`."""

import argparse
import secrets
import shlex
import sys
import traceback
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from gamelobby.catalog.finding import find_game, find_games
from gamelobby.common.files import Unreadable
from gamelobby.common.refusals import Refused
from gamelobby.kit import CheckFailed, check
from gamelobby.kit.hotseat import Hotseat
from gamelobby.kit.scaffold import write_new_game
from gamelobby.match.playthrough import checked_options
from gamelobby.match.terms import spell_value
from gamelobby.rules.hosting import LEVELS

from . import arguments

_OURS = tuple(str(Path(__file__).parents[1] / part) for part in ("cli", "kit", "match"))
_MOVES_IN_A_COMMAND = 200


def declare(commands: Any) -> None:
    new = arguments.add_command(
        commands["new-game"],
        _new_game,
        "Make the folder NAME, with a small game that can be installed, and its tests.",
    )
    new.add_argument("name", metavar="NAME", help="what players will type, such as nine-holes")
    play = arguments.add_command(
        commands["try"],
        _try,
        "Play a game with no server. Deadlines do not run.",
    )
    checker = arguments.add_command(
        commands["check"],
        _check,
        "Play seeded random matches, and hold the game to the rules contract.",
    )
    for parser in (play, checker):
        parser.add_argument("game", metavar="GAME|FILE.py")
        arguments.add_options(parser)
        arguments.add_rules(parser)
    play.add_argument("--seed", help="any text, for the same dice again; default: a fresh one")
    play.add_argument("--bot", choices=LEVELS, help="let the house bot have seat 1")
    play.add_argument("--moves", nargs="+", default=[], metavar="MOVE", help="play these first")
    add = checker.add_argument
    add("--matches", type=arguments.count, metavar="N", help="default: 20, or fewer long ones")
    add("--seed", type=int, default=0, metavar="N", help="that of the first match; default: 0")


def _new_game(args: argparse.Namespace) -> int:
    file = write_new_game(args.name.casefold())
    print(
        f"Wrote {file}, with a test and a README. Next:\n\n"
        f"  gamelobby try {file}\n"
        f"  gamelobby check {file}\n"
        f"  twistd -n gamelobby --rules {file}"
    )
    return 0


def _try(args: argparse.Namespace) -> int:
    game, options = find_game(args.game, args.rules), dict(args.option)
    checked_options(game, options)
    with suppress(ImportError):
        import readline  # noqa: F401  It gives `input` its editing keys.
    seed = secrets.token_hex(4) if args.seed is None else args.seed
    print(f"{game.name}{f', with seed {seed}' if game.has_dice else ''}. For commands, type help.")
    hotseat = Hotseat(game, options, seed, args.bot)
    try:
        hotseat.run(args.moves)
    except Unreadable as error:
        raise Refused("bad_argument", f"The move {error}.") from error
    except Exception as error:
        _print_traceback(error)
        target = _target(args, game.name, 1)
        print(_way_back(target, seed, options, hotseat.moves), file=sys.stderr)
        return 1
    return 0


def _check(args: argparse.Namespace) -> int:
    games, options, status = find_games(args.game, args.rules), dict(args.option), 0
    for game in games:
        checked_options(game, options)
        try:
            print(check(game, options=options, matches=args.matches, seed=args.seed), flush=True)
        except CheckFailed as failure:
            status = 1
            if failure.__cause__:
                _print_traceback(failure.__cause__)
            print(failure, file=sys.stderr)
            if len(failure.moves) <= _MOVES_IN_A_COMMAND:
                target = _target(args, game.name, len(games))
                way = _way_back(target, str(failure.seed), failure.options, failure.moves)
                print(way, file=sys.stderr)
    return status


def _target(args: argparse.Namespace, name: str, games_named: int) -> list[str]:
    if games_named > 1:
        return [name, "--rules", args.game]
    return [args.game, *(word for file in args.rules for word in ("--rules", file))]


def _way_back(
    target: list[str], seed: str, options: Mapping[str, object], moves: Sequence[str]
) -> str:
    words = ["gamelobby", "try", *target, f"--seed={seed}"]
    words += [f"--option={name}={spell_value(name, value)}" for name, value in options.items()]
    if moves:
        # With a space in it, a move such as -x is not taken for a flag.
        words += ["--moves", *(f" {move}" if move.startswith("-") else move for move in moves)]
    return f"To get there: {shlex.join(words)}"


def _print_traceback(error: BaseException) -> None:
    """Only the frames of the author's own code."""
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack if not frame.filename.startswith(_OURS)]
    print("".join(report.format()), end="", file=sys.stderr)
