"""A bot that plays a tournament to its end. A failure costs only its match."""

import sys
from time import monotonic

from gamelobby import events
from gamelobby.bots.failures import BotFailed
from gamelobby.common.steps import Steps

from ..reports import print_standings
from .runner import Playing, Runner, report, say

_LOOK_SECONDS = 10
_OVER = ("finished", "stopped")


class Entrant(Runner):
    def play(self, tournament: int) -> None:
        """The server starts the next match as soon as one is lost, so a bot that was started only
        then would be on that match's clock. A spare process stands ready instead.
        """
        lobby = self._lobby
        for copy in self._copies:
            for bot in copy.bots.values():
                self._poller.run(bot.starting_spare())
        info = lobby.enter(tournament)
        self._tournament, self._status = tournament, info.status
        self._look_at = monotonic() + _LOOK_SECONDS
        waits = " Waiting for it to start." if info.status == "open" else ""
        say(f"{lobby.name} is in tournament {tournament}, of {info.game}.{waits}")
        if code := lobby._guest_code():
            how = "--token" if sys.platform == "win32" else "GAMELOBBY_TOKEN"
            say(f"If this program stops, run it again with {how}={code}")
        self._run_until(lambda: self._status in _OVER)
        print_standings(lobby.standings(tournament).standings)

    def _tend(self) -> None:
        if self._live:
            self._look_at = monotonic() + _LOOK_SECONDS
        elif monotonic() > self._look_at:  # The news of its end may have gone to a dead connection.
            listed = self._lobby.tournaments()
            self._status = next(t.status for t in listed if t.tournament == self._tournament)
            self._look_at = monotonic() + _LOOK_SECONDS

    def _answer(self, event: events.Event) -> None:
        if isinstance(event, events.TournamentNews) and event.tournament == self._tournament:
            self._status = event.status
            say(event.message)
        elif isinstance(event, events.Over):  # It began and ended while the connection was down.
            self._print_result(event)
        else:
            super()._answer(event)

    def _recovering(self, match: Playing, failure: BotFailed) -> Steps[None]:
        report(self._name, failure)
        # Should the spare not be up yet, the lost match waits for it. If it cannot be started, the
        # program ends, which resigns too.
        yield from match.bot.replacing_process()
        self._resign(match, failure)
