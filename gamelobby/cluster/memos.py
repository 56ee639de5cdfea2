"""What lets a connection outlive the host: the next one is told how to make its session again."""

from gamelobby.lobby.hall import Hall
from gamelobby.lobby.players import Session

from .messages import Memo


def memo_of(hall: Hall, session: Session) -> Memo:
    settings = {"mode json": not session.text, "views on": session.views, "colour": session.colour}
    commands = [command for command, is_set in settings.items() if is_set]
    is_unstored = bool(session.fleeting or session.prompt or session.roster)
    if session.player is None:
        return Memo(commands, is_unstored or session.admitted)
    player = hall.players[session.player]
    if player.id in hall.bulletin.followers:
        commands.append("follow")
    for table in (hall.tables[number] for number in player.tables):
        if (seat := table.seat_of(player.id)) is None:
            commands.append(f"watch {table.id}")
        else:
            is_unstored |= table.occupant(seat).ready and not table.live_match
    return Memo(commands, is_unstored or bool(player.queued or player.challenged))
