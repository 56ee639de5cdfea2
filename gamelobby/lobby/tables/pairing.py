"""Bringing two players to a new table: the quick-match queue, and challenges."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import pairwise

from gamelobby.common.refusals import Refused
from gamelobby.events import Challenge, Unqueued
from gamelobby.match.terms import Terms

from .. import referee
from ..afar import Tickets
from ..hall import Hall, Ticket
from ..identity.players import Player
from . import seating
from .table import Table

_WIDENING = 25
"""By how much the gap between two ratings may grow for each second of waiting."""


def begin(
    hall: Hall, table: Table, tickets: Tickets = (None, None), match_id: int | None = None
) -> None:
    """A person would forget their other requests, and be surprised by a second match later."""
    for player in (hall.players[seated] for seated in table.people):
        if player.queued and (session := hall.present.get(player.id)) and session.text:
            hall.send(session, Unqueued([hall.spell(terms) for terms in player.queued]))
            _dequeue_all(hall, player)
    referee.begin(hall, table, tickets, match_id)


def against_house(hall: Hall, player: Player, terms: Terms) -> Table:
    table = seating.open_table(hall, terms, quick=True)
    seating.seat(hall, table, player, 0)
    begin(hall, table)
    return table


def pair(
    hall: Hall, first: Player, second: Player, terms: Terms, tickets: Tickets = (None, None)
) -> Table:
    """Whoever has no ticket in seat 1 has just asked for this."""
    table = seating.open_table(hall, terms, quick=True)
    seating.seat(hall, table, first, 0, asked=False)
    seating.seat(hall, table, second, 1, asked=tickets[1] is None)
    begin(hall, table, tickets)
    return table


def waiter_for(hall: Hall, player: Player, terms: Terms) -> Ticket | None:
    """Whom someone who asks now should play: with ratings, the nearest that is near enough."""
    others = [ticket for ticket in hall.queue.get(terms, {}).values() if ticket.player != player.id]
    if not terms.rated:
        return others[0] if others else None
    rating = _rating(hall, player.id, terms)
    gaps = {ticket: abs(_rating(hall, ticket.player, terms) - rating) for ticket in others}
    near = (ticket for ticket in others if gaps[ticket] <= _reach(hall, terms, ticket, player.id))
    return min(near, key=gaps.__getitem__, default=None)


def enqueue(hall: Hall, player: Player, terms: Terms) -> Ticket:
    waiting = hall.queue.setdefault(terms, {})
    if player.id not in waiting:
        waiting[player.id] = Ticket(next(hall.ticket_ids), player.id, hall.host.play_time())
        player.queued.append(terms)
    if len(waiting) > 1 and hall.queue_timer is None:
        hall.queue_timer = hall.later(1, lambda: _widen(hall))
    return waiting[player.id]


def dequeue(hall: Hall, player: Player, terms: Terms) -> None:
    del hall.queue[terms][player.id]
    if not hall.queue[terms]:
        del hall.queue[terms]
    player.queued.remove(terms)


def _widen(hall: Hall) -> None:
    """Pair those whose wait has brought them near enough, the nearest first."""
    hall.queue_timer = None
    for terms, waiting in list(hall.queue.items()):
        for gap, first, second in _neighbours(hall, terms, waiting.values()):
            are_waiting = first.player in waiting and second.player in waiting
            if are_waiting and gap <= _reach(hall, terms, first, second.player):
                with suppress(Refused):
                    _pair_waiters(hall, first, second, terms)
    if any(len(waiting) > 1 for waiting in hall.queue.values()):
        hall.queue_timer = hall.later(1, lambda: _widen(hall))


def _neighbours(
    hall: Hall, terms: Terms, tickets: Iterable[Ticket]
) -> list[tuple[float, Ticket, Ticket]]:
    """Tickets that are next to each other in rating, with their gap, and the earlier one first."""
    ratings = {ticket: _rating(hall, ticket.player, terms) for ticket in tickets}
    line = sorted(ratings, key=ratings.__getitem__)
    return sorted((ratings[b] - ratings[a], min(a, b), max(a, b)) for a, b in pairwise(line))


def _pair_waiters(hall: Hall, first: Ticket, second: Ticket, terms: Terms) -> None:
    players = hall.players[first.player], hall.players[second.player]
    seating.check_doors(hall)
    seating.check_table_room(hall, *players)
    for player in players:
        dequeue(hall, player, terms)
    pair(hall, *players, terms, (first.id, second.id))


def _rating(hall: Hall, player: int, terms: Terms) -> float:
    return hall.ratings.find(player, terms.game).rating.mean


def _reach(hall: Hall, terms: Terms, ticket: Ticket, other: int) -> float:
    """A gap within the margin of either rating is near from the start."""
    deviation = max(
        hall.ratings.find(p, terms.game).rating.deviation for p in (ticket.player, other)
    )
    return 2 * deviation + _WIDENING * (hall.host.play_time() - ticket.since)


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
