"""Lists of games, players, tables and moves."""

from collections.abc import Iterator
from datetime import UTC, datetime

from wcwidth import ljust, width

from gamelobby.common.layout import columns, wrapped
from gamelobby.common.parts import in_parts
from gamelobby.common.text import harmless
from gamelobby.events import TableInfo
from gamelobby.match.terms import Menu
from gamelobby.match.verdicts import result
from gamelobby.replies import Games, Log, Logins, MatchInfo, MatchList, Tables, Who
from gamelobby.rules import Entry

from ..long_events import MOVES_AT_A_TIME


def games(reply: Games) -> str:
    rows = [(game.name, harmless(game.summary)) for game in reply.games]
    return f"{columns(rows)}\nFor rules and options: help GAME. To start: play GAME bot=easy"


def who(reply: Who) -> str:
    rows = []
    for player in reply.players:
        place = "seated at table " + ", ".join(map(str, player.tables))
        doing = [] if player.status == "seated" else [player.status]
        where = ", ".join([*doing, place] if player.tables else doing)
        asks = "".join(f" (to join: play {words})" for words in player.queued)
        rows.append((with_owner(player.name, player.owner), where + asks))
    return (columns(rows) or reply.message or "Nobody is on that page.") + more(
        reply.page, reply.pages
    )


def with_owner(name: str, owner: str | None) -> str:
    return f"{name} ({owner}'s bot)" if owner else name


def logins(reply: Logins) -> str:
    rows = [("Login", "Since (UTC)", "Connected from")]
    for each in reply.logins:
        since = f"{datetime.fromtimestamp(each.made_ms / 1000, UTC):%Y-%m-%d %H:%M}"
        rows.append((each.login, since, ", ".join(each.addresses) + " (this one)" * each.is_this))
    return f"{columns(rows)}\nTry: endlogin LOGIN, or endlogin others"


def tables(reply: Tables, menu: Menu, viewer: str) -> str:
    if not reply.tables:
        return "There are no tables to list. Try: create GAME, or play GAME bot=easy"
    rows = [("Table", "Game", "Seat 0", "Seat 1", "Try")]
    for info in reply.tables:
        way_in = f"{'sit' if None in info.players else 'watch'} {info.table}"
        if viewer in info.players:
            way_in = f"#{info.table} look"
        first, second = _seats(info)
        words = menu.spell(info.game, info.options)
        rows.append((str(info.table), words, first, second, way_in))
    return columns(rows) + more(reply.page, reply.pages)


def table(info: TableInfo, menu: Menu) -> str:
    facts = [" and ".join(_seats(info))]
    if info.match is not None:
        facts.append("playing")
    if info.watchers:
        facts.append(f"{info.watchers} watching")
    return wrapped(
        f"Table {info.table}, {menu.spell(info.game, info.options)}: {', '.join(facts)}."
    )


def log(reply: Log, menu: Menu) -> Iterator[str]:
    """Whole lines, a few hundred at a time. `columns` would measure every cell of a long log."""
    widest = max(map(width, reply.players))
    names = [ljust(name, widest) for name in reply.players]

    def row(entry: Entry) -> str:
        text = entry.move or f"(takes back number {', '.join(map(str, entry.undoes))})"
        for notice in entry.notices:
            text += f"  {notice.text or notice.kind}"
        return f"{entry.ply:>4}  {names[entry.seat]}  {harmless(text).rstrip()}"

    words = menu.spell(reply.game, reply.options)
    yield f"Match {reply.match}, {words}: {' against '.join(reply.players)}."
    for entries in in_parts(reply.moves, MOVES_AT_A_TIME):
        yield "\n".join(map(row, entries))
    if not reply.moves:
        yield "No moves."
    yield result(reply.result, reply.players, None) if reply.result else "It is still live."


def matches(reply: MatchList, viewer: str) -> str:
    if not reply.matches:
        return "There are no matches to list. Try: play GAME bot=easy"
    rows: list[tuple[object, ...]] = [("Match", "Began (UTC)", "Game", "Players", "")]
    for each in reply.matches:
        day = datetime.fromtimestamp(each.started_ms / 1000, UTC).date()
        rows.append((each.match, day, each.game, " - ".join(each.players), _state(each, viewer)))
    return f"{columns(rows)}{more(reply.page, reply.pages)}\nFor one of them, try: moves MATCH"


def _state(info: MatchInfo, viewer: str) -> str:
    if ending := info.result:
        if ending.winner is not None:
            return f"{info.players[ending.winner]} won"
        return "aborted" if ending.reason == "aborted" else "no winner"
    movers = [info.players[seat] for seat in info.to_move]
    who = "your move" if viewer in movers else f"{' and '.join(movers) or 'nobody'} to move"
    by = f" by {datetime.fromtimestamp(info.due_ms / 1000, UTC):%d %b %H:%M}" if info.due_ms else ""
    return f"{who}{by}: #{info.table} look"


def _seats(info: TableInfo) -> list[str]:
    return [
        "(free)" if name is None else f"{name} (ready)" if ready and info.match is None else name
        for name, ready in zip(info.players, info.ready, strict=True)
    ]


def more(page: int, pages: int) -> str:
    return (
        f"\nThat is page {page} of {pages}. For more, add page={page + 1}" if page < pages else ""
    )
