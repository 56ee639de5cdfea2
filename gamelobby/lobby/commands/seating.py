"""Tables: opening one, sitting, watching, and getting ready."""

from gamelobby.common.refusals import Refused
from gamelobby.events import Invited
from gamelobby.match import seeds
from gamelobby.replies import Left, Linked, Ok, Seated

from .. import referee
from ..identity.credentials import GUEST_TOKEN_LETTERS, hash_token, make_token
from ..replay_waits import need_caught_up
from ..tables import pairing, seating
from ..tables.table import Table
from .registry import Call, command


@command("create GAME [option=value ...]", "Tables")
def create(call: Call, game: str, options: dict[str, str]) -> Seated:
    """Open a table and take seat 0. With private=yes, only those you invite can see it."""
    hall = call.hall
    terms = call.terms(game, options)
    seating.check_doors(hall)
    seating.check_may_be_rated(call.player, terms)
    seating.check_player_room(hall, call.player)
    seating.check_table_room(hall, call.player)
    table = seating.open_table(hall, terms, quick=False)
    seating.seat(hall, table, call.player, 0)
    company = "invite NAME to let someone in" if terms.private else f"others type sit {table.id}"
    message = f"You opened table {table.id} for {hall.spell(terms)}. Type ready"
    message += "." if terms.bot else f"; {company}."
    return Seated(table.id, 0, table.commitment, message=message)


@command("sit TABLE [SEAT]", "Tables")
def sit(call: Call, table_id: int, seat: int | None) -> Seated:
    """Take a seat at a table: 0 or 1, or whichever is free. If you sit there already, your
    commands go to that table from now on.
    """
    hall, player = call.hall, call.player
    table = call.find_table(table_id)
    if seat not in (0, 1, None):
        raise Refused("bad_argument", f"A seat is 0 or 1. Try: sit {table.id}")
    if (own := table.seat_of(player.id)) is not None:
        if seat not in (own, None):
            raise Refused("seat_taken", f"You have seat {own} there. To give it up, try: stand")
        seating.join(hall, table, player, asked=True)
        message = f"Your commands now go to table {table.id}."
        return Seated(
            table.id, own, None if table.live_match else table.commitment, message=message
        )
    free = [number for number in (0, 1) if table.seats[number] is None]
    if not free:
        raise Refused("seat_taken", f"Table {table.id} is full. Try: watch {table.id}")
    seat = free[0] if seat is None else seat
    if seat not in free:
        raise Refused("seat_taken", f"Seat {seat} is taken. Try: sit {table.id}")
    _check_casual(table)
    seating.check_may_be_rated(player, table.terms)
    if player.id not in table.watchers:
        seating.check_player_room(hall, player)
    seating.seat(hall, table, player, seat)
    seating.announce(hall, table, seat, "sat")
    company = f"You sit at table {table.id} with {hall.name_at(table, 1 - seat)}"
    message = f"{company}, for {hall.spell(table.terms)}. Type ready."
    return Seated(table.id, seat, table.commitment, message=message)


@command("stand", "Tables")
def stand(call: Call) -> Left:
    """Leave your seat. A table closes when nobody sits at it."""
    table, _ = _idle_seat(call)
    seating.vacate(call.hall, table, call.player)
    return Left(table.id, message=f"You left table {table.id}.")


@command("ready [salt=WORD]", "Tables", aliases=["rematch"])
def ready(call: Call, salt: str | None) -> Seated:
    """Say that you are ready. The match starts when both seats are. After a match, it asks
    for a rematch, with the seats swapped. In a game with dice, a salt of your choice is mixed
    into them, so that the server cannot have picked them.
    """
    hall = call.hall
    table, seat = _idle_seat(call)
    _check_casual(table)
    hall.menu.game(table.terms.game)  # A restored table's game may have been uninstalled.
    seating.check_doors(hall)
    seating.check_house_room(hall, table.terms)
    if salt is not None and not seeds.SALT.fullmatch(salt):
        raise Refused(
            "bad_argument", "A salt is 1 to 64 of a to z, 0 to 9, _ and -. Try: ready salt=pepper7"
        )
    occupant, opponent = table.occupant(seat), table.seats[1 - seat]
    occupant.salt = salt if salt and table.seed and not table.terms.seed else ""
    was_ready, occupant.ready, occupant.knows_result = occupant.ready, True, True
    if opponent and opponent.ready:
        players = (table.occupant(0).player, table.occupant(1).player)
        if table.match and table.match.record.players == players:
            table.seats.reverse()
            seat = 1 - seat
        pairing.begin(hall, table)
        return Seated(table.id, seat)
    if not was_ready:
        hall.changed(table, stored=False)
        seating.announce(hall, table, seat, "ready")
    awaited = hall.name_at(table, 1 - seat) if opponent else "someone to take the other seat"
    return Seated(table.id, seat, message=f"You are ready. Waiting for {awaited}.")


@command("unready", "Tables")
def unready(call: Call) -> Seated:
    """Take back ready."""
    table, seat = _idle_seat(call)
    if table.occupant(seat).ready:
        table.occupant(seat).ready = False
        call.hall.changed(table, stored=False)
        seating.announce(call.hall, table, seat, "unready")
    return Seated(table.id, seat, message="You are not ready.")


@command("invite NAME", "Tables")
def invite(call: Call, name: str) -> Ok:
    """Ask someone to your table, to sit or to watch. This is the way into a private table."""
    hall, player = call.hall, call.player
    (table, _), guest = call.seat(), call.find_player(name)
    call.spend_chat()
    _let_in(call, table, guest.id)
    if not guest.ignores(player):
        hall.tell(guest.id, Invited(player.name, table.id, table.terms.game, table.terms.options))
    return Ok(message=f"You invited {guest.name} to table {table.id}.")


@command("link", "Tables")
def link(call: Call) -> Linked:
    """Get a key to your private table, for someone who is not here yet."""
    table, _ = call.seat()
    if not table.terms.private:
        return Linked(table.id, None, message=f"Anyone can type: sit {table.id}")
    if table.key is None:
        table.key = make_token(call.hall.host.random_bytes(GUEST_TOKEN_LETTERS))
        call.hall.changed(table)
    return Linked(table.id, table.key, message=f"Your guest types: unlock {table.id} {table.key}")


@command("unlock TABLE KEY", "Tables")
def unlock(call: Call, table_id: int, key: str) -> Ok:
    """Be invited to a private table by the key that link gave its player."""
    table = call.hall.tables.get(table_id)
    if table and table.key and hash_token(key) == hash_token(table.key):
        _let_in(call, table, call.player.id)
    call.find_table(table_id)
    return Ok(message=f"You can see table {table_id}. Try: sit {table_id}, or watch {table_id}")


@command("watch TABLE", "Tables")
def watch(call: Call, table_id: int) -> Ok:
    """Follow a table's matches and chat. You see only what is public."""
    hall, player = call.hall, call.player
    table = call.find_table(table_id)
    if player.id in table.people:
        raise Refused("bad_argument", f"You have a seat at table {table.id}. Try: #{table.id} look")
    is_new = player.id not in table.watchers
    if is_new:
        seating.check_player_room(hall, player)
        need_caught_up(hall, player.id, [table])
    seating.join(hall, table, player, asked=False)
    if is_new:
        table.watchers[player.id] = None
        hall.changed(table, stored=False)
        referee.catch_up(hall, table, player.id)
    waiting = "" if table.live_match else " No match is being played there now."
    return Ok(message=f"You are watching table {table.id}; unwatch ends that.{waiting}")


@command("unwatch [TABLE]", "Tables")
def unwatch(call: Call, table_id: int | None) -> Left:
    """Stop watching a table. Without TABLE, it is the one that you last began to watch."""
    hall, player = call.hall, call.player
    wanted = call.named_table if table_id is None else table_id
    for table in (hall.tables[joined] for joined in reversed(player.tables)):
        if player.id in table.watchers and wanted in (None, table.id):
            seating.stop_watching(hall, table, player)
            return Left(table.id, message=f"You stopped watching table {table.id}.")
    which = "a table" if wanted is None else f"table {wanted}"
    raise Refused("not_at_table", f"You are not watching {which}. Try: tables")


def _let_in(call: Call, table: Table, player: int) -> None:
    hall = call.hall
    if not table.is_visible_to(player):
        lasting = (o for o in table.invited if hall.players.get(o) or hall.accounts.get(o))
        table.invited = {*lasting, player}
        hall.changed(table)


def _check_casual(table: Table) -> None:
    if table.tournament is not None:
        raise Refused(
            "not_allowed",
            f"Tournament {table.tournament} seats its own matches, and table {table.id} has had "
            f"its one. Try: standings {table.tournament}",
        )


def _idle_seat(call: Call) -> tuple[Table, int]:
    table, seat = call.seat()
    if table.live_match:
        raise Refused(
            "in_match", f"Your match at table {table.id} is live. Play on, or try: resign"
        )
    return table, seat
