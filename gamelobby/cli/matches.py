"""What `gamelobby duel` and `gamelobby contest` share: flags and commentary."""

import argparse
import os
import secrets
from collections import Counter
from pathlib import Path
from typing import Any

from gamelobby.arena.match_spec import Conditions
from gamelobby.arena.openings import default_plies
from gamelobby.arena.records import Played
from gamelobby.arena.wording import mishap
from gamelobby.catalog.finding import find_game
from gamelobby.common.refusals import Refused
from gamelobby.match.clocks import ClockOption
from gamelobby.match.playthrough import checked_options

from . import arguments
from .arguments import Between
from .progress import Progress

_MOST_JOBS, _LONGEST_OPENING = 256, 200
_MISHAPS_SHOWN = 3


def add_conditions(parser: Any) -> None:
    add = parser.add_argument
    add("--game", required=True, metavar="NAME", help="the game to play")
    arguments.add_options(parser)
    arguments.add_rules(parser)
    add("--clock", type=_clock, default="5s/move", help="or like 1m+1s, or off; default: 5s/move")
    add(
        "--opening",
        type=Between(0, _LONGEST_OPENING),
        metavar="N",
        help="plies played at random first; default: 4, or 0 in a game with dice",
    )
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
    return Conditions(
        game=game,
        rules=arguments.rule_files(args),
        options={o.name: options[o.name] for o in game.options if options[o.name] != o.default},
        clock=args.clock,
        opening=default_plies(game) if args.opening is None else args.opening,
        seed=secrets.token_hex(8) if args.seed is None else args.seed,
    )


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
        if not forfeit and result.reason != "aborted":
            return
        kind = forfeit and (played.spec.bots[forfeit.seat], forfeit.reason)
        story = result.detail, forfeit and forfeit.detail
        if not self._shown[story] and self._shown[kind] < _MISHAPS_SHOWN:
            self._shown.update([story, kind])
            self.say(*mishap(played, record, self._rules))


def _clock(text: str) -> str:
    option = ClockOption("clock", "off")
    if clock := option.parse(text.casefold()):
        return clock
    raise argparse.ArgumentTypeError(f"a clock is {option.allowed}, not {text!r}")


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
