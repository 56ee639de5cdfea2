"""The lobby's parts, each wired to the few that it needs. Only commands are given them all."""

from collections.abc import Callable

from gamelobby.match.terms import Menu

from .entrance.admission import Admission
from .entrance.presence import Presence
from .identity.accounts import Accounts
from .identity.players import Roster
from .identity.ratings import Ratings
from .identity.sanctions import Sanctions
from .identity.sessions import Sessions
from .limits import Allowances, Limits, Policy
from .runtime import Runtime
from .tables.absences import Absences
from .tables.capacity import Capacity
from .tables.challenges import Challenges
from .tables.matches import Matches
from .tables.pairing import Pairing
from .tables.queue import Queue
from .tables.results import Results
from .tables.rooms import Rooms
from .tables.seating import Seating
from .tables.tables import Tables
from .tournaments.director import Director
from .tournaments.tournaments import Tournaments
from .tournaments.usher import Usher

MakeRooms = Callable[[Sessions, Tables], Rooms]


class LobbyState:
    def __init__(
        self, runtime: Runtime, menu: Menu, limits: Limits, policy: Policy, make_rooms: MakeRooms
    ) -> None:
        self.runtime, self.menu, self.limits, self.policy = runtime, menu, limits, policy
        self.registrations = Allowances(limits.max_address_connections, per_second=1 / 60)
        """By address. A whole class may register at once."""
        self.chatter = Allowances(10 * limits.chat_burst, 10 * limits.chat_per_second)
        """By address, so that logging in again does not renew a burst."""

        self.sessions = sessions = Sessions(runtime)
        self.accounts, self.sanctions, self.ratings = Accounts(runtime), Sanctions(), Ratings()
        self.tournaments = tournaments = Tournaments(runtime)
        self.players = players = Roster(
            runtime, sessions, tournaments.has_in_a_draw, tournaments.wake_for
        )

        self.tables = tables = Tables(runtime, menu, players, sessions)
        self.rooms = rooms = make_rooms(sessions, tables)
        self.capacity = capacity = Capacity(limits, tables)
        self.seating = seating = Seating(players, sessions, tables, rooms)
        self.matches = matches = Matches(runtime, menu, players, sessions, tables, rooms)
        self.results = Results(
            runtime, sessions, self.ratings, tables, seating, rooms, tournaments.take_result
        )
        self.absences = Absences(runtime, limits.restart_seconds, sessions, seating, rooms)
        self.queue = Queue(self.ratings, runtime.play_time)
        self.challenges = Challenges(players, sessions)
        self.pairing = Pairing(
            runtime, menu, players, sessions, self.queue, capacity, seating, matches
        )

        self.presence = presence = Presence(
            runtime,
            limits.login_seconds,
            players,
            sessions,
            tables,
            seating,
            self.absences,
            matches,
        )
        presence.on_enter += [lambda player: tournaments.wake_for(player.id)]
        presence.on_leave += [
            lambda player: tables.bulletin.followers.pop(player.id, None),
            lambda player: tournaments.wake_for(player.id),
            self.queue.remove_all,
            self.challenges.withdraw_all,
            self.challenges.decline_all,
        ]
        self.admission = Admission(
            runtime, limits.max_players, players, self.accounts, self.sanctions, capacity, presence
        )

        usher = Usher(menu, players, tables, capacity, seating, self.pairing, rooms)
        self.director = Director(
            runtime, limits.restart_seconds, players, self.accounts, sessions, tournaments, usher
        )
