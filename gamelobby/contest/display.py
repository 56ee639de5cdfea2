"""A contest's heading and standings, as text."""

from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

from gamelobby import replies
from gamelobby.common.layout import columns, wrapped
from gamelobby.common.text import harmless

_HEADINGS = {
    "buchholz": "Buchholz",
    "deviation": "Dev.",
    "head_to_head": "H2H",
    "sonneborn_berger": "S-B",
}


def heading(
    info: replies.TournamentInfo, spell_terms: Callable[[str, Mapping[str, Any]], str] | None = None
) -> str:
    terms = spell_terms(info.game, info.options) if spell_terms else info.game
    facts = [info.status, f"{info.entrants} entered", *["hosted"] * info.hosted]
    if info.book or info.openings:
        facts.append(f"a book of {info.book}" if info.book else f"{info.openings}-ply openings")
    if info.fixtures and info.rounds and info.format != "round-robin":
        facts.append(f"round {info.round} of {info.rounds}")
    if info.fixtures:
        facts.append(f"{info.decided} of {info.fixtures} matches decided")
    if info.starts_ms and info.status == "open":
        start = datetime.fromtimestamp(info.starts_ms / 1000, UTC)
        facts.append(f"starts {start:%a %d %b %H:%M} UTC" + " and weekly" * info.weekly)
    name = f" ({harmless(info.name)})" * bool(info.name)
    return wrapped(
        f"Tournament {info.tournament}{name}, {info.format} of {terms}: {', '.join(facts)}."
    )


def standings_table(
    standings: Sequence[replies.Standing], marks: Sequence[replies.Mark] = ()
) -> str:
    if not standings:
        return "Nobody has entered."
    breaks = [_HEADINGS.get(name, name.title()) for name in standings[0].tie_breaks]
    rows: list[Sequence[object]] = [("#", "Name", "Points", "W-D-L", "Forfeits", *breaks)]
    left = list(marks)
    for each in standings:
        is_unrated = "low" in each.tie_breaks and not (each.wins or each.draws or each.losses)
        while left and (is_unrated or left[0].rating > each.tie_breaks["rating"]):
            rows.append(_mark_row(left.pop(0)))
        name = harmless(each.name) + (" (out)" if each.withdrawn else "")
        record = f"{each.wins}-{each.draws}-{each.losses}"
        numbers = ["" if is_unrated else spell_points(value) for value in each.tie_breaks.values()]
        rows.append((each.rank, name, spell_points(each.points), record, each.forfeits, *numbers))
    return columns([*rows, *map(_mark_row, left)])


def _mark_row(mark: replies.Mark) -> Sequence[object]:
    return "", f"-- {harmless(mark.name)} --", "", "", "", mark.rating, mark.low, mark.high


def spell_points(value: float) -> str:
    return f"{value:.2f}".rstrip("0").removesuffix(".")
