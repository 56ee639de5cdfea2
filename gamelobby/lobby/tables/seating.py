"""Opening and closing tables, and taking and leaving places at them."""

from gamelobby.common.refusals import Refused
from gamelobby.events import Seating
from gamelobby.match.terms import Terms

from ..hall import Hall
from ..identity.players import Player
from ..journal import HOUSE, PlayerGone
from .table import Occupant, Table


def check_doors(hall: Hall) -> None:
    if hall.doors_closed:
        raise Refused("closed", "The server is closing for maintenance. Try again later.")


def check_player_room(hall: Hall, player: Player) -> None:
    """Requests count as tables, so that being paired later never breaks the limit."""
    promised = len(player.queued) + len(player.challenged)
    limit = hall.limits.max_player_tables
    if len(player.tables) + promised - len(_finished_quick(hall, player)) >= limit:
        raise Refused(
            "too_many_tables",
            f"You are at the limit of {limit} tables for one player. Try: stand, unwatch or unplay",
        )


def check_may_be_rated(player: Player, terms: Terms) -> None:
    if terms.rated and player.account is None:
        raise Refused("not_allowed", f"Rated matches need an account. Try: register {player.name}")


def check_table_room(hall: Hall, *players: Player) -> None:
    limit = hall.limits.max_tables
    if len(hall.tables) < limit:
        return
    ids = {player.id for player in players}
    left = {table for player in players for table in _finished_quick(hall, player)}
    if len(hall.tables) - sum(ids.issuperset(table.people) for table in left) >= limit:
        raise Refused(
            "too_many_tables",
            f"The server is at its limit of {limit} tables. Wait, or take a free seat. Try: tables",
        )


def check_house_room(hall: Hall, terms: Terms) -> None:
    limit = hall.limits.max_bot_matches
    if terms.bot and len(hall.bot_matches) >= limit:
        raise Refused(
            "server_full",
            f"The house bots are at their limit of {limit} matches. Wait, or play a person. "
            f"Try: play {terms.game}",
        )


def open_table(hall: Hall, terms: Terms, *, quick: bool) -> Table:
    table = Table(next(hall.table_ids), terms, quick)
    table.is_news = True
    hall.add_table(table)
    hall.seal(table)
    if terms.bot:
        table.seats[1] = Occupant(HOUSE, ready=True)
    return table


def seat(hall: Hall, table: Table, player: Player, number: int, *, asked: bool = True) -> None:
    for finished in _finished_quick(hall, player):
        vacate(hall, finished, player)
    table.watchers.pop(player.id, None)
    table.seats[number] = Occupant(player.id)
    if table.terms.private:
        table.invited.add(player.id)
    join(hall, table, player, asked=asked)
    hall.changed(table)


def join(hall: Hall, table: Table, player: Player, *, asked: bool) -> None:
    """Make this the player's default table, unless that would leave a live match unasked."""
    if session := hall.present.get(player.id):
        session.place = None
    current = playing_table(hall, player)
    playing = current.live_match if current and player.id in current.people else None
    player.pinned_match = playing.id if playing and not asked else None
    if table.id in player.tables:
        player.tables.remove(table.id)
    player.tables.append(table.id)
    if len(player.tables) > 1:
        hall.save(player)


def default_table(hall: Hall, player: Player) -> Table | None:
    if player.pinned_match is not None:
        table = hall.table_of_match.get(player.pinned_match)
        if table and table.live_match:
            return table
    return hall.tables[player.tables[-1]] if player.tables else None


def playing_table(hall: Hall, player: Player) -> Table | None:
    """The default table, but one at which the player has not played yields to their live match.

    One at which a match just ended does not, or a late move would land in another match.
    """
    table = default_table(hall, player)
    if table is None:
        return None
    if table.match and player.id in table.match.record.players and player.id not in table.watchers:
        return table
    return next((t for t in reversed(hall.seated_at(player)) if t.live_match), table)


def announce(hall: Hall, table: Table, number: int, status: str) -> None:
    event = Seating(table.id, number, hall.name_at(table, number), status)
    hall.tell_all(table.audience, event, but=table.occupant(number).player)


def vacate(hall: Hall, table: Table, player: Player) -> None:
    """Free a player's seat at a table that has no live match."""
    number = table.seat_of(player.id)
    assert number is not None
    announce(hall, table, number, "stood")
    if timer := table.occupant(number).absence:
        timer.cancel()
    table.seats[number] = None
    player.tables.remove(table.id)
    hall.changed(table)
    if not table.people:
        _close(hall, table)


def stop_watching(hall: Hall, table: Table, player: Player) -> None:
    del table.watchers[player.id]
    player.tables.remove(table.id)
    hall.changed(table, stored=False)
    if hall.afar:
        hall.afar.attend(table, player.id)


def lapse_if_idle(hall: Hall, player: Player) -> None:
    """A guest's name and token last while they have a place."""
    if hall.players.get(player.id) and not hall.has_a_place(player):
        hall.players.remove(player)
        hall.wake_tournaments(player.id)
        if player.account is None:
            hall.store(PlayerGone(player.id))


def _close(hall: Hall, table: Table) -> None:
    del hall.tables[table.id]
    hall.private_tables.discard(table)
    if hall.afar:
        hall.afar.close(table)
    if table.match:
        del hall.table_of_match[table.match.id]
    for watcher in table.watchers:
        hall.players[watcher].tables.remove(table.id)


def _finished_quick(hall: Hall, player: Player) -> list[Table]:
    return [
        table
        for table in hall.seated_at(player)
        if table.quick
        and (match := table.match)
        and not match.live
        and player.id in match.record.players
    ]
