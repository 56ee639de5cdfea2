"""A course's replies in words, for a terminal."""

from collections.abc import Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

from gamelobby.common.layout import wrapped

from .course_replies import Change, CourseInfo, GameInfo, Output, VersionInfo

_RESULTS = {0: "lost", 0.5: "drew", 1: "won"}


def moment(ms: int, zone: str) -> str:
    return f"{datetime.fromtimestamp(ms / 1000, ZoneInfo(zone)):%a %Y-%m-%d %H:%M %Z}"


def course(reply: CourseInfo) -> str:
    info, zone = reply.info, reply.zone
    values = (f"{name}={str(value).lower()}" for name, value in reply.settings.items())
    facts = {
        "Deadline": moment(reply.deadline_ms, zone) if reply.deadline_ms else "none",
        "Late work until": reply.late_ms and moment(reply.late_ms, zone),
        "Your team": ", ".join(reply.team),
        "Baselines": ", ".join(f"{each.name} ({_state(each)})" for each in reply.baselines),
        "Points": reply.points,
        "Limits": " ".join([f"clock={info.options['clock']}", *values]),
        "Extensions": ", ".join(f"{n} ({moment(ms, zone)})" for n, ms in reply.extensions.items()),
        "Teams": "; ".join(f"{name}: {', '.join(team)}" for name, team in reply.teams.items()),
        "Runners": f"{reply.runners}, with {reply.trials_waiting} trials waiting",
        "Trouble": reply.trouble,
    }
    status = "archived" if reply.is_archived else info.status
    title = f"Tournament {info.tournament}{info.name and f', {info.name},'}"
    heading = f"{title} is a hosted {info.format} of {info.game}, and is {status}."
    return "\n".join(map(wrapped, [heading, *(f"{k}: {v}" for k, v in facts.items() if v)]))


def versions(listed: Sequence[VersionInfo], zone: str) -> str:
    if not listed:
        return "Nothing has been handed in. Use the page, or the program gamelobby submit."
    lines = []
    for each in listed:
        when = moment(each.made_ms, zone) + " (late)" * bool(each.late_ms)
        lines.append(f"{each.owner} v{each.number}, {when}, {each.sha256[:8]}: {_state(each)}")
        scores = (f"{s.points:g}/{s.games} against {s.baseline}" for s in each.baselines if s.games)
        details = each.message and f"It {each.message}", ", ".join(scores)
        lines += (f"  {detail}" for detail in details if detail)
    return "\n".join(map(wrapped, lines))


def games(listed: Sequence[GameInfo]) -> list[tuple[object, ...]]:
    rows = [(g.match, g.kind, g.opponent, _RESULTS[g.points], g.reason) for g in listed]
    return [("Match", "For", "Against", "You", "By"), *rows]


def outputs(listed: Sequence[Output]) -> str:
    lines = []
    for output in listed:
        lines.append(f"Seat {output.seat}:")
        for turn in output.turns:
            lines.append(f"{turn.ply:>4}  {turn.ms} ms, CPU {turn.cpu_ms} ms")
            lines += (f"      | {line}" for line in turn.output.splitlines())
        lines += [f"It {output.failure}"] * bool(output.failure)
        lines += (f"      | {line}" for line in output.detail.splitlines())
    return "\n".join([*lines, ""])


def changes(listed: Sequence[Change], zone: str) -> str:
    told = (
        f"{moment(each.made_ms, zone)}, {each.name}: {each.text} "
        f"Before: {each.before}. Now: {each.now}."
        for each in listed
    )
    return "\n".join(map(wrapped, told)) or "Nothing has been changed."


def _state(version: VersionInfo) -> str:
    status = "playing" if version.is_playing else version.status
    if (rated := version.rating) is None:
        return status
    return f"{status}, {rated.rating} ({rated.low} to {rated.high})"
