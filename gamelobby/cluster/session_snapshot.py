"""What lets a connection outlive the host: the next one is told how to make its session again."""

from contextlib import suppress

from gamelobby.common.refusals import Refused
from gamelobby.events import Bye
from gamelobby.lobby import commands
from gamelobby.lobby.hall import Hall
from gamelobby.lobby.identity import presence
from gamelobby.lobby.identity.players import Session
from gamelobby.lobby.tables import seating

from .messages import SessionSnapshot

MOVED = Bye(
    "shutdown", "The lobby has moved to another node. Connect again, and resume with your code."
)


def snapshot_of(hall: Hall, session: Session) -> SessionSnapshot:
    chosen = {"mode json": not session.text, "views on": session.views, "colour": session.colour}
    settings = [command for command, is_set in chosen.items() if is_set]
    is_unstored = bool(session.fleeting or session.prompt or session.roster)
    if session.player is None:
        return SessionSnapshot(settings, is_lost_with_host=is_unstored or session.admitted)
    player = hall.players[session.player]
    default = seating.default_table(hall, player)
    tables = sorted((hall.tables[each] for each in player.tables), key=lambda t: t is default)
    idle_seats = (held for table in tables if not table.live_match for held in table.seats)
    is_ready = any(held and held.player == player.id and held.ready for held in idle_seats)
    return SessionSnapshot(
        settings,
        [(table.id, player.id in table.watchers) for table in tables],
        player.id in hall.bulletin.followers,
        session.entered_ms,
        is_unstored or is_ready or bool(player.queued or player.challenged),
    )


def rejoin(hall: Hall, session: Session, token: str | None, snapshot: SessionSnapshot) -> None:
    """Make a new session what the last host's was, and tell its connection nothing of that."""
    for line in snapshot.settings:
        commands.run(hall, session, line)
    if token is None:
        return
    found = hall.accounts.with_token(token)
    holder = hall.players.with_token(token) or (found[0] if found else None)
    if holder and (other := hall.present.get(holder.id)) and other.entered_ms > snapshot.entered_ms:
        presence.dismiss(hall, session, presence.REPLACED)
        return
    try:
        commands.run(hall, session, f"resume {token}")
    except Refused:
        presence.dismiss(hall, session, MOVED)
        return
    assert session.player is not None
    player, session.entered_ms = hall.players[session.player], snapshot.entered_ms
    if snapshot.follows:
        commands.run(hall, session, "follow")
    for table, is_watched in snapshot.tables:
        with suppress(Refused):
            if is_watched:
                commands.run(hall, session, f"watch {table}")
            elif table in player.tables and len(snapshot.tables) > 1:
                seating.join(hall, hall.tables[table], player, asked=True)
