"""A tournament's name, and its place in the calendar."""

from datetime import date, datetime, time, timedelta

from gamelobby.common.refusals import Refused
from gamelobby.common.text import harmless, quoted
from gamelobby.replies import AboutTournament

from ..tournaments.calendar import zone_named
from .call_kinds import OrganiserCall, TournamentCall
from .registry import OPERATING, command

_LONGEST_NAME = 60
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


@command("title TOURNAMENT TEXT", OPERATING, organising=True, repeatable=True)
def title(call: TournamentCall, number: int, text: str) -> AboutTournament:
    """Give a tournament a name."""
    tournament, name = call.tournaments.find(number), checked_title(text)
    tournament.set_settings(name=name)
    call.log_action("title", f"{number} {name}")
    return AboutTournament(tournament.describe(), message=f"Tournament {number} is called {name}.")


@command("schedule TOURNAMENT DAY TIME [once|weekly] [ZONE]", OPERATING, organising=True)
def schedule(
    call: OrganiserCall, number: int, day: str, hour: str, repeat: str | None, zone: str | None
) -> AboutTournament:
    """Have an open tournament start by itself. DAY is a weekday or a date such as 2030-05-17, and
    TIME is such as 19:30, in the server's time zone or in a ZONE such as Europe/Sofia. With
    weekly, the next one opens as it starts.
    """
    tournament = call.tournaments.find(number)
    if tournament.status != "open":
        raise Refused("not_allowed", f"Tournament {number} is {tournament.status}.", "tournaments")
    if repeat == "weekly" and tournament.is_hosted:
        raise Refused("not_allowed", "A hosted tournament is not weekly.", f"copy {number}")
    if zone is not None:
        zone_named(zone)
    start = _start(call.calendar.local(call.runtime.environment.now(), zone), day.casefold(), hour)
    call.calendar.schedule(tournament, start, weekly=repeat == "weekly", zone=zone)
    when = f"{start:%A %Y-%m-%d at %H:%M %Z}" + ", and then each week" * (repeat == "weekly")
    call.log_action("schedule", f"{number} {when}")
    return AboutTournament(tournament.describe(), message=f"Tournament {number} starts on {when}.")


@command("unschedule TOURNAMENT", OPERATING, organising=True, repeatable=True)
def unschedule(call: OrganiserCall, number: int) -> AboutTournament:
    """Keep a tournament from starting by itself, and from coming again."""
    tournament = call.tournaments.find(number)
    call.calendar.schedule(tournament, None, weekly=False)
    call.log_action("unschedule", number)
    return AboutTournament(tournament.describe(), message=f"Tournament {number} has no set time.")


def checked_title(text: str) -> str:
    if len(name := " ".join(harmless(text).split())) > _LONGEST_NAME:
        raise Refused("bad_argument", f"A name is limited to {_LONGEST_NAME} characters.")
    return name


def _start(now: datetime, day: str, hour: str) -> datetime:
    try:
        clock = datetime.strptime(hour, "%H:%M").time()
    except ValueError:
        raise Refused("bad_argument", f"{quoted(hour)} is not a time such as 19:30.") from None
    start = datetime.combine(_date(now, day, clock), clock, now.tzinfo)
    if not now < start < now + timedelta(days=3660):
        cause = f"That is not in the next ten years. It is now {now:%Y-%m-%d %H:%M %Z}."
        raise Refused("bad_argument", cause)
    return start


def _date(now: datetime, day: str, clock: time) -> date:
    for weekday, name in enumerate(_WEEKDAYS):
        if day in (name, name[:3]):
            ahead = (weekday - now.weekday()) % 7 or 7 * (clock <= now.time())
            return now.date() + timedelta(days=ahead)
    try:
        return date.fromisoformat(day)
    except ValueError:
        cause = f"{quoted(day)} is not a weekday, or a date such as {now:%Y-%m-%d}."
        raise Refused("bad_argument", cause) from None
