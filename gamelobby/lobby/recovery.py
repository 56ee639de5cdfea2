"""Going on after a restart. No log is replayed until someone needs its position."""

from functools import partial
from itertools import count

from gamelobby.match.match import Match
from gamelobby.match.records import MatchRecord, PlyRecord
from gamelobby.match.terms import Terms

from . import referee
from .hall import Hall
from .identity import presence
from .identity.players import Player
from .identity.ratings import Ratings
from .journal import HOUSE, Snapshot, TableRecord
from .replay_waits import once_replayed
from .tables import seating
from .tables.table import Occupant, Table
from .tournaments import director


def restore(hall: Hall, snapshot: Snapshot) -> None:
    hall.player_ids = count(snapshot.last_player + 1)
    hall.table_ids = count(snapshot.last_table + 1)
    hall.match_ids = count(snapshot.last_match + 1)
    for account in snapshot.accounts:
        hall.accounts.add(account)
    for sanction in snapshot.sanctions:
        hall.sanctions.set(sanction)
    for record in snapshot.players:
        hall.players.add(
            Player(record.id, record.name, record.token_hash, ignoring=record.ignoring)
        )
    hall.ratings = Ratings(snapshot.ratings)
    director.restore(hall, snapshot)
    for table in snapshot.tables:
        _restore_table(hall, table, snapshot)
    for stored in snapshot.accounts + snapshot.players:
        if (player := hall.players.get(stored.id)) and len(player.tables) > 1:
            order = {table: place for place, table in enumerate(stored.joined)}
            player.tables.sort(key=lambda table: order.get(table, -1))
            player.pinned_match = stored.pinned_match
    for record in snapshot.players:
        if record.fleeting:
            presence.give_up_seats(hall, player := hall.players[record.id], excused=True)
            seating.lapse_if_idle(hall, player)
    if seatless := [player.id for player in hall.players if not player.tables]:
        hall.after_play_time(hall.limits.restart_seconds, lambda: _lapse(hall, seatless))


def _restore_table(hall: Hall, record: TableRecord, snapshot: Snapshot) -> None:
    table = Table(
        record.id,
        Terms(record.game, record.options, record.seed if "seed" in record.options else None),
        record.quick,
        [
            None if held is None else Occupant(held, ready=held == HOUSE, excused=held != HOUSE)
            for held in record.seats
        ],
        invited=set(record.invited),
        seed=record.seed,
        tournament=record.tournament,
        key=record.key,
    )
    hall.add_table(table)
    if table.seed is None:
        hall.seal(table)
        if table.seed:
            hall.changed(table)
    if record.match is not None:
        stored = snapshot.matches[record.match]
        referee.install(hall, table, restored_match(hall, stored.record, stored.plies))
    for player_id in table.people:
        if hall.players.get(player_id) is None and (account := hall.accounts.get(player_id)):
            hall.players.add(Player.of(account))
        player = hall.players[player_id]
        player.tables.append(table.id)
        presence.hold_seat(
            hall, table, player, max(hall.limits.restart_seconds, table.terms.absence)
        )
    # A house bot cannot resume, so it is prompted now. Everyone else is, when they come back.
    match, seat = table.live_match, table.seat_of(HOUSE)
    if match and seat is not None and not hall.afar:
        once_replayed(hall, match, seat, partial(_prompt_house, hall, table, match, seat))


def restored_match(hall: Hall, record: MatchRecord, plies: list[PlyRecord]) -> Match:
    match = Match(record, hall.menu.rules_of(record.game, record.version), plies)
    match.restored_ply = len(match.log)
    return match


def _prompt_house(hall: Hall, table: Table, match: Match, seat: int) -> None:
    """If the replay failed, the rules can be put right until the bot's opponent comes back."""
    if not match.failure:
        referee.prompt(hall, table, match, seat)
        referee.abort_if_broken(hall, table, match)


def _lapse(hall: Hall, players: list[int]) -> None:
    for player_id in players:
        if player := hall.players.get(player_id):
            seating.lapse_if_idle(hall, player)
