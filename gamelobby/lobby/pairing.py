"""Bringing two players to a new table: the quick-match queue, and challenges."""

from gamelobby.events import Challenge, Unqueued

from . import referee, seating
from .hall import Hall, Ticket
from .players import Player
from .tables import Table
from .terms import Terms


def begin(hall: Hall, table: Table, ticket: int | None = None) -> None:
    """A person would forget their other requests, and be surprised by a second match later."""
    for player in (hall.players[seated] for seated in table.people):
        if player.queued and (session := hall.session_of(player.id)) and session.text:
            hall.send(session, Unqueued([hall.spell(terms) for terms in player.queued]))
            _dequeue_all(hall, player)
    referee.begin(hall, table, ticket)


def against_house(hall: Hall, player: Player, terms: Terms) -> Table:
    table = seating.open_table(hall, terms, quick=True)
    seating.seat(hall, table, player, 0)
    begin(hall, table)
    return table


def pair(hall: Hall, waiter: Player, asker: Player, terms: Terms, ticket: int | None) -> Table:
    table = seating.open_table(hall, terms, quick=True)
    seating.seat(hall, table, waiter, 0, asked=False)
    seating.seat(hall, table, asker, 1)
    begin(hall, table, ticket)
    return table


def enqueue(hall: Hall, player: Player, terms: Terms) -> Ticket:
    ticket = hall.queue[terms] = Ticket(next(hall.ticket_ids), player.id)
    player.queued.append(terms)
    return ticket


def dequeue(hall: Hall, player: Player, terms: Terms) -> None:
    del hall.queue[terms]
    player.queued.remove(terms)


def add_challenge(hall: Hall, challenger: Player, target: Player, terms: Terms) -> None:
    challenger.challenged[target.id] = terms
    target.challengers.append(challenger.id)
    if not target.ignores(challenger):
        hall.tell(target.id, _event(challenger, target, terms, "offered"))


def remove_challenge(challenger: Player, target: Player) -> Terms:
    target.challengers.remove(challenger.id)
    return challenger.challenged.pop(target.id)


def decline_challenge(hall: Hall, challenger: Player, target: Player) -> None:
    terms = remove_challenge(challenger, target)
    hall.tell(challenger.id, _event(challenger, target, terms, "declined"))


def withdraw_challenge(hall: Hall, challenger: Player, target: Player) -> None:
    terms = remove_challenge(challenger, target)
    if not target.ignores(challenger):
        hall.tell(target.id, _event(challenger, target, terms, "withdrawn"))


def withdraw_all(hall: Hall, player: Player) -> None:
    """Take back everything that the player has asked for."""
    _dequeue_all(hall, player)
    for target in list(player.challenged):
        withdraw_challenge(hall, player, hall.players[target])


def _dequeue_all(hall: Hall, player: Player) -> None:
    for terms in list(player.queued):
        dequeue(hall, player, terms)


def _event(challenger: Player, target: Player, terms: Terms, status: str) -> Challenge:
    return Challenge(challenger.name, target.name, terms.game, terms.options, status)
