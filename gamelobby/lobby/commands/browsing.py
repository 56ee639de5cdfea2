"""Looking around: games, players, tables, positions and logs."""

from collections.abc import Callable
from itertools import filterfalse
from typing import Any

from attrs import asdict
from msgspec.json import decode

from gamelobby.common.refusals import Refused
from gamelobby.common.steps import Steps
from gamelobby.match import exports
from gamelobby.match.faults import RULE_FAULTS, RulesChanged, RulesStuck, cause_of
from gamelobby.match.match import Match
from gamelobby.replies import (
    Exported,
    GameInfo,
    Games,
    Log,
    Looked,
    Ok,
    OptionInfo,
    PlayerInfo,
    Tables,
    Who,
)
from gamelobby.rules import Choice, Flag, Game, Number, Option

from .. import referee, timekeeping
from ..identity.players import Player
from ..outbox import Work
from ..tables.table import Table
from .paging import page_of
from .playing import with_stored_match
from .registry import Answer, Call, command

_KINDS: dict[type[Option], str] = {Number: "number", Choice: "choice", Flag: "flag"}
_NO_TEXT = ("", "", ())


@command("games", "Finding a match", needs_login=False)
def games(call: Call) -> Games:
    """List the games and their options. For a game's rules, type help and its name."""
    return Games([describe_game(game) for game in call.hall.menu.games.values()])


@command("who [page=N]", "Finding a match")
def who(call: Call, page: int | None) -> Who:
    """List the players, with what each is doing or waiting for."""
    players, page, pages = page_of(list(call.hall.players), page, "who")
    return Who([_describe_player(call, player) for player in players], page, pages)


@command("tables [GAME] [page=N]", "Finding a match")
def tables(call: Call, game: str | None, page: int | None) -> Tables:
    """List the tables, or those of one game."""
    hall, viewer = call.hall, call.player.id
    name = hall.menu.game(game).name if game else None
    visible = list(hall.tables.values())
    if hidden := {table for table in hall.private_tables if viewer not in table.invited}:
        visible = list(filterfalse(hidden.__contains__, visible))
    if name:
        visible = [table for table in visible if table.terms.game == name]
    listed, page, pages = page_of(visible, page, f"tables {name}" if name else "tables")
    for table in listed:
        table.is_news = False
    return Tables([hall.describe(table) for table in listed], page, pages)


@command("follow", "Finding a match")
def follow(call: Call) -> Ok:
    """Be told whenever a table opens, changes or closes."""
    call.hall.bulletin.followers[call.player.id] = None
    return Ok(message="You will hear of each change to a table; unfollow ends that.")


@command("unfollow", "Finding a match")
def unfollow(call: Call) -> Ok:
    """Stop being told of changes to tables."""
    call.hall.bulletin.followers.pop(call.player.id, None)
    return Ok(message="You no longer follow the tables.")


@command("look", "Playing", aliases=["board"])
def look(call: Call) -> Looked:
    """Show the position at your table. #12 look shows the one at table 12."""
    table = call.table() or call.joined_table()
    if (match := table.match) is None:
        return looked(call, table, None)
    call.need_position(table)
    shown = looked(call, table, match)
    if match.failure is None:
        return shown
    referee.abort_if_broken(call.hall, table, match)
    if isinstance(match.failure, RulesChanged):
        raise cannot_be_shown(match.id, match.failure)
    return looked(call, table, match)


def cannot_be_shown(match_id: int, fault: BaseException) -> Refused:
    message = f"Match {match_id} cannot be shown, since {cause_of(fault)}. Try: moves {match_id}"
    return Refused("game_failed", message)


def looked(call: Call, table: Table, match: Match | None) -> Looked:
    hall = call.hall
    if match is None:
        return Looked(hall.describe(table), None)
    seat = match.record.seat_of(call.viewer)
    view = match.view(seat)
    return Looked(
        hall.describe(table),
        view,
        match.id,
        match.record.names,
        seat,
        len(match.log),
        match.to_move,
        match.legal(seat) if seat is not None and match.due_ply(seat) is not None else (),
        match.record.result,
        timekeeping.shown(hall, match),
        *(_NO_TEXT if call.session.text else _as_text(call, match, seat)),
        version=match.record.version,
    )


@command("moves [MATCH] [from=N]", "Playing")
def moves(call: Call, match_id: int | None, first: int | None) -> Answer:
    """List the moves of a match, live or finished, from ply N on. Without MATCH, it is the
    latest at your table.
    """

    def show(match: Match) -> Steps[Log]:
        seat = match.record.seat_of(call.viewer)
        yield from match.histories.prepare(seat)
        record, log = match.record, match.history(seat)[first or 0 :]
        shared = record.id, record.game, record.options, record.names
        return Log(*shared, log, record.result, record.table_id)

    return with_match(call, match_id, "moves", lambda match: Work(show(match)))


@command("export [MATCH]", "Playing")
def export(call: Call, match_id: int | None) -> Answer:
    """Get the whole record of a finished match, as JSON that `gamelobby verify` can check. In a
    game with secrets, only its two players can.
    """

    def give(match: Match) -> Answer:
        record = match.record
        if match.live:
            raise Refused("in_match", f"Match {match.id} is still live. Try: moves {match.id}")
        game = call.hall.menu.rules_of(record.game, record.version)
        if (game is None or game.has_secrets) and call.player.id not in record.players:
            raise Refused(
                "not_allowed",
                f"A record holds secrets, so only its players get it. Try: moves {match.id}",
            )
        return Work(exports.exporting(match), Exported)

    return with_match(call, match_id, "export", give)


def _as_text(call: Call, match: Match, seat: int | None) -> tuple[str, str, tuple[str, ...]]:
    if (game := match.game) is None or (view := decode(match.view(seat))) is None:
        return _NO_TEXT
    try:
        hint = game.hint(view, seat) if seat is not None and match.due_ply(seat) is not None else ""
        return str(game.board(view)), str(hint), tuple(str(game.side(view, s)) for s in (0, 1))
    except RULE_FAULTS as error:
        call.hall.host.report(f"{game.name} could not draw a view", error)
        if isinstance(error, RulesStuck):
            match.fail(error)
        return _NO_TEXT


def with_match(
    call: Call, match_id: int | None, verb: str, then: Callable[[Match], Answer]
) -> Answer:
    """Go on with a match that the sender may know of: by default, the latest at their table."""
    if match_id is None:
        table = call.table()
        if table is None or table.match is None:
            raise Refused("no_match", f"There is no match at your table. Try: {verb} MATCH")
        match_id = table.match.id

    def found(match: Match | None) -> Answer:
        if match is None or not _may_see(call, match):
            raise Refused("no_match", f"There is no match {match_id}. Try: tables")
        return then(match)

    if (table := call.hall.table_of_match.get(match_id)) and not call.hall.afar:
        return found(table.match)
    return with_stored_match(call, match_id, found)


def _may_see(call: Call, match: Match) -> bool:
    record, viewer = match.record, call.viewer
    if not record.options["private"] or viewer in record.players:
        return True
    table = call.hall.tables.get(record.table_id)
    return table is not None and table.is_visible_to(viewer)


def _describe_player(call: Call, player: Player) -> PlayerInfo:
    hall = call.hall
    seats = [table for table in hall.seated_at(player) if table.is_visible_to(call.player.id)]
    queued = [hall.spell(terms) for terms in player.queued]
    if player.id not in hall.present:
        status = "away"
    elif any(table.live_match for table in seats):
        status = "playing"
    elif queued or seats:
        status = "waiting" if queued else "seated"
    else:
        watched = (hall.tables[table] for table in player.tables)
        status = "watching" if any(t.is_visible_to(call.player.id) for t in watched) else "idle"
    return PlayerInfo(player.name, status, [table.id for table in seats], queued)


def describe_game(game: Game[Any]) -> GameInfo:
    options = [
        OptionInfo(
            kind=_KINDS.get(type(option), "text"),
            **asdict(option, filter=lambda field, _: field.name in OptionInfo.__struct_fields__),
        )
        for option in game.options
    ]
    return GameInfo(game.name, game.version, game.summary, options, game.has_secrets, game.has_dice)
