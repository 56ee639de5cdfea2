"""Tournaments that start by themselves, and those that come again each week.

A tournament's settings hold its `starts_ms`, whether it is `weekly`, and whether that time is still
`due`. Times are the wall clock's, and a week keeps the hour in the tournament's `zone`, or else in
the club's.
"""

from datetime import datetime, timedelta
from functools import partial
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from gamelobby.common.refusals import Refused
from gamelobby.common.text import quoted
from gamelobby.common.timers import Timer

from ..identity.accounts import Accounts
from ..identity.ratings import Ratings
from ..runtime import Runtime
from .director import Director
from .tournament import Tournament
from .tournaments import Tournaments

_LONGEST_SLEEP = 60
"""The wall clock may be set meanwhile."""


def zone_named(text: str) -> ZoneInfo:
    try:
        return ZoneInfo(text)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        cause = f"{quoted(text)} is not a time zone such as Europe/Sofia."
        raise Refused("bad_argument", cause) from None


class Calendar:
    def __init__(
        self,
        runtime: Runtime,
        time_zone: str,
        accounts: Accounts,
        ratings: Ratings,
        tournaments: Tournaments,
        director: Director,
    ) -> None:
        self._runtime, self._time_zone = runtime, time_zone
        self._accounts, self._ratings = accounts, ratings
        self._tournaments, self._director = tournaments, director
        self._timers: dict[int, Timer] = {}

    def local(self, seconds: float, zone: str | None) -> datetime:
        return datetime.fromtimestamp(seconds, ZoneInfo(zone or self._time_zone))

    def restore(self, grace_seconds: int) -> None:
        """A start that fell in the downtime waits until the entrants can be back."""
        for tournament in self._tournaments.values():
            if tournament.record.settings.get("due"):
                left = self._time_until(tournament)
                self._check_in(tournament, min(left, _LONGEST_SLEEP) if left > 0 else grace_seconds)

    def schedule(
        self,
        tournament: Tournament,
        start: datetime | None,
        *,
        weekly: bool,
        zone: str | None = None,
    ) -> None:
        starts_ms = round(1000 * start.timestamp()) if start else None
        tournament.set_settings(
            starts_ms=starts_ms, weekly=weekly, zone=zone, due=start is not None
        )
        self._check_in(tournament, 0)

    def _time_until(self, tournament: Tournament) -> float:
        return float(tournament.record.settings["starts_ms"] - self._runtime.now_ms()) / 1000

    def _check_in(self, tournament: Tournament, seconds: float) -> None:
        if timer := self._timers.get(tournament.id):
            timer.cancel()
        self._timers[tournament.id] = self._runtime.later(seconds, partial(self._check, tournament))

    def _check(self, tournament: Tournament) -> None:
        del self._timers[tournament.id]
        if not tournament.record.settings["due"]:
            return
        if (left := self._time_until(tournament)) > 0 or tournament.backlog:
            self._check_in(tournament, min(left, _LONGEST_SLEEP) if left > 0 else 1)
            return
        tournament.set_settings(due=False)
        if tournament.record.settings["weekly"] and tournament.status != "stopped":
            self._open_next(tournament)
        if tournament.status == "open":
            try:
                self._director.start(tournament, self._ratings)
            except Refused as refusal:
                news = f"is called off. {refusal.cause.removesuffix('.')}"
                self._director.set_status(tournament, "stopped", news)

    def _open_next(self, tournament: Tournament) -> None:
        """Where only the organiser enrols, the same accounts are enrolled again."""
        settings = tournament.record.settings
        zone = settings.get("zone")
        start = self.local(settings["starts_ms"] / 1000, zone)
        while start.timestamp() <= self._runtime.environment.now():
            start += timedelta(weeks=1)
        following = self._director.open(tournament.terms, dict(settings))
        self.schedule(following, start, weekly=True, zone=zone)
        if settings["entry"] != "open":
            for account in filter(None, map(self._accounts.get, tournament.active)):
                following.enter(account.id, account.name)
