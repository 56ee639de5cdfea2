"""What an organiser can set for a hosted tournament. It is kept in the tournament's settings."""

from collections.abc import Mapping
from datetime import UTC, datetime, time
from typing import Any
from zoneinfo import ZoneInfo

from msgspec import Struct, convert, to_builtins
from msgspec.structs import replace

from gamelobby.common.files import MIB, Limit
from gamelobby.common.refusals import Refused
from gamelobby.common.text import quoted
from gamelobby.contest import course_words
from gamelobby.contest.bot_limits import ALLOWED, BotLimits
from gamelobby.match.terms import parsed
from gamelobby.rules import Flag, Number, Option

from ..tournaments.calendar import zone_named

LARGEST_MIB = 32
_UNPACKS_TO, _KEPT_IN_ALL = 10, 30
"""Times the size of one submission."""
_OF_THE_COURSE: dict[str, Option] = {
    "size_mib": Number("upload", 10, 1, LARGEST_MIB),
    "files": Number("files", 200, 1, 5000),
    "daily": Number("daily", 30, 1, 1000),
    "ladder_games": Number("ladder_games", 200, 2, 10_000),
    "baseline_games": Number("baseline_games", 20, 2, 1000),
}
_OF_A_BOT: dict[str, Option] = {
    **{field: Number(field.split("_")[0], 0, each[0], each[-1]) for field, each in ALLOWED.items()},
    "ponder": Flag("ponder", False),
}
_TIMES = ("deadline", "late")
NAMES = (*_TIMES, "zone", *(each.name for each in (*_OF_THE_COURSE.values(), *_OF_A_BOT.values())))


class Settings(Struct, frozen=True, kw_only=True):
    zone: str
    deadline_ms: int | None = None
    late_ms: int | None = None
    size_mib: int = 10
    files: int = 200
    daily: int = 30
    """Submissions of one entrant in 24 hours."""
    ladder_games: int = 200
    baseline_games: int = 20
    limits: BotLimits = BotLimits()
    points: str = ""
    """The scheme of grades."""

    @classmethod
    def stored_in(cls, settings: Mapping[str, Any]) -> "Settings":
        return convert(settings["hosted"], cls)

    def as_stored(self) -> dict[str, Any]:
        return dict(to_builtins(self))

    @property
    def upload(self) -> Limit:
        return Limit("a submission here", self.size_mib * MIB)

    @property
    def unpacked(self) -> Limit:
        return Limit("an unpacked submission here", _UNPACKS_TO * self.size_mib * MIB)

    @property
    def kept(self) -> Limit:
        return Limit("all of one entrant's versions", _KEPT_IN_ALL * self.size_mib * MIB)

    def spell(self, ms: int) -> str:
        return course_words.moment(ms, self.zone)

    def typed(self) -> dict[str, object]:
        """The numbers and flags, by the names that `changed` takes."""
        own = {option.name: getattr(self, field) for field, option in _OF_THE_COURSE.items()}
        return own | {option.name: getattr(self.limits, f) for f, option in _OF_A_BOT.items()}

    def changed(self, given: Mapping[str, str], now_ms: int) -> "Settings":
        """`given` has some of NAMES, each with its value as typed. Raises Refused."""

        def taken(options: Mapping[str, Option]) -> dict[str, Any]:
            return {f: parsed(o, given[o.name]) for f, o in options.items() if o.name in given}

        zone = zone_named(given["zone"]).key if "zone" in given else self.zone
        times = {
            f"{name}_ms": moment(given[name], zone, now_ms) for name in _TIMES if name in given
        }
        limits = replace(self.limits, **taken(_OF_A_BOT))
        new = replace(self, zone=zone, limits=limits, **times, **taken(_OF_THE_COURSE))
        if new.late_ms is not None and (new.deadline_ms is None or new.late_ms < new.deadline_ms):
            raise Refused("bad_argument", "late= needs a deadline= that comes before it.")
        if new.baseline_games % 2:
            raise Refused("bad_argument", "baseline_games must be even, for both seats.")
        return new


def moment(text: str, zone: str, now_ms: int) -> int | None:
    """A day alone stands for its last second. Raises Refused."""
    if text.casefold() in ("off", "now"):
        return now_ms if text.casefold() == "now" else None
    try:
        found = datetime.fromisoformat(text.upper())
        if len(text) <= len("2030-05-17"):
            found = datetime.combine(found, time(23, 59, 59))
        found = found if found.tzinfo else found.replace(tzinfo=ZoneInfo(zone))
        if 2000 <= found.astimezone(UTC).year < 2200:
            return round(1000 * found.timestamp())
    except (ValueError, OverflowError):
        pass
    cause = f"{quoted(text)} is not a time such as 2030-05-17T23:59, a day, now or off."
    raise Refused("bad_argument", cause)
