"""Tables: opening one, sitting, watching, and getting ready."""

from gamelobby.common.refusals import Refused
from gamelobby.events import Invited
from gamelobby.match import seeds
from gamelobby.replies import Left, Linked, Ok, Seated

from ..identity.credentials import GUEST_TOKEN_LETTERS, hash_token, make_token
from ..tables.capacity import check_may_be_rated
from ..tables.table import Table
from .call_kinds import ChatCall, SeatingCall
from .calls import Call
from .registry import command


@command("create GAME [option=value ...]", "Tables")
def create(call: SeatingCall, game: str, options: dict[str, str]) -> Seated:
    """Open a table and take seat 0. With private=yes, only those you invite can see it."""
    terms = call.terms(game, options)
    call.capacity.check_doors()
    check_may_be_rated(call.player, terms)
    call.capacity.check_player_tables(call.player)
    call.capacity.check_server_tables(None, call.player)
    table = call.seating.open_table(terms, quick=False)
    call.seating.seat(table, call.player, 0)
    company = "invite NAME to let someone in" if terms.private else f"others type sit {table.id}"
    message = f"You opened table {table.id} for {call.menu.words(terms)}. Type ready"
    message += "." if terms.bot else f"; {company}."
    return Seated(table.id, 0, table.commitment, message=message)


@command("sit TABLE [SEAT]", "Tables")
def sit(call: SeatingCall, table_id: int, seat: int | None) -> Seated:
    """Take a seat at a table: 0 or 1, or whichever is free. If you sit there already, your
    commands go to that table from now on.
    """
    player = call.player
    table = call.find_table(table_id)
    if seat not in (0, 1, None):
        raise Refused("bad_argument", "A seat is 0 or 1.", f"sit {table.id}")
    if (own := table.seat_of(player.id)) is not None:
        if seat not in (own, None):
            raise Refused(
                "seat_taken",
                f"You have seat {own} there.",
                "stand",
                typed="To give it up, try: stand",
            )
        call.seating.join(table, player, asked=True)
        message = f"Your commands now go to table {table.id}."
        return Seated(
            table.id, own, None if table.live_match else table.commitment, message=message
        )
    free = [number for number in (0, 1) if table.seats[number] is None]
    if not free:
        raise Refused("seat_taken", f"Table {table.id} is full.", f"watch {table.id}")
    seat = free[0] if seat is None else seat
    if seat not in free:
        raise Refused("seat_taken", f"Seat {seat} is taken.", f"sit {table.id}")
    _check_casual(table)
    check_may_be_rated(player, table.terms)
    if player.id not in table.watchers:
        call.capacity.check_player_tables(player)
    call.seating.seat(table, player, seat)
    call.seating.announce(table, seat, "sat")
    company = f"You sit at table {table.id} with {call.tables.name_at(table, 1 - seat)}"
    message = f"{company}, for {call.menu.words(table.terms)}. Type ready."
    return Seated(table.id, seat, table.commitment, message=message)


@command("stand", "Tables")
def stand(call: SeatingCall) -> Left:
    """Leave your seat. A table closes when nobody sits at it."""
    table, _ = _idle_seat(call)
    call.seating.vacate(table, call.player)
    return Left(table.id, message=f"You left table {table.id}.")


@command("ready [salt=WORD]", "Tables", aliases=["rematch"])
def ready(call: SeatingCall, salt: str | None) -> Seated:
    """Say that you are ready. The match starts when both seats are. After a match, it asks
    for a rematch, with the seats swapped. In a game with dice, a salt of your choice is mixed
    into them, so that the server cannot have picked them.
    """
    table, seat = _idle_seat(call)
    _check_casual(table)
    call.menu.game(table.terms.game)  # A restored table's game may have been uninstalled.
    call.capacity.check_doors()
    call.absences.make_room_for_a_house_bot(table.terms)
    call.capacity.check_house_bots(table.terms)
    if table.terms.is_slow:
        call.capacity.check_player_tables(call.player, table.terms)
    if salt is not None and not seeds.SALT.fullmatch(salt):
        raise Refused(
            "bad_argument", "A salt is 1 to 64 of a to z, 0 to 9, _ and -.", "ready salt=pepper7"
        )
    occupant, opponent = table.occupant(seat), table.seats[1 - seat]
    occupant.salt = salt if salt and table.seed and not table.terms.seed else ""
    was_ready, occupant.ready, occupant.knows_result = occupant.ready, True, True
    if opponent and opponent.ready:
        players = (table.occupant(0).player, table.occupant(1).player)
        if table.match and table.match.record.players == players:
            table.swap_seats()
            seat = 1 - seat
        call.pairing.begin(table)
        return Seated(table.id, seat)
    if not was_ready:
        call.tables.changed(table, stored=False)
        call.seating.announce(table, seat, "ready")
    awaited = call.tables.name_at(table, 1 - seat) if opponent else "someone to take the other seat"
    return Seated(table.id, seat, message=f"You are ready. Waiting for {awaited}.")


@command("unready", "Tables")
def unready(call: SeatingCall) -> Seated:
    """Take back ready."""
    table, seat = _idle_seat(call)
    call.seating.unready(table, seat)
    return Seated(table.id, seat, message="You are not ready.")


@command("invite NAME", "Tables")
def invite(call: ChatCall, name: str) -> Ok:
    """Ask someone to your table, to sit or to watch. This is the way into a private table."""
    player = call.player
    (table, _), away = call.seat(), call.absent_account(name)
    guest = away or call.find_player(name)
    if away:
        call.letters.check_room(away)
    call.chat_rate.spend(call.player, call.session.address)
    _let_in(call, table, guest.id)
    if away:
        text = f"(an invitation to table {table.id}, for {table.terms.game}, which has closed)"
        call.letters.post(away, player.id, text, table.id)
        return Ok(message=f"{away.name} is away, and will get your invitation to table {table.id}.")
    if not call.players.ignores(guest.id, player.id):
        invited = Invited(player.name, table.id, table.terms.game, table.terms.options)
        call.sessions.tell(guest.id, invited)
    return Ok(message=f"You invited {guest.name} to table {table.id}.")


@command("link", "Tables")
def link(call: Call) -> Linked:
    """Get a key to your private table, for someone who is not here yet."""
    table, _ = call.seat()
    if not table.terms.private:
        return Linked(table.id, None, message=f"Anyone can type: sit {table.id}")
    if table.key is None:
        table.key = make_token(call.runtime.environment.random_bytes(GUEST_TOKEN_LETTERS))
        call.tables.changed(table)
    return Linked(table.id, table.key, message=f"Your guest types: unlock {table.id} {table.key}")


@command("unlock TABLE KEY", "Tables")
def unlock(call: Call, table_id: int, key: str) -> Ok:
    """Be invited to a private table by the key that link gave its player."""
    call.reopening.need_awake([call.tables.slow.of_table.get(table_id)])
    table = call.tables.get(table_id)
    if table and table.key and hash_token(key) == hash_token(table.key):
        _let_in(call, table, call.player.id)
    call.find_table(table_id)
    return Ok(message=f"You can see table {table_id}. Try: sit {table_id}, or watch {table_id}")


@command("watch TABLE", "Tables", repeatable=True)
def watch(call: SeatingCall, table_id: int) -> Ok:
    """Follow a table's matches and chat. You see only what is public."""
    player = call.player
    table = call.find_table(table_id)
    if player.id in table.people:
        raise Refused("bad_argument", f"You have a seat at table {table.id}.", f"#{table.id} look")
    is_new = player.id not in table.watchers
    if is_new:
        call.capacity.check_player_tables(player)
        call.matches.check_ready_for(player, [table])
    call.seating.join(table, player, asked=False)
    if is_new:
        table.watchers[player.id] = None
        call.tables.changed(table, stored=False)
        call.matches.catch_up(table, player, call.sessions.of(player.id))
    waiting = "" if table.live_match else " No match is being played there now."
    return Ok(message=f"You are watching table {table.id}; unwatch ends that.{waiting}")


@command("unwatch [TABLE]", "Tables")
def unwatch(call: SeatingCall, table_id: int | None) -> Left:
    """Stop watching a table. Without TABLE, it is the one that you last began to watch."""
    player = call.player
    wanted = call.named_table if table_id is None else table_id
    for table in (call.tables[joined] for joined in reversed(player.tables)):
        if player.id in table.watchers and wanted in (None, table.id):
            call.seating.stop_watching(table, player)
            return Left(table.id, message=f"You stopped watching table {table.id}.")
    which = "a table" if wanted is None else f"table {wanted}"
    raise Refused("not_at_table", f"You are not watching {which}.", "tables")


def _let_in(call: Call, table: Table, player: int) -> None:
    if not table.is_visible_to(player):
        lasting = (o for o in table.invited if call.players.get(o) or call.accounts.get(o))
        table.invited = {*lasting, player}
        call.tables.changed(table)


def _check_casual(table: Table) -> None:
    if table.tournament is not None:
        raise Refused(
            "not_allowed",
            f"Tournament {table.tournament} seats its own matches, and table {table.id} "
            "has had its one.",
            f"standings {table.tournament}",
        )


def _idle_seat(call: Call) -> tuple[Table, int]:
    table, seat = call.seat()
    if table.live_match:
        raise Refused(
            "in_match",
            f"Your match at table {table.id} is live.",
            "resign",
            typed="Play on, or try: resign",
        )
    return table, seat
