"""`gamelobby duel`, and what `gamelobby contest` shares with it: flags and commentary."""

import argparse
import json
import os
import secrets
import shlex
import sys
from collections import Counter
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gamelobby.catalog.finding import find_game
from gamelobby.common.refusals import Refused
from gamelobby.common.text import harmless
from gamelobby.match.clocks import ClockOption
from gamelobby.match.playthrough import checked_options

from . import arguments
from .progress import Progress

if TYPE_CHECKING:
    from gamelobby.arena.bouts import Conditions
    from gamelobby.arena.records import Played
    from gamelobby.arena.specs import Spec

_GAMES, _GAMES_WITH_SPRT, _MARGIN = 100, 20_000, 30
_MOST_JOBS, _LONGEST_OPENING, _WIDEST_MARGIN = 256, 200, 1000
_MISHAPS_SHOWN = 3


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


def read_conditions(args: argparse.Namespace) -> "Conditions":
    from gamelobby.arena.bouts import Conditions
    from gamelobby.arena.openings import default_plies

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
            self.say(f"With {args.jobs} jobs on {_cores()} cores, bots may lose on time.")

    def show_any_mishap(self, played: "Played", record: Path) -> None:
        """Only a bot's first few of each kind, and the same one once."""
        from gamelobby.arena.wording import mishap

        forfeit, result = played.notes.forfeit, played.result
        if not forfeit and result.reason != "aborted":
            return
        kind = forfeit and (played.bout.bots[forfeit.seat], forfeit.reason)
        story = result.detail, forfeit and forfeit.detail
        if not self._shown[story] and self._shown[kind] < _MISHAPS_SHOWN:
            self._shown.update([story, kind])
            self.say(*mishap(played, record, self._rules))


def _duel(args: argparse.Namespace) -> int:
    from gamelobby.arena.bots import checked_spec
    from gamelobby.arena.orphans import scratch_folder
    from gamelobby.arena.submissions import bot_in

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


def _fight(args: argparse.Namespace, conditions: "Conditions", a: "Spec", b: "Spec") -> int:
    from gamelobby.arena import duels, wording

    game, bots = conditions.game, duels.told_apart(a, b)
    games = args.games or (_GAMES_WITH_SPRT if args.sprt else _GAMES)
    expected = args.games if args.sprt else games
    score = duels.Score(args.margin or _MARGIN if args.sprt else None)
    folder = duels.new_folder(args.out, bots)
    matches = duels.play_duel(conditions, bots, games, duplicate=args.duplicate, jobs=args.jobs)
    status = 0
    try:
        with Commentary(args) as progress, closing(matches):
            for played in matches:
                _check_first_start(played, progress)
                played.save(record := folder / f"game-{played.bout.number}.json")
                score.add(played, game.has_dice)
                progress.show_any_mishap(played, record)
                progress.show(score.running_total, len(score.points), expected)
                if score.is_decided:
                    break
    except KeyboardInterrupt:
        print(f"Stopped after {wording.plural(len(score.points), 'game')}.", file=sys.stderr)
        status = 130
    finally:
        if not any(folder.iterdir()) and not args.out:
            folder.rmdir()
    if args.json:
        about = {"game": game.name, "bots": [args.a, args.b], "seed": conditions.seed}
        print(json.dumps(about | score.facts() | {"records": str(folder)}, indent=2))
    elif score.points:
        report = wording.duel_report(score, bots[0].name, bots[1].name)
        again = f"To repeat this run: --seed {shlex.quote(conditions.seed)}"
        print(wording.as_text([*report, "", f"The records are in {folder}", again]))
    return status


def _check_first_start(played: "Played", progress: Progress) -> None:
    """A bot that cannot even start would only lose every game, and slowly."""
    from gamelobby.arena.wording import indented

    forfeit = played.notes.forfeit
    if played.bout.number == 1 and forfeit and forfeit.ply is None:
        if forfeit.detail.strip():
            progress.say(*indented(forfeit.detail))
        raise Refused("bad_argument", harmless(f"{played.result.detail}. No game was played."))


class Between:
    def __init__(self, least: int, most: int) -> None:
        self._least, self._most = least, most

    def __call__(self, text: str) -> int:
        if text.isdecimal() and self._least <= int(text[:30]) <= self._most:
            return int(text)
        message = f"{text!r} is not a number from {self._least} to {self._most}"
        raise argparse.ArgumentTypeError(message)


def _clock(text: str) -> str:
    option = ClockOption("clock", "off")
    if clock := option.parse(text.casefold()):
        return clock
    raise argparse.ArgumentTypeError(f"a clock is {option.allowed}, not {text!r}")


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
