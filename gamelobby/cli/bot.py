"""`gamelobby bot`: run a bot against whoever comes, or in a tournament."""

import argparse
import re
import secrets
import sys
from math import inf
from typing import Any

from gamelobby.bots.failures import BotFailed
from gamelobby.bots.specs import FORMS, parse
from gamelobby.client import Lobby, LobbyError, Refused, connect
from gamelobby.match.clocks import parse_ms
from gamelobby.rules.hosting import LEVELS

from . import arguments
from .online.copies import open_copies
from .online.entrant import Entrant
from .online.regular import Habits, Regular
from .online.runner import report
from .online.terms import RATED, Clocks, Wanted, name_on_server

_IDLE_SECONDS = 120
_MOST_AT_ONCE = 32


def declare(commands: Any) -> None:
    parser = arguments.add_command(
        commands["bot"],
        run,
        "Run a bot: a Python file that defines choose(turn), or a program in any language. It "
        "takes quick matches, challenges and rematches until you stop it, or plays a tournament "
        "to its end. To play under an account, give --token or set GAMELOBBY_TOKEN.",
    )
    add = parser.add_argument
    add("bot", metavar="BOT", help=FORMS)
    what = parser.add_mutually_exclusive_group(required=True).add_argument
    what("--game", action="append", metavar="NAME", help="the game to play; can be repeated")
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
    _declare_habits(parser.add_argument_group("to leave it running").add_argument)


def _declare_habits(add: Any) -> None:
    add(
        "--clock",
        type=Clocks.parse,
        action="append",
        default=[],
        help="take only this clock, such as 5m+3s, off or 1m+0s..15m+10s; can be repeated",
    )
    add("--rated", choices=RATED, help="take only rated matches or only unrated, or ask for both")
    add(
        "--strict",
        action="store_true",
        help="take a game only with the options of --option, and the others at their defaults",
    )
    add(
        "--at-once",
        type=arguments.Between(1, _MOST_AT_ONCE),
        metavar="N",
        help="play so many matches at once, each in a process of its own; default: 1",
    )
    add("--seek", action="store_true", help="join whoever waits, and challenge other bots")
    add(
        "--keep-going",
        action="store_true",
        help="a failure costs only its match, and a lost server is awaited for ever",
    )
    add(
        "--idle",
        type=_seconds,
        metavar="TIME",
        help="take another match when an opponent has not moved for so long; default: 2m",
    )


def run(args: argparse.Namespace) -> int:
    options = dict(args.option) | ({"bot": args.against} if args.against else {})
    _check_flags(args, options)
    if (spec := parse(args.bot)).clock:
        raise LobbyError("On a server, the table has the clock. Give --clock in place of ,clock=.")
    try:
        with _connect(args, spec.name.partition(",")[0]) as lobby:
            if args.tournament:
                _play_tournament(args, lobby)
            else:
                _play_all_comers(args, lobby, options)
    except BotFailed as failure:
        report(args.bot, failure)
        if args.game and not (args.keep_going or "bot" in options):
            print("With --keep-going, a failure in a match costs only that match.", file=sys.stderr)
        return 1
    return 0


def _check_flags(args: argparse.Namespace, options: dict[str, str]) -> None:
    flags = ("option", "against", "games", "clock", "rated", "strict", "at_once", "seek", "idle")
    given = [f"--{flag.replace('_', '-')}" for flag in flags if getattr(args, flag)]
    if args.tournament and given:
        raise LobbyError(f"A tournament sets its own terms. Leave out {' and '.join(given)}.")
    for name in ("clock", "rated"):
        if getattr(args, name) and name in options:
            raise LobbyError(f"Give --{name} or --option {name}=, not both.")
    if args.seek and "bot" in options:
        raise LobbyError("A house bot need not be sought. Leave out --seek or --against.")


def _play_tournament(args: argparse.Namespace, lobby: Lobby) -> None:
    games = [lobby.standings(args.tournament).info.game]
    # Only a process of its own lets a bot that hangs play its next match.
    with open_copies(args.bot, games, args.rules, 1, must_be_apart=True) as (copies, poller):
        Entrant(lobby, args.bot, copies, poller).play(args.tournament)


def _play_all_comers(args: argparse.Namespace, lobby: Lobby, options: dict[str, str]) -> None:
    known = {info.name: info for info in lobby.games()}
    games = list(dict.fromkeys(name_on_server(each, known, args.rules) for each in args.game))
    wanted = Wanted(
        games=games,
        options=options,
        clocks=args.clock,
        rated=args.rated,
        is_strict=args.strict,
        known=known,
    )
    habits = Habits(
        wanted=wanted,
        matches=args.games or (1 if "bot" in options else None),
        idle_seconds=args.idle or _IDLE_SECONDS,
        seeks=args.seek,
        keeps_going=args.keep_going,
    )
    opened = open_copies(
        args.bot, games, args.rules, args.at_once or 1, must_be_apart=args.keep_going
    )
    with opened as (copies, poller):
        Regular(lobby, args.bot, copies, poller, habits).play()


def _connect(args: argparse.Namespace, bot_name: str) -> Lobby:
    def enter(name: str | None) -> Lobby:
        """Entering a tournament makes the connection available for that one alone."""
        door = {"name": name, "join_password": args.join_password, "token": token}
        door |= {"reconnect": inf} if args.keep_going else {}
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


def _seconds(text: str) -> float:
    if not (ms := parse_ms(text.casefold(), "s")):
        raise argparse.ArgumentTypeError(f"{text!r} is not a time, such as 90s or 5m")
    return ms / 1000
