"""What `duel`, `gauntlet` and `contest` share: flags and commentary."""

import argparse
import os
import secrets
from collections import Counter
from pathlib import Path
from typing import Any

from attrs import evolve

from gamelobby.arena.books import read_book
from gamelobby.arena.match_spec import Conditions
from gamelobby.arena.records import Played
from gamelobby.arena.wording import mishap
from gamelobby.bots.output import indented
from gamelobby.catalog.finding import find_game
from gamelobby.common.refusals import Refused
from gamelobby.match.clocks import ClockOption
from gamelobby.match.playthrough import checked_options
from gamelobby.openings.book import LineReader
from gamelobby.openings.opening import MOST_PLIES, default_plies

from . import arguments
from .arguments import Between
from .progress import Progress
from .sandbox_flags import add_sandbox

_MOST_JOBS = 256
_MISHAPS_SHOWN = 3


def add_conditions(parser: Any) -> None:
    add = parser.add_argument
    add("--game", required=True, metavar="NAME", help="the game to play")
    arguments.add_options(parser)
    arguments.add_rules(parser)
    add("--clock", type=_clock, default="5s/move", help="or like 1m+1s, or off; default: 5s/move")
    add(
        "--opening",
        type=Between(0, MOST_PLIES),
        metavar="N",
        help="the plies of a drawn, balanced opening; default: 4, or 0 with dice or a given "
        "position. With --openings, the most that are taken from a line",
    )
    other_openings = parser.add_mutually_exclusive_group().add_argument
    other_openings(
        "--openings",
        type=Path,
        metavar="FILE",
        help="a book of openings: a line of moves each, Gomocup's offsets, PGN or EPD",
    )
    other_openings("--unbalanced", action="store_true", help="draw openings purely at random")
    add_sandbox(parser)
    add("--seed", metavar="TEXT", help="the same one repeats a run; default: a fresh one")
    add(
        "--jobs",
        type=Between(1, _MOST_JOBS),
        default=max(1, _cores() // 2),
        metavar="N",
        help="games at once; default: half the cores, here %(default)s",
    )
    add("--json", action="store_true", help="print the report as JSON")


def read_conditions(args: argparse.Namespace) -> Conditions:
    game, given = find_game(args.game, args.rules), dict(args.option)
    if flag := next((name for name in ("clock", "seed") if name in given), None):
        raise Refused("bad_argument", f"Here the {flag} has its own flag: --{flag}.")
    options = checked_options(game, given)
    is_usual = args.opening is None and args.openings is None
    return Conditions(
        game=game,
        rules=arguments.rule_files(args),
        options={o.name: options[o.name] for o in game.options if options[o.name] != o.default},
        clock=args.clock,
        opening=default_plies(game, options) if is_usual else args.opening,
        is_unbalanced=args.unbalanced,
        seed=secrets.token_hex(8) if args.seed is None else args.seed,
    )


def with_any_book(args: argparse.Namespace, conditions: Conditions, pairs: int) -> Conditions:
    """`pairs` is the most openings that can be needed. The seed must be settled by now."""
    if args.openings is None:
        return conditions
    reader = LineReader(conditions.game, conditions.own_options, conditions.opening)
    book = read_book(args.openings, reader, pairs, conditions.secret("book"))
    return evolve(conditions, book=book)


class Commentary(Progress):
    """Of matches between bots."""

    def __init__(self, args: argparse.Namespace) -> None:
        super().__init__()
        self._rules: list[str] = args.rules
        self._shown = Counter[object]()
        if args.jobs > _cores():
            self.say(
                f"With {args.jobs} jobs on {_cores()} cores, bots get less done in their time."
            )

    def show_any_mishap(self, played: Played, record: Path) -> None:
        """Only a bot's first few of each kind, and the same one once."""
        forfeit, result = played.notes.forfeit, played.result
        if forfeit or result.reason == "aborted":
            kind = forfeit and (played.spec.bots[forfeit.seat], forfeit.reason)
            if self._is_news(kind, (result.detail, forfeit and forfeit.detail)):
                self.say(*mishap(played, record, self._rules))
        for word in played.notes.afterwords:
            bot = played.spec.bots[word.seat]
            if word.failure and self._is_news((bot, "end"), (bot, word.failure, word.detail)):
                heading = f"After game {played.spec.number}: {bot.name} {word.failure}"
                self.say(heading, *indented(word.detail))

    def _is_news(self, kind: object, story: object) -> bool:
        if self._shown[story] or self._shown[kind] >= _MISHAPS_SHOWN:
            return False
        self._shown.update([story, kind])
        return True


def _clock(text: str) -> str:
    option = ClockOption("clock", "off")
    if clock := option.parse(text.casefold()):
        return clock
    raise argparse.ArgumentTypeError(f"a clock is {option.allowed}, not {text!r}")


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
