"""What the arena tells a person. Show it with `as_text`."""

from collections.abc import Iterator, Mapping, Sequence
from math import isfinite
from pathlib import Path

from gamelobby.bots.output import indented
from gamelobby.bots.specs import Spec
from gamelobby.common.layout import columns
from gamelobby.common.shell import join_words
from gamelobby.contest.bot_limits import BREACHES
from gamelobby.contest.statistics import Estimate, share_of

from .duels import Duel, Score
from .gauntlets import Gauntlet
from .match_spec import Conditions
from .records import Played

_WAYS = {
    "rules": "by the rules",
    "crash": "by a crash",
    "timeout": "on time",
    "illegal": "by an illegal move",
    "resigned": "by resignation",
    "memory": "by using too much memory",
    "processes": "by having too many processes",
    "disk": "by using too much disk",
    "output": "by printing too much",
}
_FORFEITS = ("crash", "timeout", "illegal", *BREACHES)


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
    if bot.kind == "python" and bot.text and not bot.sandbox:
        command += ["--bot", bot.text]
    return [
        f"{heading}{'' if forfeit.ply is None else f', ply {forfeit.ply}'}: {result.detail}",
        *indented(forfeit.detail),
        f"    To see it: {join_words(command)}",
    ]


def duel_report(duel: Duel) -> Iterator[str]:
    """Nothing, if no game has ended."""
    score, (a, b) = duel.score, (bot.name for bot in duel.bots)
    if not (facts := score.facts())["games"]:
        return
    yield f"{a} against {b}: {plural(facts['games'], 'game')}, {facts['distinct_games']:,} distinct"
    yield from _odds(duel.conditions, duel.bots)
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
    if score.is_mostly_repeats:
        yield "Most games were repeats, which the interval takes for new evidence. See --opening."


def gauntlet_report(gauntlet: Gauntlet) -> list[str]:
    """Nothing, if no game has ended."""
    duels = [duel for duel in gauntlet.duels if duel.score.points]
    lines = []
    for version in gauntlet.versions:
        games, points = gauntlet.total_of(version)
        if rows := [_opponent_row(duel) for duel in duels if duel.bots[0] == version]:
            lines += [
                f"{version.name}: {plural(games, 'game')}, {points / games:.0%} of the points"
            ]
            heading = "Against", "W-D-L", "Score", "95% interval", "Elo", "95% interval", "Forfeits"
            lines += _table(
                [heading if any(row[-1] for row in rows) else (*heading[:-1], ""), *rows]
            )
    if ratings := gauntlet.ratings():
        lines += [f"Ratings from all these games, with {gauntlet.versions[0].name} at 0"]
        rows = [_rating_row(gauntlet, bot, rating) for bot, rating in ratings.items()]
        lines += _table([("Bot", "Elo", "95% interval", "Games", "Score"), *rows])
    lines += _odds(gauntlet.conditions, gauntlet.bots) if duels else ()
    if any(len(duel.score.points) % 2 for duel in duels):
        lines += ["A last game that has no pair counts in no interval or rating."]
    lines += [
        f"Most games of {duel.bots[0].name} against {duel.bots[1].name} were repeats, which the "
        "intervals take for new evidence. See --opening."
        for duel in duels
        if duel.score.is_mostly_repeats
    ]
    return lines if any(lines[-1:]) else lines[:-1]


def _table(rows: Sequence[Sequence[str]]) -> list[str]:
    return ["", *(f"  {line}" for line in columns(rows).splitlines()), ""]


def _opponent_row(duel: Duel) -> tuple[str, ...]:
    score, estimate = duel.score, duel.score.estimate
    record = "-".join(str(score.points.count(points)) for points in (1, 0.5, 0))
    figures = ["", "", "", ""]
    if estimate:
        share, low, high = map(share_of, (estimate.elo, estimate.low, estimate.high))
        figures = [f"{share:.0%}", f"{low:.0%} to {high:.0%}", _elo(estimate.elo), _span(estimate)]
    own, theirs = (sum(ways[reason] for reason in _FORFEITS) for ways in (score.lost, score.won))
    forfeits = [f"{count} {way}" for count, way in ((theirs, "won"), (own, "lost")) if count]
    return duel.bots[1].name, record, *figures, ", ".join(forfeits)


def _rating_row(gauntlet: Gauntlet, bot: Spec, rating: Estimate) -> tuple[str, ...]:
    games, points = gauntlet.total_of(bot)
    elo = ("0", "") if bot == gauntlet.versions[0] else (_elo(rating.elo), _span(rating))
    return bot.name, *elo, f"{games:,}", f"{points / games:.0%}"


def _span(estimate: Estimate) -> str:
    return f"{_elo(estimate.low)} to {_elo(estimate.high)}"


def _odds(conditions: Conditions, bots: Sequence[Spec]) -> Iterator[str]:
    if any(bot.clock for bot in bots):
        timed = (bot for bot in bots if bot.kind != "house")
        yield "Clocks: " + "; ".join(f"{bot.name} has {conditions.clock_of(bot)}" for bot in timed)


def _ways(reasons: Mapping[str, int]) -> str:
    ways = [f"{reasons[reason]} {way}" for reason, way in _WAYS.items() if reasons[reason]]
    return f"  ({', '.join(ways)})" if ways else ""


def _strength(score: Score, a: str, b: str) -> Iterator[str]:
    if (estimate := score.estimate) is None:
        yield "An Elo difference takes a pair of games."
        return
    yield f"Elo difference: {_elo(estimate.elo)}, with a 95% interval from {_span(estimate)}"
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
