"""The hub of a lone server, whose lobby and referee are in its own process."""

import time
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from twisted.internet.interfaces import IReactorTime

from gamelobby.lobby.limits import Limits, Policy
from gamelobby.lobby.lobby import Lobby
from gamelobby.lobby.local_rooms import LocalRooms
from gamelobby.lobby.outbox import Later
from gamelobby.lobby.referee.hosted_room import Progress
from gamelobby.lobby.referee.referee import Referee
from gamelobby.lobby.state import LobbyState
from gamelobby.match.bot_request import BotRequest
from gamelobby.match.faults import RulesStuck
from gamelobby.match.terms import Menu
from gamelobby.replies import Ending
from gamelobby.rules import Game

from .driver import Storage
from .hub import Hub
from .throttle import InThread


class LoneHub(Hub):
    lobby: Lobby

    def __init__(
        self,
        clock: IReactorTime,
        storage: Storage,
        in_thread: InThread,
        think: Callable[[BotRequest], None],
        games: Mapping[str, Game[Any]],
        limits: Limits,
        policy: Policy,
        monotonic: Callable[[], float] = time.monotonic,
    ) -> None:
        super().__init__(clock, storage, in_thread, think, monotonic, limits)
        menu = Menu(games, limits.absence_seconds)
        self.referee = Referee(self.runtime, menu, limits, self._take_verdict, self._take_progress)
        self.lobby = Lobby(self.runtime, menu, limits, policy, partial(LocalRooms, self.referee))

    def lobby_here(self) -> LobbyState:
        return self.lobby.state

    def drawing_got_stuck(self, match: int, error: RulesStuck) -> None:
        self.referee.drawing_got_stuck(match, error)

    async def finish(self, session: int, address: str | None, later: Later) -> None:
        await self.finish_command(session, later, partial(self.lobby.has_session, session), address)
        # The reply may be long. Once it is written, a full buffer holds the next commands back.
        await self.stored()

    def _take_verdict(self, match: int, ending: Ending, ended_ms: int) -> None:
        self.lobby.state.results.take_verdict(match, ending, ended_ms)

    def _take_progress(self, progress: Progress) -> None:
        self.lobby.state.slow_matches.take_progress(progress)
