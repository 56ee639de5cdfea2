"""`gamelobby bot`: run a bot against whoever comes, or in a tournament."""

import argparse
import re
import secrets
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

from gamelobby.bots.failures import BotFailed
from gamelobby.bots.python.calling import load_choose
from gamelobby.bots.solo import SoloBot, open_bot
from gamelobby.bots.specs import FORMS, parse
from gamelobby.client import Lobby, LobbyError, Refused, Turn, connect
from gamelobby.common.text import harmless
from gamelobby.rules.hosting import LEVELS

from . import arguments, runners


def declare(commands: Any) -> None:
    parser = arguments.add_command(
        commands["bot"],
        run,
        "Run a bot: a Python file that defines choose(turn), or a program in any language. It "
        "takes quick matches, challenges and rematches until you stop it, or plays a tournament "
        "to its end. To play under an account, set GAMELOBBY_TOKEN.",
    )
    add = parser.add_argument
    add("bot", metavar="BOT", help=FORMS)
    what = parser.add_mutually_exclusive_group(required=True).add_argument
    what("--game", metavar="NAME", help="the game to play")
    what("--tournament", type=arguments.count, metavar="ID", help="enter this, and play it out")
    arguments.add_server(parser)
    add("--name", type=_word, help="default: the file's name, with a suffix if that is taken")
    arguments.add_options(parser)
    add("--against", choices=LEVELS, help="play a house bot of this level")
    add(
        "--games",
        type=arguments.count,
        metavar="N",
        help="stop after N matches; with --against, the default is 1",
    )
    arguments.add_rules(parser)


def run(args: argparse.Namespace) -> int:
    if args.tournament and (args.option or args.against or args.games):
        raise LobbyError(
            "A tournament sets its own terms. Leave out --option, --against and --games."
        )
    is_file = not args.bot.startswith(("house:", "exec:", "gomocup:"))
    # In a tournament, only a process of its own lets a bot that hangs play its next match.
    is_apart = not is_file or (args.tournament)
    # Otherwise it runs in this process, where its author can print and use a debugger.
    choose = None if is_apart else load_choose(Path(args.bot))
    name = parse(args.bot).name if is_apart else Path(args.bot).stem
    options = dict(args.option) | ({"bot": args.against} if args.against else {})
    with _connect(args, name) as lobby, ExitStack() as stack:
        game, clock = (args.game or "").casefold(), options.get("clock", "off")
        if args.tournament:
            info = lobby.standings(args.tournament).info
            game, clock = info.game, info.options["clock"]
        bot = None
        try:
            if choose is None:
                bot = stack.enter_context(open_bot(args.bot, game, rules=args.rules, clock=clock))
                bot.start()
                choose = partial(_ask, bot)
            if args.tournament:
                runners.Entrant(lobby, args.bot, choose).play(args.tournament, bot)
            else:
                matches = args.games or (1 if "bot" in options else None)
                runners.Regular(lobby, args.bot, choose).play(game, options, matches)
        except BotFailed as failure:
            runners.report(args.bot, failure)
            return 1
    return 0


def _ask(bot: SoloBot, turn: Turn) -> str:
    try:
        return bot.choose(turn)
    finally:
        for line in bot.take_output().splitlines():
            print(harmless(line), flush=True)


def _connect(args: argparse.Namespace, bot_name: str) -> Lobby:
    def enter(name: str | None) -> Lobby:
        """Entering a tournament makes the connection available for that one alone."""
        door = {"name": name, "join_password": args.join_password, "token": token}
        return connect(args.server, rules=args.rules, available=False, **door)

    stem = re.sub(r"[^A-Za-z0-9_-]", "", bot_name)[:19] or "bot"
    token = args.token
    try:
        return enter(args.name or (None if token else stem))
    except Refused as refusal:
        # A registered name is refused for want of its password.
        if refusal.code not in ("name_taken", "bad_credentials") or token:
            raise
        if args.name:
            message = f"{refusal.cause} See --name, --join-password and GAMELOBBY_TOKEN in --help."
            raise LobbyError(message) from refusal
    return enter(f"{stem}-{secrets.token_hex(2)}")


def _word(text: str) -> str:
    if len(text.split()) != 1:
        raise argparse.ArgumentTypeError("a name has no spaces")
    return text
