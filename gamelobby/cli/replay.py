"""`gamelobby replay`."""

import argparse
import sys
from functools import partial
from pathlib import Path
from typing import Any

from attrs import evolve

from gamelobby.arena.replays import Replay
from gamelobby.bots.failures import BotFailed
from gamelobby.bots.output import as_text, indented
from gamelobby.bots.python import calling
from gamelobby.bots.solo import open_bot
from gamelobby.bots.specs import checked_spec
from gamelobby.client import Turn
from gamelobby.common.refusals import Refused
from gamelobby.common.text import harmless
from gamelobby.kit.psq import read_psq
from gamelobby.match.match import fold_move
from gamelobby.match.record_file import read
from gamelobby.match.verification import BadRecord

from . import arguments


def declare(commands: Any) -> None:
    parser = arguments.add_command(
        commands["replay"],
        _replay,
        "Show a record from duel, contest or export, or a .psq file. With --bot, a Python bot is "
        "called in this process and no clock runs, so breakpoint() works.",
    )
    add = parser.add_argument
    add("record", type=Path, metavar="RECORD")
    add("--ply", type=_ply, metavar="N", help="the position before this move; the first is 0")
    add("--bot", metavar="FILE.py", help="without --ply, it gets the position where a bot failed")
    arguments.add_rules(parser)
    arguments.add_record_limit(parser)
    arguments.add_psq_encoding(parser)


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
    if args.record.suffix.lower() != ".psq":
        return read(args.record, args.max_mib)
    return read_psq(args.record, None, args.encoding, partial(arguments.remark_on, args.record))


def _consult(args: argparse.Namespace, replay: Replay) -> int:
    spec = checked_spec(args.bot, replay.game.name)
    turn = replay.turn(replay.critical_ply if args.ply is None else args.ply)
    seed = replay.notes.seeds[turn.seat]
    print(as_text(replay.position(turn.ply)), flush=True)
    if spec.kind == "python":
        calling.seed_random(seed, None)
        choose = calling.load_choose(Path(args.bot))
        calling.seed_random(seed, turn.ply)
        try:
            move = choose(turn)
        except (Exception, SystemExit) as error:
            print(as_text(calling.bots_traceback(error).splitlines()), file=sys.stderr)
            return 1
    else:
        game = replay.game
        with open_bot(args.bot, game.name, rules=args.rules, version=game.version) as bot:
            try:
                bot.begin(turn.match, turn.options, seed)
                move = bot.choose(evolve(turn, clock_ms=None))
            except BotFailed as failure:
                print(
                    as_text([f"{bot.name} {failure}", *indented(failure.detail)]), file=sys.stderr
                )
                return 1
            if output := indented(bot.take_output()):
                print(as_text(output))
    is_legal = _is_legal(move, turn)
    verdict = f"plays {move}." if is_legal else f"returns {move!r}, which is not legal."
    print(as_text([f"{spec.name} {verdict}", *list(replay.sequel(turn.ply))[:2]]))
    return 0 if is_legal else 1


def _is_legal(move: object, turn: Turn) -> bool:
    return move is not None and fold_move(str(move)) in map(fold_move, turn.legal)


def _ply(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a number from 0 up")
    return int(text[:30])
