"""`gamelobby bot`: run a bot file against whoever comes, one match at a time."""

import argparse
import inspect
import os
import re
import secrets
import sys
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from gamelobby import events
from gamelobby.client import Lobby, LobbyError, Refused, Turn, connect
from gamelobby.client._conversation import DEFAULT_ADDRESS
from gamelobby.rules._discovery import LoadError, load_file
from gamelobby.rules._values import LEVELS

from . import arguments

_RETRY_SECONDS = 10


class _BotFailed(Exception):
    pass


def declare(commands: Any) -> None:
    parser = arguments.add_command(
        commands,
        "bot",
        run,
        "run a bot file",
        "Run a Python file that defines choose(turn). The bot takes quick matches, challenges "
        "and rematches until you stop it. To play under an account, set GAMELOBBY_TOKEN.",
    )
    add = parser.add_argument
    add("file", type=Path, metavar="FILE.py")
    add("--game", required=True, metavar="NAME", help="the game to play")
    add(
        "--server",
        type=arguments.address,
        default=DEFAULT_ADDRESS,
        metavar="HOST:PORT",
        help="default: %(default)s",
    )
    add("--name", type=_word, help="default: the file's name, with a suffix if that is taken")
    add("--join-password", metavar="PASSWORD", help="the server's, if it has one")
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
    choose = getattr(load_file(args.file), "choose", None)
    if not callable(choose):
        raise LoadError(f"{args.file} defines no function choose(turn)")
    if inspect.iscoroutinefunction(choose):
        raise LoadError(f"{args.file}: choose must be a plain function, without async")
    options = dict(args.option) | ({"bot": args.against} if args.against else {})
    matches = args.games or (1 if "bot" in options else None)
    with _connect(args) as lobby:
        try:
            _Runner(lobby, choose, args.game.casefold(), options).play(matches)
        except _BotFailed as failure:
            if error := failure.__cause__:
                assert error.__traceback__ is not None
                traceback.print_exception(type(error), error, error.__traceback__.tb_next)
            print(f"gamelobby: {args.file}: {failure}", file=sys.stderr)
            return 1
    return 0


def _connect(args: argparse.Namespace) -> Lobby:
    def enter(name: str | None) -> Lobby:
        return connect(args.server, name=name, join_password=args.join_password, rules=args.rules)

    stem = re.sub(r"[^A-Za-z0-9_-]", "", args.file.stem)[:19] or "bot"
    token = os.environ.get("GAMELOBBY_TOKEN")
    try:
        return enter(args.name or (None if token else stem))
    except Refused as refusal:
        # A registered name is refused for want of its password.
        if refusal.code not in ("name_taken", "bad_credentials") or token:
            raise
        if args.name:
            cause = refusal.message.partition(". ")[0]
            message = f"{cause}. See --name, --join-password and GAMELOBBY_TOKEN in --help."
            raise LobbyError(message) from refusal
    return enter(f"{stem}-{secrets.token_hex(2)}")


class _Runner:
    def __init__(
        self, lobby: Lobby, choose: Callable[[Turn], object], game: str, options: dict[str, str]
    ) -> None:
        self._lobby, self._choose, self._game, self._options = lobby, choose, game, options
        self._live: set[int] = set()

    def play(self, matches: int | None) -> None:
        played = 0
        self._queue()
        for event in self._lobby.events():
            if isinstance(event, Turn):
                self._move(event)
            elif isinstance(event, events.Over) and event.match in self._live:
                self._live.discard(event.match)
                played += 1
                print(f"Match {event.match}: {self._verdict(event)}", flush=True)
                if played == matches:
                    return
                if not self._live:
                    self._queue()
            else:
                # What these answer may be gone by the time that the answer arrives.
                with suppress(LobbyError):
                    self._answer(event)

    def _queue(self) -> None:
        while True:
            try:
                queued = self._lobby.queue(self._game, **self._options)
                break
            except Refused as refusal:
                if refusal.code not in ("closed", "server_full"):
                    raise
                print(refusal.message, flush=True)
                time.sleep(_RETRY_SECONDS)
        if queued.table is None:
            words = " ".join([self._game, *map("=".join, self._options.items())])
            print(f"{self._lobby.name} is waiting. To play it, type: play {words}", flush=True)

    def _move(self, turn: Turn) -> None:
        try:
            move = self._choose(turn)
        except Exception as error:
            raise _BotFailed(f"choose failed at ply {turn.ply} of match {turn.match}") from error
        try:
            self._lobby.move(turn, "None" if move is None else move)
        except Refused as refusal:
            raise _BotFailed(f"choose returned {move!r}. {refusal.message}") from None

    def _answer(self, event: events.Event) -> None:
        lobby = self._lobby
        match event:
            case events.Start():
                self._live.add(event.match)
                lobby.unplay()
            case events.Bye(reason="shutdown"):
                print("The server has stopped. Reconnecting when it is back.", flush=True)
            case events.Offer(status="offered"):
                lobby.decline(table=event.table)
            case events.Presence(status="overdue"):
                lobby.claim(table=event.table)
            case events.Seating(status="ready") if not self._live:
                lobby.ready(table=event.table)
            case events.Challenge(status="offered"):
                is_free = event.game == self._game and not self._live
                (lobby.accept if is_free else lobby.decline)(event.sender)

    def _verdict(self, over: events.Over) -> str:
        seat = over.players.index(self._lobby.name)
        if over.winner is None:
            verb = "no result against" if over.reason in ("aborted", "unknown") else "drew with"
        else:
            verb = "beat" if over.winner == seat else "lost to"
        return f"{verb} {over.players[1 - seat]} ({over.detail or over.reason})"


def _word(text: str) -> str:
    if len(text.split()) != 1:
        raise argparse.ArgumentTypeError("a name has no spaces")
    return text
