"""Going on after a restart, which fills every part of the lobby from the store's snapshot."""

from functools import partial
from itertools import count

from gamelobby.match.terms import Terms

from .identity.players import Player, Roster
from .journal import HOUSE, Snapshot, TableRecord
from .state import LobbyState
from .tables.table import Occupant, Table, TableMatch


def restore(lobby: LobbyState, snapshot: Snapshot) -> None:
    players, tables = lobby.players, lobby.tables
    players.ids = count(snapshot.last_player + 1)
    tables.ids, tables.match_ids = count(snapshot.last_table + 1), count(snapshot.last_match + 1)
    for account in snapshot.accounts:
        lobby.accounts.add(account)
    for sanction in snapshot.sanctions:
        lobby.sanctions.set(sanction)
    for guest in snapshot.players:
        players.add(Player(guest.id, guest.name, guest.token_hash, ignoring=guest.ignoring))
    lobby.ratings.load(snapshot.ratings)
    lobby.director.restore(snapshot)
    for table in snapshot.tables:
        _restore_table(lobby, table, snapshot)
    _restore_default_tables(players, snapshot)
    for guest in snapshot.players:
        if guest.fleeting:
            lobby.presence.give_up_seats(player := players[guest.id], excused=True)
            players.lapse_if_idle(player)
    if seatless := [player.id for player in players if not player.tables]:
        lapse = partial(_lapse, players, seatless)
        lobby.runtime.after_play_time(lobby.limits.restart_seconds, lapse)


def _restore_table(lobby: LobbyState, record: TableRecord, snapshot: Snapshot) -> None:
    table = Table(
        record.id,
        Terms(record.game, record.options, record.seed if "seed" in record.options else None),
        record.quick,
        [None if held is None else Occupant(held, ready=held == HOUSE) for held in record.seats],
        invited=set(record.invited),
        seed=record.seed,
        tournament=record.tournament,
        key=record.key,
    )
    lobby.tables.add(table)
    if table.seed is None:
        lobby.tables.seal(table)
        if table.seed:
            lobby.tables.changed(table)
    for player_id in table.people:
        if lobby.players.get(player_id) is None and (account := lobby.accounts.get(player_id)):
            lobby.players.add(Player.of(account))
        player = lobby.players[player_id]
        player.tables.append(table.id)
        lobby.absences.hold_seat(table, player, excused=True)
    if record.match is not None:
        stored = snapshot.matches[record.match]
        lobby.tables.set_match(table, TableMatch.of(stored.record, lobby.menu))
        lobby.rooms.restore(table, stored.plies)


def _restore_default_tables(players: Roster, snapshot: Snapshot) -> None:
    for stored in snapshot.accounts + snapshot.players:
        if (player := players.get(stored.id)) and len(player.tables) > 1:
            order = {table: place for place, table in enumerate(stored.joined)}
            player.tables.sort(key=lambda table: order.get(table, -1))
            player.pinned_match = stored.pinned_match


def _lapse(players: Roster, seatless: list[int]) -> None:
    for player in filter(None, map(players.get, seatless)):
        players.lapse_if_idle(player)
