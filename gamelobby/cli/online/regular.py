"""A bot that plays whoever comes.

It has so many *places*, and is in the queue while one is free. A match whose opponent has gone
quiet gives its place up, and goes on if they come back. So an idle visitor cannot block the bot.
"""

from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from math import inf
from time import monotonic

from attrs import frozen

from gamelobby import events
from gamelobby.bots.failures import BotFailed
from gamelobby.bots.processes.poller import Poller
from gamelobby.client import Lobby, Refused
from gamelobby.common.steps import Steps
from gamelobby.match.clocks import control_of

from .copies import Copy
from .runner import Playing, Runner, report, say
from .seeking import Seeker
from .terms import Request, Wanted

MOST_QUIET = 20
"""Past so many quiet matches it resigns one, since a server limits a player's tables."""
_RETRY_SECONDS = 10
_LONGEST_PAUSE_SECONDS = 60


@frozen(kw_only=True)
class Habits:
    wanted: Wanted
    matches: int | None
    """After so many, it stops."""
    idle_seconds: float
    seeks: bool
    keeps_going: bool


class Regular(Runner):
    def __init__(
        self, lobby: Lobby, name: str, copies: Sequence[Copy], poller: Poller, habits: Habits
    ) -> None:
        super().__init__(lobby, name, copies, poller)
        self._habits, self._played = habits, 0
        self._seeker = Seeker(lobby, habits.wanted) if habits.seeks else None
        self._requests = deque(habits.wanted.requests())
        self._unasked = self._requests.copy()
        self._expected: dict[int, float] = {}
        """Tables at which a match is about to start, with the time when we stop counting on it."""
        self._restarting = 0
        self._late: list[Playing] = []
        """Lost on time while their bots still thought. Each such bot is about to be replaced."""
        self._retry_at = self._paused_until = self._pause = 0.0

    def play(self) -> None:
        self._run_until(self._has_played_enough)

    def _has_played_enough(self) -> bool:
        return self._played >= (self._habits.matches or inf)

    # Places

    def _has_place(self) -> bool:
        live = self._live.values()
        taken = len(self._expected) + sum(map(self._is_active, live))
        self._late = [match for match in self._late if match.is_thinking]
        asleep = sum(_is_slow(match) and not self._is_active(match) for match in live)
        return (
            taken + self._restarting + len(self._late) < len(self._copies)
            and self._played + taken + asleep < (self._habits.matches or inf)
            and monotonic() >= self._paused_until
        )

    def _is_active(self, match: Playing) -> bool:
        if not match.is_waiting or match.opponent.startswith("house:"):
            return True
        is_quiet = monotonic() - match.quiet_since > self._habits.idle_seconds
        return not (is_quiet or match.is_doubted or _is_slow(match))

    def _quiet_matches(self) -> list[Playing]:
        return [m for m in self._live.values() if not (self._is_active(m) or _is_slow(m))]

    def _started(self, match: Playing) -> None:
        self._expected.pop(match.start.table, None)
        self._requests.rotate(-1)  # So that each of its games gets a turn.
        self._withdraw()
        quiet = [each for each in self._quiet_matches() if each is not match]
        match.is_doubted = any(each.opponent == match.opponent for each in quiet)
        if len(quiet) >= MOST_QUIET:
            self._resign(min(quiet, key=lambda m: (m.start.options.get("rated"), m.quiet_since)))

    def _ended(self, match: Playing, over: events.Over) -> None:
        self._played += 1
        if over.reason == "timeout" and match.is_thinking:
            self._late.append(match)
        if not match.has_failed:
            self._pause = 0

    # Finding matches

    def _tend(self) -> None:
        now = monotonic()
        for table in [table for table, until in self._expected.items() if until < now]:
            del self._expected[table]
            self._withdraw()
        if not self._has_place():
            if self._unasked != self._requests and not self._expected:
                self._withdraw()
            return
        while self._unasked and now >= self._retry_at and self._has_place():
            self._ask(self._unasked[0])
        if self._seeker and self._has_place():
            with suppress(Refused):
                self._expect(self._seeker.seek())

    def _ask(self, request: Request) -> None:
        try:
            table = self._lobby.queue(request.game, **request.options).table
        except Refused as refusal:
            if refusal.code not in ("closed", "server_full", "too_many_tables"):
                raise
            say(refusal.message)
            self._retry_at = monotonic() + _RETRY_SECONDS
            return
        self._unasked.popleft()
        self._expect(table)
        if table is None:
            say(f"{self._lobby.name} is waiting. To play it, type: play {request}")

    def _withdraw(self) -> None:
        """Leave the queue, to ask for everything again once there is a place."""
        self._unasked = self._requests.copy()
        self._lobby.unplay()

    def _expect(self, table: int | None) -> None:
        if table is not None:
            self._expected[table] = monotonic() + _RETRY_SECONDS

    def _answer(self, event: events.Event) -> None:
        match event:
            case events.Seating(status="ready") if self._has_place():
                self._withdraw()
                self._lobby.ready(table=event.table)
                self._expect(event.table)
            case events.Challenge(status="offered"):
                if objection := self._objection_to(event):
                    self._lobby.decline(event.sender)
                    self._lobby.tell(event.sender, objection)
                else:
                    self._withdraw()  # Or the queue could fill the same place meanwhile.
                    self._expect(self._lobby.accept(event.sender))
            case events.Over():  # The news of its start was lost with a connection.
                self._withdraw()
            case _:
                super()._answer(event)

    def _objection_to(self, challenge: events.Challenge) -> str | None:
        if objection := self._habits.wanted.objection_to(challenge.game, challenge.options):
            return objection
        for match in self._quiet_matches():
            if match.opponent == challenge.sender:
                return f"It is your move in our match at table {match.start.table}."
        return None if self._has_place() else "I am busy. Please ask again later."

    # Failures

    def _recovering(self, match: Playing, failure: BotFailed) -> Steps[None]:
        if not self._habits.keeps_going:
            raise failure
        report(self._name, failure)
        # A bot that always fails at once would otherwise lose hundreds of matches a minute.
        self._paused_until = monotonic() + self._pause
        self._pause = min(max(1, 2 * self._pause), _LONGEST_PAUSE_SECONDS)
        self._restarting += 1
        self._resign(match, failure)
        while not self._has_played_enough():
            try:
                yield from match.bot.replacing_process()
                break
            except BotFailed as again:
                report(self._name, again)
            yield from _sleeping(_RETRY_SECONDS)
        self._restarting -= 1


def _is_slow(match: Playing) -> bool:
    control = control_of(match.as_told.clocks[match.as_told.seat])
    return control is not None and control.is_slow


def _sleeping(seconds: float) -> Steps[None]:
    until = monotonic() + seconds
    while monotonic() < until:
        yield
