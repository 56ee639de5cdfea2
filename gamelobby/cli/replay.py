"""`gamelobby replay`."""

import argparse
import sys
from functools import partial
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
from gamelobby.kit.formats import FORMATS, games_in
from gamelobby.match.hooks import MatchStart
from gamelobby.match.record_file import read
from gamelobby.match.verification import BadRecord

from . import arguments


def declare(commands: Any) -> None:
    parser = arguments.add_command(
        commands["replay"],
        _replay,
        "Show a record from duel, contest or export, or a .pgn, .sgf or .psq file. With --bot, a "
        "Python bot is called in this process and no clock runs, so breakpoint() works.",
    )
    add = parser.add_argument
    add("record", type=Path, metavar="RECORD")
    add("--ply", type=_ply, metavar="N", help="the position before this move; the first is 0")
    add("--bot", metavar="BOT", help="without --ply, it gets the position where a bot failed")
    add("--number", type=arguments.count, metavar="N", help="which game, in a file with several")
    arguments.add_rules(parser)
    arguments.add_record_limit(parser)
    arguments.add_encoding(parser)


def _replay(args: argparse.Namespace) -> int:
    try:
        replay = Replay(_document(args), args.rules)
    except BadRecord as error:
        raise Refused("bad_argument", harmless(f"{args.record}: {error}")) from error
    if args.bot is not None:
        return _consult(args, replay)
    if args.ply is None:
        for line in replay.whole():
            print(as_text([line]))
    else:
        print(as_text([*replay.position(args.ply), *replay.sequel(args.ply)]))
    return 0


def _document(args: argparse.Namespace) -> dict[str, Any]:
    path, remark = args.record, partial(arguments.remark_on, args.record)
    games = (
        games_in(path, args.encoding, remark)
        if path.suffix.lower() in FORMATS
        else iter([partial(read, path, args.max_mib)])
    )
    for number, reading in enumerate(games, 1):
        if number == (args.number or 1):
            if not args.number and next(games, None):
                remark("This is the first of its games. For the next, give --number 2.")
            return reading()
    raise BadRecord(f"it has no game {args.number}: its last is {number}")


def _consult(args: argparse.Namespace, replay: Replay) -> int:
    turn = replay.turn(replay.critical_ply if args.ply is None else args.ply)
    seed = replay.notes.seeds[turn.seat]
    with open_spec(args.bot, replay.game.name, args.rules) as spec:
        print(as_text(replay.position(turn.ply)), flush=True)
        try:
            if spec.kind == "python":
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
    with open_setting(turn.game.name, rules, "off", turn.game.version) as setting:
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
