"""The quick-match queue: who waits for which terms, and who is near enough in rating to whom."""

from collections.abc import Callable, Iterable, Iterator
from itertools import count, pairwise

from attrs import frozen

from gamelobby.match.terms import Terms

from ..identity.players import Player
from ..identity.ratings import Ratings

_WIDENING = 25
"""By how much the gap between two ratings may grow for each second of waiting."""


@frozen(order=True)
class Ticket:
    """A place in the queue."""

    id: int
    player: int
    since: float


class Queue(dict[Terms, dict[int, Ticket]]):
    """By terms and then by player, the earliest first. Only rated terms ever have several."""

    def __init__(self, ratings: Ratings, play_time: Callable[[], float]) -> None:
        self._ratings, self._play_time, self._ticket_ids = ratings, play_time, count(1)

    def add(self, player: Player, terms: Terms) -> Ticket:
        waiting = self.setdefault(terms, {})
        if player.id not in waiting:
            waiting[player.id] = Ticket(next(self._ticket_ids), player.id, self._play_time())
            player.queued.append(terms)
        return waiting[player.id]

    def remove(self, player: Player, terms: Terms) -> None:
        del self[terms][player.id]
        if not self[terms]:
            del self[terms]
        player.queued.remove(terms)

    def remove_all(self, player: Player) -> None:
        for terms in list(player.queued):
            self.remove(player, terms)

    def waiter_for(self, player: Player, terms: Terms) -> Ticket | None:
        """Whom someone who asks now should play: with ratings, the nearest that is near enough."""
        others = [ticket for ticket in self.get(terms, {}).values() if ticket.player != player.id]
        if not terms.rated:
            return others[0] if others else None
        rating = self._rating(player.id, terms)
        gaps = {ticket: abs(self._rating(ticket.player, terms) - rating) for ticket in others}
        near = (each for each in others if gaps[each] <= self._reach(terms, each, player.id))
        return min(near, key=gaps.__getitem__, default=None)

    def near_enough(self) -> Iterator[tuple[Terms, Ticket, Ticket]]:
        """Pairs of tickets whose wait has brought them near enough, the nearest first.

        Whoever leaves the queue meanwhile is passed over.
        """
        for terms, waiting in list(self.items()):
            for gap, first, second in self._neighbours(terms, waiting.values()):
                are_waiting = first.player in waiting and second.player in waiting
                if are_waiting and gap <= self._reach(terms, first, second.player):
                    yield terms, first, second

    def _neighbours(
        self, terms: Terms, tickets: Iterable[Ticket]
    ) -> list[tuple[float, Ticket, Ticket]]:
        """Tickets that are next to each other in rating, with their gap, the earlier one first."""
        ratings = {ticket: self._rating(ticket.player, terms) for ticket in tickets}
        line = sorted(ratings, key=ratings.__getitem__)
        return sorted((ratings[b] - ratings[a], min(a, b), max(a, b)) for a, b in pairwise(line))

    def _rating(self, player: int, terms: Terms) -> float:
        return self._ratings.find(player, terms.game).rating.mean

    def _reach(self, terms: Terms, ticket: Ticket, other: int) -> float:
        """A gap within the margin of either rating is near from the start."""
        both = (self._ratings.find(player, terms.game) for player in (ticket.player, other))
        deviation = max(each.rating.deviation for each in both)
        return 2 * deviation + _WIDENING * (self._play_time() - ticket.since)
