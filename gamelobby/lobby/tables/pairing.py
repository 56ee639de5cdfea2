"""Bringing players to a new table, at once or through the quick-match queue."""

from collections.abc import Sequence
from contextlib import suppress

from gamelobby.common.refusals import Refused
from gamelobby.common.timers import Timer
from gamelobby.events import Unqueued
from gamelobby.match.terms import Menu, Terms
from gamelobby.openings.opening import Ply

from ..identity.players import Player, Roster
from ..identity.sessions import Sessions
from ..referee.hosted_room import Tickets
from ..runtime import Runtime
from .capacity import Capacity
from .matches import Matches
from .queue import Queue
from .seating import Seating
from .table import Table


class Pairing:
    def __init__(
        self,
        runtime: Runtime,
        menu: Menu,
        players: Roster,
        sessions: Sessions,
        queue: Queue,
        capacity: Capacity,
        seating: Seating,
        matches: Matches,
    ) -> None:
        self._runtime, self._menu, self._players, self._sessions = runtime, menu, players, sessions
        self._queue, self._capacity = queue, capacity
        self._seating, self._matches = seating, matches
        self._timer: Timer | None = None

    def begin(
        self,
        table: Table,
        tickets: Tickets = (None, None),
        match_id: int | None = None,
        opening: Sequence[Ply] = (),
    ) -> None:
        """A person would forget their other requests, and be surprised by a second match later."""
        for seated in () if table.terms.is_slow else table.people:
            player = self._players[seated]
            if player.queued and all(each.text for each in self._sessions.of(seated)):
                self._sessions.tell(player.id, Unqueued(list(map(self._menu.words, player.queued))))
                self._queue.remove_all(player)
        self._matches.begin(table, tickets, match_id, opening)

    def against_house(self, player: Player, terms: Terms) -> Table:
        table = self._seating.open_table(terms, quick=True)
        self._seating.seat(table, player, 0)
        self.begin(table)
        return table

    def pair(
        self, first: Player, second: Player, terms: Terms, tickets: Tickets = (None, None)
    ) -> Table:
        """Whoever has no ticket in seat 1 has just asked for this."""
        table = self._seating.open_table(terms, quick=True)
        self._seating.seat(table, first, 0, asked=False)
        self._seating.seat(table, second, 1, asked=tickets[1] is None)
        self.begin(table, tickets)
        return table

    def wait(self, player: Player, terms: Terms) -> int:
        """Put a player in the queue, or leave them there. The result is their ticket."""
        ticket = self._queue.add(player, terms)
        if len(self._queue[terms]) > 1 and self._timer is None:
            self._timer = self._runtime.later(1, self._pair_those_who_wait)
        return ticket.id

    def _pair_those_who_wait(self) -> None:
        self._timer = None
        for terms, first, second in self._queue.near_enough():
            players = self._players[first.player], self._players[second.player]
            with suppress(Refused):
                self._capacity.check_doors()
                self._capacity.check_server_tables(terms, *players)
                for player in players:
                    self._queue.remove(player, terms)
                self.pair(*players, terms, (first.id, second.id))
        if any(len(waiting) > 1 for waiting in self._queue.values()):
            self._timer = self._runtime.later(1, self._pair_those_who_wait)
