"""Going on after a restart, which fills every part of the lobby from the store's snapshot."""

from itertools import count

from .identity.players import Player, Roster
from .journal import Snapshot
from .state import LobbyState
from .tables.proposals import terms_of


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
    deleted = {account.id for account in snapshot.accounts if account.deletion == "done"}
    lobby.ratings.load(rating for rating in snapshot.ratings if rating.player not in deleted)
    lobby.runtime.last_id = snapshot.last_waiting
    lobby.proposals.restore(snapshot.proposals)
    lobby.letters.waiting = dict(snapshot.letters)
    lobby.notifier.restore(snapshot.notifications)
    lobby.reports.update({report.id: report for report in snapshot.reports})
    lobby.slow_matches.clock.go_on_from(snapshot.club_ms)
    holidaymakers = (account.id for account in snapshot.accounts if account.holidays)
    lobby.slow_matches.restore(snapshot.slow_matches, holidaymakers)
    lobby.director.restore(snapshot)
    lobby.courses.restore(snapshot.versions, snapshot.members)
    lobby.calendar.restore(lobby.limits.restart_seconds)
    for table in snapshot.tables:
        lobby.reopening.reopen(table, snapshot.matches[table.match] if table.match else None)
    _restore_default_tables(players, snapshot)
    for proposal in snapshot.proposals:
        if proposal.target is not None and not terms_of(proposal).is_slow:
            players.summon(proposal.player)
            players.summon(proposal.target)
    for guest in snapshot.players:
        if guest.fleeting:
            lobby.presence.give_up_seats(player := players[guest.id], excused=True)
            players.let_go(player)
    for player in list(players):
        if not player.tables or lobby.proposals.concern(player.id):
            players.linger(player, lobby.limits.restart_seconds)
    for account in snapshot.accounts:
        if account.deletion == "begun":
            lobby.erasure.go_on(account)


def _restore_default_tables(players: Roster, snapshot: Snapshot) -> None:
    for stored in snapshot.accounts + snapshot.players:
        if (player := players.get(stored.id)) and len(player.tables) > 1:
            order = {table: place for place, table in enumerate(stored.joined)}
            player.tables.sort(key=lambda table: order.get(table, -1))
            player.pinned_match = stored.pinned_match
