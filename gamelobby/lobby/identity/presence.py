"""Coming and going: which connection speaks for a player, and what waits while none does."""

from functools import partial

from gamelobby.events import Bye, Presence
from gamelobby.match.match import Match
from gamelobby.replies import Ending

from .. import referee
from ..hall import Hall
from ..journal import HOUSE
from ..replay_waits import once_replayed
from ..tables import pairing, seating
from ..tables.table import Table
from .players import Player, Session

REPLACED = Bye("replaced", "You entered again from another connection.")
_UNTOLD = 64
"""How many results an account keeps for its next login."""


def enter(hall: Hall, session: Session, player: Player) -> None:
    """Let this connection speak for the player, in place of any other."""
    if old := hall.present.get(player.id):
        # The old socket may close much later. By then it no longer owns anything.
        old.player = None
        dismiss(hall, old, REPLACED)
    _stop_login_timer(session)
    session.entered_ms = hall.now_ms()
    session.player, hall.present[player.id] = player.id, session
    for table in hall.seated_at(player):
        seat = table.seat_of(player.id)
        assert seat is not None
        if timer := (occupant := table.occupant(seat)).absence:
            timer.cancel()
            occupant.absence, occupant.overdue, occupant.excused = None, False, False
            announce(hall, table, seat)
    if (account := player.account) and account.untold:
        for over in account.untold:
            hall.tell(player.id, over)
        account.untold = ()
        hall.store(account)
    for table_id in list(player.tables):
        referee.catch_up(hall, table := hall.tables[table_id], player.id)
        _end_if_abandoned(hall, table)
    hall.wake_tournaments(player.id)


def await_login(hall: Hall, session: Session) -> None:
    seconds = hall.limits.login_seconds

    def too_slow() -> None:
        message = f"You did not log in within the limit of {seconds} seconds. Connect again."
        disconnect(hall, session)
        hall.host.hang_up(session.id, Bye("login_timeout", message))

    session.login_timer = hall.later(seconds, too_slow)


def give_up_seats(hall: Hall, player: Player, *, excused: bool = False) -> None:
    """Their live matches are resigned or, if the server is to blame, aborted."""
    for table in hall.seated_at(player):
        seat = table.seat_of(player.id)
        assert seat is not None
        if (match := table.live_match) and excused:
            detail = f"{player.name} cannot come back after a restart"
            referee.end(hall, table, match, Ending(None, "aborted", detail))
        elif match:
            referee.resign(hall, table, match, seat)
        if table.live_match:
            table.occupant(seat).is_leaving = True
        else:
            seating.vacate(hall, table, player)


def free_given_up_seats(hall: Hall, table: Table) -> None:
    for occupant in filter(None, list(table.seats)):
        if occupant.is_leaving:
            seating.vacate(hall, table, player := hall.players[occupant.player])
            seating.lapse_if_idle(hall, player)


def dismiss(hall: Hall, session: Session, bye: Bye) -> None:
    hall.send(session, bye)
    disconnect(hall, session)


def disconnect(hall: Hall, session: Session, *, excused: bool = False) -> None:
    del hall.sessions[session.id]
    _stop_login_timer(session)
    leave(hall, session, excused=excused)


def leave(hall: Hall, session: Session, *, excused: bool = False) -> None:
    """Part a connection from its player, who keeps their seats for a while and nothing else.

    If that is the server's doing, they are `excused`, as after a restart.
    """
    if session.player is None:
        return
    player = hall.players[session.player]
    session.player = None
    del hall.present[player.id]
    if player.fleeting:
        give_up_seats(hall, player, excused=excused)
    hall.bulletin.followers.pop(player.id, None)
    hall.wake_tournaments(player.id)
    pairing.withdraw_all(hall, player)
    for challenger in list(player.challengers):
        pairing.decline_challenge(hall, hall.players[challenger], player)
    for table in [hall.tables[table_id] for table_id in player.tables]:
        seat = table.seat_of(player.id)
        if seat is None:
            seating.stop_watching(hall, table, player)
            continue
        if table.occupant(seat).ready and not table.live_match:
            table.occupant(seat).ready = False
            hall.changed(table, stored=False)
            seating.announce(hall, table, seat, "unready")
        table.occupant(seat).excused = excused
        grace = hall.limits.restart_seconds if excused else 0
        hold_seat(hall, table, player, max(grace, table.terms.absence))
        if not table.occupant(seat).is_leaving:
            announce(hall, table, seat)
        if hall.afar:
            hall.afar.attend(table, player.id)
    seating.lapse_if_idle(hall, player)


def hold_seat(hall: Hall, table: Table, player: Player, seconds: float) -> None:
    seat = table.seat_of(player.id)
    assert seat is not None
    time_is_up = partial(_time_is_up, hall, table, player)
    table.occupant(seat).absence = hall.after_play_time(seconds, time_is_up)


def _time_is_up(hall: Hall, table: Table, player: Player) -> None:
    seat = table.seat_of(player.id)
    assert seat is not None
    occupant = table.occupant(seat)
    occupant.absence, occupant.excused = None, False
    if table.live_match:
        _overstay(hall, table, player, seat)
    elif (left := _time_to_hear_result(hall, table)) > 0:
        hold_seat(hall, table, player, left)
    else:
        if player.account and (over := referee.unconfirmed_result(table, player.id)):
            player.account.untold = (*player.account.untold, over)[-_UNTOLD:]
            hall.store(player.account)
        seating.vacate(hall, table, player)
        seating.lapse_if_idle(hall, player)


def _overstay(hall: Hall, table: Table, player: Player, seat: int) -> None:
    """The opponent may now claim the win, or go on waiting. If they are gone too, it is over."""
    assert table.match is not None
    hold_seat(hall, table, player, table.terms.absence)
    occupant, opponent = table.occupant(seat), table.occupant(1 - seat)
    if opponent.overdue or opponent.player == HOUSE:
        referee.end(hall, table, table.match, Ending(None, "aborted", "nobody came back to it"))
    elif not occupant.overdue:
        occupant.overdue = True
        if not _end_if_abandoned(hall, table):
            announce(hall, table, seat)
            if hall.afar:
                hall.afar.attend(table, player.id)
            else:  # Since a restart, they may not have run at all.
                start = partial(_start_times, hall, table, table.match, seat)
                once_replayed(hall, table.match, seat, start)


def _start_times(hall: Hall, table: Table, match: Match, seat: int) -> None:
    referee.start_clock(hall, table, match, seat)
    referee.start_deadlines(hall, table, match)


def _end_if_abandoned(hall: Hall, table: Table) -> bool:
    """A rated or tournament match needs no claim, only an opponent who is here."""
    if (match := table.live_match) and table.is_serious:
        for seat in (0, 1):
            if table.occupant(1 - seat).overdue and table.occupant(seat).absence is None:
                referee.end(hall, table, match, Ending(seat, "abandoned"))
                return True
    return False


def _time_to_hear_result(hall: Hall, table: Table) -> float:
    """A seat outlasts its match by the absence limit, so that its player can come back to it."""
    match = table.match
    return match.ended_at + table.terms.absence - hall.host.play_time() if match else 0


def announce(hall: Hall, table: Table, seat: int) -> None:
    if match := table.live_match:
        occupant = table.occupant(seat)
        event = Presence(table.id, match.id, seat, occupant.presence)
        hall.tell_all(table.audience, event, but=occupant.player)


def _stop_login_timer(session: Session) -> None:
    if session.login_timer:
        session.login_timer.cancel()
        session.login_timer = None
