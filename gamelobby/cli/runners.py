"""What `gamelobby bot` does between moves: finding matches, and answering the lobby."""

import sys
import time
import traceback
from collections.abc import Callable
from contextlib import suppress

from gamelobby import events
from gamelobby.bots.failures import BotFailed
from gamelobby.bots.solo import SoloBot
from gamelobby.client import Lobby, LobbyError, Refused, Turn
from gamelobby.common.text import harmless

from .reports import print_standings

_RETRY_SECONDS = 10
_OVER = ("finished", "stopped")


def report(bot: str, failure: BotFailed) -> None:
    lines = [*failure.detail.splitlines(), f"gamelobby: {bot}: {failure.message}"]
    print("\n".join(map(harmless, lines)), file=sys.stderr, flush=True)


class _Runner:
    def __init__(self, lobby: Lobby, bot: str, choose: Callable[[Turn], object]) -> None:
        self._lobby, self._bot, self._choose = lobby, bot, choose

    def _move(self, turn: Turn) -> None:
        try:
            move = self._choose(turn)
        except BotFailed:
            raise
        except Exception as error:
            own_frames = error.__traceback__ and error.__traceback__.tb_next
            lines = traceback.format_exception(type(error), error, own_frames)
            message = f"choose failed at ply {turn.ply} of match {turn.match}"
            raise BotFailed("crash", message, "".join(lines)) from error
        try:
            self._lobby.move(turn, "None" if move is None else move)
        except Refused as refusal:
            raise BotFailed("illegal", f"choose returned {move!r}. {refusal.message}") from None

    def _answer(self, event: events.Event) -> None:
        # What an event asks for may be gone by the time that the answer arrives.
        with suppress(LobbyError):
            match event:
                case events.Bye(reason="shutdown"):
                    print("The server has stopped. Reconnecting when it is back.", flush=True)
                case events.Offer(status="offered"):
                    self._lobby.decline(table=event.table)
                case events.Presence(status="overdue"):
                    self._lobby.claim(table=event.table)
                case events.Challenge(status="offered"):
                    self._lobby.decline(event.sender)

    def _print_result(self, over: events.Over) -> None:
        seat = over.players.index(self._lobby.name)
        if over.winner is None:
            verb = "no result against" if over.reason in ("aborted", "unknown") else "drew with"
        else:
            verb = "beat" if over.winner == seat else "lost to"
        why = over.detail or over.reason
        print(harmless(f"Match {over.match}: {verb} {over.players[1 - seat]} ({why})"), flush=True)


class Regular(_Runner):
    """It plays whoever comes, one match at a time, and stops at its first failure."""

    def play(self, game: str, options: dict[str, str], matches: int | None) -> None:
        self._game, self._options = game, options
        self._live: set[int] = set()
        played = 0
        self._queue()
        for event in self._lobby.events():
            if isinstance(event, Turn):
                self._move(event)
            elif isinstance(event, events.Over) and event.match in self._live:
                self._live.discard(event.match)
                played += 1
                self._print_result(event)
                if played == matches:
                    return
                if not self._live:
                    self._queue()
            else:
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

    def _answer(self, event: events.Event) -> None:
        with suppress(LobbyError):
            match event:
                case events.Start():
                    self._live.add(event.match)
                    self._lobby.unplay()
                case events.Seating(status="ready") if not self._live:
                    self._lobby.ready(table=event.table)
                case events.Challenge(status="offered", game=self._game) if not self._live:
                    self._lobby.accept(event.sender)
                case _:
                    super()._answer(event)


class Entrant(_Runner):
    """It plays a tournament to its end. A failure costs only its match."""

    def play(self, tournament: int, process: SoloBot | None) -> None:
        """`process` is the bot, if it runs apart.

        The server starts the next match as soon as one is lost, so a bot that was started only
        then would be on that match's clock. A spare process stands ready instead.
        """
        lobby, self._process = self._lobby, process
        if process:
            process.start_spare()
        info = lobby.enter(tournament)
        status = info.status
        waits = " Waiting for it to start." if status == "open" else ""
        print(f"{lobby.name} is in tournament {tournament}, of {info.game}.{waits}", flush=True)
        if code := lobby._guest_code():
            print(f"If this program stops, run it again with GAMELOBBY_TOKEN={code}", flush=True)
        while status not in _OVER:
            try:
                event = lobby.next_event(timeout=_RETRY_SECONDS)
            except TimeoutError:
                # The news of its end may have gone to a dead connection.
                status = next(t.status for t in lobby.tournaments() if t.tournament == tournament)
                continue
            if isinstance(event, Turn):
                self._move_or_resign(event)
            elif isinstance(event, events.Over):
                self._print_result(event)
            elif isinstance(event, events.TournamentNews) and event.tournament == tournament:
                status = event.status
                print(harmless(event.message), flush=True)
            else:
                self._answer(event)
        print_standings(lobby.standings(tournament).standings)

    def _move_or_resign(self, turn: Turn) -> None:
        try:
            self._move(turn)
        except BotFailed as failure:
            report(self._bot, failure)
            try:
                if self._process:  # Should the spare not be up yet, the lost match waits for it.
                    self._process.use_spare()
            finally:
                with suppress(LobbyError):
                    cause = None if failure.reason == "timeout" else failure.reason
                    self._lobby.resign(table=turn.table, cause=cause)
