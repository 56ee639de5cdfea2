"""What the arena tells a person. Show it with `as_text`."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from math import isfinite
from pathlib import Path

from gamelobby.bots.output import indented

from .duels import Score
from .records import Played

_WAYS = {
    "rules": "by the rules",
    "crash": "by a crash",
    "timeout": "on time",
    "illegal": "by an illegal move",
}


def plural(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def duration(seconds: float) -> str:
    if seconds < 90:
        return plural(max(1, round(seconds)), "second")
    return f"{seconds / 60:.0f} minutes" if seconds < 5400 else f"{seconds / 3600:.1f} hours"


def mishap(played: Played, record: Path, rules: Sequence[str]) -> list[str]:
    """A forfeit or a match that was too long, and how to look into it."""
    forfeit, result = played.notes.forfeit, played.result
    heading = f"Game {played.spec.number}"
    if forfeit is None:
        return [f"{heading} is aborted: {result.detail}."]
    bot = played.spec.bots[forfeit.seat]
    command = ["gamelobby", "replay", str(record), *(f"--rules={file}" for file in rules)]
    if bot.kind == "python" and not bot.folder:
        command += ["--bot", bot.words[0]]
    return [
        f"{heading}{'' if forfeit.ply is None else f', ply {forfeit.ply}'}: {result.detail}",
        *indented(forfeit.detail),
        f"    To see it: {shlex.join(command)}",
    ]


def duel_report(score: Score, a: str, b: str) -> Iterator[str]:
    facts = score.facts()
    yield f"{a} against {b}: {plural(facts['games'], 'game')}, {facts['distinct_games']:,} distinct"
    yield ""
    yield f"  Wins   {facts['wins']:>6}{_ways(score.won)}"
    yield f"  Draws  {facts['draws']:>6}" + (
        f"  ({score.aborted} aborted)" if score.aborted else ""
    )
    yield f"  Losses {facts['losses']:>6}{_ways(score.lost)}"
    yield ""
    yield from _strength(score, a, b)
    if facts["games"] % 2 and score.estimate:
        yield "The last game has no pair, so the Elo difference leaves it out."
    if facts["distinct_games"] < facts["games"] // 2:
        yield "Most games were repeats, which the interval takes for new evidence. See --opening."


def _ways(reasons: Mapping[str, int]) -> str:
    ways = [f"{reasons[reason]} {way}" for reason, way in _WAYS.items() if reasons[reason]]
    return f"  ({', '.join(ways)})" if ways else ""


def _strength(score: Score, a: str, b: str) -> Iterator[str]:
    if (estimate := score.estimate) is None:
        yield "An Elo difference takes a pair of games."
        return
    low, high = _elo(estimate.low), _elo(estimate.high)
    yield f"Elo difference: {_elo(estimate.elo)}, with a 95% interval from {low} to {high}"
    if score.verdict == "stronger":
        yield f"SPRT: {a} is stronger than {b}."
    elif score.verdict == "not_stronger":
        yield f"SPRT: {a} is not {score.margin} Elo stronger than {b}."
    elif score.verdict == "undecided":
        yield "SPRT: undecided. It needs more --games, or a wider --margin."
    elif estimate.low > 0 or estimate.high < 0:
        yield f"{a} is {'stronger' if estimate.low > 0 else 'weaker'} than {b}."
    else:
        yield "These games do not show which is stronger. Try more --games, or --sprt."


def _elo(elo: float) -> str:
    return f"{round(elo):+}" if isfinite(elo) else "+infinity" if elo > 0 else "-infinity"
