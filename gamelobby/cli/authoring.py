"""`gamelobby new-game`, `try` and `check`."""

import argparse
import secrets
import sys
import time
import traceback
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from gamelobby.catalog.discovery import LoadError
from gamelobby.catalog.finding import find_game, find_games
from gamelobby.common.files import Unreadable
from gamelobby.common.refusals import Refused
from gamelobby.common.shell import join_words
from gamelobby.kit import CheckFailed, Report
from gamelobby.kit.checking import Checker
from gamelobby.kit.hotseat import Hotseat
from gamelobby.kit.scaffold import write_new_game
from gamelobby.kit.workbench import Workbench
from gamelobby.match.faults import RULE_FAULTS
from gamelobby.match.playthrough import checked_options
from gamelobby.match.terms import spell_value
from gamelobby.match.watchdog import RULES_SECONDS, Watchdog
from gamelobby.rules import Game
from gamelobby.rules.hosting import LEVELS

from . import arguments
from .browser import add_web, show_page
from .progress import Progress

_OURS = tuple(str(Path(__file__).parents[1] / part) for part in ("cli", "kit", "match"))
_MOVES_IN_A_COMMAND = 200
_CHECK_SECONDS = 30
_VIEWERS: dict[str, int | str | None] = {"0": 0, "1": 1, "watcher": None}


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
    add_web(play, "play in a browser, which follows each save of the game's files")
    add = checker.add_argument
    add("--matches", type=arguments.count, metavar="N", help="default: 20, or fewer long ones")
    add("--seed", type=int, default=0, metavar="N", help="that of the first match; default: 0")
    add(
        "--seconds",
        type=arguments.count,
        metavar="N",
        help=f"end within this time; default: {_CHECK_SECONDS}, or no limit with --matches",
    )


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
    options, seed = dict(args.option), secrets.token_hex(4) if args.seed is None else args.seed
    bench = Workbench(partial(find_game, args.game, args.rules), options, seed)
    checked_options(game := bench.game, options)
    if args.web:
        return _try_in_a_browser(args, bench)
    with suppress(ImportError):
        import readline  # noqa: F401  It gives `input` its editing keys.
    print(f"{game.name}{f', with seed {seed}' if game.has_dice else ''}. For commands, type help.")
    hotseat = Hotseat(game, options, seed, args.bot)
    try:
        hotseat.run(args.moves)
    except Unreadable as error:
        raise Refused("bad_argument", f"The move {error}.") from error
    except Exception as error:
        print(_own_traceback(error), end="", file=sys.stderr)
        target = _target(args, game.name, 1)
        print(_way_back(target, seed, options, hotseat.moves), file=sys.stderr)
        return 1
    return 0


def _try_in_a_browser(args: argparse.Namespace, bench: Workbench) -> int:
    from gamelobby.web.api import about_game

    about = {"run": secrets.token_hex(8), "moves": args.moves, "bot": args.bot}

    def answer(path: list[str], query: dict[str, list[str]]) -> object:
        if path == ["about"]:
            return about | {"revision": bench.revision()}
        given = {name: values[0] for name, values in query.items()}
        level = next((level for level in LEVELS if level == given.get("bot")), None)
        viewer = _VIEWERS.get(given.get("viewer", ""), "mover")
        try:
            bench.catch_up()
            moves, mover = query.get("move", []), int(given.get("mover") == "1")
            return {"game": about_game(bench.game), **bench.position(moves, level, mover, viewer)}
        except (LoadError, Refused) as error:
            return {"problem": str(error)}
        except RULE_FAULTS as error:
            return {"problem": _own_traceback(error)}

    with _watching_for_loops():
        return show_page(args, "try", answer, lambda _: bench.game)


@contextmanager
def _watching_for_loops() -> Iterator[None]:
    (watchdog := Watchdog(RULES_SECONDS)).start()
    try:
        yield
    finally:
        watchdog.stop()


def _check(args: argparse.Namespace) -> int:
    games, options, status = find_games(args.game, args.rules), dict(args.option), 0
    for game in games:
        checked_options(game, options)
        try:
            print(_checked(game, options, args), flush=True)
        except CheckFailed as failure:
            status = 1
            if failure.__cause__:
                print(_own_traceback(failure.__cause__), end="", file=sys.stderr)
            print(failure, file=sys.stderr)
            if len(failure.moves) <= _MOVES_IN_A_COMMAND:
                target = _target(args, game.name, len(games))
                way = _way_back(target, str(failure.seed), failure.options, failure.moves)
                print(way, file=sys.stderr)
    return status


def _checked(game: Game[Any], options: dict[str, str], args: argparse.Namespace) -> Report:
    seconds, began = args.seconds or (None if args.matches else _CHECK_SECONDS), time.monotonic()
    with Progress(seconds_between_lines=5) as progress, _watching_for_loops():

        def show(label: str) -> None:
            progress.show(f"{label}; seconds", int(time.monotonic() - began), seconds)

        return Checker(game, options, seconds, show).run(args.seed, args.matches)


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
    return f"To get there: {join_words(words)}"


def _own_traceback(error: BaseException) -> str:
    """Only the frames of the author's own code."""
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack if not frame.filename.startswith(_OURS)]
    return "".join(report.format())
