"""Deleting old matches that no rating or tournament rests on."""

from functools import partial

from gamelobby.common.refusals import Refused
from gamelobby.common.text import quoted
from gamelobby.match.clocks import parse_ms
from gamelobby.match.records import MatchGone
from gamelobby.replies import Pruning

from ..outbox import Query
from ..tables.club_clock import DAY_MS
from .calls import Answer, Call
from .registry import OPERATING, command

_MATCHES_AT_ONCE = 500


@command("prune AGE [CONFIRMATION]", OPERATING)
def prune(call: Call, age: str, confirmation: str | None) -> Answer:
    """Count the unrated matches that ended more than AGE ago, such as 365d, and are in no
    tournament. With the word forever after it, delete them.
    """
    runtime, age_ms = call.runtime, parse_ms(age.casefold(), "d")
    if age_ms is None or age_ms < DAY_MS:
        raise Refused("bad_argument", f"{quoted(age)} is not a day or more.", "prune 365d")
    before_ms, is_meant = runtime.now_ms() - age_ms, (confirmation or "").casefold() == "forever"

    def look_after(last: int, count: int) -> Answer:
        ask = lambda archive: archive.prunable(before_ms, last, _MATCHES_AT_ONCE)  # noqa: E731
        return Query(ask, partial(take, count))

    def take(count: int, found: list[int]) -> Answer:
        if is_meant:
            runtime.outbox.records += map(MatchGone, found)
        if found:
            return look_after(found[-1], count + len(found))
        if not is_meant:
            message = f"Matches so old: {count:,}. To delete them: prune {age} forever"
            return Pruning(count, message=message)
        call.log_action("prune", f"{count} matches")
        return Pruning(count, message=f"Matches deleted: {count:,}.")

    return look_after(0, 0)
