"""Looking for opponents, where waiting in the queue would bring none."""

from collections.abc import Iterator
from contextlib import suppress
from math import inf
from time import monotonic

from gamelobby.client import Lobby, Refused
from gamelobby.replies import PlayerInfo

from .runner import say
from .terms import Request, Wanted

_LOOK_SECONDS, _PLAYERS_A_SECOND = 3, 50
"""A look lists everybody, so a fuller server is looked at less often."""
_ANSWER_SECONDS = 15
_REST_SECONDS = 600
"""Between two challenges to one bot."""


class Seeker:
    """It joins whoever waits on terms that suit, or else challenges another bot, never a person."""

    def __init__(self, lobby: Lobby, wanted: Wanted) -> None:
        self._lobby, self._wanted = lobby, wanted
        self._look_at = 0.0
        self._challenged_at: dict[str, float] = {}
        self._awaited: str | None = None
        self._challenges = 0

    def seek(self) -> int | None:
        """The table of a match that begins at once, if one does. Call it as often as you like."""
        if monotonic() < self._look_at:
            return None
        others = [each for each in self._lobby.who() if each.name != self._lobby.name]
        self._look_at = monotonic() + _LOOK_SECONDS + len(others) / _PLAYERS_A_SECOND
        for request in self._open_requests(others):
            with suppress(Refused):
                if table := self._lobby.queue(request.game, **request.options).table:
                    return table
        self._challenge_a_bot(others)
        return None

    def _open_requests(self, others: list[PlayerInfo]) -> Iterator[Request]:
        queued = [words for player in others for words in player.queued]
        with suppress(Refused):  # A server of the first release has no slow matches.
            queued += [o.request for o in self._lobby.offers() if o.name != self._lobby.name]
        own = self._lobby.whois(self._lobby.name).player
        for words in dict.fromkeys(queued):
            request = Request.parse(words)
            is_new = not (own and words in own.queued)
            if is_new and not self._wanted.objection_to(request.game, request.options):
                yield request

    def _challenge_a_bot(self, others: list[PlayerInfo]) -> None:
        now, challenged_at = monotonic(), self._challenged_at
        if self._awaited:
            if now - challenged_at[self._awaited] < _ANSWER_SECONDS:
                return
            with suppress(Refused):  # It may have been answered.
                self._lobby.unchallenge(self._awaited)
        free = (bot.name for bot in others if bot.owner and bot.status not in ("playing", "away"))
        rested = (name for name in free if now - challenged_at.get(name, -inf) > _REST_SECONDS)
        self._awaited = name = next(rested, None)
        if name:
            requests = self._wanted.requests()
            request = requests[self._challenges % len(requests)]
            challenged_at[name], self._challenges = now, self._challenges + 1
            with suppress(Refused):
                self._lobby.challenge(name, request.game, **request.options)
                say(f"Challenged {name} to {request}")
