"""Ratings, tournaments, standings and results."""

from collections.abc import Sequence
from datetime import UTC, datetime

from gamelobby import replies
from gamelobby.common.layout import columns, wrapped
from gamelobby.contest.display import heading, spell_points, standings_table
from gamelobby.match.terms import Menu

from .listings import more, with_owner


def tell(reply: replies.Ok, menu: Menu) -> str | None:
    match reply:
        case replies.Ratings():
            return _ratings(reply)
        case replies.History():
            return _history(reply)
        case replies.Versus():
            return _versus(reply)
        case replies.Tournaments():
            listed = "\n".join(heading(info, menu.spell) for info in reply.tournaments)
            way_in = "\nTry: enter TOURNAMENT, or standings TOURNAMENT"
            return listed + way_in + more(reply.page, reply.pages) if listed else "There are none."
        case replies.Standings():
            table = standings_table(reply.standings, reply.marks)
            return f"{heading(reply.info, menu.spell)}\n{table}"
        case replies.Crosstable():
            return _crosstable(reply)
        case replies.Results():
            return _results(reply)
        case replies.Roster() if reply.tokens or reply.problems:
            listed = columns(list((reply.tokens or reply.problems).items()))
            return f"{listed}\n{wrapped(reply.message)}"
    return None


def _ratings(reply: replies.Ratings) -> str:
    if not reply.ratings:
        return "There are no ratings to list. With an account, try: play GAME rated=yes"
    rows: list[Sequence[object]] = [("#", "Name", "Game", "Rating", "W-D-L")]
    for each in reply.ratings:
        record = f"{each.wins}-{each.draws}-{each.losses}"
        rows.append(
            (each.rank, with_owner(each.name, each.owner), each.game, _rating(each), record)
        )
    return columns(rows) + more(reply.page, reply.pages)


def _history(reply: replies.History) -> str:
    if not reply.matches:
        return "There are no rated matches to list."
    rows: list[Sequence[object]] = [("Match", "Day (UTC)", "Result", "Opponent", "Rating")]
    for each in reply.matches:
        day = datetime.fromtimestamp(each.ended_ms / 1000, UTC).date()
        result = ("lost", "drew", "won")[round(2 * each.score)]
        rows.append((each.match, day, result, each.opponent, _rating(each)))
    return columns(rows) + more(reply.page, reply.pages)


def _versus(reply: replies.Versus) -> str:
    first, second = reply.players
    if not reply.games:
        return f"{first} and {second} have played no rated match."
    rows: list[Sequence[object]] = [("Game", f"{first} won", "Drawn", f"{second} won")]
    return columns(rows + [(each.game, each.wins, each.draws, each.losses) for each in reply.games])


def _crosstable(reply: replies.Crosstable) -> str:
    rows: list[Sequence[object]] = [("", "", *range(1, len(reply.names) + 1))]
    for number, (name, points) in enumerate(zip(reply.names, reply.points, strict=True), 1):
        rows.append(
            (number, name, *("." if each is None else spell_points(each) for each in points))
        )
    live = [
        f"watch {info.table}: {' against '.join(map(str, info.players))}" for info in reply.live
    ]
    return "\n".join([columns(rows), *live]).strip("\n") or "There is nothing to show."


def _results(reply: replies.Results) -> str:
    if not reply.results:
        return "There are no matches to list."
    rows: list[Sequence[object]] = [("Pairing", "Round", "Seat 0", "Seat 1", "Result", "Match")]
    for each in reply.results:
        score = {0: "1-0 ", 1: "0-1 ", None: ""}[each.winner]
        result = each.reason or ("live" if each.match else "to come")
        if result == "rules":
            result = "" if score else "draw"
        first, second = each.players
        rows.append(
            (each.pairing, each.round, first, second or "", score + result, each.match or "")
        )
    return columns(rows) + more(reply.page, reply.pages)


def _rating(of: replies.RatingInfo | replies.RatedMatch) -> str:
    return f"{of.rating} +-{2 * of.deviation}"
