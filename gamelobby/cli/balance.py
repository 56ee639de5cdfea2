"""`gamelobby balance`."""

import argparse
import json
import os
import secrets
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import product
from math import ceil, inf
from pathlib import Path
from typing import Any

from gamelobby.bots.failures import RunStopped
from gamelobby.bots.output import as_text
from gamelobby.catalog.finding import find_game
from gamelobby.common.layout import columns, wrapped
from gamelobby.common.refusals import Refused
from gamelobby.common.shell import join_words
from gamelobby.common.text import harmless
from gamelobby.kit.balance import report, self_play
from gamelobby.kit.balance.figures import Tally
from gamelobby.kit.balance.page import page
from gamelobby.kit.balance.self_play import PLAYERS, SelfPlayFailed, Variant
from gamelobby.match.playthrough import checked_options

from . import arguments
from .progress import Progress

_MOST_VARIANTS = 12


def declare(commands: Any) -> None:
    parser = arguments.add_command(
        commands["balance"],
        _balance,
        "Let a game's house bot play itself, and report how fair, how long, how wide and how deep "
        "the game is. Ctrl-C ends it early, with a report of what has been played.",
    )
    add = parser.add_argument
    add("games", nargs="+", metavar="GAME|FILE.py", help="several are shown side by side")
    arguments.add_options(parser)
    add(
        "--compare",
        type=_values,
        action="append",
        default=[],
        metavar="NAME=A,B",
        help="an option's values, to show side by side; can be repeated",
    )
    arguments.add_rules(parser)
    add("--matches", type=arguments.count, default=2000, metavar="N", help="default: %(default)s")
    add("--seconds", type=arguments.count, metavar="N", help="stop after this long")
    add("--player", choices=PLAYERS, default="easy", help="of both seats; default: %(default)s")
    add(
        "--jobs",
        type=arguments.Between(1, 60),
        default=min(60, os.cpu_count() or 1),
        metavar="N",
        help="processes; default: one for each core",
    )
    add("--seed", help="any text, for the same matches again; default: a fresh one")
    add("--json", action="store_true", help="print the figures as JSON")
    add("--html", type=Path, metavar="FILE", help="also write a page with plots")


def _balance(args: argparse.Namespace) -> int:
    tallies = {variant: Tally(variant.label) for variant in _variants(args)}
    seed = secrets.token_hex(4) if args.seed is None else args.seed
    if args.html:
        _write(args.html, "", "a")  # A wrong path is found now, not after the run.
    status = _play(args, tallies, seed)
    first, *_ = played = list(tallies.values())
    if args.html:
        _write(args.html, page(", ".join(args.games), played, args.player), "w")
    if args.json:
        variants = [tally.as_json(first) for tally in played]
        print(json.dumps({"seed": seed, "player": args.player, "variants": variants}, indent=2))
    else:
        prose = [report.method(args.player), *report.findings(played)]
        again = f"To repeat this run: {join_words(['--seed', seed])}"
        lines = "\n".join([columns(report.table(played)), "", *map(wrapped, prose), "", again])
        print(as_text(lines.split("\n")))
    return status


def _play(args: argparse.Namespace, tallies: dict[Variant, Tally], seed: str) -> int:
    tasks = self_play.tasks_for(list(tallies), args.matches, args.player, seed)
    total = len(tallies) * (args.matches + 2 * ceil(args.matches / self_play.MATCHES_FOR_A_PAIR))
    done, until = 0, time.monotonic() + (args.seconds or inf)
    try:
        with (
            Progress(seconds_between_lines=5) as progress,
            closing(self_play.play_all(tasks, args.jobs)) as results,
        ):
            for ended in results:
                for task, played in ended:
                    tallies[task.variant].add(played)
                    done += len(played)
                progress.show("Matches", done, total)
                if time.monotonic() > until:
                    break
    except SelfPlayFailed as failure:
        raise RunStopped(*failure.args) from failure
    except KeyboardInterrupt:
        print(f"Stopped after {done:,} of {total:,} matches.", file=sys.stderr)
        return 130
    return 0


def _variants(args: argparse.Namespace) -> Iterator[Variant]:
    settings = [dict(each) for each in product(*args.compare)]
    if len(args.games) * len(settings) > _MOST_VARIANTS:
        raise Refused("bad_argument", f"At most {_MOST_VARIANTS} variants can be compared.")
    for target in args.games:
        game = find_game(target, args.rules)
        for varied in settings:
            checked_options(game, options := dict(args.option) | varied)
            words = [target] * (len(args.games) > 1 or not varied) + [
                *map("=".join, varied.items())
            ]
            yield Variant(" ".join(words), target, tuple(args.rules), tuple(options.items()))


def _values(text: str) -> Sequence[tuple[str, str]]:
    name, _, values = text.partition("=")
    if len(listed := values.split(",")) < 2:
        raise argparse.ArgumentTypeError(f"{text!r} is not like size=9,11")
    return [(name.casefold(), value.strip()) for value in listed]


def _write(path: Path, text: str, mode: str) -> None:
    try:
        with path.open(mode, encoding="utf-8", errors="replace") as file:
            file.write(text)
    except OSError as error:
        raise Refused(
            "bad_argument", harmless(f"{path} cannot be written: {error.strerror}.")
        ) from error
