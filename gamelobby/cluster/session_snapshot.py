"""What lets a connection outlive the host: the next one is told how to make its session again."""

from contextlib import suppress

from gamelobby.common.refusals import Refused
from gamelobby.events import Bye
from gamelobby.lobby import commands
from gamelobby.lobby.entrance.presence import REPLACED
from gamelobby.lobby.identity.players import Player, Roster
from gamelobby.lobby.identity.sessions import Session
from gamelobby.lobby.outbox import NotYet
from gamelobby.lobby.state import LobbyState
from gamelobby.lobby.tables.table import Occupant
from gamelobby.lobby.tables.tables import Tables

from .messages import SessionSnapshot

MOVED = Bye(
    "shutdown", "The lobby has moved to another node. Connect again, and resume with your code."
)


def snapshot_of(session: Session, players: Roster, tables: Tables) -> SessionSnapshot:
    chosen = {
        "mode json": not session.text,
        f"views {session.views.name.lower()}": bool(session.views),
        "colour": session.colour,
        "share quietly" if session.is_quiet else "share": session.shares,
        "available off": not session.is_available,
    }
    settings = [command for command, is_set in chosen.items() if is_set]
    settings += (f"available {tournament}" for tournament in session.available_for)
    is_unstored = bool(session.fleeting or session.prompt or session.roster or session.upload)
    if session.player is None:
        return SessionSnapshot(settings, is_lost_with_host=is_unstored or session.admitted)
    player = players[session.player]
    idle_seats = _idle_seats(tables, player)
    is_ready = any(occupant.ready for occupant, _ in idle_seats)
    return SessionSnapshot(
        settings,
        [(table, player.id in tables[table].watchers) for table in player.tables],
        player.id in tables.bulletin.followers,
        session.entered_ms,
        is_unstored or is_ready or bool(player.queued),
        player.pinned_match,
        [match for occupant, match in idle_seats if match and occupant.knows_result],
    )


def rejoin(
    lobby: LobbyState, session: Session, token: str | None, snapshot: SessionSnapshot
) -> None:
    """Make a new session what the last host's was, and tell its connection nothing of that."""
    for line in snapshot.settings:
        commands.run(lobby, session, line)
    if token is None:
        return
    found = lobby.accounts.with_token(token)
    holder = lobby.players.with_token(token) or (found[0] if found else None)
    others = lobby.sessions.of(holder.id) if holder and not session.shares else ()
    if any(other.entered_ms > snapshot.entered_ms and not other.shares for other in others):
        lobby.presence.dismiss(session, REPLACED)
        return
    if holder and (seated := lobby.players.get(holder.id)):
        for occupant, match in _idle_seats(lobby.tables, seated):
            occupant.knows_result = match in snapshot.known_results
    try:
        commands.run(lobby, session, f"resume {token}")
    except (Refused, NotYet):
        lobby.presence.dismiss(session, MOVED)
        return
    assert session.player is not None
    player, session.entered_ms = lobby.players[session.player], snapshot.entered_ms
    if snapshot.follows:
        commands.run(lobby, session, "follow")
    _return_to_tables(lobby, session, player, snapshot)


def _return_to_tables(
    lobby: LobbyState, session: Session, player: Player, snapshot: SessionSnapshot
) -> None:
    """The order of a player's tables, and their pinned match, decide where their commands go."""
    order = [table for table, _ in snapshot.tables]
    # The host may have stored a new seat, and died before the gateway got a snapshot with it.
    newer = [table for table in player.tables if table not in order]
    pinned_match = player.pinned_match if newer else snapshot.pinned_match
    for table, is_watched in snapshot.tables:
        if is_watched:
            with suppress(Refused, NotYet):
                commands.run(lobby, session, f"watch {table}")
    player.tables.sort(key=[*order, *newer].index)
    player.pinned_match = pinned_match
    if len(player.tables) > 1:
        lobby.players.save(player)


def _idle_seats(tables: Tables, player: Player) -> list[tuple[Occupant, int | None]]:
    """The player's seats at tables with no live match, each with its table's latest match."""
    return [
        (table.occupant(table.seat_held_by(player.id)), table.match.id if table.match else None)
        for table in tables.seated_at(player)
        if not table.live_match
    ]
