"""`gamelobby replay`."""

import argparse
import sys
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from attrs import evolve

from gamelobby.arena.replays import Replay
from gamelobby.bots.drivers.kinds import open_setting
from gamelobby.bots.failures import BotFailed, Resigned
from gamelobby.bots.opening import open_spec
from gamelobby.bots.output import as_text, indented
from gamelobby.bots.python import calling
from gamelobby.bots.solo import SoloBot
from gamelobby.bots.specs import Spec
from gamelobby.client import Turn
from gamelobby.common.refusals import Refused
from gamelobby.common.text import harmless
from gamelobby.kit.formats import FORMATS
from gamelobby.kit.notations.transcript import Reading
from gamelobby.match.hooks import MatchStart
from gamelobby.match.verification import BadRecord

from . import arguments
from .browser import add_web
from .record_files import JSON, naming, numbered, readings_of, records_in
from .record_page import Opener, show_records
from .sandbox_flags import add_sandbox, given_limits, read_sandbox

_MOST_ON_A_PAGE = 5000


def declare(commands: Any) -> None:
    parser = arguments.add_command(
        commands["replay"],
        _replay,
        "Show a record from duel, contest or export, or a .pgn, .sgf or .psq file. With --bot, a "
        "Python bot is called in this process and no clock runs, so breakpoint() works. With "
        "--wrap, it runs apart.",
    )
    add = parser.add_argument
    add("record", type=Path, metavar="RECORD")
    add("--ply", type=_ply, metavar="N", help="the position before this move; the first is 0")
    add("--bot", metavar="BOT", help="without --ply, it gets the position where a bot failed")
    add("--number", type=arguments.count, metavar="N", help="which game, in a file with several")
    add_sandbox(parser)
    add_web(parser, "show it in a browser; RECORD may then be a folder")
    arguments.add_rules(parser)
    arguments.add_record_limit(parser)
    arguments.add_encoding(parser)


def _replay(args: argparse.Namespace) -> int:
    if args.bot is None and (args.wrap is not None or given_limits(args)):
        raise Refused("bad_argument", "--wrap and the limits go with --bot.")
    if args.web:
        if args.bot is not None or args.ply is not None:
            raise Refused("bad_argument", "--web goes with neither --bot nor --ply.")
        return show_records(args, _openers(args))
    if args.record.is_dir():
        message = f"{args.record} is a folder. Name one of its records, or add --web."
        raise Refused("bad_argument", harmless(message))
    with naming(args.record):
        replay = Replay(_chosen(args)(), args.rules)
    if args.bot is not None:
        return _consult(args, replay)
    if args.ply is None:
        for line in replay.whole():
            print(as_text([line]))
    else:
        print(as_text([*replay.position(args.ply), *replay.sequel(args.ply)]))
    return 0


def _chosen(args: argparse.Namespace) -> Reading:
    games, number = readings_of(args.record, args), 0
    for number, reading in enumerate(games, 1):
        if number == (args.number or 1):
            if not args.number and next(games, None):
                remark = "This is the first of its games. For the next, give --number 2."
                arguments.remark_on(args.record, remark)
            return reading
    raise BadRecord(f"it has no game {args.number}: its last is {number}")


def _openers(args: argparse.Namespace) -> dict[str, Opener]:
    """By their labels. A lone record is opened at once, so that a bad one gets no page."""
    first = (args.number or 1) - 1
    entries = list(islice(_entries(args), first, first + _MOST_ON_A_PAGE + 1))
    if not entries:
        raise Refused("bad_argument", harmless(f"{args.record} has no record {first + 1}."))
    if len(entries) > _MOST_ON_A_PAGE:
        way_on = f"For the next, give --number {first + _MOST_ON_A_PAGE + 1}."
        arguments.remark_on(args.record, f"The page has {_MOST_ON_A_PAGE:,} records. {way_on}")
    openers: dict[str, Opener] = {
        label: partial(_open, label, reading, args.rules)
        for label, reading in entries[:_MOST_ON_A_PAGE]
    }
    if len(entries) == 1:
        openers[entries[0][0]]()
    return openers


def _entries(args: argparse.Namespace) -> Iterator[tuple[str, Reading]]:
    is_folder = args.record.is_dir()
    for file in records_in(args.record, (*JSON, *FORMATS)) if is_folder else [args.record]:
        name = file.relative_to(args.record).as_posix() if is_folder else file.name
        try:
            for number, reading in numbered(readings_of(file, args)):
                yield f"{name}, game {number}" if number else name, reading
        except BadRecord as error:
            if not is_folder:
                raise Refused("bad_argument", harmless(f"{file}: {error}")) from error
            arguments.remark_on(file, f"{error}. It is left out.")


def _open(label: str, reading: Reading, rules: list[str]) -> Replay:
    with naming(label):
        return Replay(reading(), rules)


def _consult(args: argparse.Namespace, replay: Replay) -> int:
    turn = replay.turn(replay.critical_ply if args.ply is None else args.ply)
    seed = replay.notes.seeds[turn.seat]
    sandbox = read_sandbox(args, replay.game, [str(Path(f).resolve()) for f in args.rules], ())
    with open_spec(args.bot, replay.game.name, args.rules, sandbox) as spec:
        print(as_text(replay.position(turn.ply)), flush=True)
        try:
            if spec.kind == "python" and not sandbox:
                answer = _ask_here(spec, turn, seed)
            else:
                answer = _ask_apart(spec, turn, seed, args.rules)
        except Resigned:
            verdict, status = "resigns.", 0
        except BotFailed as failure:
            print(as_text([f"{spec.name} {failure}", *indented(failure.detail)]), file=sys.stderr)
            return 1
        except _Raised as raised:
            print(as_text(str(raised).splitlines()), file=sys.stderr)
            return 1
        else:
            move = None if answer is None else replay.read(turn.ply, str(answer))
            verdict = f"plays {move}." if move else f"returns {answer!r}, which is not legal."
            status = 0 if move else 1
    print(as_text([f"{spec.name} {verdict}", *list(replay.sequel(turn.ply))[:2]]))
    return status


class _Raised(Exception):
    """The message is the traceback of a bot in this process."""


def _ask_here(spec: Spec, turn: Turn, seed: int) -> object:
    calling.seed_random(seed, None)
    bot = calling.load_bot(spec)
    try:
        calling.seed_random(seed, "start")
        bot.start(MatchStart.of(turn))
        calling.seed_random(seed, turn.ply)
        return bot.choose(turn)
    except (Exception, SystemExit) as error:
        raise _Raised(calling.bots_traceback(error)) from error


def _ask_apart(spec: Spec, turn: Turn, seed: int, rules: list[str]) -> str:
    with open_setting(turn.game.name, rules, turn.game.version) as setting:
        bot = SoloBot(spec, setting)
        try:
            bot.begin(turn.match, turn.options, seed)
            answer = bot.choose(evolve(turn, clock_ms=None, clocks=("off", "off")))
            if output := indented(bot.take_output()):
                print(as_text(output))
            bot.retire()
        finally:
            bot.stop()
    return answer


def _ply(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a number from 0 up")
    return int(text[:30])
